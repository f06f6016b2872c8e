"""What calamine does not tell about an .xlsx file: its size before loading, and the cells that it cannot convert."""

import posixpath
from collections import defaultdict
from collections.abc import Collection
from io import BytesIO
from xml.etree.ElementTree import fromstring
from xml.parsers.expat import ParserCreate
from zipfile import ZipFile

from openpyxl.utils import column_index_from_string

from ssplsa_core.corpora.reading.extent import Extent

WORKBOOK, SHARED_STRINGS, STYLES = "xl/workbook.xml", "xl/sharedstrings.xml", "xl/styles.xml"

FailedCells = dict[tuple[int, int], str]  # from row and column, counted from 1, to what was typed


def survey(archive: ZipFile, sheets: Collection[str], extent: Extent) -> dict[str, FailedCells]:
    """Measure these sheets. Returns the errors and unsaved results of each, which calamine leaves empty."""
    links = {link.get("Id"): link.attrib for link in fromstring(archive.read("xl/_rels/workbook.xml.rels"))}
    string_lengths = _shared_string_lengths(archive)
    failed = {}
    for sheet in fromstring(archive.read(WORKBOOK)).iterfind(".//{*}sheet"):
        if (name := sheet.attrib["name"]) in sheets:
            link = next(value for key, value in sheet.items() if key.endswith("}id"))
            extent.start_sheet(name)
            scan = _SheetScan(extent, string_lengths)
            with archive.open(posixpath.join("/xl", links[link]["Target"])[1:]) as part:
                scan.parser.ParseFile(part)
            failed[name] = scan.failed
    return failed


def without_formats(archive: ZipFile) -> BytesIO:
    """A copy of the workbook in which every date and duration is a plain number."""
    copy = BytesIO()
    with ZipFile(copy, "w") as plain:
        for name in set(archive.namelist()) - {STYLES}:
            plain.writestr(name, archive.read(name))
    copy.seek(0)
    return copy


def _shared_string_lengths(archive: ZipFile) -> dict[str, int]:
    """By each string's number, as a cell spells it. The file stores a text once, however many cells hold it."""
    lengths = [0]

    def end(tag: str) -> None:
        if tag.endswith("si"):
            lengths.append(0)

    def text(piece: str) -> None:
        lengths[-1] += len(piece)

    for name in archive.namelist():
        if name.lower() == SHARED_STRINGS:
            parser = ParserCreate()
            parser.EndElementHandler = end
            parser.CharacterDataHandler = text
            with archive.open(name) as part:
                parser.ParseFile(part)
    return {str(number): length for number, length in enumerate(lengths)}


class _SheetScan:
    """One pass over a sheet's XML. A cell <c> may hold a value <v>, a formula <f>, or a text <t> of its own."""

    def __init__(self, extent: Extent, string_lengths: dict[str, int]) -> None:
        self.failed: FailedCells = {}
        self._extent = extent
        self._string_lengths = string_lengths
        self._row = self._column = 0
        self._kind = self._tag = ""
        self._content: dict[str, str] = defaultdict(str)
        self.parser = ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._tag = name.rpartition(":")[2]
        if self._tag == "row":
            self._row = int(attributes.get("r", self._row + 1))
            self._column = 0
        elif self._tag == "c":
            self._kind = attributes.get("t", "n")
            self._content.clear()
            self._column += 1
            if place := attributes.get("r"):
                letters = place.rstrip("0123456789")
                self._column = column_index_from_string(letters)
                self._row = int(place[len(letters) :])

    def _text(self, piece: str) -> None:
        if self._tag:
            self._content[self._tag] += piece

    def _end(self, name: str) -> None:
        self._tag = ""
        if name.rpartition(":")[2] != "c" or not self._content:
            return
        self._extent.reach(self._row, self._column)
        formula, result = self._content["f"], self._content["v"]
        if self._kind == "s":
            self._extent.add_characters(self._string_lengths.get(result, 0))
        elif self._kind == "e" or (formula and self._kind == "n" and not result):  # mostly texts like "-so good"
            self.failed[self._row, self._column] = f"={formula}" if formula and result != "#N/A" else result
