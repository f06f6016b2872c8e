"""A set's grades and feedback, in the forms that Moodle's and Canvas's own importers read."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from ssplsa_core.corpora.names import class_key
from ssplsa_course.files import write_whole
from ssplsa_course.homework.downloads import CANVAS, MOODLE
from ssplsa_course.homework.feedback import Page
from ssplsa_course.homework.rosters import Roster
from ssplsa_course.homework.sheets import MARKS, Mark, Marks

Table = list[list[str]]


def write_uploads(marks: Marks, pages: dict[str, Page]) -> Iterator[str]:
    """Only final totals are sent. Yields the lines to print."""
    for platform, make_table in {MOODLE: _for_moodle, CANVAS: _for_canvas}.items():
        own = [mark for mark in marks.handed_in if platform in (mark.receipt.platform, _platform_of(mark, marks))]
        if own:
            final = [mark for mark in own if mark.final is not None]
            file = MARKS / f"{marks.name}_{platform.lower()}.csv"
            table, remark = make_table(final, marks)
            write_whole(file, _as_csv(table))
            yield f"For {platform}: {file.resolve()}, with {len(final)} final totals of {len(own)}.{remark}"
    archive = io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        for mark in marks.handed_in:
            zipped.writestr(*_returned(mark, marks.name, pages[mark.student]))
    write_whole(file := MARKS / f"{marks.name}_feedback.zip", archive.getvalue())
    yield f"Everyone's feedback: {file.resolve()}"


def _platform_of(mark: Mark, marks: Marks) -> str:
    """Work that came by email reaches the platform through the roster."""
    return marks.roster.platform if marks.roster and mark.people else ""


def _for_moodle(final: list[Mark], marks: Marks) -> tuple[Table, str]:
    if marks.roster and marks.roster.platform == MOODLE:
        return _filled_in(marks.roster, final, marks.out_of)
    # Moodle skips a row whose date is older than its own last change to that grade.
    now = datetime.now(UTC).isoformat(timespec="seconds")
    rows = [[f"Participant {mark.receipt.number}", f"{mark.final:g}", now] for mark in final if mark.receipt.number]
    remark = (
        f" It is for an English Moodle, no groups, and a maximum grade of {marks.out_of:g}. "
        "Otherwise give the grading worksheet as --roster."
    )
    return [["Identifier", "Grade", "Last modified (grade)"], *rows], remark


def _filled_in(worksheet: Roster, final: list[Mark], out_of: float) -> tuple[Table, str]:
    """The worksheet's own rows, with the grade scaled to the assignment's maximum."""
    column = _maximum_column(worksheet)
    maximum = _number(worksheet.people[0].cells[column])
    rows = [
        [*person.cells[: column - 1], f"{round((mark.final or 0) * maximum / out_of, 2):g}", *person.cells[column:]]
        for mark in final
        for person in mark.people
    ]
    remark = "" if maximum == out_of else f" They are scaled from {out_of:g} to the assignment's {maximum:g}."
    return [worksheet.header, *rows], remark


def _maximum_column(worksheet: Roster) -> int:
    """In any language it follows the grade, and is the last column that holds one and the same number."""
    for column in reversed(range(2, len(worksheet.header))):
        values = {person.cells[column].strip() for person in worksheet.people}
        if len(values) == 1 and re.fullmatch(r"\d+([.,]\d+)?", value := values.pop()) and _number(value):
            return column
    raise ValueError("The worksheet has no maximum grade. Have Moodle grade in points, and download it again.")


def _number(cell: str) -> float:
    return float(cell.replace(",", "."))


def _for_canvas(final: list[Mark], marks: Marks) -> tuple[Table, str]:
    """An empty cell would erase a grade, so a student with no final total gets no row."""
    header = marks.roster.header if marks.roster and marks.roster.platform == CANVAS else []
    title = next((cell for cell in header if re.fullmatch(rf"{marks.name} \(\d+\)", class_key(cell))), marks.name)
    rows = [["Student", "ID", "Section", title], ["Points Possible", "", "", f"{marks.out_of:g}"]]
    for mark in final:
        number = mark.receipt.number or mark.people[0].number
        rows.append([f"Student {number}", number, "", f"{mark.final:g}"])
    return rows, ""


def _as_csv(table: Table) -> bytes:
    """With no byte-order mark, which Canvas would take for a part of the first cell."""
    text = io.StringIO()
    csv.writer(text).writerows([re.sub(r"^(?=\s*[=+@]|\s*-\s*\S)", "'", cell) for cell in row] for row in table)
    return text.getvalue().encode()


def _returned(mark: Mark, name: str, page: Page) -> tuple[str, bytes]:
    """The file's path in the zip, by which the platform finds its student, and its content."""
    path = PurePosixPath(mark.receipt.file)
    if mark.receipt.platform == MOODLE:
        if len(path.parts) > 1:
            return f"{path.parts[0]}/{name}_feedback.html", page.as_html()
        return (
            f"{path.name.partition('_assignsubmission_')[0]}_assignsubmission_file_{name}_feedback.html",
            page.as_html(),
        )
    if mark.receipt.platform == CANVAS and path.suffix == ".ipynb":
        return path.name, _as_notebook(page)
    if mark.receipt.platform == CANVAS:
        return f"{path.stem}.html", page.as_html()
    return f"{mark.student}_{name}_feedback.html", page.as_html()


def _as_notebook(page: Page) -> bytes:
    """Canvas gives a returned file the name of the student's own, so it has to open as a notebook."""
    shown = new_output("display_data", {"text/html": page.body})
    cell = new_code_cell("# Your feedback is below. There is nothing to run.", outputs=[shown], id="feedback")
    return nbformat.writes(new_notebook(cells=[cell])).encode(errors="replace")
