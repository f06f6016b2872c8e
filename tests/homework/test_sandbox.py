"""What a student's notebook cannot do. Each tries only files and a port that the test made."""

import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from homework.copies import cell_of, feedback, hand_in, homework, sheet, small_copy
from homework.sets import COURSE
from nbformat.v4 import new_code_cell, new_markdown_cell

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("small")]

TRY = """
def attempt(name, action):
    try:
        action()
        print(name, "worked")
    except (OSError, MemoryError):
        print(name, "failed")
"""
MARKUP = "if a<b and c>d <script>alert(1)</script> <img src=x onerror=alert(2)> [link](javascript:alert(3)) $x<y$"


def with_cells(*cells):
    copy = small_copy()
    copy.cells += cells
    return copy


def test_a_notebook_reaches_only_its_scratch_folder(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    (home / "diary").write_text("private")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("A_TOKEN", "private")
    course = Path.cwd()
    with socket.create_server(("127.0.0.1", 0)) as server:
        actions = {
            "home": f"open({str(home / 'diary')!r})",
            "solutions": f"open({str(course / 'source/small/small.ipynb')!r})",
            "repository": f"open({str(COURSE / 'source/hw1/hw1.ipynb')!r})",
            "gradebook": f"open({str(course / 'gradebook.db')!r}, 'a')",
            "classmate": f"open({str(course / 'submitted/bo/small/small.ipynb')!r})",
            "planting": f"open({str(tmp_path / 'planted')!r}, 'x').close() or open({str(home / 'diary')!r})",
            "python": "open(__import__('nbformat').__file__, 'a')",
            "variable": "open(__import__('os').environ.get('A_TOKEN', '') and '/dev/null')",
            "network": f"__import__('socket').create_connection({server.getsockname()})",
            "memory": "bytearray(3 * 2**30)",
            "disk": "open('large', 'wb').write(bytes(300 * 2**20))",
        }
        code = TRY + "\n".join(f"attempt({name!r}, lambda: {action})" for name, action in actions.items())
        files = {
            "ann.ipynb": with_cells(new_code_cell("open('own', 'w').write('x')\n" + code)),
            "bo.ipynb": small_copy(),
        }
        homework("mark", "small", hand_in(tmp_path / "in", files))
    page = feedback("small", "ann")
    assert [name for name in actions if f"{name} failed" not in page] == []
    assert not (tmp_path / "planted").exists() and sheet("small")["ann"]["total"] == 5


def test_memory_is_capped_over_all_of_a_notebooks_processes(tmp_path):
    with open("nbgrader_config.py", "a") as config:
        config.write("c.Sandboxed.gigabytes = 0.5\n")
    hog = "import time; kept = b'x' * 300 * 2**20; time.sleep(20)"
    start = f"subprocess.Popen([sys.executable, '-c', {hog!r}])"
    code = f"import subprocess, sys\nfor hog in [{start} for _ in range(3)]:\n    hog.wait()"
    homework("mark", "small", hand_in(tmp_path / "in", {"ann.ipynb": small_copy(double=code)}))
    assert (sheet("small")["ann"]["total"], sheet("small")["ann"]["notes"]) == (
        2,
        "ran out of memory in “2 · Doubling”",
    )


def test_without_a_sandbox_it_stops_and_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(SystemExit, match="(?s)apt install bubblewrap.*WSL.*--no-sandbox"):
        homework("mark", "small", hand_in(tmp_path / "in", {"ann.ipynb": small_copy()}))
    assert not Path("autograded").exists()
    homework("mark", "small", "--no-sandbox")
    assert sheet("small")["ann"]["total"] == 5


@pytest.mark.parametrize("options", [[], ["--no-sandbox"]])
def test_nothing_outlives_a_killed_marking(tmp_path, options):
    hand_in(tmp_path / "in", dict.fromkeys(["ann.ipynb", "bo.ipynb"], small_copy(root="__import__('time').sleep(600)")))
    command = [sys.executable, "-m", "ssplsa_course.cli", "homework", "mark", "small", tmp_path / "in", *options]
    marking, deadline = psutil.Process(subprocess.Popen(command).pid), time.monotonic() + 90

    def wait_until(condition):
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.1)

    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    wait_until(lambda: any("ipykernel_launcher" in process.info["cmdline"] for process in family_of(marking)))
    family = family_of(marking)
    marking.kill()
    deadline = time.monotonic() + 20
    wait_until(lambda: not any(map(is_alive, family)))


def family_of(process):
    children = process.children(recursive=True)
    return [each for each in psutil.process_iter(["cmdline"], ad_value=[]) if each in children]


def test_markup_stays_text_in_the_feedback_and_in_the_formgrader(tmp_path, formgrader):
    shows = f"from IPython.display import *\ndisplay(HTML({MARKUP!r}), Javascript('alert(4)'), Markdown({MARKUP!r}))"
    copy = with_cells(new_code_cell(shows), new_markdown_cell("<script>\n\nalert(5)</script> ![](attachment:gone.png)"))
    cell_of(copy, "why").source = f"{MARKUP} ![sketch](attachment:lost.png) ![](attachment:here.png)"
    cell_of(copy, "why").attachments = {"here.png": {"image/png": "AAAA"}}
    homework("mark", "small", hand_in(tmp_path / "in", {"ann.ipynb": copy}))
    for page in (Path("feedback/ann/small/small.html").read_text(encoding="utf-8"), formgrader("small", "ann")):
        soup = pytest.importorskip("bs4").BeautifulSoup(page, "html.parser")
        assert "if a<b and c>d <script>alert(1)</script>" in soup.text and "$x<y$" in soup.text
        assert "not in the notebook: lost.png" in soup.text and soup.find("img", src="data:image/png;base64,AAAA")
        assert not [tag for tag in soup.find_all("script") if "alert(" in tag.text]
        assert not [tag for tag in soup.find_all() if "alert(" in str(tag.attrs)]
