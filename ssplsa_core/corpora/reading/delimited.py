"""Text files as tables, by the csv module: it reports each row's line and own length, which pandas pads or shifts."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, tee
from pathlib import Path
from typing import Any

from ssplsa_core.corpora.names import class_key
from ssplsa_core.corpora.reading.header import (
    NAME_WORDS,
    TOP_ROWS,
    Header,
    find_header,
    heads_dates,
    holds_names,
    under_header,
)
from ssplsa_core.corpora.reading.table import MAX_BYTES, Options, Row, Table, read_lines, within_limit
from ssplsa_core.corpora.wording import quoted, some

ONE_COLUMN = "\x1f"  # a separator that no text contains
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n?', re.IGNORECASE)
QUOTED_CELL = re.compile(r'"((?:[^"]++|"")*+)"')
OPEN_QUOTE = re.compile(r'"[^"]*+(?:"[^"]*+"[^"]*+)*+')  # starts with a quote, and has an odd number of them
QUOTING = "Put such a text in double quotes and double any quote inside it, or save the table as .xlsx."


def read_delimited(path: Path, options: Options) -> Table:
    """The file's rows, split by the separator that fits its header best."""
    usual_limit = csv.field_size_limit(MAX_BYTES)
    try:
        return _table(path, options)
    finally:
        csv.field_size_limit(usual_limit)


def _table(path: Path, options: Options) -> Table:
    separator, top, header = _layout(path, options)
    names, is_named = top[header.position], header.n_names or options.text or options.label
    start = int(names.place.removeprefix("line "))
    lines = islice(read_lines(path, options.encoding), start - 1, None)
    first = next(lines)
    is_spaced = f"{separator} " in first  # as after a comma in a sentence
    is_lone_name = first.strip('" \n').isidentifier() and holds_names(names) and not all(map(holds_names, top[1:2]))
    if (
        path.suffix.lower() == ".txt"
        and not (is_named or is_lone_name)
        and (is_spaced or header.fraction_aligned < 0.5)
    ):
        texts = _rows(path, options, ONE_COLUMN, quoting=csv.QUOTE_NONE)
        names, *rows = within_limit(path, chain([Row(0, "no line", ["text"])], texts))
        return Table(path.name, rows, names, rows, ["Found no header, so each line is a text; text= names a column."])
    # Many programs write TSV with no quoting, so where each line can be a row, an unmatched quote is just text.
    is_plain = separator == "\t" and all(line.count("\t") == first.count("\t") for line in lines if line.strip())
    dialect = {"quoting": csv.QUOTE_NONE} if is_plain else {"skipinitialspace": is_spaced, "strict": True}
    rows = within_limit(path, _rows(path, options, separator, start, names.number, **dialect))
    table = under_header(path.name, top[: header.position] + rows, header.position, options.header_rows)
    if is_named or holds_names(names) or heads_dates(table):  # otherwise the header itself is in doubt, and is refused
        _check_rows(table, separator, options)
    if is_plain and (unclosed := [row.place for row in table.body if any(map(OPEN_QUOTE.fullmatch, row.cells))]):
        table.notes.append(f"An unclosed quote, read as part of the text: {some(unclosed)}.")
    return table


def _layout(path: Path, options: Options) -> tuple[str, list[Row], Header]:
    """The separator, the first rows, and the header among them."""
    declared = SEPARATOR_LINE.fullmatch(next(read_lines(path, options.encoding)))
    readings = []
    for separator in declared[1] if declared else ",;\t|":
        top = list(islice(_rows(path, options, separator, 2 if declared else 1, skipinitialspace=True), TOP_ROWS))
        if not top:
            raise ValueError(f"{path.name} is empty.")
        header = find_header(top, options)
        evidence = header.n_names, header.fraction_aligned, -header.position, len(top[header.position].cells)
        readings.append((evidence, separator, top, header))
    (*_, n_cells), separator, top, header = max(readings, key=lambda reading: reading[0])
    return separator if n_cells > 1 else ONE_COLUMN, top, header


def _rows(path: Path, options: Options, separator: str, line: int = 1, first: int = 1, **dialect: Any) -> Iterator[Row]:
    """The rows from `line` on that are not empty, numbered from `first`."""
    lines, as_typed = tee(islice(read_lines(path, options.encoding), line - 1, None))
    reader, start = csv.reader(lines, delimiter=separator, **dialect), line
    try:
        for number, cells in enumerate(reader, start=first):
            typed = "".join(islice(as_typed, start + reader.line_num - line))
            if dialect.get("quoting") == csv.QUOTE_NONE:
                cells = [inner[1].replace('""', '"') if (inner := QUOTED_CELL.fullmatch(c)) else c for c in cells]
            if any(map(str.strip, cells)):
                yield Row(number, f"line {line}", cells, typed.count('"') > "".join(cells).count('"'))
            line = start + reader.line_num
    except csv.Error:
        problem = "a cell opens with a quote that is not closed at the cell's end"
        raise ValueError(f"{path.name}, line {line}: {problem}. {QUOTING}") from None


def _check_rows(table: Table, separator: str, options: Options) -> None:
    """Refuse a text that a separator has cut, and note the rows that may have been split or joined."""
    keys = [class_key(cell) for cell in table.header.cells]
    after_text = keys.index(options.keys[0]) + 1 if options.keys[0] in keys else len(keys) - 1
    uses = Counter(cell.strip() for cell in table.values(after_text))
    is_prose = sum(len(cell.split()) for cell in uses) > NAME_WORDS * len(table.body)
    may_be_spaced = options.keys[1] not in keys[after_text:][:1] and (is_prose or after_text < len(keys) - 1)
    is_ragged = len({len(row.cells) for row in table.body}) > 1
    for row in table.body:
        # The rest of a cut text lands in the next cell, where it is unique and usually starts with a space.
        rest, is_long = row.cell(after_text), len(row.cells) > len(keys)
        is_sound = not is_long and (
            row.uses_quotes or len(keys) == 1 or (may_be_spaced and len(row.cells) == len(keys))
        )
        reads_on = rest.startswith(" ") and (is_long or len(rest.split()) >= NAME_WORDS)
        is_cut = not is_sound and rest.strip() and uses[rest.strip()] == 1 and (reads_on or (is_long and is_ragged))
        if is_cut or (is_long and row.width > len(keys)):
            problem = f"has {len(row.cells)} cells, but the header has {len(keys)}" if is_long else "is cut in two"
            raise ValueError(
                f"{table.name}, {row.place}: the row {quoted(separator.join(row.cells))} {problem}. "
                f"Does its text contain {separator!r}? {QUOTING}"
            )
    if short := [row.place for row in table.body if len(row.cells) < table.header.width]:
        table.notes.append(f"Fewer cells than the header, so the last ones count as empty: {some(short)}.")
    spans = {row.place: n + 1 for row in table.body if row.uses_quotes and (n := "".join(row.cells).count("\n"))}
    if longest := [f"{place} ({n_lines:,} lines)" for place, n_lines in Counter(spans).most_common()]:
        table.notes.append(f"Quotes join several lines into one row: {some(longest)}.")
