"""Who should have handed in: Moodle's grading worksheet, Canvas's exported gradebook, or a plain list."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

import regex

from ssplsa_core.corpora.names import class_key
from ssplsa_core.corpora.reading.table import check_size, read_lines
from ssplsa_course.homework.collecting import Receipt
from ssplsa_course.homework.downloads import CANVAS, MOODLE

HEADER_WORDS = {"student", "students", "name", "id", "email", "username"}


class Person(NamedTuple):
    name: str
    number: str  # the platform's
    cells: list[str]

    @property
    def email(self) -> str:
        return next((cell.strip().casefold() for cell in self.cells if re.fullmatch(r"\s*\S+@\S+\s*", cell)), "")


class Roster(NamedTuple):
    platform: str
    header: list[str]
    people: list[Person]

    def people_of(self, student: str, receipt: Receipt) -> list[Person]:
        """Those who handed this in: one, the members of a group, or nobody."""
        words = _words(receipt.name or student)
        if self.platform == CANVAS == receipt.platform:
            return [person for person in self.people if person.number == receipt.number]
        named = [person for person in self.people if words in _names_of(person)]
        if self.platform == MOODLE == receipt.platform:
            # A group's number is no participant's, so the number alone proves nothing.
            numbered = [person for person in self.people if person.number == receipt.number]
            is_a_group = any(words != _words(person.name) for person in named)
            if numbered and not is_a_group and (_is_anonymous(numbered[0]) or words & _words(numbered[0].name)):
                return numbered
            return named if is_a_group else []
        return named if len(named) == 1 else []


def read_roster(path: Path) -> Roster:
    check_size(path, path.stat().st_size)
    if path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        raise ValueError(f"Save the roster {path.name} as CSV UTF-8.")
    try:
        lines = list(read_lines(path, "utf-8"))
    except ValueError:
        raise ValueError(f"{path.name} is not UTF-8 text. Save it again as CSV UTF-8.") from None
    try:
        rows = max((list(csv.reader(lines, delimiter=mark)) for mark in ",;\t"), key=lambda rows: sum(map(len, rows)))
    except csv.Error as error:
        raise ValueError(f"{path.name} is no CSV file: {error}.") from None
    rows = [row for row in rows if any(map(str.strip, row))]
    if not rows:
        raise ValueError(f"The roster {path.name} is empty.")
    top = next((n for n, row in enumerate(rows[:10]) if _is_a_header(row, rows[n + 1 : n + 2])), None)
    header, body = ([], rows) if top is None else (rows[top], [row for row in rows[top + 1 :] if row != rows[top]])
    body = [row + [""] * (len(header) - len(row)) for row in body]

    if [class_key(cell) for cell in header[:2]] == ["student", "id"] and "section" in map(class_key, header):
        people = [Person(row[0], row[1].strip(), row) for row in body if row[1].strip()]
        return Roster(CANVAS, header, [person for person in people if person.name != "Student, Test"])
    if header and body and all(map(_participant_number, body)):
        return Roster(MOODLE, header, [Person(row[1], _participant_number(row), row) for row in body])
    return Roster("", header, [Person(" ".join(cell.strip() for cell in row[:2]).strip(), "", row) for row in body])


def _is_a_header(row: list[str], below: list[list[str]]) -> bool:
    """Moodle's is in the teacher's language, so it is known by the rows below it."""
    heads_participants = bool(below and _participant_number(below[0]) and not _participant_number(row))
    return heads_participants or any(class_key(cell) in HEADER_WORDS for cell in row)


def _participant_number(row: list[str]) -> str:
    """From a row of Moodle's worksheet, which begins like "Participant 12" and has at least five columns."""
    found = re.fullmatch(r"\D{3,}(\d+)", row[0].strip())
    return found[1] if found and len(row) >= 5 else ""


def _is_anonymous(person: Person) -> bool:
    """Under anonymous marking the worksheet has neither names nor addresses."""
    return not person.email


def _names_of(person: Person) -> list[frozenset[str]]:
    """Any cell may name the person or their group, and so may two neighbors, or the first part of an address."""
    cells = person.cells
    return list(map(_words, [*cells, *map(" ".join, zip(cells, cells[1:], strict=False)), person.email.split("@")[0]]))


def _words(name: str) -> frozenset[str]:
    """The same for "Lee, Ann" and for "ann_lee"."""
    return frozenset(regex.findall(r"[^\W_]+", class_key(name)))
