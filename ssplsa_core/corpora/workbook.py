"""A sheet of an xlsx workbook as a table."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile
from zlib import error as BadCompression

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.escape import unescape

from ssplsa_core.corpora.columns import Table
from ssplsa_core.corpora.header import TOP_ROWS, Row, Wanted, find_header
from ssplsa_core.corpora.names import class_key
from ssplsa_core.corpora.source import check_size, quoted, some, within_limit

Sheet = Any  # openpyxl has no type annotations
Formulas = dict[tuple[int, int], str]  # by row and column
Merges = dict[int, dict[int, int]]  # by row and then column: the row that holds the value


def read_workbook(path: Path, wanted: Wanted, sheet: str | None) -> Table:
    """The rows of the sheet so named, or of the only one that fits."""
    with _damage_explained(path):
        _check_unpacked(path)
        with _sheets(path, computed=True) as sheets:
            title, others = _choose_sheet(path, sheets, wanted, sheet)
            failed = _failed_formulas(path, sheets[title])
            rows = within_limit(path, _rows(sheets[title], failed, _merged_cells(sheets[title])))
    notes = [f"Read the sheet {title!r} and not {some(others)}; sheet= names another."] if others else []
    if failed:
        cells = [f"{get_column_letter(column)}{row}" for row, column in failed]
        notes.append(f"Formulas with an error or no saved result, read as typed: {some(cells)}.")
    position = find_header(rows, wanted, is_grid=True).position
    return Table(path.name, rows[:position], rows[position], rows[position + 1 :], notes)


@contextmanager
def _damage_explained(path: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles and drop-downs, which we do not read
            yield
    except (BadZipFile, BadCompression, KeyError, SyntaxError) as error:
        raise ValueError(
            f"{path.name} is damaged, has a password, or is not an xlsx workbook. "
            "Open it in a spreadsheet and save it again as .xlsx."
        ) from error


@contextmanager
def _sheets(path: Path, *, computed: bool) -> Iterator[dict[str, Sheet]]:
    with closing(load_workbook(path, read_only=True, data_only=computed)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs record too small a size, which would cut rows off
        yield {sheet.title: sheet for sheet in book.worksheets}


def _sheet_sources(path: Path) -> Iterator[bytes]:
    with ZipFile(path) as archive:
        yield from (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))


def _check_unpacked(path: Path) -> None:
    """Refuse before parsing, which takes a hundred times as long as unpacking."""
    with ZipFile(path) as archive:
        check_size(path.with_name(f"{path.name}, unpacked,"), sum(part.file_size for part in archive.infolist()))
    for source in _sheet_sources(path):
        check_size(path, n_rows=source.count(b"</c></row>") - TOP_ROWS)


def _choose_sheet(path: Path, sheets: dict[str, Sheet], wanted: Wanted, asked: str | None) -> tuple[str, list[str]]:
    """The title of the sheet to read, and the others that were passed over unasked."""
    tops = {title: top for title, sheet in sheets.items() if (top := list(islice(_rows(sheet, {}, {}), TOP_ROWS)))}
    if not tops:
        raise ValueError(f"{path.name} is empty.")
    if asked is None:
        found = [title for title, top in tops.items() if len(tops) == 1 or find_header(top, wanted).n_names]
    else:
        found = [title for title in tops if class_key(title) == class_key(asked)]
    if len(found) != 1:
        problem = "has several sheets" if asked is None else f"has no data in a sheet called {asked!r}"
        listed = some([quoted(title) for title in tops], 30)
        raise ValueError(f'{path.name} {problem}. Choose from {listed}, as in sheet="NAME".')
    return found[0], [quoted(title) for title in tops if asked is None and title != found[0]]


def _rows(sheet: Sheet, failed: Formulas, merged: Merges) -> Iterator[Row]:
    tops: dict[int, Row] = {}
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        cells = [_as_text(failed.get((number, column), value)) for column, value in enumerate(values, start=1)]
        row = Row(f"row {number}", cells, number)
        if not row.width:
            continue
        tops[number] = row
        for column, top in merged.get(number, {}).items():
            cells += [""] * (column - len(cells))
            cells[column - 1] = tops.get(top, row).cell(column - 1)
        del cells[row.width :]
        yield row


def _merged_cells(sheet: Sheet) -> Merges:
    """Where a cell covers several rows, as a label does that was typed once for them all."""
    merged: Merges = {}
    with sheet._get_source() as source:  # a read-only sheet has no public way to its merged cells
        for cells in re.findall(rb'<mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', source.read()):
            column, top, _, bottom = range_boundaries(cells.decode())
            for number in range(top + 1, bottom + 1):
                merged.setdefault(number, {})[column] = top
    return merged


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return unescape(value).replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return "" if value is None else str(value)


def _failed_formulas(path: Path, computed: Sheet) -> Formulas:
    """The formulas that have no result. Most are texts that happen to begin with = or -."""
    if not any(b"</f>" in source for source in _sheet_sources(path)):
        return {}
    with _sheets(path, computed=False) as sheets:
        return {
            (typed.row, typed.column): getattr(typed.value, "text", typed.value)  # an array formula is an object
            for rows in zip(sheets[computed.title].iter_rows(), computed.iter_rows(), strict=True)
            for typed, result in zip(*rows, strict=True)
            if typed.data_type == "f" and (result.data_type == "e" or (result.data_type, result.value) == ("n", None))
        }
