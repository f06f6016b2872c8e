"""A notebook as the site shows it, in the form that MyST-NB reads."""

import re
from collections.abc import Iterator
from html import escape

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output

from ssplsa_course.editions.exhibits import Exhibit, exhibit_of
from ssplsa_course.editions.site import elements
from ssplsa_course.editions.site.examples import EXAMPLES
from ssplsa_course.editions.site.gallery import Gallery
from ssplsa_course.editions.sources import explorer_in, has_tag, imported
from ssplsa_course.editions.student import cells_for
from ssplsa_course.kit.controls import TextBox
from ssplsa_course.kit.exercise import as_markdown

TOP = "../"


def as_page(name: str, notebook: NotebookNode, gallery: Gallery, colab: str) -> NotebookNode:
    page = cells_for("site", notebook)
    cells = [part for cell in page.cells for part in _adapted(name, cell, gallery)]
    title, _, opening = cells[0].source.partition("\n")
    cells[0].source = f"{title}\n\n{raw(_links(name, colab))}\n{opening}"
    page.cells = cells
    return page


def raw(html: str) -> str:
    return f"```{{raw}} html\n{html}\n```"


def explorer_with_note(exhibit: Exhibit, gallery: Gallery, top: str) -> str:
    if gallery.extent == "start":
        note = "This build has still pictures. <code>ssplsa site</code> builds the site with controls."
    elif any(isinstance(exhibit.explorer.controls[name], TextBox) for name in exhibit.shown):
        note = f"To type a text of your own, use {_download(exhibit.notebook, 'the notebook', top)}."
    else:
        count, notebook = len(gallery.offered(exhibit)), _download(exhibit.notebook, "The notebook", top)
        note = f"The real models drew these {count} pictures. {notebook} draws any setting."
    return raw(f'{elements.explorer(exhibit, gallery, top)}<p class="aside">{note}</p>')


def _links(name: str, colab: str) -> str:
    links = [_download(name, "Download the notebook", TOP), f'<a href="{TOP}slides/{name}.html">Slides</a>']
    if colab:
        links.insert(1, f'<a href="{escape(colab)}/{name}.ipynb">Open in Colab</a>')
    return f'<p class="lesson-links">{" ".join(links)}</p>'


def _download(name: str, text: str, top: str) -> str:
    return f'<a href="{top}notebooks/{name}.ipynb" download>{text}</a>'


def _adapted(name: str, cell: NotebookNode, gallery: Gallery) -> Iterator[NotebookNode]:
    if cell.cell_type == "markdown":
        yield _prose(cell)
    elif explorer := explorer_in(cell):
        yield new_markdown_cell(explorer_with_note(exhibit_of(name, explorer), gallery, TOP))
    elif found := re.match(r"# (\w+)\.hint\(\)", cell.source):
        exercise = imported(name, found[1])
        folds = {"Hint": exercise.advice, "Solution": as_markdown(exercise.answer)}
        yield new_markdown_cell("\n".join(_fold(summary, body) for summary, body in folds.items()))
    else:
        example = next((make for call, make in EXAMPLES.items() if call in cell.source), None)
        outputs = [] if example or has_tag(cell, "exercise") else cell.outputs
        cell.outputs = [_output(output, gallery) for output in outputs]
        yield cell
        if example:
            note = f"This widget needs Python behind it, so it works in {_download(name, 'the notebook', TOP)}."
            yield new_markdown_cell(raw(f'{example(gallery)}<p class="aside">{note}</p>'))


def _prose(cell: NotebookNode) -> NotebookNode:
    cell.source = re.sub(r"(?s)\$\$(.*?)\$\$", _side_by_side, cell.source)
    if has_tag(cell, "quiz"):
        cell.source = re.sub(
            r"<details>(?=<summary>.*</summary>\s+\*\*(Right|No))",
            lambda found: f'<details class="option {found[1].lower()}">',
            cell.source,
        )
    return cell


def _side_by_side(display: re.Match[str]) -> str:
    """Formulas that share a line become blocks of their own, which a narrow screen can stack."""
    formulas = display[1].split(r"\qquad")
    if len(formulas) == 1 or any(part.count("{") != part.count("}") or r"\begin" in part for part in formulas):
        return display[0]
    blocks = (f"$$\n{formula.strip()}\n$$" for formula in formulas)
    return "\n\n".join(['<div class="formulas">', *blocks, "</div>"])


def _fold(summary: str, markdown: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{markdown}\n\n</details>"


def _output(output: NotebookNode, gallery: Gallery) -> NotebookNode:
    data = output.get("data", {})
    if "image/png" in data:
        return new_output("display_data", {"text/html": elements.image(gallery.figure(output), TOP)})
    if "<table" in data.get("text/html", ""):
        return new_output("display_data", {"text/html": elements.plain_table(data["text/html"])})
    return output
