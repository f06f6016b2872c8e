"""A sheet of a workbook as a table."""

import posixpath
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, pairwise
from pathlib import Path
from xml.etree.ElementTree import ParseError, fromstring, iterparse
from zipfile import BadZipFile, ZipFile, is_zipfile

from openpyxl.utils import coordinate_to_tuple
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, load_workbook

from ssplsa_core.corpora.names import class_key
from ssplsa_core.corpora.reading.header import TOP_ROWS, find_header, under_header
from ssplsa_core.corpora.reading.table import Options, Row, Table, check_size, within_limit
from ssplsa_core.corpora.wording import some

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_CELLS = 30_000_000  # in the rectangle around the filled ones, which calamine holds whole


def read_workbook(path: Path, options: Options) -> Table:
    """The rows of the sheet so named, or of the only one that fits."""
    try:
        if is_zipfile(path):
            with ZipFile(path) as archive:
                check_size(path.with_name(f"{path.name}, unpacked,"), sum(part.file_size for part in archive.filelist))
        with path.open("rb") as file, load_workbook(file) as book:
            sheet, others = _choose_sheet(path, book, options)
        rows = {row.number: row for row in within_limit(path, _rows(sheet))}
        failed = dict(_failed_cells(path, sheet.name))
    except (CalamineError, BadZipFile, KeyError, ParseError) as error:
        raise ValueError(
            f"{path.name} is damaged, has a password or a stray cell far from the table, or is not an "
            f"{path.suffix[1:].lower()} workbook ({error}). Copy the table to a new workbook and save that as .xlsx."
        ) from None
    for place, typed in failed.items():
        number, column = coordinate_to_tuple(place)
        _put(rows.setdefault(number, Row(number, f"row {number}", [])), column - 1, typed)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or []:  # a label may be typed once for several rows
        for number in rows.keys() & range(top + 2, bottom + 2) if top + 1 in rows else []:
            _put(rows[number], column, rows[top + 1].cell(column))
    grid = sorted(rows.values())
    table = under_header(path.name, grid, find_header(grid, options, is_grid=True).position, options.header_rows)
    if sheet.merged_cell_ranges is None:
        table.notes.append("In this format, a cell merged over several rows counts for the first only.")
    if others:
        table.notes.append(f"Read the sheet {sheet.name!r} and not {some(others)}; sheet= names another.")
    if formulas := [place for place, typed in failed.items() if typed.startswith("=")]:
        table.notes.append(f"Formulas with an error or no saved result, read as typed: {some(formulas)}.")
    return table


def _choose_sheet(path: Path, book: CalamineWorkbook, options: Options) -> tuple[CalamineSheet, list[str]]:
    """The sheet to read, and the others that were passed over unasked."""
    asked = [name for name in book.sheet_names if options.sheet is None or class_key(name) == class_key(options.sheet)]
    tops = {sheet: top for sheet in map(book.get_sheet_by_name, asked) if (top := [*islice(_rows(sheet), TOP_ROWS)])}
    if not tops and options.sheet is None:
        raise ValueError(f"{path.name} is empty.")
    found = [sheet for sheet, top in tops.items() if len(tops) == 1 or find_header(top, options).n_names]
    if len(found) != 1:
        problem = "has several sheets" if tops else f"has no data in a sheet called {options.sheet!r}"
        raise ValueError(f'{path.name} {problem}. Choose from {str(book.sheet_names)[1:-1]}, as in sheet="NAME".')
    return found[0], [repr(sheet.name) for sheet in tops if sheet is not found[0]]


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.height * sheet.width > MAX_CELLS:
        raise CalamineError(f"{sheet.name!r} spans {sheet.height:,} rows and {sheet.width:,} columns")
    margin = [""] * (sheet.start or (0, 0))[1]  # calamine gives the empty rows above the data, but not the columns
    for number, values in enumerate(sheet.iter_rows(), start=1):
        if values.count("") < len(values):
            row = Row(number, f"row {number}", [*margin, *map(_as_text, values)])
            del row.cells[row.width :]
            yield from [row] if row.cells else []


def _put(row: Row, column: int, text: str) -> None:
    row.cells.extend([""] * (column - len(row.cells)))
    row.cells[column : column + 1] = [text]


def _as_text(value: object) -> str:
    text = str(value).replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix(".0") if isinstance(value, float) else text


def _failed_cells(path: Path, title: str) -> Iterator[tuple[str, str]]:
    """The errors and unsaved results of an xlsx sheet, which calamine leaves empty. Most are texts like "-so good"."""
    if path.suffix.lower() not in (".xlsx", ".xlsm") or not is_zipfile(path):
        return
    with ZipFile(path) as archive:
        sheets = fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        ids = [value for s in sheets if s.get("name") == title for key, value in s.items() if key.endswith("}id")]
        parts = {link.get("Id"): link.attrib for link in fromstring(archive.read("xl/_rels/workbook.xml.rels"))}
        source = archive.open(posixpath.join("/xl", parts[ids[0]]["Target"])[1:])  # stays open past the archive
    with source:
        blocks = pairwise(chain(iter(partial(source.read, 2**20), b""), [b""]))
        may_have_any = any(mark in block + after[:5] for block, after in blocks for mark in (b't="e"', b"f>"))
        source.seek(0)
        for _, cell in iterparse(source) if may_have_any else []:
            if cell.tag.endswith("}c") and (place := cell.get("r")):
                formula, result, kind = cell.findtext("{*}f"), cell.findtext("{*}v", ""), cell.get("t", "n")
                if kind == "e" or (formula and kind == "n" and not result):
                    yield place, f"={formula}" if formula and result != "#N/A" else result
                cell.clear()
