"""From a copy as it came back, to the released notebook with the student's work in it."""

from collections import defaultdict
from copy import deepcopy
from itertools import pairwise
from textwrap import indent
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ssplsa_core.corpora.wording import some
from ssplsa_course.homework.definitions import definitions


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
    """The release's cells in their order, with the student's work in and between them.

    A cell that the student added stays after the one that it followed, and so does whatever they added to a given cell.
    """
    notebook = deepcopy(released)
    given = {cell.id: cell for cell in notebook.cells}
    names, last = recognized(copy, released), released.cells[0].id
    answers: dict[str, NotebookNode] = {}
    before: dict[str, list[NotebookNode]] = defaultdict(list)
    after: dict[str, list[NotebookNode]] = defaultdict(list)
    for position, cell in enumerate(copy.cells):
        if position not in names:
            after[last].extend([_fresh(cell)] if cell.source.strip() else [])
            continue
        last = names[position]
        if given[last].metadata.nbgrader.solution:
            answers[last] = cell
        else:
            (before if given[last].metadata.nbgrader.get("grade") else after)[last].extend(_added_to(given[last], cell))

    for previous, cell in pairwise(notebook.cells):
        if not cell.metadata.nbgrader.solution:
            continue
        answer = answers.get(cell.id)
        if answer is not None and answer.source.strip() != cell.source.strip():
            _fill(cell, [answer])
        elif cell.cell_type == "markdown":  # the answer may stand beside its box, where nobody would mark it
            _fill(cell, _take_text(after[previous.id]) + _take_text(after[cell.id]))
        elif any(own.cell_type == "code" for own in after[previous.id]):
            cell.source = "# The answer is in the cell above."  # the stub would replace it
    if _was_rearranged(names, released):
        after[released.cells[0].id][:0] = _all_definitions(copy, names, released)
    notebook.cells = [each for cell in notebook.cells for each in (*before[cell.id], cell, *after[cell.id])]
    return notebook


def is_blank(copy: NotebookNode, released: NotebookNode) -> bool:
    return [cell.source for cell in restored(copy, released).cells] == [cell.source for cell in released.cells]


def undone_changes(copy: NotebookNode, released: NotebookNode) -> list[str]:
    """Why the restored notebook may run otherwise than the student's own did."""
    names = recognized(copy, released)
    code = {cell.id: cell for cell in released.cells if cell.cell_type == "code" and cell.metadata.nbgrader.locked}
    edited = [name for position, name in names.items() if name in code and _is_edited(code[name], copy.cells[position])]
    notes = ["cells had been moved, and were run in the order of the release"] * _was_rearranged(names, released)
    return notes + [f"changes to the given code were undone in {some(edited)}"] * bool(edited)


def _is_edited(given: NotebookNode, theirs: NotebookNode) -> bool:
    """Beyond what `_added_to` keeps."""
    kept = [line for cell in _added_to(given, theirs) for line in _lines(cell.source)]
    return sorted(_lines(theirs.source)) != sorted(_lines(given.source) + kept)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _was_rearranged(names: dict[int, str], released: NotebookNode) -> bool:
    order = [names[position] for position in sorted(names)]
    return order != [cell.id for cell in released.cells if cell.id in order]


def _added_to(given: NotebookNode, theirs: NotebookNode) -> list[NotebookNode]:
    """A cell with the new lines of a given text, or with the new definitions of a given piece of code."""
    if given.cell_type == "code":
        added = new_code_cell(definitions(theirs.source, but_not_of=given.source))
    else:
        known = set(_lines(given.source))
        added = _fresh(theirs)
        added.source = "\n".join(line for line in theirs.source.splitlines() if line.strip() not in known).strip()
    return [added] if added.source else []


def _all_definitions(copy: NotebookNode, names: dict[int, str], released: NotebookNode) -> list[NotebookNode]:
    """In the student's order, a cell may have relied on an import or a helper that now comes after it."""
    locked = {cell.id: cell.source for cell in released.cells if cell.metadata.nbgrader.locked}
    found = [
        definitions(cell.source, but_not_of=locked.get(names.get(position, ""), ""))
        for position, cell in enumerate(copy.cells)
        if cell.cell_type == "code"
    ]
    return [new_code_cell(f"# Copied from below, since cells had been moved.\n{code}") for code in found if code]


def _fresh(cell: NotebookNode) -> NotebookNode:
    fresh = new_code_cell() if cell.cell_type == "code" else new_markdown_cell()
    _fill(fresh, [cell])
    return fresh


def _fill(cell: NotebookNode, parts: list[NotebookNode]) -> None:
    """Pasted pictures all have one name, so a later one is renamed."""
    texts: list[str] = []
    pictures: dict[str, NotebookNode] = {}
    for number, part in enumerate(parts):
        text = part.source
        for name, picture in part.get("attachments", {}).items():
            prefix = f"{number}-" if name in pictures else ""
            for spelling in {name, quote(name)}:
                text = text.replace(f"attachment:{spelling}", f"attachment:{prefix}{spelling}")
            pictures[prefix + name] = picture
        texts.append(text)
    if parts:
        cell.source = "\n\n".join(texts)
    if pictures and cell.cell_type == "markdown":
        cell.attachments = pictures


def _take_text(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Text is moved. Code is quoted, and stays to be run."""
    texts = [cell if cell.cell_type == "markdown" else new_markdown_cell(indent(cell.source, "    ")) for cell in cells]
    cells[:] = [cell for cell in cells if cell.cell_type == "code"]
    return texts
