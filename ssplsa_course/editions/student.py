"""A notebook as students get it."""

from copy import deepcopy

from nbformat import NotebookNode

from ssplsa_course.editions.sources import has_tag

GUARD = "guard"  # the tag of a cell that checks a lesson's claims for the tests, and may fail on another seed


def without_guards(notebook: NotebookNode) -> NotebookNode:
    copy = deepcopy(notebook)
    copy["cells"] = [cell for cell in copy["cells"] if not has_tag(cell, GUARD)]
    return copy


def for_students(notebook: NotebookNode) -> NotebookNode:
    """Without guards or speaker notes, not yet run, and with folded answers that a double click does not lay open."""
    copy = without_guards(notebook)
    for cell in copy["cells"]:
        cell["metadata"].pop("slides", None)
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        elif "<details>" in "".join(cell["source"]):
            cell["metadata"]["editable"] = False
    return copy
