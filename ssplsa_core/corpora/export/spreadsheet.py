"""A table as a .csv or .xlsx file in which text stays text, and which never replaces someone's work."""

import csv
import hashlib
import os
import re
from pathlib import Path
from typing import Any
from uuid import uuid4

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter

CELL_LENGTH = 32_767  # the most that Excel takes, in UTF-16 units
LONG_NUMBER = 10**10  # a spreadsheet may show an id as long as this as 1E+10
NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


Cells = list[list[Any]]  # rows of texts, numbers and dates


def write_table(path: Path, table: Cells, header: int) -> None:
    """Write a temporary file and rename it, so that a failure keeps the earlier file. `header` is a row's index."""
    hash_file = path.with_name(f".{path.name}.sha256")  # a hash of each export, so that an edit by any program shows
    if path.exists():
        if not (path.is_file() and hash_file.is_file() and _digest(path) in hash_file.read_bytes()):
            raise FileExistsError(
                f"{path} exists, and is not an earlier export or has been saved since. Export under another name."
            )
        path.open("r+b").close()  # replacing a file would ignore that it is read-only
    draft = path.with_name(f".{uuid4().hex}.tmp")
    draft.touch()
    try:
        _write_csv(draft, table) if path.suffix.lower() == ".csv" else _write_xlsx(draft, table, header)
        with hash_file.open("ab") as hashes:  # first, so that after a crash the old or the new export has a hash
            hashes.write(b"\n" + _digest(draft))
            hashes.flush()
            os.fsync(hashes.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def fits_cell(text: str) -> bool:
    return len(_escape(text).encode("utf-16-le")) <= 2 * CELL_LENGTH


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest().encode()


def _write_csv(path: Path, table: Cells) -> None:
    def as_text(cell: Any) -> Any:
        return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell

    with path.open("w", encoding="utf-8-sig", newline="") as file:  # without the mark, Excel garbles accents
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(as_text, row) for row in table)


def _write_xlsx(path: Path, table: Cells, header: int) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet("predictions")
    sheet.freeze_panes = f"A{header + 2}" if header < 3 else None
    for number, column in enumerate(zip(*table[header : header + 100], strict=True), start=1):
        longest = max(len(str(cell)) for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(max(longest + 2, 10), 80)

    def as_cell(value: Any) -> Any:
        if isinstance(value, int) and abs(value) >= LONG_NUMBER:
            cell = WriteOnlyCell(sheet, value)
            cell.number_format = "0"
            return cell
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        cell = WriteOnlyCell(sheet, _escape(value))
        cell.data_type = "s"  # openpyxl would read =1+1 as a formula and #N/A as an error
        cell.quotePrefix = True  # and so would Excel, once the cell is edited
        return cell

    rows = list(map(_with_overflow, table))
    rows[header] += [f"text, part {part + 2}" for part in range(max(map(len, rows)) - len(rows[header]))]
    for row in rows:
        sheet.append(list(map(as_cell, row)))
    book.save(path)


def _with_overflow(row: list[Any]) -> list[Any]:
    """What does not fit its cell continues after the last column."""
    pieces = [_pieces(cell) if isinstance(cell, str) else [cell] for cell in row]
    return [first for first, *_ in pieces] + [piece for _, *rest in pieces for piece in rest]


def _escape(text: str) -> str:
    """`text` with the control characters, which XML forbids, written as a spreadsheet writes them."""
    return NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _pieces(text: str) -> list[str]:
    middle = len(text) // 2
    return [text] if fits_cell(text) else _pieces(text[:middle]) + _pieces(text[middle:])
