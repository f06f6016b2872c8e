import re

import pytest
from catalog import NOTEBOOKS, cells
from nbformat import validate
from nbformat.v4 import new_markdown_cell, new_notebook, new_raw_cell

from ssplsa_course.editions.student import EDITIONS_BY_TAG, appears_in, cells_for

ORDERS_FOR_A_KERNEL = (
    r"▸|Shift\+Enter|Change this and rerun|\b([Rr]e)?[Rr]un (the|this|that|these|those|both)( \w+)? cells?\b"
    r"|[Pp]ress \**(Run|Enter)|%pip"
)


@pytest.mark.parametrize(
    ("edition", "kept"),
    [
        ("jupyter", ["slide", "only-notebook", "only-jupyter"]),
        ("colab", ["slide", "only-notebook", "only-colab"]),
        ("site", ["slide", "only-site"]),
    ],
)
def test_an_edition_keeps_its_own_cells(edition, kept):
    tagged = [new_markdown_cell(tag, metadata={"tags": [tag]}) for tag in ("slide", *EDITIONS_BY_TAG)]
    assert [cell.source for cell in cells_for(edition, new_notebook(cells=tagged)).cells] == kept


def test_a_raw_cell_is_code_in_its_edition():
    copy = cells_for("colab", new_notebook(cells=[new_raw_cell("mount()", metadata={"tags": ["only-colab"]})]))
    validate(copy)
    assert [(cell.cell_type, cell.source) for cell in copy.cells] == [("code", "mount()")]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_no_tag_is_misspelled_and_the_title_is_in_every_edition(name):
    tags = {tag for cell in cells(name) for tag in cell.metadata.get("tags", [])}
    assert tags <= {"slide", "quiz", "exercise", "nbval-ignore-output", *EDITIONS_BY_TAG}
    assert all(appears_in(cells(name)[0], edition) for edition in ("jupyter", "colab", "site"))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_site_gives_no_order_that_needs_a_kernel(name):
    on_site = [cell.source for cell in cells(name, "markdown") if appears_in(cell, "site")]
    assert [found[0] for text in on_site for found in re.finditer(ORDERS_FOR_A_KERNEL, text)] == []
