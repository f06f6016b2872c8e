"""What the readers of files and folders share: their options, their result and their limits."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, Literal, NamedTuple

import webencodings

from ssplsa_core.corpora.names import class_key

MAX_BYTES = 200_000_000
MAX_ROWS = 500_000


class Options(NamedTuple):
    """What the user said about the file, as `read_corpus` describes it."""

    text: str | None = None
    label: str | Literal[False] | None = None
    encoding: str = "utf-8"
    sheet: str | None = None
    header_rows: int | None = None

    @property
    def keys(self) -> tuple[str, str]:
        return class_key(self.text or "text"), class_key(self.label or "label")


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    place: str  # as a message names it: "line 7", "sport/a.txt"
    cells: list[str]
    uses_quotes: bool = False
    values: list[Any] | None = None  # the cells of a workbook, with its numbers and dates as such

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def width(self) -> int:
        """How many cells there are, up to the last one that is filled."""
        return next((n for n in range(len(self.cells), 0, -1) if self.cells[n - 1].strip()), 0)


class Table(NamedTuple):
    name: str
    rows: list[Row]  # all but the empty ones
    header: Row
    body: list[Row]  # the documents
    notes: list[str]  # what the summary should say of how they were read

    def values(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.body]


def check_size(path: Path, n_bytes: int = 0, n_rows: int = 0) -> None:
    if n_bytes > MAX_BYTES:
        raise ValueError(f"{path.name} holds more than the limit of {MAX_BYTES / 1e6:g} MB. Read a sample of it.")
    if n_rows > MAX_ROWS:
        raise ValueError(f"{path.name} holds more than the limit of {MAX_ROWS:,} rows or files. Read a sample of it.")


def within_limit(path: Path, rows: Iterable[Row]) -> list[Row]:
    """The header and the rows below it, reading no further than the limit."""
    taken = list(islice(rows, MAX_ROWS + 2))
    check_size(path, n_rows=len(taken) - 1)
    return taken


def read_lines(path: Path, encoding: str) -> Iterator[str]:
    """The file's lines, in the encoding of its byte-order mark if it has one, and else in `encoding`."""
    try:
        with path.open("rb") as file:
            named = webencodings.Encoding(encoding, codecs.lookup(encoding))
            encoding = webencodings.decode(file.read(3), named, errors="ignore")[1].codec_info.name
        with path.open(encoding=encoding) as lines:
            yield lines.readline().removeprefix("\ufeff")
            yield from lines
    except (UnicodeError, LookupError):
        raise ValueError(
            f'{path} is not {encoding.upper()} text. Either save it again as UTF-8 (in Excel: "CSV UTF-8"), or name '
            'its encoding: encoding="cp1252" (Western), "cp1250" (Hungarian), "cp1253" (Greek) or "utf-8".'
        ) from None
