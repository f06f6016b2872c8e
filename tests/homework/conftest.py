import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest
from homework.copies import add_small_set, gradebook, homework, new_course


@pytest.fixture
def course(tmp_path, monkeypatch):
    pytest.importorskip("nbgrader", reason="nbgrader is in the homework extra")
    monkeypatch.chdir(new_course(tmp_path / "my course"))


@pytest.fixture
def small(course):
    """The set `small` is released."""
    add_small_set()
    homework("release", "small", "--seed", 1)


@pytest.fixture
def formgrader(tmp_path):
    """A function that starts `jupyter lab` in the course folder, and gets a submission's page from it."""

    def page_of(name, student):
        with gradebook() as book:
            submission = book.find_submission_notebook(name, name, student).id
        token, runtime = secrets.token_hex(), tmp_path / "runtime"
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
        environment = os.environ | {"JUPYTER_TOKEN": token, "JUPYTER_RUNTIME_DIR": str(runtime)}
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as server:
            try:
                deadline = time.monotonic() + 60
                while not list(runtime.glob("jpserver-*.html")):
                    assert server.poll() is None and time.monotonic() < deadline
                    time.sleep(0.1)
                port = json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())["port"]
                with closing(HTTPConnection("127.0.0.1", port)) as connection:
                    connection.request("GET", f"/formgrader/submissions/{submission}/?token={token}")
                    reply = connection.getresponse()
                    assert reply.status == 200
                    return reply.read().decode()
            finally:
                server.terminate()

    return page_of
