import nbformat
import pytest
from catalog import NOTEBOOKS, cells
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from ssplsa_course import copies
from ssplsa_course.copies import copy_lessons

OWN, NEW, NEWER = "01_a.ipynb", "01_a_new.ipynb", "01_a_new2.ipynb"


def read(path):
    return nbformat.read(path, as_version=4)


def test_a_copy_has_no_guards_and_no_outputs_and_its_quizzes_are_read_only(tmp_path):
    copy_lessons(tmp_path)
    for name in NOTEBOOKS:
        copy, quizzes = read(tmp_path / f"{name}.ipynb"), cells(name, tag="quiz")
        left_out = [cell for tag in ("guard", "only-colab", "only-site") for cell in cells(name, tag=tag)]
        nbformat.validate(copy)
        assert [cell.source for cell in copy.cells] == [cell.source for cell in cells(name) if cell not in left_out]
        assert not any(cell.get("outputs") for cell in copy.cells)
        locked = [cell for cell in copy.cells if cell.metadata.get("editable") is False]
        assert {quiz.source for quiz in quizzes} <= {cell.source for cell in locked}
        assert all(cell.cell_type == "markdown" for cell in locked)


class Course:
    """A course of one lesson, and a student's folder that holds its first edition."""

    def __init__(self, root):
        self.source, self.folder = root / "source", root / "mine"
        self.source.mkdir()

    def publish(self, edition):
        nbformat.write(new_notebook(cells=[new_markdown_cell(edition), new_code_cell("1 + 1")]), self.source / OWN)
        return copy_lessons(self.folder)

    def change(self, name, edit):
        edit((notebook := read(self.folder / name)).cells)
        nbformat.write(notebook, self.folder / name)
        return (self.folder / name).read_bytes()

    def editions(self):
        return {path.name: read(path).cells[0].source for path in self.folder.glob("*.ipynb")}


@pytest.fixture
def course(tmp_path, monkeypatch):
    course = Course(tmp_path)
    monkeypatch.setattr(copies.sources, "FOLDER", course.source)
    course.publish("first")
    return course


def run_through(cells):
    cells[1].update(execution_count=1, outputs=[new_output("stream", text="2")], metadata={"trusted": True})
    cells.append(new_code_cell(""))


def answer(cells):
    cells[1].source += " + 1"


def test_a_copy_that_was_only_run_keeps_its_outputs_until_there_is_a_newer_lesson(course):
    saved = course.change(OWN, run_through)
    assert not course.publish("first").updated and (course.folder / OWN).read_bytes() == saved
    assert "replaced by newer ones: 1." in str(course.publish("second"))
    assert course.editions() == {OWN: "second"}


@pytest.mark.parametrize("edit", [answer, list.pop, list.reverse, lambda cells: cells.append(new_code_cell("note"))])
def test_an_edited_copy_stays_and_the_newer_lesson_is_named_at_every_launch(course, edit):
    saved = course.change(OWN, edit)
    assert not course.publish("first").outdated
    for _ in range(2):
        assert f"older edition and may not run:\n  {OWN}: the new one is {NEW}" in str(course.publish("second"))
    assert (course.folder / OWN).read_bytes() == saved
    assert course.editions().keys() == {OWN, NEW} and course.editions()[NEW] == "second"


def test_the_lesson_beside_is_updated_until_it_is_edited_too(course):
    course.change(OWN, answer)
    course.publish("second")
    assert course.publish("third").outdated == {OWN: NEW}
    saved = course.change(NEW, answer)
    assert course.publish("third").outdated == {OWN: NEW}
    assert course.publish("fourth").outdated == {OWN: NEWER}
    assert course.editions() == {OWN: "first", NEW: "third", NEWER: "fourth"}
    assert (course.folder / NEW).read_bytes() == saved
    (course.folder / NEW).unlink()
    assert course.publish("fourth").outdated == {OWN: NEWER}


def test_an_edited_copy_with_no_marker_counts_as_an_older_edition(course):
    nbformat.write(new_notebook(cells=[new_markdown_cell("unmarked")]), course.folder / OWN)
    assert course.publish("first").outdated == {OWN: NEW}
    assert course.editions() == {OWN: "unmarked", NEW: "first"}


def test_a_lesson_beside_that_is_deleted_stays_away_but_a_renamed_copy_is_replaced(course):
    course.change(OWN, answer)
    course.publish("second")
    (course.folder / NEW).unlink()
    assert f"may not run:\n  {OWN}: to get the new one, rename yours" in str(course.publish("second"))
    assert course.editions() == {OWN: "first"}
    (course.folder / OWN).rename(course.folder / "old.ipynb")
    assert "may not run" not in str(course.publish("second"))
    assert course.editions() == {"old.ipynb": "first", OWN: "second"}


@pytest.mark.parametrize("content", [b"", b"my work", b"\xff\xfe\x00", b"[]", b"{}", b'{"cells": [], "metadata": 1}'])
def test_a_file_that_is_no_notebook_stays_too(course, content):
    (course.folder / OWN).write_bytes(content)
    assert course.publish("second").outdated == {OWN: NEW} and (course.folder / OWN).read_bytes() == content


def test_the_courses_own_notebooks_are_left_alone(course):
    before = (course.source / OWN).read_bytes()
    copy_lessons(course.source)
    assert [path.read_bytes() for path in course.source.iterdir()] == [before]


def rename_the_lesson(course, monkeypatch):
    (course.source / OWN).rename(course.source / "02_b.ipynb")
    monkeypatch.setattr(copies, "RENAMED", {"01_a": "02_b"})
    return copy_lessons(course.folder)


def test_an_untouched_copy_of_a_renamed_lesson_is_removed_unless_the_student_named_it(course, monkeypatch):
    (course.folder / "01_a-Copy1.ipynb").write_bytes(course.change(OWN, run_through))
    assert "new names: 1." in str(rename_the_lesson(course, monkeypatch))
    assert course.editions().keys() == {"01_a-Copy1.ipynb", "02_b.ipynb"}


def test_an_edited_copy_of_a_renamed_lesson_stays_and_the_new_name_is_given(course, monkeypatch):
    saved = course.change(OWN, answer)
    course.publish("second")
    assert f"{OWN}: the new one is 02_b.ipynb" in str(rename_the_lesson(course, monkeypatch))
    assert course.editions().keys() == {OWN, "02_b.ipynb"} and (course.folder / OWN).read_bytes() == saved


def test_every_former_name_leads_to_a_lesson():
    assert set(copies.RENAMED.values()) <= NOTEBOOKS.keys() and not copies.RENAMED.keys() & NOTEBOOKS.keys()
