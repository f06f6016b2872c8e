"""A student's page: their points by problem, and then their notebook with the marker's comments."""

from html import escape
from typing import NamedTuple

from nbconvert import HTMLExporter
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from nbgrader.api import Grade, SubmittedNotebook

from ssplsa_course.homework.as_text import markdown_as_html, picture_as_html, plain_output
from ssplsa_course.homework.problems import STAR, problems_of

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 52em; margin: 1em auto; padding: 0 1em; color: #222 }
pre { background: #f5f5f5; padding: 0.5em; overflow-x: auto } img { max-width: 100% }
table { border-collapse: collapse } td, th { padding: 0.2em 0.8em; border-bottom: 1px solid #ccc; text-align: left }
section { border-left: 4px solid #0072B2; padding-left: 1em; margin: 1em 0 } .lost { border-color: #D55E00 }
blockquote { background: #fff8dc; margin: 0; padding: 0.1em 1em }
"""


class Page(NamedTuple):
    title: str
    body: str

    def as_html(self) -> bytes:
        mathjax = f'<script src="{escape(str(HTMLExporter.mathjax_url.default()))}"></script>'
        dollars = '<script>window.MathJax = {tex2jax: {inlineMath: [["$", "$"]], processEscapes: true}}</script>'
        head = f'<meta charset="utf-8"><title>{escape(self.title)}</title><style>{STYLE}</style>{dollars}{mathjax}'
        page = f'<!DOCTYPE html>\n<html lang="en"><head>{head}</head><body>{self.body}</body></html>\n'
        return page.encode(errors="replace")


def page_of(
    title: str, notes: list[str], notebook: NotebookNode | None = None, work: SubmittedNotebook | None = None
) -> Page:
    """`notebook` must have its hidden tests and schemes concealed. Without one, the page holds only the notes."""
    parts = [f"<h1>{escape(title)}</h1>", *(f"<p><b>Note:</b> {escape(note)}.</p>" for note in notes)]
    if notebook and work:
        grades = {grade.name: grade for grade in work.grades}
        comments = {comment.name: comment.comment for comment in work.comments}
        parts += _summary(notebook, grades)
        for cell in notebook.cells:
            name = cell.metadata.get("nbgrader", {}).get("grade_id")
            parts.append(_cell(cell, grades.get(name), comments.get(name)))
    return Page(title, "\n".join(parts))


def has_lost_points(grade: Grade) -> bool:
    return not grade.needs_manual_grade and grade.score < grade.max_score


def _summary(notebook: NotebookNode, grades: dict[str, Grade]) -> list[str]:
    by_problem: dict[str, list[Grade]] = {}
    for heading, cell in problems_of(notebook):
        if grade := grades.get(cell.metadata.get("nbgrader", {}).get("grade_id")):
            by_problem.setdefault(heading, []).append(grade)
    if any(heading.endswith(STAR) for heading in by_problem):
        core = [grade for heading, own in by_problem.items() if not heading.endswith(STAR) for grade in own]
        by_problem["Core (the problems with no star)"] = core
    by_problem["Total"] = list(grades.values())
    rows = [f"<tr><td>{escape(heading)}</td><td>{_points(own)}</td></tr>" for heading, own in by_problem.items()]
    return ["<table><tr><th>Problem</th><th>Points</th></tr>", *rows, "</table>"]


def _points(grades: list[Grade]) -> str:
    marked = [grade for grade in grades if not grade.needs_manual_grade]
    waiting = sum(grade.max_score for grade in grades if grade.needs_manual_grade)
    if not marked:
        return f"not marked yet, out of {waiting:g}"
    so_far = f"{sum(grade.score for grade in marked):g} of {sum(grade.max_score for grade in marked):g}"
    return f"{so_far}, and {waiting:g} more are not marked yet" if waiting else so_far


def _cell(cell: NotebookNode, grade: Grade | None, comment: str | None) -> str:
    if cell.cell_type == "code":
        content = f"<pre>{escape(cell.source)}</pre>" + "".join(map(_output, cell.outputs))
    else:
        content = markdown_as_html(cell)
    if comment:
        content += f"<blockquote><b>Comment:</b> {markdown_as_html(new_markdown_cell(comment))}</blockquote>"
    if grade is None:
        return content
    style = "lost" if has_lost_points(grade) else ""
    return f'<section class="{style}"><p><b>Points: {_points([grade])}</b></p>{content}</section>'


def _output(output: NotebookNode) -> str:
    output = plain_output(output)
    if "data" in output:
        return picture_as_html(output.data, "A figure") or f"<pre>{escape(output.data['text/plain'])}</pre>"
    text = output.get("text") or "\n".join(output.get("traceback", []))
    return f"<pre>{escape(strip_ansi(text))}</pre>"
