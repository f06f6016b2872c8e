"""The problem sets, the trial answers to them, and a way to run one that needs no kernel."""

import importlib
import re
import textwrap
from typing import NamedTuple

import matplotlib
import nbformat
from catalog import ROOT

COURSE = ROOT / "notebooks" / "homework"
SETS = [folder.name for folder in sorted((COURSE / "source").iterdir())]
SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n.*?### END SOLUTION", flags=re.MULTILINE | re.DOTALL)


class Answer(NamedTuple):
    """What a student might type in place of the solution in `cell`, and the test cells that it must then fail."""

    what: str
    cell: str
    code: str
    fails: set[str]


def source(name):
    return nbformat.read(COURSE / "source" / name / f"{name}.ipynb", as_version=4)


def answers(name):
    return importlib.import_module(f"homework.answers.{name}").ANSWERS


def is_test(cell):
    return cell.metadata.nbgrader.grade and not cell.metadata.nbgrader.solution


def is_marked_by_hand(cell):
    return cell.metadata.nbgrader.grade and cell.metadata.nbgrader.solution


def is_hidden(cell):
    return "BEGIN HIDDEN TESTS" in cell.source


def with_body(cell, code):
    """The cell's text, with `code` where the solution stands."""
    return SOLUTION.sub(lambda found: textwrap.indent(textwrap.dedent(code).strip(), found[1]), cell.source)


def code_cells(name, seed):
    cells = [cell for cell in source(name).cells if cell.cell_type == "code"]
    for cell in cells:
        cell.source = re.sub(r"^SEED = 0\b", f"SEED = {seed}", cell.source, flags=re.MULTILINE)
    return cells


def run(cells, variables):
    """Run cells in order and past errors, as the grader does. Returns the errors, by cell."""
    matplotlib.use("agg")
    errors = {}
    for cell in cells:
        try:
            exec(compile(cell.source, cell.id, "exec"), variables)
        except Exception as error:
            errors[cell.id] = error
    return errors


def problem_of(cell):
    """A problem's cells share the first word of their ids: `pairs`, `pairs_visible`, `pairs_ties`."""
    return cell.id.split("_")[0]
