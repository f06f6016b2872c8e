"""Which rows of a table are its header, and which its documents."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ssplsa_core.corpora.names import class_key
from ssplsa_core.corpora.reading.dates import are_dates
from ssplsa_core.corpora.reading.table import Options, Row, Table
from ssplsa_core.corpora.wording import quoted, some
from ssplsa_core.corpora.words import n_words

TOP_ROWS = 50  # the header is among this many rows, not counting empty ones
NAME_WORDS = 3  # a longer cell reads as a text, not as the name of a column or class
SURVEY_HEADER = re.compile(r'\{"ImportId":.*|Response ID|Open-Ended Response')  # Qualtrics twice, and SurveyMonkey


class Header(NamedTuple):
    """Where the header is, with the evidence first, so that the best candidate compares as the greatest."""

    n_names: int
    fraction_aligned: float
    position: int


def find_header(rows: Sequence[Row], options: Options, *, is_grid: bool = False) -> Header:
    """The row with the most wanted names; without any, the first row of several cells. A grid is always aligned."""
    top = rows[:TOP_ROWS]
    first_wide = next((position for position, row in enumerate(top) if row.width > 1), 0)
    asked_for = {class_key(name) for name in (options.text, options.label) if name}

    def evidence(position: int) -> Header:
        row, below = top[position], top[position + 1 :]
        names = set(options.keys) & set(map(class_key, row.cells))
        # Further down, a lone "text" beside a sentence is a document's class.
        is_data = position > first_wide and len(names) < 2 and not names & asked_for and not holds_names(row)
        aligned = sum(is_grid or (row.width <= len(other.cells) and other.width <= len(row.cells)) for other in below)
        return Header(0 if is_data else len(names), aligned / len(below) if below and row.width > 1 else 0, position)

    if named := [header for header in map(evidence, range(len(top))) if header.n_names]:
        return max(named, key=lambda header: (header.n_names, header.fraction_aligned >= 0.5))
    candidate = evidence(first_wide)
    # Under a lone name, commas in the texts can look like columns, but their rows are uneven or never end alike.
    ends = [row.cells[-1] for row in top[first_wide:]]
    is_table = candidate.fraction_aligned >= 0.5 and (holds_names(top[first_wide]) or len(set(ends)) < len(ends))
    return candidate if is_table or not first_wide else Header(0, 0, 0)


def holds_names(row: Row) -> bool:
    return all(n_words(cell) <= NAME_WORDS for cell in row.cells)


def heads_dates(table: Table) -> bool:
    """Whether the header has a name above a column of dates, as a form's export does. Then it is no document."""
    return any(
        name.strip()[:1].isalpha() and not are_dates([name]) and are_dates([table.body[0].cell(column)])
        for column, name in enumerate(table.header.cells)
    )


def under_header(name: str, rows: list[Row], position: int, header_rows: int | None) -> Table:
    """The table that `rows[position]` heads, with a note on every row that is not a document."""
    header, below, notes = rows[position], rows[position + 1 :], []
    if titles := [quoted(" ".join(filter(None, row.cells))) for row in rows[:position]]:
        notes.append(f"Skipped above the header on {header.place}: {some(titles)}.")
    marked = [n for n, row in enumerate(below[:2], start=1) if any(map(SURVEY_HEADER.fullmatch, row.cells))]
    n_further = header_rows - 1 if header_rows else max(marked, default=0)
    further, body = [row.place for row in below[:n_further]], below[n_further:]
    if further:
        notes.append(f"Skipped as further rows of the header: {some(further)}; header_rows=1 keeps them.")
    elif not header_rows and len(body) > 2 and _stands_out(body[0], body[1:TOP_ROWS]):
        notes.append(f"Kept {body[0].place}, though it looks like a further header; header_rows=2 skips it.")
    names = header.cells[: header.width]
    if len(names) > 1 and (repeats := [row.place for row in body if row.cells[: len(names)] == names]):
        body = [row for row in body if row.cells[: len(names)] != names]
        notes.append(f"Skipped as a repeat of the header: {some(repeats)}.")
    if not body:
        raise ValueError(f"{name} has no documents below its header on {header.place}.")
    return Table(name, rows, header, body, notes)


def _stands_out(first: Row, below: list[Row]) -> bool:
    """Whether a row has a question above answers, or a word above numbers or dates."""
    return any(
        (cell.endswith("?") and not any(row.cell(column).endswith("?") for row in below))
        or (cell[:1].isalpha() and all(row.cell(column)[:1].isdigit() for row in below))
        for column, cell in enumerate(first.cells)
    )
