"""`ssplsa homework mark`, in the course folder that is the working directory."""

import multiprocessing
import os
import shutil
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import joblib
import nbformat
from nbformat import NotebookNode
from nbgrader.api import Grade, Gradebook
from nbgrader.converters import Autograde
from tqdm import tqdm
from traitlets.config import Config

from ssplsa_core.corpora.wording import some
from ssplsa_course.files import write_whole
from ssplsa_course.homework.collecting import collect, students_of
from ssplsa_course.homework.course import config_of, gradebook_of, notebook_in, run_step
from ssplsa_course.homework.feedback import Page, has_lost_points, page_of
from ssplsa_course.homework.problems import problems_of
from ssplsa_course.homework.restoring import is_blank, undone_changes
from ssplsa_course.homework.rosters import read_roster
from ssplsa_course.homework.sandbox import check_sandbox
from ssplsa_course.homework.sheets import Mark, marks_of, roster_file, write_sheet, write_term
from ssplsa_course.homework.steps import Conceal
from ssplsa_course.homework.uploads import write_uploads

# Errors that a student may not have had on their own computer.
MISHAPS = {
    "CellTimeoutError": "ran out of time",
    "DeadKernelError": "Python crashed",
    "MemoryError": "ran out of memory",
    "ModuleNotFoundError": "needs a package that the course does not have",
    "FileNotFoundError": "needs a file that was not handed in",
    "URLError": "needs the network",
    "StdinNotImplementedError": "waits for typed input",
}


def mark(name: str, download: Path | None = None, roster: Path | None = None, sandbox: bool = True) -> str:
    """Collect, grade what is new, and write the feedback, the sheets and the uploads. Returns what to print."""
    config, released = config_of(name), notebook_in("release", name)
    if not released.exists():
        raise ValueError(f"{name} was not released from this folder: {released} is missing.")
    if not Path("gradebook.db").exists():
        raise ValueError("gradebook.db is missing. Put it back, or release the set with --again and the same seed.")
    if roster:
        read_roster(roster)
    if download:
        collect(download, name, nbformat.read(released, as_version=4))
    if roster:
        write_whole(roster_file(name), roster.read_bytes())
    if not (students := students_of(name)):
        raise ValueError(f"Nothing is collected yet. Name the download: ssplsa homework mark {name} FOLDER_OR_ZIP")
    failures = _grade_all([student for student in students if _is_due(name, student)], name, sandbox)

    with gradebook_of(config) as gradebook:
        marks = marks_of(name, gradebook)
        notes, pages = {}, {}
        for own in marks.handed_in:
            about_the_run, pages[own.student] = _give_feedback(own, name, failures.get(own.student), gradebook, config)
            about_the_roster = ["is not on the roster"] if marks.roster and not own.people else []
            notes[own.student] = [*own.receipt.notes, *about_the_run, *about_the_roster]
        others = [each.name for each in gradebook.assignments if each.name != name and students_of(each.name)]
        term = sorted([marks, *(marks_of(other, gradebook) for other in others)], key=lambda each: each.name)

    lines = [f"{student}: {'; '.join(own)}" for student, own in notes.items() if own]
    lines += [f"{person.name}: handed in nothing" for person in marks.absent]
    sheet = write_sheet(marks, notes).resolve()
    lines.append(f"Students: {len(students)}. Their marks are in {sheet}, and the term's in {write_term(term).name}.")
    lines += write_uploads(marks, pages)
    if waiting := sum(own.score.n_waiting for own in marks.handed_in if own.score):
        lines.append(f"Written answers to mark in nbgrader's formgrader: {waiting}. Then run this again.")
    return "\n".join(lines)


def _files_of(name: str, student: str) -> tuple[Path, Path, Path]:
    """The notebook as submitted, as graded, and the feedback."""
    submitted, graded, feedback = (
        notebook_in(Path(step, student), name) for step in ("submitted", "autograded", "feedback")
    )
    return submitted, graded, feedback.with_suffix(".html")


def _is_due(name: str, student: str) -> bool:
    """The feedback is written last, so a run that was cut short is done again."""
    submitted, graded, feedback = _files_of(name, student)
    if not (submitted.exists() and graded.exists() and feedback.exists()):
        return submitted.exists()
    return any(file.stat().st_mtime > graded.stat().st_mtime for file in (submitted, notebook_in("release", name)))


