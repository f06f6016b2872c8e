"""How large a workbook's sheets are once read. A few bytes can stand for gigabytes, so they are measured first."""

from pathlib import Path

from ssplsa_core.corpora.reading.table import check_size

MAX_CELLS = 30_000_000  # from A1 to the last filled row and column, which calamine holds whole


class Extent:
    """Receives every filled cell, and raises ValueError as soon as the sheets together are past a limit."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._unpacked = path.with_name(f"{path.name}, unpacked,")
        self._sheet = ""
        self._n_rows = self._n_columns = self._cells_of_other_sheets = self._n_characters = 0

    def start_sheet(self, name: str) -> None:
        self._cells_of_other_sheets += self._n_rows * self._n_columns
        self._sheet = name
        self._n_rows = self._n_columns = 0

    def reach(self, row: int, column: int) -> None:
        """A filled cell, counted from 1."""
        if row <= self._n_rows and column <= self._n_columns:
            return
        self._n_rows = max(self._n_rows, row)
        self._n_columns = max(self._n_columns, column)
        if self._cells_of_other_sheets + self._n_rows * self._n_columns > MAX_CELLS:
            raise ValueError(
                f"{self._path.name} spans more than the limit of {MAX_CELLS:,} cells: the sheet {self._sheet!r} "
                f"reaches row {self._n_rows:,} and column {self._n_columns:,}. Is there a filled cell far from the "
                "table? Copy the table, or a sample of it, to a new workbook."
            )

    def add_characters(self, n: int) -> None:
        self._n_characters += n
        check_size(self._unpacked, self._n_characters)
