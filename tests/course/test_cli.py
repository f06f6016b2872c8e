import os
import subprocess
import sys

import nbformat
import pytest
from catalog import NOTEBOOKS

from ssplsa_course import cli


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Runs the command in an empty folder, and returns what it would have opened JupyterLab with."""

    def run(command):
        opened = []
        monkeypatch.setattr(cli, "open_lab", lambda folder, options: opened.extend([folder.name, *options]))
        cli.main(command.split())
        return opened

    monkeypatch.chdir(tmp_path)
    return run


def test_copy_only_fills_my_course_and_says_so(launch, tmp_path, capsys):
    assert launch("lab --copy-only") == []
    assert sorted(path.stem for path in (tmp_path / "my_course").iterdir()) == list(NOTEBOOKS)
    assert f"copied there: {len(NOTEBOOKS)}." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "opened"),
    [
        ("lab --browser firefox", "my_course --ServerApp.browser=firefox"),
        ("lab --no-browser mine", "mine --no-browser"),
        ("lab --port 9000 mine --ip=localhost", "mine --ServerApp.port=9000 --ServerApp.ip=localhost"),
        ("lab --ServerApp.base_url /x=y -y", "my_course --ServerApp.base_url=/x=y -y"),
    ],
)
def test_an_options_value_is_not_taken_for_the_folder(launch, tmp_path, command, opened):
    assert launch(command) == opened.split()
    assert [path.name for path in tmp_path.iterdir()] == opened.split()[:1]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("lab my course", "in quotes"),
        ("lab --browsr firefox", "no option --browsr"),
        ("lab --browser", "needs a value"),
        ("lab --port --no-browser", "needs a value"),
        ("lab --notebook-dir mine", "in place of --notebook-dir"),
        ("lab --copy-only --no-browser", "starts no JupyterLab"),
    ],
)
def test_a_slip_gets_a_message_and_makes_no_folder(launch, tmp_path, capsys, command, message):
    with pytest.raises(SystemExit):
        launch(command)
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_folder_that_cannot_be_made_gets_a_message(launch, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Name another folder"):
        launch("lab file --copy-only")


@pytest.mark.parametrize("command", ["cli lab Győző --copy-only", "editions.refresh Győző.ipynb"])
def test_output_redirected_under_a_windows_code_page_escapes_the_letters_that_it_lacks(tmp_path, command):
    nbformat.write(nbformat.v4.new_notebook(), tmp_path / "Győző.ipynb")
    arguments = [sys.executable, "-m", *f"ssplsa_course.{command}".split()]
    printed = subprocess.check_output(arguments, cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert rb"Gy\u0151z\u0151" in printed
