"""The course's additions to nbgrader's steps: before a release, before and during a run, and before feedback."""

import json
import re
from itertools import takewhile
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from nbgrader.converters import Autograde
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, Execute, NbGraderPreprocessor
from traitlets import Bool, Float
from traitlets.config import Config

from ssplsa_course.homework.as_text import markdown_as_html, plain_output
from ssplsa_course.homework.restoring import restored
from ssplsa_course.homework.sandbox import run_cells

Resources = dict[str, Any]
SLOW_CELLS = 10  # a whole notebook may take as long as this many cells that reach the time limit
ATTEMPTS = 2
ENDINGS = {
    "DeadKernelError": "Python crashed, or was told to exit.",
    "CellTimeoutError": "The notebook as a whole ran out of time.",
    "MemoryError": "The notebook ran out of memory.",
    "NotRun": "The run ended at an earlier cell.",
}
INSTRUCTIONS = """\
**How to answer.** Run the cells in order. Replace each `raise NotImplementedError()` by your code, and each \
YOUR ANSWER HERE by your text. You may add cells. Changes to the cells that you were given are undone in marking.

**How it is marked.** Your notebook is run again from top to bottom, without your files or a network. A cell is \
stopped after {seconds} seconds. A cell with only a comment has a hidden test, which the comment describes. \
A person marks the written answers.

**Before you hand in,** restart the kernel (in Colab, the session) and run every cell. \
Then hand in this `.ipynb` file; in Colab, **File ▸ Download** gives it to you."""


def configure(config: Config) -> None:
    """Put these steps among nbgrader's own. A course folder's `nbgrader_config.py` calls this."""
    config.GenerateAssignment.preprocessors.prepend([Handout])
    config.Autograde.sanitize_preprocessors.prepend([Restore])
    usual = Autograde.autograde_preprocessors.default()
    config.Autograde.autograde_preprocessors = [Sandboxed if step is Execute else step for step in usual]
    config.GenerateFeedback.preprocessors.prepend([Conceal])
    config.HTMLExporter.preprocessors = [AsText]
    config.ClearMarkScheme.enforce_metadata = False  # a scheme ends its question, where the marker sees it
    config.IgnorePattern.update(enabled=True, pattern="(?s).")  # or a mere warning fails a test


def choices_file(name: str) -> Path:
    """Holds the seed and Colab's cell, so that the formgrader's Generate button makes the same release again."""
    return Path("release", f"{name}.json")


class Handout(NbGraderPreprocessor):
    """Set the instructor's seed, and add the instructions and Colab's set-up cell."""

    def preprocess(self, notebook: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        name = resources["nbgrader"]["assignment"]
        if not choices_file(name).exists():
            raise ValueError(f"{name} has no seed yet. Run: ssplsa homework release {name} --seed NUMBER")
        chosen = json.loads(choices_file(name).read_bytes())
        for number, cell in enumerate(notebook.cells, start=1):
            if not (grade_id := cell.metadata.get("nbgrader", {}).get("grade_id")):
                raise ValueError(f"Cell {number} needs a type, such as Read-only, in the Create Assignment panel.")
            cell.id = grade_id  # by either of them a copy's cell is recognized
            cell.source = re.sub(r"^SEED = 0\b", f"SEED = {chosen['seed']}", cell.source, flags=re.MULTILINE)
        added = {"instructions": new_markdown_cell(INSTRUCTIONS.format(seconds=Execute(config=self.config).timeout))}
        if chosen["setup"]:
            added["setup"] = new_code_cell(chosen["setup"])
        for grade_id, cell in added.items():
            cell.id = grade_id
            cell.metadata.nbgrader = nbformat.from_dict(
                {"grade_id": grade_id, "locked": True, "grade": False, "solution": False, "schema_version": 3}
            )
        notebook.cells[1:1] = added.values()
        return notebook, resources


class Restore(NbGraderPreprocessor):
    """Repair a copy whose cells were deleted, moved, doubled or stripped of their metadata."""

    def preprocess(self, notebook: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        released = nbformat.read("release/{assignment}/{notebook}.ipynb".format(**resources["nbgrader"]), as_version=4)
        return restored(notebook, released), resources


class Sandboxed(NbGraderPreprocessor):
    """Run the code in the sandbox. A crash or a limit fails the cells from there on, and the rest is marked."""

    sandbox = Bool(True).tag(config=True)
    gigabytes = Float(2, help="The most memory that a notebook may use.").tag(config=True)

    def preprocess(self, notebook: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        # A failure before any code of the student's is the machine's.
        ours = list(takewhile(lambda cell: cell.metadata.get("nbgrader", {}).get("locked"), cells))
        for _ in range(ATTEMPTS):
            self._run(cells)
            errors = [output.ename for cell in ours for output in cell.outputs if "ename" in output]
            if not errors:
                return notebook, resources
        raise RuntimeError(f"the given code failed with {errors[0]}, before any of the student's. Run this again")

    def _run(self, cells: list[NotebookNode]) -> None:
        seconds = Execute(config=self.config).timeout
        code = [cell.source for cell in cells]
        results, error = run_cells(code, seconds, SLOW_CELLS * seconds, int(self.gigabytes * 2**30), self.sandbox)
        results = list(takewhile(_are_outputs, results))
        for number, cell in enumerate(cells):
            cell.execution_count = number + 1
            if number < len(results):
                cell.outputs = [nbformat.from_dict(output) for output in results[number]]
            else:  # nbgrader gives a test its points unless it shows an error
                name = error if number == len(results) else "NotRun"
                cell.outputs = [new_output("error", ename=name, evalue=ENDINGS[name], traceback=[ENDINGS[name]])]


def _are_outputs(result: object) -> bool:
    """What comes out of the sandbox is not trusted."""
    return nbformat.validator.isvalid(new_notebook() | {"cells": [new_code_cell() | {"outputs": result}]})


class AsText(NbGraderPreprocessor):
    """For the formgrader, which would show a student's HTML as HTML, and run their scripts as the marker."""

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, index: int) -> tuple[NotebookNode, Resources]:
        if cell.cell_type == "code":
            cell.outputs = list(map(plain_output, cell.outputs))
        elif not cell.metadata.get("nbgrader", {}).get("locked"):
            # On one line it is a single block of HTML, which Markdown leaves alone.
            cell.source = "<div>" + markdown_as_html(cell).replace("\n", "&#10;") + "</div>"
            cell.pop("attachments", None)
        return cell, resources


class Conceal(NbGraderPreprocessor):
    """Feedback shows what a hidden test found, but neither its code nor a marking scheme."""

    def preprocess(self, notebook: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        ours = [cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("locked")]
        for step in (ClearHiddenTests, ClearMarkScheme):
            for cell in ours:
                step(config=self.config).preprocess_cell(cell, resources, 0)
        for output in (output for cell in ours for output in cell.get("outputs", []) if "traceback" in output):
            output.traceback = [f"{output.ename}: {output.evalue}"]
        return notebook, resources
