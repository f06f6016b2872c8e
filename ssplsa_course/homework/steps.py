"""The course's additions to nbgrader's steps: before a release, before and during a run, and before feedback."""

import re
from time import monotonic
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from nbgrader.converters import Autograde
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, Execute, NbGraderPreprocessor
from traitlets import Integer, Unicode
from traitlets.config import Config

from ssplsa_course.editions.setup_cell import setup_cell
from ssplsa_course.homework.restoring import restored

Resources = dict[str, Any]
SEEDS = range(1, 10**9 + 1)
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
    config.ClearMarkScheme.enforce_metadata = False  # a scheme ends its question, where the marker sees it
    config.IgnorePattern.update(enabled=True, pattern="(?s).")  # or a mere warning fails a test


class Handout(NbGraderPreprocessor):
    """Set the instructor's seed, and add the instructions and Colab's set-up cell."""

    seed = Integer(0, help="Decides the data, and so the numeric answers.").tag(config=True)
    install_from = Unicode("", help="The git URL or the wheel from which Colab installs the course.").tag(config=True)

    def preprocess(self, notebook: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        if self.seed not in SEEDS:
            raise ValueError(f"Set c.Handout.seed in nbgrader_config.py, to a number from 1 to {SEEDS[-1]:,}.")
        for cell in notebook.cells:
            cell.source = re.sub(r"^SEED = 0\b", f"SEED = {self.seed}", cell.source, flags=re.MULTILINE)
        added = {"instructions": new_markdown_cell(INSTRUCTIONS.format(seconds=Execute(config=self.config).timeout))}
        if self.install_from:
            added["setup"] = setup_cell(self.install_from)
        for name, cell in added.items():
            cell.id = name
            cell.metadata.nbgrader = nbformat.from_dict(
                {"grade_id": name, "locked": True, "grade": False, "solution": False, "schema_version": 3}
            )
        notebook.cells[1:1] = added.values()
        return notebook, resources


class Restore(NbGraderPreprocessor):
    """Mend a copy whose cells were deleted, moved, doubled or stripped of their metadata."""

    def preprocess(self, notebook: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        released = nbformat.read("release/{assignment}/{notebook}.ipynb".format(**resources["nbgrader"]), as_version=4)
        return restored(notebook, released), resources


class LimitedExecute(Execute):
    """Code that ignores interruptions would otherwise use up the time limit of every cell after it."""

    def preprocess(self, notebook: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        deadline = monotonic() + SLOW_CELLS * self.timeout
        self.timeout_func = lambda _: max(1, min(self.timeout, int(deadline - monotonic())))
        return super().preprocess(notebook, resources)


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
