"""CSV and TSV files as tables.

The csv module reads them because it reports each row's line and own length, which pandas pads or shifts.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from ssplsa_core.corpora.columns import Table
from ssplsa_core.corpora.header import NAME_WORDS, TOP_ROWS, Header, Row, Wanted, find_header
from ssplsa_core.corpora.names import class_key
from ssplsa_core.corpora.source import MAX_BYTES, open_text, quoted, some, within_limit

SEPARATORS = ",;\t|"
ONE_COLUMN = "\x1f"  # a separator that no text contains
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*', re.IGNORECASE)
QUOTED_CELL = re.compile(r'"((?:[^"]++|"")*+)"')
QUOTING = "Put such a text in double quotes and double any quote inside it, or save the table as .xlsx."

Line = tuple[int, str]


def read_delimited(path: Path, wanted: Wanted, encoding: str) -> Table:
    """The file's rows, split by whichever separator makes sense of its header."""
    with _long_cells():
        separator, top, header = _layout(path, wanted, encoding)
        first_line = int(top[header.position].place.split()[1])

        def lines() -> Iterator[Line]:
            return islice(_lines(path, encoding), first_line - 1, None)

        is_tabbed = separator == "\t" and len({line.count("\t") for _, line in lines() if line.strip()}) == 1
        if is_tabbed:
            parsed = _tabbed_rows(lines())
        else:
            is_spaced = f"{separator} " in next(lines())[1]
            parsed = _rows(path, lines(), separator, is_spaced=is_spaced, strict=True)
        above = top[header.position].number - 1
        rows = within_limit(path, (row._replace(number=row.number + above) for row in parsed))
    table = Table(path.name, top[: header.position], rows[0], rows[1:])
    _check_rows(table, separator, wanted)
    if is_tabbed and (unclosed := [row.place for row in table.body if any(map(_opens_quote, row.cells))]):
        table.notes.append(f"An unclosed quote, read as part of the text: {some(unclosed)}.")
    return table


@contextmanager
def _long_cells() -> Iterator[None]:
    usual = csv.field_size_limit(MAX_BYTES)
    try:
        yield
    finally:
        csv.field_size_limit(usual)


def _lines(path: Path, encoding: str) -> Iterator[Line]:
    with open_text(path, encoding) as file:
        yield from enumerate(file, start=1)


def _layout(path: Path, wanted: Wanted, encoding: str) -> tuple[str, list[Row], Header]:
    """The separator, the first rows, and the header among them."""
    _, first = next(_lines(path, encoding), (1, ""))
    declared = SEPARATOR_LINE.fullmatch(first.rstrip("\n"))
    readings = []
    for separator in declared[1] if declared else SEPARATORS:
        lines = islice(_lines(path, encoding), 1 if declared else 0, None)
        top = list(islice(_rows(path, lines, separator, is_spaced=True, strict=False), TOP_ROWS))
        if not top:
            raise ValueError(f"{path.name} is empty.")
        header = find_header(top, wanted)
        row = top[header.position]
        evidence = header.n_names, header.share_aligned, -header.position, len(row.cells)
        readings.append((evidence, separator, top, header))
    (*_, n_cells), separator, top, header = max(readings, key=lambda reading: reading[0])
    return separator if n_cells > 1 else ONE_COLUMN, top, header


def _rows(path: Path, lines: Iterable[Line], separator: str, *, is_spaced: bool, strict: bool) -> Iterator[Row]:
    numbers: list[int] = []  # of the lines in the row being read

    def counted() -> Iterator[str]:
        for number, line in lines:
            numbers.append(number)
            yield line

    try:
        reader = csv.reader(counted(), delimiter=separator, skipinitialspace=is_spaced, strict=strict)
        for count, cells in enumerate(reader, start=1):
            if any(map(str.strip, cells)):
                yield Row(f"line {numbers[0]}", cells, count)
            numbers.clear()
    except csv.Error:
        raise ValueError(
            f"{path.name}, line {numbers[0]}: a cell opens with a quote that is not closed at the cell's end. {QUOTING}"
        ) from None


def _tabbed_rows(lines: Iterable[Line]) -> Iterator[Row]:
    """A row for each line. Many programs write TSV with no quoting, so a stray quote is part of the text."""
    for count, (number, line) in enumerate(lines, start=1):
        cells = line.rstrip("\n").split("\t")
        cells = [inner[1].replace('""', '"') if (inner := QUOTED_CELL.fullmatch(cell)) else cell for cell in cells]
        if any(map(str.strip, cells)):
            yield Row(f"line {number}", cells, count)


def _opens_quote(cell: str) -> bool:
    return cell.startswith('"') and cell.count('"') % 2 == 1


def _check_rows(table: Table, separator: str, wanted: Wanted) -> None:
    """Refuse a text that a separator has cut, and note the rows that may have been split or joined."""
    n_columns = len(table.header.cells)
    keys = [class_key(cell) for cell in table.header.cells]
    after_text = keys.index(wanted.keys[0]) + 1 if wanted.keys[0] in keys else n_columns - 1
    uses = Counter(cell.strip() for cell in table.values(after_text))
    is_ragged = len({len(row.cells) for row in table.body}) > 1
    for row in table.body:
        # The rest of a cut text lands in the next cell, where it is one of a kind and usually starts with a space.
        rest = row.cell(after_text)
        is_lone = bool(rest.strip()) and uses[rest.strip()] == 1
        is_long = len(row.cells) > n_columns
        reads_on = rest.startswith(" ") and (is_long or len(rest.split()) >= NAME_WORDS)
        if (is_long and row.width > n_columns) or (is_lone and (reads_on or (is_long and is_ragged))):
            problem = f"has {len(row.cells)} cells, but the header has {n_columns}" if is_long else "is cut in two"
            raise ValueError(
                f"{table.name}, {row.place}: the row {quoted(separator.join(row.cells))} {problem}. "
                f"Does its text contain {separator!r}? {QUOTING}"
            )
    if short := [row.place for row in table.body if len(row.cells) < table.header.width]:
        table.notes.append(f"Fewer cells than the header, so the last ones count as empty: {some(short)}.")
    spans = {row.place: n + 1 for row in table.body if (n := sum(cell.count("\n") for cell in row.cells))}
    if spans:
        longest = [f"{place} ({spans[place]:,} lines)" for place in sorted(spans, key=lambda place: -spans[place])]
        table.notes.append(f"Quotes join several lines into one row: {some(longest)}.")
