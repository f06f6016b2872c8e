"""A lesson's own figures for a phone. The notebook holds only their pixels, so its code is run again."""

from collections.abc import Callable
from contextlib import chdir, redirect_stdout
from tempfile import TemporaryDirectory

from matplotlib.figure import Figure
from nbformat import NotebookNode

from ssplsa_course.editions.student import cells_for
from ssplsa_course.kit import plotting


def code_of(notebook: NotebookNode) -> list[str]:
    return [cell.source for cell in cells_for("jupyter", notebook).cells if cell.cell_type == "code"]


def watch_figures(code: list[str], watcher: Callable[[Figure, str], None]) -> None:
    """Run a notebook's cells, and hand each figure that they show to `watcher`, with its description."""
    names: dict[str, object] = {"__name__": "__main__"}
    plotting.watchers.append(watcher)
    try:
        with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(None):
            for cell in code:
                exec(cell, names)
    finally:
        plotting.watchers.remove(watcher)
