"""Collecting and restoring, which need neither a kernel nor nbgrader."""

import json
import shutil
from copy import deepcopy
from pathlib import Path

import nbformat
import pytest
from homework.copies import as_colab_saves, cell_of, hand_in
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ssplsa_course.homework import collecting
from ssplsa_course.homework.collecting import collect, notes_on
from ssplsa_course.homework.restoring import restored


def given(new_cell, grade_id, text, solution=False):
    marks = {"grade_id": grade_id, "solution": solution, "locked": not solution}
    return new_cell(text, id=grade_id, metadata=nbformat.from_dict({"nbgrader": marks}))


RELEASED = new_notebook(
    cells=[
        given(new_markdown_cell, "title", "# Homework 1"),
        given(new_code_cell, "imports", "SEED = 7"),
        given(new_code_cell, "double", "def double(x):\n    raise NotImplementedError()", solution=True),
        given(new_code_cell, "double_visible", "assert double(1) == 2"),
        given(new_markdown_cell, "why_question", "Why?"),
        given(new_markdown_cell, "why", "YOUR ANSWER HERE", solution=True),
    ]
)
CODE, TEXT = "def double(x):\n    return 2 * x", "Because α is."


def done():
    copy = deepcopy(RELEASED)
    cell_of(copy, "double").source, cell_of(copy, "why").source = CODE, TEXT
    return copy


def texts(notebook):
    return [cell.source for cell in notebook.cells]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def collected(files, zipped=False):
    """The notes on each student."""
    folder = hand_in(Path("in"), files)
    collect(Path(shutil.make_archive("in", "zip", folder)) if zipped else folder, "hw1", RELEASED)
    return {own.name: notes_on(own / "hw1") for own in Path("submitted").iterdir()}


def filed(student):
    return restored(nbformat.read(f"submitted/{student}/hw1/hw1.ipynb", as_version=4), RELEASED)


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    ("paths", "students"),
    [
        (["ann.ipynb", "007.ipynb", "Zoë O'Neil.ipynb"], ["ann", "007", "Zoë_O_Neil"]),
        (["ann/hw1.ipynb", "bob/work/Copy of hw1.ipynb"], ["ann", "bob"]),
        (["class/week 1/ann.ipynb", "class/week 1/bob.ipynb"], ["ann", "bob"]),
        (["late/ann.ipynb"], ["ann"]),
        (["late/ann/hw1.ipynb"], ["ann"]),
        (["ann/hw1 (1).ipynb"], ["ann"]),
        (["ann/hw1.ipynb", "ann/.ipynb_checkpoints/hw1-checkpoint.ipynb", "__MACOSX/ann/hw1.ipynb"], ["ann"]),
        (
            ["Li Na_11_assignsubmission_file/hw1.ipynb", "Li Na_12_assignsubmission_file_/hw1.ipynb"],
            ["Li_Na_11", "Li_Na_12"],
        ),
        (["Li Na_11_assignsubmission_file_hw1.ipynb"], ["Li_Na_11"]),
        (["lina_11_901_hw1.ipynb", "leeann_LATE_12_902_hw1-1.ipynb"], ["lina_11", "leeann_12"]),
    ],
)
def test_each_form_of_download_names_its_students(paths, students, zipped):
    assert collected(dict.fromkeys(paths, done()), zipped) == {student: [] for student in students}
    assert all(texts(filed(student)) == texts(done()) for student in students)


def test_of_two_copies_the_fuller_is_taken():
    notes = collected({"ann/hw1.ipynb": RELEASED, "ann/hw1-Copy1.ipynb": done()})
    assert notes == {"ann": ["2 copies were handed in; hw1-Copy1.ipynb has the most answers and was taken"]}
    assert texts(filed("ann")) == texts(done())


