"""run.py's decisions, with the slow commands that it starts replaced by a recorder."""

import re
import runpy
import shutil
import signal
import subprocess
import sys

import pytest
from catalog import ROOT
from packaging.requirements import Requirement


class Checkout:
    def __init__(self, folder):
        self.folder, self.pip_outcome = folder, 0
        for name in ("run.py", "requirements.txt", "pyproject.toml"):
            shutil.copy(ROOT / name, folder)

    def run(self, *arguments):
        """The modules that run.py starts."""
        self.script, self.commands = runpy.run_path(str(self.folder / "run.py")), []
        self.script["main"](list(arguments))
        return [command[2] for command in self.commands]

    def call(self, command, cwd=None):
        self.commands.append(command)
        if command[2] == "venv":
            self.script["PYTHON"].parent.mkdir(parents=True, exist_ok=True)
            self.script["PYTHON"].touch()
        if command[2] == "pip" and self.pip_outcome is KeyboardInterrupt:
            raise KeyboardInterrupt
        return self.pip_outcome if command[2] == "pip" else 0


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    (folder := tmp_path / "a path with spaces").mkdir()
    checkout = Checkout(folder)
    monkeypatch.setattr(subprocess, "call", checkout.call)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    return checkout


def test_it_installs_only_when_the_requirements_changed(checkout):
    assert checkout.run() == ["venv", "pip", "ssplsa_course.cli"]
    assert checkout.run("test", "-q") == ["pytest"] and checkout.commands[0][-1] == "-q"
    (checkout.folder / "requirements.txt").write_text("numpy")
    assert checkout.run("test") == ["venv", "pip", "pytest"]


@pytest.mark.parametrize("outcome", [1, KeyboardInterrupt])
def test_an_unfinished_install_is_done_again(checkout, outcome):
    checkout.pip_outcome = outcome
    with pytest.raises(SystemExit, match="this again"):
        checkout.run("test")
    checkout.pip_outcome = 0
    assert checkout.run("test") == ["venv", "pip", "pytest"] and "--clear" in checkout.commands[0]


def test_an_older_python_is_told_what_is_needed(checkout, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="3.11 or newer, and this is Python 3.9"):
        patch.setattr(sys, "version_info", (3, 9, 0))
        checkout.run()


def test_a_python_newer_than_the_pins_is_told_so_and_what_to_do_if_a_wheel_is_missing(checkout, monkeypatch, capsys):
    checkout.pip_outcome = 1
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="not ready for Python 3.99 .* from 3.11 to"):
        patch.setattr(sys, "version_info", (3, 99, 0))
        checkout.run()
    assert "Yours is newer" in capsys.readouterr().out


def test_each_tested_python_has_one_pin_for_each_library_and_a_newer_one_is_free_to_find_wheels():
    text = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    pins = [Requirement(line) for line in text.splitlines() if line[:1].isalpha()]
    compiled = set(re.search("--only-binary=(.*)", text)[1].split(","))
    _, newest = runpy.run_path(str(ROOT / "run.py"))["NEWEST"]

    def pinned(minor):
        python = {"python_version": f"3.{minor}"}
        return sorted(pin.name for pin in pins if not pin.marker or pin.marker.evaluate(python))

    for minor in range(11, newest + 1):
        assert pinned(minor) == sorted({pin.name for pin in pins})
    assert {"numpy", "scipy"} <= compiled and not compiled & set(pinned(newest + 1))
