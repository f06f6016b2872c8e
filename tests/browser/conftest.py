import os
import secrets
import shutil
import socket
import subprocess
import sys
import time

import pytest
from browser.lab import Lab


def unavailable(reason):
    (pytest.fail if os.environ.get("SSPLSA_REQUIRE_BROWSER") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def chromium():
    names = (os.environ.get("SSPLSA_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        unavailable("No Chromium on the PATH; SSPLSA_CHROMIUM can name one.")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        unavailable("Playwright is missing; it is in the dev extra.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def lab_server(chromium, tmp_path_factory):
    """JupyterLab as `ssplsa lab` starts it, with settings of its own."""
    home, token = tmp_path_factory.mktemp("lab"), secrets.token_hex()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = [
        "--no-browser",
        "--allow-root",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    quiet = home / "CONFIG/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    quiet.parent.mkdir(parents=True)
    quiet.write_text('{"fetchNews": "false"}')  # or a question about news covers part of the page
    places = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [
        sys.executable,
        "-m",
        "ssplsa_course.cli",
        "lab",
        home / "my course",
        f"--port={port}",
    ]
    with (home / "log").open("w") as log:
        server = subprocess.Popen([*command, *options], env=os.environ | places | {"JUPYTER_TOKEN": token}, stderr=log)
    try:
        for _ in range(600):
            if "is running at" in (home / "log").read_text() or server.poll() is not None:
                break
            time.sleep(0.1)
        assert server.poll() is None, (home / "log").read_text()
        yield Lab(chromium, f"http://127.0.0.1:{port}", token, home / "my course")
    finally:
        server.terminate()
        server.wait(30)


@pytest.fixture
def lab(lab_server):
    yield lab_server
    lab_server.close()
