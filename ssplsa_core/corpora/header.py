"""Which row of a table names its columns."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ssplsa_core.corpora.names import class_key

TOP_ROWS = 50  # the header is among this many rows, not counting empty ones
NAME_WORDS = 3  # a longer cell reads as a text, not as the name of a column or class


class Row(NamedTuple):
    place: str
    cells: list[str]
    number: int = 0  # as a spreadsheet shows it

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def width(self) -> int:
        """How many cells there are, up to the last one that is filled."""
        return next((n for n in range(len(self.cells), 0, -1) if self.cells[n - 1].strip()), 0)


class Wanted(NamedTuple):
    """The columns that the user asked for."""

    text: str | None
    label: str | Literal[False] | None

    @property
    def keys(self) -> tuple[str, str]:
        return class_key(self.text or "text"), class_key(self.label or "label")


class Header(NamedTuple):
    """Where the header is, with the evidence first: of several readings, the greatest is the best."""

    n_names: int
    share_aligned: float
    position: int


def find_header(rows: Sequence[Row], wanted: Wanted, *, is_grid: bool = False) -> Header:
    """The row with the most wanted names; without any, the first row of several cells.

    In a grid, such as a sheet, a short row is as well aligned with the header as a full one.

    >>> rows = [Row("1", ["Survey"]), Row("2", ["id", "Text"]), Row("3", ["1", "It rains."])]
    >>> find_header(rows, Wanted(None, None)).position
    1
    """
    top = rows[:TOP_ROWS]
    first_wide = next((position for position, row in enumerate(top) if row.width > 1), 0)
    asked_for = {class_key(name) for name in wanted if name}

    def evidence(position: int) -> Header:
        row, below = top[position], top[position + 1 :]
        names = set(wanted.keys) & set(map(class_key, row.cells))
        # Further down, a lone "text" beside a sentence is a document's class.
        is_data = position > first_wide and len(names) < 2 and not names & asked_for and not holds_names(row)
        aligned = sum(is_grid or (row.width <= len(other.cells) and other.width <= len(row.cells)) for other in below)
        return Header(0 if is_data else len(names), aligned / len(below) if below and row.width > 1 else 0, position)

    named = [header for header in map(evidence, range(len(top))) if header.n_names]
    if named:
        return max(named, key=lambda header: (header.n_names, header.share_aligned >= 0.5))
    guess = evidence(first_wide)
    # Under a lone name, commas in the texts can pass for columns, but their rows are uneven or never end alike.
    ends = [row.cells[-1] for row in top[first_wide:]]
    is_table = guess.share_aligned >= 0.5 and (holds_names(top[first_wide]) or len(set(ends)) < len(ends))
    return guess if is_table or not first_wide else Header(0, 0, 0)


def holds_names(row: Row) -> bool:
    return all(len(cell.split()) <= NAME_WORDS for cell in row.cells)
