"""The students' notebooks for Google Colab, with no HTML in their Markdown and no links from one to another."""

import html
import re
from collections.abc import Iterator

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from ssplsa_course.editions.markup import to_html
from ssplsa_course.editions.setup_cell import setup_cell
from ssplsa_course.editions.sources import FOLD, has_tag
from ssplsa_course.editions.student import for_students
from ssplsa_course.kit.menus import RUN_ABOVE_IN_COLAB, RUN_ABOVE_IN_LAB

COMING_BACK = f"""\
## Stopping and coming back

- **Your copy.** Choose **File ▸ Save a copy in Drive** before you change anything. Colab then saves your work.
- **To come back,** open that copy. Your text is still there, but Colab has wiped its disk and Python's variables, \
and the sliders do nothing. Click the cell where you stopped and choose **{RUN_ABOVE_IN_COLAB}**, which runs the \
set-up too. The same cures a `NameError`.
- **The other lessons** are files of their own, in the place where you got this one.

"""
# From a pattern in the lessons' prose to what holds in Colab.
REWORDED = {
    r"(?s)## Stopping and coming back.*(?=\*\*Next)": COMING_BACK,
    RUN_ABOVE_IN_LAB: RUN_ABOVE_IN_COLAB,
    r"Run ▸ Run All Cells\*\*, hide the file browser with Ctrl\+B,": "Runtime ▸ Run all**",
    r"A `\[\*\]` beside a cell": "A spinning ring beside a cell",
    r"the first (code )?cell\b": "the first code cell after the set-up",
    r"a practice file beside this notebook": "a practice file in the working folder",
    r"This needs one more install, and the cell will tell you the command\.": "Colab has the library that this needs.",
    r"so you can stop at any moment, and a crash loses nothing\.": "but only Drive or a download outlasts the session.",
    r"To encode other texts, run `%pip.*The texts stay on your computer\.": (
        "Colab has the library that encodes other texts. It fetches the encoder on first use."
    ),
    r"In a terminal, `python -m": "In a code cell, `!python -m",
    r"Your labels are on disk\.": "Run the next cell now: it sends your labels to Drive, or downloads them.",
    r"\[([^\]]+)\]\(\w+\.ipynb\)": r"\1",
}

DRIVE_TEXT = """\
## First: where your labels will be kept

**Colab wipes its disk when you leave, and labels that are kept there are lost.** So the next cell asks to open your \
Google Drive, and works in its folder `few_labels`. Put your own texts in that folder too.

If you would rather not, set `USE_DRIVE = False`. Cells below then download your labels. Next time, upload that \
file to Colab's Files pane, with your texts, before you run anything."""
DRIVE_CODE = """\
from ssplsa_course.labeling.drive import keep_answers, work_on_drive

USE_DRIVE = True
if USE_DRIVE:
    work_on_drive()"""
KEEP_CODE = "keep_answers(project.answers)  # run this again whenever you stop"
# For the cell that holds this text: the cells that go before it, and those that go after it.
ADDED = {
    "## Step 1 · Read the file": ([(new_markdown_cell, DRIVE_TEXT), (new_code_cell, DRIVE_CODE)], []),
    "## Step 3 · Label": ([], [(new_code_cell, "keep_answers(project.answers, now=False)")]),
    "**Undo** takes back": ([], [(new_code_cell, KEEP_CODE)]),
    "review_labels(project)": ([], [(new_code_cell, KEEP_CODE)]),
}


def for_colab(notebook: NotebookNode, install_from: str) -> NotebookNode:
    copy = for_students(notebook)
    title, *rest = (part for cell in copy.cells for part in _with_additions(cell))
    copy.cells = [title, setup_cell(install_from), *rest]
    for number, cell in enumerate(copy.cells):
        cell.id = f"cell-{number}"
    return copy


def _with_additions(cell: NotebookNode) -> Iterator[NotebookNode]:
    before, after = next((cells for text, cells in ADDED.items() if text in cell.source), ([], []))
    yield from (make(source) for make, source in before)
    if cell.cell_type == "markdown":
        yield from _without_html(cell)
    else:
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.source, cell.metadata.cellView = f"# @title\n{cell.source}", "form"
        yield cell
    yield from (make(source) for make, source in after)


def _without_html(cell: NotebookNode) -> Iterator[NotebookNode]:
    text = cell.source
    for pattern, replacement in REWORDED.items():
        text = re.sub(pattern, replacement, text)
    for part in re.split(r"((?:<details>.*?</details>\s*)+)", text, flags=re.DOTALL):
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
