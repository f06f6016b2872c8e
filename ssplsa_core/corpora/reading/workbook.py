"""A sheet of a workbook as a table."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile, is_zipfile

from openpyxl.utils import get_column_letter
from python_calamine import CalamineError, CalamineSheet, SheetVisibleEnum, load_workbook

from ssplsa_core.corpora.names import class_key
from ssplsa_core.corpora.reading import ods, xlsx
from ssplsa_core.corpora.reading.extent import Extent
from ssplsa_core.corpora.reading.header import TOP_ROWS, find_header, under_header
from ssplsa_core.corpora.reading.table import Options, Row, Table, check_size, within_limit
from ssplsa_core.corpora.wording import some

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


class _Sheet(NamedTuple):
    cells: CalamineSheet
    merged: list[ods.Merged]
    failed: xlsx.FailedCells


def read_workbook(path: Path, options: Options) -> Table:
    """The rows of the sheet so named, or of the only one that fits."""
    try:
        with path.open("rb") as file:
            sheets = _load(path, file, options.sheet)
        sheet, others = _choose_sheet(path, sheets, options)
        rows = {row.number: row for row in within_limit(path, _rows(path, sheet.cells))}
    except (CalamineError, BadZipFile, KeyError, ParseError, ExpatError) as error:
        raise ValueError(
            f"{path.name} is damaged, has a password, or is not an {path.suffix[1:].lower()} workbook ({error}). "
            "Copy the table to a new workbook and save that as .xlsx."
        ) from None
    for (number, column), typed in sheet.failed.items():
        _put(rows.setdefault(number, Row(number, f"row {number}", [])), column - 1, typed)
    _fill_merged(path, rows, sheet.merged)
    grid = sorted(rows.values())
    table = under_header(path.name, grid, find_header(grid, options, is_grid=True).position, options.header_rows)
    if others:
        table.notes.append(f"Read the sheet {sheet.cells.name!r} and not {some(others)}; sheet= names another.")
    if formulas := [f"{get_column_letter(n)}{row}" for (row, n), typed in sheet.failed.items() if typed[:1] == "="]:
        table.notes.append(f"Formulas with an error or no saved result, read as typed: {some(formulas)}.")
    return table


def _load(path: Path, file: BinaryIO, name: str | None) -> list[_Sheet]:
    """The sheet of that name, or else the visible ones. Each is measured before calamine gets to it."""
    archive = ZipFile(file) if is_zipfile(file) else None
    is_ods = archive is not None and ods.CONTENT in archive.namelist()
    merged: dict[str, list[ods.Merged]] = {}
    failed: dict[str, xlsx.FailedCells] = {}
    if archive:
        check_size(path.with_name(f"{path.name}, unpacked,"), sum(part.file_size for part in archive.filelist))
        if is_ods:
            merged = ods.survey(archive, Extent(path))
    file.seek(0)
    with load_workbook(file) as book:
        if name is None:
            titles = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        elif not (titles := [title for title in book.sheet_names if class_key(title) == class_key(name)]):
            raise _which_sheet(path, f"has no sheet called {name!r}", book.sheet_names)
        if archive and not is_ods:
            failed = xlsx.survey(archive, titles, Extent(path))
        sheets = [book.get_sheet_by_name(title, load_merged_cells=not is_ods) for title in titles]
    if not is_ods:
        merged = {cells.name: cells.merged_cell_ranges for cells in sheets}
    return [_Sheet(cells, merged.get(cells.name, []), failed.get(cells.name, {})) for cells in sheets]


def _choose_sheet(path: Path, sheets: list[_Sheet], options: Options) -> tuple[_Sheet, list[str]]:
    """The sheet to read, and the others that were skipped automatically."""
    filled = [(sheet, top) for sheet in sheets if (top := list(islice(_rows(path, sheet.cells), TOP_ROWS)))]
    if not filled:
        raise ValueError(f"{path.name} is empty in {options.sheet or 'every sheet that is not hidden'}.")
    longest = max(sheet.cells.height for sheet, _ in filled)

    def fits(sheet: _Sheet, top: list[Row]) -> bool:
        header = top[find_header(top, options).position]
        has_text, has_label = (key in map(class_key, header.cells) for key in options.keys)
        # A sheet that only lists the classes, for a drop-down, is also headed "label".
        return has_text or (has_label and header.width > 1 and sheet.cells.height == longest)

    found = [sheet for sheet, top in filled if len(filled) == 1 or fits(sheet, top)]
    if len(found) != 1:
        raise _which_sheet(path, "has several sheets", [sheet.cells.name for sheet, _ in filled])
    return found[0], [repr(sheet.cells.name) for sheet, _ in filled if sheet is not found[0]]


def _which_sheet(path: Path, problem: str, names: list[str]) -> ValueError:
    return ValueError(f'{path.name} {problem}. Choose from {", ".join(map(repr, names))}, as in sheet="NAME".')


def _rows(path: Path, sheet: CalamineSheet) -> Iterator[Row]:
    margin = [""] * (sheet.start or (0, 0))[1]  # calamine gives the empty rows above the data, but not the columns
    for number, values in enumerate(_values(path, sheet), start=1):
        if values.count("") < len(values):
            values[:0] = margin
            row = Row(number, f"row {number}", list(map(_as_text, values)), values=values)
            del values[row.width :], row.cells[row.width :]
            yield from [row] if row.cells else []


def _values(path: Path, sheet: CalamineSheet) -> Iterator[list]:
    """Each row's values. A row with a duration too long for Python, such as a phone number, gives plain numbers."""
    rows, plain_rows = sheet.iter_rows(), None
    for number in range(sheet.total_height + 1 if sheet.height else 0):
        try:
            yield next(rows)
        except OverflowError:
            plain_rows = plain_rows or enumerate(_unformatted(path, sheet.name, number + 1).iter_rows())
            yield next(values for position, values in plain_rows if position == number)


def _unformatted(path: Path, name: str, row: int) -> CalamineSheet:
    if not is_zipfile(path):
        raise CalamineError(f"row {row} holds a number that is too large for its format")
    with ZipFile(path) as archive, load_workbook(xlsx.without_formats(archive)) as book:
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _fill_merged(path: Path, rows: dict[int, Row], merged: list[ods.Merged]) -> None:
    """A label may be typed once for several rows."""
    last, n_characters = max(rows, default=0), 0
    for (top, column), (bottom, _) in merged:
        if top + 1 in rows and (text := rows[top + 1].cell(column)):
            below = [rows[number] for number in range(top + 2, min(bottom + 1, last) + 1) if number in rows]
            n_characters += len(text) * len(below)
            check_size(path.with_name(f"{path.name}, unpacked,"), n_characters)
            for row in below:
                _put(row, column, text)


def _put(row: Row, column: int, text: str) -> None:
    for cells in (row.cells, row.values):
        if cells is not None:
            cells.extend([""] * (column - len(cells)))
            cells[column : column + 1] = [text]


def _as_text(value: object) -> str:
    text = str(value).replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix(".0") if isinstance(value, float) else text