def _grade_all(students: list[str], name: str, sandbox: bool) -> dict[str, str]:
    """For each student, why the grading failed, or ""."""
    if not students:
        return {}
    if sandbox:
        check_sandbox()
    if len(students) == 1:
        return {students[0]: _grade(name, sandbox, students[0])}
    context = multiprocessing.get_context("spawn")
    workers = ProcessPoolExecutor(min(joblib.cpu_count(), len(students)), context, initializer=_end_with_the_parent)
    try:
        failures = workers.map(partial(_grade, name, sandbox), students)
        return dict(zip(students, tqdm(failures, total=len(students), unit="student", disable=None), strict=True))
    finally:
        workers.shutdown(cancel_futures=True)


def _end_with_the_parent() -> None:
    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends a worker at once, and with no traceback


def _grade(name: str, sandbox: bool, student: str) -> str:
    """nbgrader would ask for every mark to be given again. We ask only where the answer has changed."""
    config = config_of(name)
    config.CourseDirectory.student_id = student
    config.Sandboxed.sandbox = sandbox
    _, graded, feedback = _files_of(name, student)
    settled = set()
    if feedback.exists() and graded.exists():
        with _marks_by_hand(config, graded) as marks:
            settled = {answer for answer, grade in marks.items() if not grade.needs_manual_grade}
    shutil.rmtree(feedback.parent, ignore_errors=True)
    if failure := run_step(Autograde, config):
        shutil.rmtree(graded.parent, ignore_errors=True)
        return failure
    with _marks_by_hand(config, graded) as marks:
        for answer in settled.intersection(marks):
            marks[answer].needs_manual_grade = False
    write_whole(feedback, b"")  # says that the run is whole, until the page takes its place
    return ""


@contextmanager
def _marks_by_hand(config: Config, graded: Path) -> Iterator[dict[tuple[str, str], Grade]]:
    """The grades that a marker gave to written answers, by the cell's id and the answer."""
    cells = nbformat.read(graded, as_version=4).cells
    answers = {cell.id: cell.source for cell in cells if cell.metadata.get("nbgrader", {}).get("solution")}
    with gradebook_of(config) as gradebook:
        grades = gradebook.find_submission_notebook(graded.stem, graded.stem, config.CourseDirectory.student_id).grades
        yield {(g.name, answers[g.name]): g for g in grades if g.name in answers and g.manual_score is not None}
        gradebook.db.commit()


def _give_feedback(
    own: Mark, name: str, failure: str | None, gradebook: Gradebook, config: Config
) -> tuple[list[str], Page]:
    """Write the student's page. Returns the notes on their run, and the page."""
    submitted, graded, feedback = _files_of(name, own.student)
    title = f"{name}: feedback for {', '.join(person.name for person in own.people) or own.receipt.name or own.student}"
    if own.score is None:
        notes = [f"not marked: {failure or f'there is no {submitted.name}'}"]
        page = page_of(title, [*own.receipt.notes, *notes])
    else:
        notebook = nbformat.read(graded, as_version=4)
        work = gradebook.find_submission_notebook(name, name, own.student)
        has_lost = any(map(has_lost_points, work.grades))
        notes = [*_mishaps(notebook), *(_about_the_copy(submitted, name) if has_lost else [])]
        page = page_of(title, notes, Conceal(config=config).preprocess(notebook, {})[0], work)
    write_whole(feedback, page.as_html())
    return notes, page


def _mishaps(notebook: NotebookNode) -> Iterator[str]:
    errors = [(heading, out.get("ename")) for heading, cell in problems_of(notebook) for out in cell.get("outputs", [])]
    for error, words in MISHAPS.items():
        if places := list(dict.fromkeys(f"“{heading}”" for heading, name in errors if name == error)):
            yield f"{words} in {some(places)}"


def _about_the_copy(submitted: Path, name: str) -> list[str]:
    if not submitted.exists():
        return []
    copy, released = (nbformat.read(file, as_version=4) for file in (submitted, notebook_in("release", name)))
    return ["is blank: nothing was typed into it"] if is_blank(copy, released) else undone_changes(copy, released)
