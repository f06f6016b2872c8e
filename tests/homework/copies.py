"""Copies of a released set as students hand them in, and a course folder to mark them in."""

import csv
import json
import shutil
from copy import deepcopy
from pathlib import Path

import nbformat
from homework.sets import COURSE, is_marked_by_hand, source, with_body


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
