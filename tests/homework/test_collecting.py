"""Collecting and restoring, which need neither a kernel nor nbgrader."""

import json
import shutil
from copy import deepcopy
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from homework.copies import as_colab_saves, cell_of, given, hand_in
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from ssplsa_course.homework import collecting
from ssplsa_course.homework.collecting import collect, receipt_of
from ssplsa_course.homework.restoring import restored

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
    return {own.name: receipt_of(own.name, "hw1").notes for own in Path("submitted").iterdir()}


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
        (["कमल.ipynb", "कमला.ipynb", "Jose\u0301.ipynb"], ["कमल", "कमला", "José"]),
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
    assert [texts(nbformat.read(kept, as_version=4)) for kept in Path("replaced/ann").iterdir()] == [texts(done())]


def test_the_first_download_again_does_not_undo_late_work():
    collected({"ann.ipynb": RELEASED})
    assert "replaced another, which is kept as replaced/ann/" in collected({"ann.ipynb": done()})["ann"][0]
    assert "the later one was kept" in collected({"ann.ipynb": RELEASED})["ann"][-1]
    assert texts(filed("ann")) == texts(done())


def test_a_later_download_finds_its_student_under_another_spelling():
    collected({"leeann_11_501_hw1.ipynb": RELEASED})
    shutil.rmtree("in")
    assert list(collected({"kimann_LATE_11_502_hw1.ipynb": done()})) == ["leeann_11"]


def test_a_canvas_group_is_one_student():
    files = {
        "group1_11_501_hw1.ipynb": RELEASED,
        "group1_LATE_11_777_hw1-1.ipynb": done(),
        "bo_12_503_hw1.ipynb": done(),
    }
    assert set(collected(files | {"group1_11_502_notes.pdf": "%PDF"})) == {"group1_11", "bo_12"}
    assert texts(filed("group1_11")) == texts(done())


@pytest.mark.parametrize(
    ("paths", "message"),
    [
        (["hw_1_2023001_ann.ipynb", "hw_1_2023002_bo.ipynb"], "or those of several students"),
        (
            ["HW_1_2023001_attempt_2026-05-01-09-15-02_hw1.ipynb", "HW_1_2023002_attempt_2026-05-01-09-15-02.txt"],
            "Blackboard",
        ),
        (["ann_11_501_hw1.ipynb", "bob.ipynb"], "named in different ways"),
        (["ann.ipynb", "ann_notes.pdf"], "which student this belongs to: 'ann_notes.pdf'"),
        (["hw1.ipynb", "hw1 (1).ipynb"], "which student this belongs to"),
    ],
)
def test_a_layout_that_leaves_doubt_is_refused(paths, message):
    with pytest.raises(ValueError, match=message):
        collected(dict.fromkeys(paths, done()))
    assert not Path("submitted").exists()


def test_another_weeks_download_adds_nobody():
    other = new_notebook(cells=[new_code_cell("1 + 1")])
    with pytest.raises(ValueError, match="another week"):
        collected({"ann.ipynb": other, "bob.ipynb": other, "cy.ipynb": done()})
    assert not Path("submitted").exists()


def test_a_zip_without_the_utf_8_flag_keeps_its_accents():
    with ZipFile("in.zip", "w") as archive:
        archive.writestr("Josxx.ipynb", json.dumps(done()))
    Path("in.zip").write_bytes(Path("in.zip").read_bytes().replace(b"Josxx", "José".encode()))
    collect(Path("in.zip"), "hw1", RELEASED)
    assert texts(filed("José")) == texts(done())


@pytest.mark.parametrize("damage", [lambda data: data[:-30], lambda data: data[:60] + bytes(20) + data[80:]])
def test_a_damaged_zip_is_refused(damage):
    archive = Path(shutil.make_archive("in", "zip", hand_in(Path("in"), {"ann.ipynb": done()})))
    archive.write_bytes(damage(archive.read_bytes()))
    with pytest.raises((ValueError, OSError), match="Download it again"):
        collect(archive, "hw1", RELEASED)
    assert not Path("submitted").exists()


def test_an_empty_receipt_is_renewed():
    collected({"ann.ipynb": done()})
    Path("submitted/ann/hw1.json").write_text("")
    assert collected({"ann.ipynb": done()}) == {"ann": []}


def test_many_stray_files_make_a_short_note():
    (note,) = collected(
        {"ann/hw1.ipynb": done(), "bo/hw1.ipynb": done()} | {f"ann/env/{n}.py": "" for n in range(500)}
    )["ann"]
    assert note.endswith("and 497 more") and len(note) < 200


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
    assert [text for text in texts(filed("ann")) if not text.startswith("# Copied")] == texts(done())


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


@pytest.mark.parametrize("new_cell", [new_markdown_cell, new_raw_cell, new_code_cell])
def test_an_answer_below_its_box_reaches_the_marker_in_any_kind_of_cell(new_cell):
    copy = deepcopy(RELEASED)
    copy.cells.append(new_cell(TEXT))
    assert cell_of(restored(copy, RELEASED), "why").source.strip() == TEXT


@pytest.mark.parametrize("box", ["YOUR ANSWER HERE", "See above."])
def test_an_answer_typed_into_the_question_reaches_the_marker(box):
    copy = deepcopy(RELEASED)
    cell_of(copy, "why_question").source += f"\n\n{TEXT}"
    cell_of(copy, "why").source = box
    assert texts(restored(copy, RELEASED))[4:] == ["Why?", TEXT, *["See above."] * (box == "See above.")]


def test_two_pictures_with_one_name_stay_two():
    copy = deepcopy(RELEASED)
    for data in ("AAAA", "BBBB"):
        copy.cells.append(
            new_markdown_cell("![](attachment:image.png)", attachments={"image.png": {"image/png": data}})
        )
    answer = restored(copy, RELEASED).cells[-1]
    names = [line.removeprefix("![](attachment:")[:-1] for line in answer.source.split()]
    assert [answer.attachments[name]["image/png"] for name in names] == ["AAAA", "BBBB"]
