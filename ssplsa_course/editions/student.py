"""A notebook as students get it, and the tags that say in which editions a cell appears."""

from copy import deepcopy
from typing import Literal

from nbformat import NotebookNode

Edition = Literal["jupyter", "colab", "site"]

GUARD = "guard"  # the tag of a cell that checks a lesson's claims for the tests, and may fail on another seed
# A cell with one of these tags appears in the named editions alone. Cells side by side thus stand in for each other.
EDITIONS_BY_TAG: dict[str, tuple[Edition, ...]] = {
    GUARD: (),
    "only-notebook": ("jupyter", "colab"),
    "only-jupyter": ("jupyter",),
    "only-colab": ("colab",),
    "only-site": ("site",),
}


def appears_in(cell: NotebookNode, edition: Edition) -> bool:
    return all(edition in EDITIONS_BY_TAG.get(tag, [edition]) for tag in cell["metadata"].get("tags", []))


def cells_for(edition: Edition, notebook: NotebookNode) -> NotebookNode:
    """A copy with this edition's cells. A raw cell holds code that only its edition can run, and becomes code."""
    copy = deepcopy(notebook)
    copy["cells"] = [cell for cell in copy["cells"] if appears_in(cell, edition)]
    for cell in copy["cells"]:
        if cell["cell_type"] == "raw":
            cell.update(cell_type="code", outputs=[], execution_count=None)
    return copy


def for_students(notebook: NotebookNode, edition: Edition = "jupyter") -> NotebookNode:
    """Without guards or speaker notes, not yet run, and with folded answers that a double click does not lay open."""
    copy = cells_for(edition, notebook)
    for cell in copy["cells"]:
        cell["metadata"].pop("slides", None)
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        elif "<details>" in "".join(cell["source"]):
            cell["metadata"]["editable"] = False
    return copy
