"""A notebook as the site shows it, in the form that MyST-NB reads."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from ssplsa_course.editions.exhibits import Exhibit, exhibit_of
from ssplsa_course.editions.site import elements
from ssplsa_course.editions.site.examples import EXAMPLES
from ssplsa_course.editions.site.folding import parts_of
from ssplsa_course.editions.site.gallery import Gallery
from ssplsa_course.editions.sources import explorer_in, has_tag, imported
from ssplsa_course.editions.student import cells_for
from ssplsa_course.kit.exercise import as_markdown
from ssplsa_course.kit.scenes import METADATA_KEY as PLAYGROUND

TOP = "../"
HANDOUT = "few-labels.zip"


def as_page(name: str, notebook: NotebookNode, gallery: Gallery, colab: str) -> NotebookNode:
    page = cells_for("site", notebook)
    cells = [part for cell in page.cells for part in _adapted(name, notebook, cell, gallery)]
    title, _, opening = cells[0].source.partition("\n")
    cells[0].source = f"{title}\n\n{raw(_links(name, gallery.site, colab))}\n{opening}"
    page.cells = cells
    return page


def raw(html: str) -> str:
    return f"```{{raw}} html\n{html}\n```"


def handout_link(site: Path, top: str, text: str = "Download the course") -> str:
    """A notebook alone cannot be run, so the site offers all that a student needs, or says how to get it."""
    if (site / HANDOUT).exists():
        return f'<a href="{top}{HANDOUT}" download>{text}</a>'
    return f'<a href="{top}docs/installing.html">{text}</a>'


def _links(name: str, site: Path, colab: str) -> str:
    links = [f'<a href="{TOP}slides/{name}.html">Slides</a>', handout_link(site, TOP)]
    if colab:
        links.append(f'<a href="{escape(colab)}/{name}.ipynb">Open in Colab</a>')
    return f'<p class="lesson-links">{" ".join(links)}</p>'


def _adapted(name: str, notebook: NotebookNode, cell: NotebookNode, gallery: Gallery) -> Iterator[NotebookNode]:
    if cell.cell_type == "markdown":
        yield _prose(cell)
    elif explorer := explorer_in(cell):
        yield new_markdown_cell(raw(_explorer(exhibit_of(name, explorer), gallery)))
    elif found := re.match(r"# (\w+)\.hint\(\)", cell.source):
        exercise = imported(name, found[1])
        folds = {"Hint": exercise.advice, "Solution": as_markdown(exercise.answer)}
        yield new_markdown_cell("\n".join(_fold(summary, body) for summary, body in folds.items()))
    elif example := next((make for call, make in EXAMPLES.items() if call in cell.source), None):
        yield from _code(cell.source, [])
        yield new_markdown_cell(raw(f'{example(gallery)}<p class="aside">In the notebook, you answer by clicking.</p>'))
    else:
        outputs = [] if has_tag(cell, "exercise") else cell.outputs
        yield from _code(cell.source, [_output(output, gallery, (name, notebook)) for output in outputs])


def _explorer(exhibit: Exhibit, gallery: Gallery) -> str:
    if gallery.extent == "start":
        note = "This build has still pictures. <code>ssplsa site</code> builds the site with controls."
    else:
        note = f"The real models drew these {len(gallery.offered(exhibit))} pictures. The notebook draws any setting."
    return f'{elements.explorer(exhibit, gallery, TOP)}<p class="aside">{note}</p>'


def _code(source: str, outputs: list[NotebookNode]) -> Iterator[NotebookNode]:
    for part in parts_of(source):
        if part.fold:
            yield new_markdown_cell(_fold(part.fold, f"```python\n{part.source}\n```", "code"))
        else:
            yield new_code_cell(part.source)
    if outputs:  # MyST-NB drops a cell that has no source
        yield new_code_cell(source, outputs=outputs, metadata={"tags": ["remove-input"]})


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


def _fold(summary: str, markdown: str, kind: str = "") -> str:
    return f'<details class="{kind}"><summary>{summary}</summary>\n\n{markdown}\n\n</details>'


def _output(output: NotebookNode, gallery: Gallery, lesson: tuple[str, NotebookNode]) -> NotebookNode:
    data = output.get("data", {})
    if settings := output.get("metadata", {}).get(PLAYGROUND):
        html = elements.playground(settings, gallery, TOP, in_address=True)
    elif "image/png" in data:
        html = elements.image(gallery.figure(output, lesson), TOP)
    elif "<table" in data.get("text/html", ""):
        html = elements.plain_table(data["text/html"])
    else:
        return output
    return new_output("display_data", {"text/html": html})
