"""What calamine does not tell about an .ods file: its size before loading, and its merged cells."""

from collections import defaultdict
from xml.parsers.expat import ParserCreate
from zipfile import ZipFile

from ssplsa_core.corpora.reading.extent import Extent

CONTENT = "content.xml"
CELLS = ("table:table-cell", "table:covered-table-cell")

Merged = tuple[tuple[int, int], tuple[int, int]]  # the first and the last cell as (row, column), counted from 0


def survey(archive: ZipFile, extent: Extent) -> dict[str, list[Merged]]:
    """Measure every sheet, since calamine loads them all. Returns the merged cells of each."""
    scan = _Scan(extent)
    with archive.open(CONTENT) as part:
        scan.parser.ParseFile(part)
    return scan.merged


class _Scan:
    """One pass over the XML, in which a row, a cell or a space may say that it is repeated."""

    def __init__(self, extent: Extent) -> None:
        self.merged: dict[str, list[Merged]] = defaultdict(list)
        self._extent = extent
        self._sheet = ""
        self._last_row = self._last_column = 0  # of the current cell's repeats, counted from 1
        self._n_rows = self._n_copies = 1
        self.parser = ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.CharacterDataHandler = self._text

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._sheet = attributes.get("table:name", "")
            self._extent.start_sheet(self._sheet)
            self._last_row = 0
        elif tag == "table:table-row":
            self._n_rows = _count(attributes, "table:number-rows-repeated")
            self._last_row += self._n_rows
            self._last_column = 0
        elif tag in CELLS:
            self._cell(attributes)
        elif tag == "text:s":
            self._extent.add_characters(self._n_copies * _count(attributes, "text:c"))

    def _cell(self, attributes: dict[str, str]) -> None:
        n_columns = _count(attributes, "table:number-columns-repeated")
        self._last_column += n_columns
        self._n_copies = 0
        if any(name.startswith("office:") or name == "table:formula" for name in attributes):
            self._n_copies = self._n_rows * n_columns
            self._extent.reach(self._last_row, self._last_column)
            self._text(attributes.get("office:string-value", "") + attributes.get("table:formula", ""))
            if (height := _count(attributes, "table:number-rows-spanned")) > 1:
                top = self._last_row - 1
                for column in range(self._last_column - n_columns, self._last_column):
                    self.merged[self._sheet].append(((top, column), (top + height - 1, column)))

    def _text(self, piece: str) -> None:
        self._extent.add_characters(self._n_copies * len(piece))


def _count(attributes: dict[str, str], name: str) -> int:
    return max(int(attributes.get(name, 1)), 1)
