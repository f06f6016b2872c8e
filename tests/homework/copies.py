"""Copies of a released set as students hand them in, and a course folder to mark them in."""

import csv
import html
import json
import re
import shutil
from copy import deepcopy
from pathlib import Path

import nbformat
from homework.sets import COURSE, is_marked_by_hand, source, with_body
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ssplsa_course.cli import main


def new_course(folder):
    shutil.copytree(COURSE / "source", folder / "source")
    shutil.copy(COURSE / "nbgrader_config.py", folder)
    return folder


def released(name, course=Path()):
    return nbformat.read(course / "release" / name / f"{name}.ipynb", as_version=4)


def answered(name, bodies=None, course=Path()):
    """The release with the model answers typed in, but for `bodies`, which has other code by a cell's id."""
    copy, models = released(name, course), {cell.id: cell for cell in source(name).cells}
    for cell in copy.cells:
        if cell.id in (bodies or {}):
            cell.source = with_body(models[cell.id], bodies[cell.id])
        elif cell.metadata.nbgrader.solution:
            cell.source = models[cell.id].source
    return copy


def written_ids(name):
    return [cell.id for cell in source(name).cells if is_marked_by_hand(cell)]


def cell_of(notebook, cell_id):
    return next(cell for cell in notebook.cells if cell.id == cell_id)


def as_colab_saves(notebook, keeps_metadata=True):
    """Format 4.0, which has no cell ids: Colab keeps its own in the metadata. Texts are lists of lines."""
    cells = deepcopy(notebook.cells)
    for number, cell in enumerate(cells):
        cell_id = cell.pop("id")
        cell.metadata = {**cell.metadata, "id": cell_id} if keeps_metadata else {"id": f"Zq{number:010}"}
        cell.source = cell.source.splitlines(keepends=True)
        if cell.cell_type == "code":
            cell.metadata.update(colab={"base_uri": "https://localhost:8080/"}, outputId="5f0c")
            shown = {"text/plain": ["3"], "application/vnd.google.colaboratory.intrinsic+json": {"type": "string"}}
            cell.outputs = [{"output_type": "execute_result", "data": shown, "metadata": {}, "execution_count": 1}]
    metadata = {"colab": {"provenance": []}, "kernelspec": {"name": "python3", "display_name": "Python 3"}}
    return {"nbformat": 4, "nbformat_minor": 0, "metadata": metadata, "cells": cells}


def hand_in(folder, files):
    """`files` has a notebook or a text by its path."""
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return folder


def sheet(name, course=Path()):
    """The rows by student. A quoted field is read as text, and any other as a number."""
    with (course / "marks" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file, quoting=csv.QUOTE_NONNUMERIC)}


def given(new_cell, grade_id, text, solution=False, points=0):
    marks = {"grade_id": grade_id, "solution": solution, "locked": not solution, "grade": bool(points)}
    marks |= {"schema_version": 3} | ({"points": points} if points else {})
    return new_cell(text, id=grade_id, metadata=nbformat.from_dict({"nbgrader": marks}))


def small_set():
    """Two problems that need no data, so that a run takes a second."""
    solution = "    ### BEGIN SOLUTION\n    return {}\n    ### END SOLUTION"
    hidden = "# Any number.\n### BEGIN HIDDEN TESTS\nassert root(4711**2) == 4711\n### END HIDDEN TESTS"
    cells = [
        given(new_markdown_cell, "title", "# A small set"),
        given(new_code_cell, "imports", "SEED = 0"),
        given(new_markdown_cell, "root_question", "## 1 · Roots (2 points)"),
        given(new_code_cell, "root", "def root(x):\n" + solution.format("x**0.5"), solution=True),
        given(new_code_cell, "root_hidden", hidden, points=2),
        given(new_markdown_cell, "double_question", "## 2 · Doubling (8 points)"),
        given(new_code_cell, "double", "def double(x):\n" + solution.format("2 * x"), solution=True),
        given(new_code_cell, "double_visible", "assert double(1) == 2", points=3),
        given(new_markdown_cell, "why_question", "Why?"),
        given(new_markdown_cell, "why", "Because.", solution=True, points=5),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def add_small_set(name="small"):
    Path("source", name).mkdir(parents=True)
    nbformat.write(small_set(), Path("source", name, f"{name}.ipynb"))


def small_copy(name="small", **sources):
    """Rightly answered, but for the cells that `sources` names."""
    copy = released(name)
    right = {
        "root": "def root(x):\n    return x**0.5",
        "double": "def double(x):\n    return 2 * x",
        "why": "It is so.",
    }
    for cell_id, text in (right | sources).items():
        cell_of(copy, cell_id).source = text
    return copy


def homework(*arguments):
    main(["homework", *map(str, arguments)])


def gradebook():
    from nbgrader.api import Gradebook

    return Gradebook("sqlite:///gradebook.db", "few-labels")


def mark_by_hand(name, student, points):
    """What the formgrader stores. `points` has a number by a cell's id."""
    with gradebook() as book:
        for cell_id, score in points.items():
            grade = book.find_grade(cell_id, name, name, student)
            grade.manual_score, grade.needs_manual_grade = score, False
        book.db.commit()


def feedback(name, student):
    page = Path("feedback", student, name, f"{name}.html").read_text(encoding="utf-8")
    return html.unescape(re.sub(r"<[^>]*>", " ", page.partition("<body>")[2]))
