"""From a copy as it came back, to the released notebook with the student's work in it."""

from collections import defaultdict
from copy import deepcopy

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell


def recognized(copy: NotebookNode, released: NotebookNode) -> dict[int, str]:
    """For each cell of the copy that is one of the release's, by its position, that cell's id."""
    ids = {cell.id for cell in released.cells}
    by_text = {cell.source.strip(): cell.id for cell in released.cells if cell.metadata.nbgrader.locked}
    found: dict[str, int] = {}
    for position, cell in enumerate(copy.cells):
        # Colab moves a cell's id into its metadata, and other editors drop both.
        marks = (cell.metadata.get("nbgrader", {}).get("grade_id"), cell.get("id"), cell.metadata.get("id"))
        if name := next((mark for mark in marks if mark in ids), by_text.get(cell.source.strip())):
            found.setdefault(name, position)
    # An answer that lost its marks is still the one cell between its two neighbors.
    for previous, cell, following in zip(released.cells, released.cells[1:], [*released.cells[2:], None], strict=False):
        end = found.get(following.id) if following else len(copy.cells)
        if cell.metadata.nbgrader.solution and previous.id in found and end == found[previous.id] + 2:
            position = found[previous.id] + 1
            if position not in found.values() and copy.cells[position].cell_type == cell.cell_type:
                found.setdefault(cell.id, position)
    return {position: name for name, position in found.items()}


def restored(copy: NotebookNode, released: NotebookNode) -> NotebookNode:
    """The release's cells in their order. A cell that the student added stays after the one that it followed."""
    names, last = recognized(copy, released), released.cells[0].id
    theirs, added = {}, defaultdict(list)
    for position, cell in enumerate(copy.cells):
        if position in names:
            last = names[position]
            theirs[last] = cell
        elif cell.cell_type != "raw" and cell.source.strip():
            added[last].append(_fresh(cell))

    notebook = deepcopy(released)
    for previous, cell in zip(notebook.cells, notebook.cells[1:], strict=False):
        if not cell.metadata.nbgrader.solution:
            continue
        answer = theirs.get(cell.id)
        if answer is not None and answer.source.strip() != cell.source.strip():
            _fill(cell, [answer])
        elif cell.cell_type == "markdown":  # the answer may stand beside its box, where nobody would mark it
            _fill(cell, _take_text(added[previous.id]) + _take_text(added[cell.id]))
        elif any(own.cell_type == "code" for own in added[previous.id]):
            cell.source = "# The answer is in the cell above."  # the stub would replace it
    notebook.cells = [each for cell in notebook.cells for each in (cell, *added[cell.id])]
    return notebook


def _fresh(cell: NotebookNode) -> NotebookNode:
    fresh = new_code_cell() if cell.cell_type == "code" else new_markdown_cell()
    _fill(fresh, [cell])
    return fresh


def _fill(cell: NotebookNode, parts: list[NotebookNode]) -> None:
    if parts:
        cell.source = "\n\n".join(part.source for part in parts)
    pictures = {name: data for part in parts for name, data in part.get("attachments", {}).items()}
    if pictures and cell.cell_type == "markdown":
        cell.attachments = pictures


def _take_text(cells: list[NotebookNode]) -> list[NotebookNode]:
    text = [cell for cell in cells if cell.cell_type == "markdown"]
    cells[:] = [cell for cell in cells if cell.cell_type != "markdown"]
    return text
