"""What students and programs kept from a release still runs.

A folder named for the release's commit holds its notebooks' code cells. They are never edited.
"""

import importlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from catalog import ROOT

from ssplsa_core.teaching import MOVED

RELEASED = sorted(Path(__file__).parent.glob("*/*.txt"))


def python(*arguments, cwd):
    finished = subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr[-3000:]
    return finished.stdout


@pytest.mark.slow
@pytest.mark.parametrize("code", RELEASED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_students_copy_runs_without_an_error(code, tmp_path):
    cells = [nbformat.v4.new_code_cell(cell.strip()) for cell in code.read_text(encoding="utf-8").split("# %%\n")[1:]]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "copy.ipynb")
    python("-m", "ssplsa_core.teaching.refresh", "copy.ipynb", cwd=tmp_path)
    assert all(cell.execution_count for cell in nbformat.read(tmp_path / "copy.ipynb", as_version=4).cells)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "printed"),
    [
        ("ssplsa_core.teaching.launcher lab mine --copy-only", "mine"),
        ("ssplsa_core.experiments --help", "--webkb"),
        ("ssplsa_core.experiments.report", "| supervised PLSA |"),
    ],
)
def test_a_documented_command_works(command, printed, tmp_path):
    assert printed in python("-m", *command.split(), cwd=tmp_path)


@pytest.mark.parametrize("code", RELEASED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_every_import_is_still_there(code):
    imports = re.findall(r"^from ssplsa\S+ import (?:\([^)]*\)|.*)", code.read_text(encoding="utf-8"), re.MULTILINE)
    assert imports
    exec("\n".join(imports), {})


@pytest.mark.parametrize(("old", "new"), MOVED.items())
def test_an_old_path_gives_the_new_module_itself(old, new):
    assert importlib.import_module(f"ssplsa_core.teaching.{old}") is importlib.import_module(f"ssplsa_course.{new}")


def test_a_path_that_never_existed_is_not_found():
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("ssplsa_core.teaching.figures.start_here")


OLD_READER = """
import sys
sys.path.insert(0, "old")
from ssplsa_core import Corpus
from ssplsa_core.corpora.answers import Answers
try:
    Answers("texts.csv", Corpus.from_texts(["text number 1"], [None]))
except ValueError as error:
    print(error)
"""


@pytest.mark.slow
def test_the_release_of_format_1_refuses_format_2_and_leaves_it_alone(tmp_path):
    export = ["git", "archive", "--output", tmp_path / "old.zip", "13a91de", "ssplsa_core"]
    if not shutil.which("git") or subprocess.run(export, cwd=ROOT).returncode:
        pytest.skip("The release is not in this checkout's history.")
    shutil.unpack_archive(tmp_path / "old.zip", tmp_path / "old")
    stored = (ROOT / "tests/core/corpora/format_2.answers.jsonl").read_bytes()
    (tmp_path / "texts.csv.answers.jsonl").write_bytes(stored)
    assert "has format 2, and this release reads format 1" in python("-c", OLD_READER, cwd=tmp_path)
    assert (tmp_path / "texts.csv.answers.jsonl").read_bytes() == stored
