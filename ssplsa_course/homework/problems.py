"""A set's problems, as its headings divide it. A heading that ends in a star marks an optional problem."""

import re
from collections.abc import Iterator

from nbformat import NotebookNode

STAR = " ★"
HEADING = re.compile(rf"^## (.*?)(?: \([\d.]+ points?\))?({STAR})?$", re.MULTILINE)


def problems_of(notebook: NotebookNode) -> Iterator[tuple[str, NotebookNode]]:
    """Each cell, after the heading of its problem. The heading keeps its star, but not its points."""
    heading = "the start"
    for cell in notebook.cells:
        is_given_text = cell.cell_type == "markdown" and cell.metadata.get("nbgrader", {}).get("locked")
        if is_given_text and (found := HEADING.search(cell.source)):
            heading = "".join(found.groups(default=""))
        yield heading, cell


def starred_ids(notebook: NotebookNode) -> set[str]:
    """The ids of the optional problems' cells. All the other cells are the core."""
    return {cell.metadata.nbgrader.grade_id for heading, cell in problems_of(notebook) if heading.endswith(STAR)}