@pytest.mark.parametrize(
    ("file", "content", "note"),
    [
        ("hw1.ipynb", json.dumps(done())[:200], "is damaged"),
        ("hw1.ipynb", "", "is damaged"),
        ("hw1.ipynb", "[1]", "is damaged"),
        ("hw1.py", CODE, "is not a notebook"),
        ("hw1.ipynb", new_notebook(cells=[new_code_cell("1 + 1")]), "is a notebook, but not this set"),
    ],
    ids=["cut short", "empty", "other JSON", "a script", "another notebook"],
)
def test_what_cannot_be_marked_is_noted_and_not_filed(file, content, note):
    assert collected({f"ann/{file}": content, "bob/hw1.ipynb": done()}) == {"ann": [f"{file} {note}"], "bob": []}
    assert list(Path("submitted/ann/hw1").iterdir()) == []


@pytest.mark.parametrize(
    "text",
    ["\ufeff" + json.dumps(done()), json.dumps({**done(), "nbformat": "4", "nbformat_minor": 5.0})],
    ids=["a byte-order mark", "the version respelled"],
)
def test_a_copy_that_another_program_saved_is_read(text):
    assert collected({"ann.ipynb": text}) == {"ann": []}
    assert texts(filed("ann")) == texts(done())


def test_a_huge_file_is_not_read(monkeypatch):
    monkeypatch.setattr(collecting, "MOST_MEGABYTES", 0)
    assert collected({"ann.ipynb": done()}) == {"ann": ["ann.ipynb is over 0 MB"]}


def test_names_that_would_merge_are_refused():
    with pytest.raises(ValueError, match="would be one student"):
        collected({"ann lee.ipynb": done(), "Ann_Lee.ipynb": done()})


def test_a_markers_repair_outlasts_the_same_upload_and_a_damaged_one_but_not_a_new_one():
    collected({"ann.ipynb": RELEASED})
    nbformat.write(done(), "submitted/ann/hw1/hw1.ipynb")
    collected({"ann.ipynb": RELEASED})
    assert collected({"ann.ipynb": "{"}) == {"ann": ["ann.ipynb is damaged", "the copy filed earlier was kept"]}
    assert texts(filed("ann")) == texts(done())
    cell_of(newer := done(), "why").source = "No reason."
    collected({"ann.ipynb": newer})
    assert texts(filed("ann")) == texts(newer)


@pytest.mark.parametrize("keeps_metadata", [True, False])
def test_a_copy_as_colab_saves_it_keeps_its_answers(keeps_metadata):
    assert collected({"ann.ipynb": as_colab_saves(done(), keeps_metadata)}) == {"ann": []}
    assert [(cell.id, cell.source) for cell in filed("ann").cells] == [(cell.id, cell.source) for cell in done().cells]


def test_given_cells_come_back_unchanged_and_in_order():
    copy = done()
    cell_of(copy, "imports").source = "SEED = 1"
    copy.cells.remove(cell_of(copy, "double_visible"))
    copy.cells.reverse()
    assert collected({"ann.ipynb": copy}) == {"ann": ["1 of the given cells were missing, and were put back"]}
    assert texts(filed("ann")) == texts(done())


def test_an_added_cell_keeps_its_place_and_a_doubled_test_earns_nothing():
    copy = done()
    copy.cells[2:2] = [new_code_cell("import math")]
    copy.cells.append(deepcopy(cell_of(copy, "double_visible")))
    mended = restored(copy, RELEASED)
    assert texts(mended) == texts(copy)
    assert [cell.id for cell in mended.cells if "nbgrader" in cell.metadata] == [cell.id for cell in RELEASED.cells]


def test_an_answer_beside_its_box_is_moved_in_with_its_picture():
    copy, picture = deepcopy(RELEASED), {"sketch.png": {"image/png": "AAAA"}}
    copy.cells.append(new_markdown_cell(TEXT, attachments=picture))
    answer = restored(copy, RELEASED).cells[-1]
    assert (answer.id, answer.source, answer.attachments) == ("why", TEXT, picture)
