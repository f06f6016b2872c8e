"""The course's additions to nbgrader's steps: before a release, before and during a run, and before feedback."""

import json
import os
import re
from pathlib import Path
from subprocess import DEVNULL
from time import monotonic
from typing import Any

import nbformat
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from nbgrader.converters import Autograde
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, Execute, NbGraderPreprocessor
from traitlets.config import Config

from ssplsa_course.homework.restoring import restored

Resources = dict[str, Any]
SLOW_CELLS = 10  # a whole notebook may take as long as this many cells that reach the time limit
INSTRUCTIONS = """\
**How to answer.** Run the cells in order. Replace each `raise NotImplementedError()` by your code, and each \
YOUR ANSWER HERE by your text. You may add cells. Changes to the cells that you were given are undone in marking.

**How it is marked.** Your notebook is run afresh from top to bottom, with no files of yours, and a cell is stopped \
after {seconds} seconds. A cell that holds only a comment stands for a hidden test of what the comment says. \
A person marks the written answers.

**Before you hand in,** restart the kernel (in Colab, the session) and run every cell. \
Then hand in this `.ipynb` file; in Colab, **File ▸ Download** gives it to you."""


def configure(config: Config) -> None:
    """Put these steps among nbgrader's own. A course folder's `nbgrader_config.py` calls this."""
    config.GenerateAssignment.preprocessors.prepend([Handout])
    config.Autograde.sanitize_preprocessors.prepend([Restore])
    usual = Autograde.autograde_preprocessors.default()
    config.Autograde.autograde_preprocessors = [LimitedExecute if step is Execute else step for step in usual]
    config.GenerateFeedback.preprocessors.prepend([Conceal])
    config.GenerateFeedback.preprocessors.append(SpaceTables)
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
    """Mend a copy whose cells were deleted, moved, doubled or stripped of their metadata."""

    def preprocess(self, notebook: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        released = nbformat.read("release/{assignment}/{notebook}.ipynb".format(**resources["nbgrader"]), as_version=4)
        return restored(notebook, released), resources


class LimitedExecute(Execute):
    """A crash, or code that cannot be stopped, fails the cells from there on and leaves the rest to be marked."""

    def preprocess(self, notebook: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        self.deadline, self.has_ended = monotonic() + SLOW_CELLS * self.timeout, False
        self.shutdown_kernel = "immediate"
        return super().preprocess(notebook, resources)

    def start_new_kernel(self, **options: Any) -> None:
        # A student's `%pip install` would change the packages with which everyone else is marked.
        options["env"] = options.get("env", os.environ) | {"PIP_DRY_RUN": "1", "PIP_NO_INDEX": "1"}
        super().start_new_kernel(**options, stdout=DEVNULL, stderr=DEVNULL)

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, index: int) -> tuple[NotebookNode, Resources]:
        if cell.cell_type != "code":
            return cell, resources
        if self.has_ended or monotonic() > self.deadline:
            error, why = "NotRun", "The run ended at an earlier cell."
        else:
            try:
                return super().preprocess_cell(cell, resources, index)
            except DeadKernelError:
                error, why = "DeadKernelError", "Python crashed or was told to exit."
            except CellTimeoutError:
                error, why = "CellTimeoutError", "The code could not be stopped."
        self.has_ended = True
        # nbgrader gives a test its points unless it shows an error.
        cell.outputs = [new_output("error", ename=error, evalue=why, traceback=[f"{error}: {why}"])]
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


class SpaceTables(NbGraderPreprocessor):
    """nbgrader's feedback page lets a table's columns run into each other."""

    def preprocess(self, notebook: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        resources["inlining"]["css"].append("td, th { padding: 0.2em 0.8em } table { margin-bottom: 1em }")
        return notebook, resources
