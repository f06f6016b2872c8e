"""The marks as a sheet for each set, and one for the whole term."""

from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbgrader.api import Gradebook, MissingEntry

from ssplsa_core.corpora.export.spreadsheet import write_table
from ssplsa_course.homework.collecting import Receipt, receipt_of, students_of
from ssplsa_course.homework.course import notebook_in
from ssplsa_course.homework.downloads import CANVAS, MOODLE
from ssplsa_course.homework.problems import starred_ids
from ssplsa_course.homework.rosters import Person, Roster, read_roster

MARKS = Path("marks")


class Score(NamedTuple):
    automatic: float
    by_hand: float
    total: float
    core: float  # the part of the total that comes from problems with no star
    n_waiting: int  # the answers that a person has yet to mark


class Mark(NamedTuple):
    student: str
    receipt: Receipt
    people: list[Person]  # on the roster
    score: Score | None  # None, and not zero, for a notebook that could not be run

    @property
    def final(self) -> float | None:
        return self.score.total if self.score and not self.score.n_waiting else None


class Marks(NamedTuple):
    """Those of one set."""

    name: str
    out_of: float
    has_stars: bool
    roster: Roster | None
    handed_in: list[Mark]

    @property
    def absent(self) -> list[Person]:
        present = [person for mark in self.handed_in for person in mark.people]
        return [person for person in self.roster.people if person not in present] if self.roster else []


def roster_file(name: str) -> Path:
    return Path("rosters", f"{name}.csv")


def marks_of(name: str, gradebook: Gradebook) -> Marks:
    roster = read_roster(roster_file(name)) if roster_file(name).exists() else None
    released = notebook_in("release", name)
    starred = starred_ids(nbformat.read(released, as_version=4)) if released.exists() else set()
    handed_in = []
    for student in students_of(name):
        receipt = receipt_of(student, name)
        people = roster.people_of(student, receipt) if roster else []
        handed_in.append(Mark(student, receipt, people, _score(gradebook, name, student, starred)))
    return Marks(name, gradebook.find_assignment(name).max_score, bool(starred), roster, handed_in)


def write_sheet(marks: Marks, notes: dict[str, list[str]]) -> Path:
    def row(student: str, score: Score | None, notes: list[str]) -> list[Any]:
        automatic, by_hand, total, core, n_waiting = score or ("", "", "", "", "")
        core_cells = [core] if marks.has_stars else []
        return [student, automatic, by_hand, total, marks.out_of, *core_cells, n_waiting, "; ".join(notes)]

    core_columns = ["core"] if marks.has_stars else []
    header = ["student", "automatic", "by hand", "total", "out of", *core_columns, "answers to mark", "notes"]
    rows = [row(mark.student, mark.score, notes[mark.student]) for mark in marks.handed_in]
    rows += [row(person.name, None, ["handed in nothing"]) for person in marks.absent]
    return _write(MARKS / f"{marks.name}.csv", [header, *rows])


def write_term(sets: list[Marks]) -> Path:
    """A row for each person, and a column for each set. It holds a total only once that is final."""
    cells: dict[str, dict[str, Any]] = {}
    names: dict[str, str] = {}
    namesakes = _namesakes(sets)
    for marks in sets:
        for key, name, cell in _entries(marks, namesakes):
            names.setdefault(key, name)
            cells.setdefault(key, {})[marks.name] = cell
    header = ["student", *(marks.name for marks in sets), "total", "out of"]
    rows = []
    for key in sorted(names, key=lambda key: names[key].casefold()):
        own = [cells[key].get(marks.name, "") for marks in sets]
        total = "" if any(isinstance(cell, str) and cell for cell in own) else sum(cell or 0 for cell in own)
        rows.append([names[key], *own, total, sum(marks.out_of for marks in sets)])
    return _write(MARKS / "term.csv", [header, *rows])


def _entries(marks: Marks, namesakes: set[str]) -> list[tuple[str, str, Any]]:
    """For each person: what identifies them in every set, their name, and their cell."""
    entries = []
    people: list[tuple[Person | None, Mark]] = [(person, mark) for mark in marks.handed_in for person in mark.people]
    people += [(None, mark) for mark in marks.handed_in if not mark.people]
    for person, mark in people:
        receipt = mark.receipt
        name = person.name if person else receipt.name or mark.student
        cell = mark.final if mark.final is not None else "not final" if mark.score else "not marked"
        platform, number = receipt.platform, receipt.number
        if person and marks.roster and marks.roster.platform:  # also for a copy that came by email
            platform, number = marks.roster.platform, person.number
        if platform == CANVAS:
            entries.append((number, f"{name} ({number})", cell))
        elif platform == MOODLE:
            entries.append((*_in_moodle(name, person, f"{marks.name}, {number}", namesakes), cell))
        else:
            entries.append((mark.student.casefold(), name, cell))
    return entries


def _in_moodle(name: str, person: Person | None, place: str, namesakes: set[str]) -> tuple[str, str]:
    """Moodle's number holds for one assignment. So a name joins the sets, or an address where two share the name."""
    if name.casefold() in namesakes:
        name = f"{name} ({person.email if person and person.email else place})"
    return name.casefold(), name


def _namesakes(sets: list[Marks]) -> set[str]:
    """The names that two people bear."""
    found: set[str] = set()
    for marks in sets:
        people = marks.roster.people if marks.roster else [mark.receipt for mark in marks.handed_in]
        found |= {name for name, n in Counter(person.name.casefold() for person in people).items() if n > 1}
    return found


def _score(gradebook: Gradebook, name: str, student: str, starred: set[str]) -> Score | None:
    if not notebook_in(Path("autograded", student), name).exists():
        return None
    try:
        work = gradebook.find_submission_notebook(name, name, student)
    except MissingEntry:
        return None
    written = {cell.name for cell in work.notebook.solution_cells}
    by_hand = sum(grade.score for grade in work.grades if grade.name in written)
    core = sum(grade.score for grade in work.grades if grade.name not in starred)
    n_waiting = sum(grade.needs_manual_grade for grade in work.grades)
    return Score(work.score - by_hand, by_hand, work.score, core, n_waiting)


def _write(sheet: Path, table: list[list[Any]]) -> Path:
    sheet.parent.mkdir(exist_ok=True)
    try:
        write_table(sheet, table, header=0)
    except FileExistsError:
        raise ValueError(f"{sheet} was edited, so it stays. Move it away, and run this again.") from None
    return sheet
