"""The students' notebooks for Google Colab, with no HTML in their Markdown and no links from one to another."""

import html
import re
from collections.abc import Iterator

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from ssplsa_course.editions.markup import to_html, unlinked
from ssplsa_course.editions.setup_cell import setup_cell
from ssplsa_course.editions.sources import FOLD, has_tag
from ssplsa_course.editions.student import for_students


def for_colab(notebook: NotebookNode, install_from: str) -> NotebookNode:
    copy = for_students(notebook, "colab")
    title, *rest = (part for cell in copy.cells for part in _adapted(cell))
    copy.cells = [title, setup_cell(install_from), *rest]
    for number, cell in enumerate(copy.cells):
        cell.id = f"cell-{number}"
    return copy


def _adapted(cell: NotebookNode) -> Iterator[NotebookNode]:
    if cell.cell_type == "markdown":
        yield from _without_html(cell)
    else:
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.source, cell.metadata.cellView = f"# @title\n{cell.source}", "form"
        yield cell


def _without_html(cell: NotebookNode) -> Iterator[NotebookNode]:
    for part in re.split(r"((?:<details>.*?</details>\s*)+)", unlinked(cell.source), flags=re.DOTALL):
        if folds := FOLD.findall(part):
            yield _folded(folds, "Click an option" if has_tag(cell, "quiz") else "Click to unfold")
        elif part.strip():
            yield new_markdown_cell(part.strip())


def _folded(folds: list[tuple[str, str]], title: str) -> NotebookNode:
    """A cell whose code Colab hides, and whose output is there before it is run."""
    lines = [f"<details><summary>{html.escape(summary)}</summary>{to_html(body)}</details>" for summary, body in folds]
    page = "\n".join(["<style>details { font-size: 16px; margin: 0.4em 0; max-width: 50em }</style>", *lines])
    return new_code_cell(
        f"# @title {title}\nimport IPython.display\n\nIPython.display.display_html({page!r}, raw=True)",
        metadata={"cellView": "form", "jupyter": {"source_hidden": True}},
        outputs=[new_output("display_data", {"text/html": page})],
    )
