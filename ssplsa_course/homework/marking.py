"""The instructor's two steps, release and mark, in the course folder that is the working directory."""

import json
import logging
import os
import shutil
import sys
import sysconfig
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import joblib
import nbformat
from nbgrader.api import Grade, Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback, NbGraderException
from nbgrader.coursedir import CourseDirectory
from tqdm import tqdm
from traitlets.config import Config, PyFileConfigLoader

from ssplsa_core.corpora.export.spreadsheet import write_table
from ssplsa_course.editions.setup_cell import setup_cell, wheel_to_hand_out
from ssplsa_course.homework.collecting import collect, notes_on
from ssplsa_course.homework.steps import choices_file

SEEDS = range(1, 10**9 + 1)
COLUMNS = ["student", "automatic", "by hand", "total", "out of", "answers to mark", "notes"]
MISHAPS = {"CellTimeoutError": "ran out of time in", "DeadKernelError": "Python crashed in"}


def release(name: str, seed: int, install_from: str | None = None, again: bool = False) -> str:
    """Write the students' copy of a set, and record its tests in the gradebook. Returns what to print."""
    config = _config(name)
    if seed not in SEEDS:
        raise ValueError(f"The seed must be from 1 to {SEEDS[-1]:,}.")
    if _notebook("release", name).exists() and not again:
        raise ValueError(f"{_notebook('release', name)} exists, and students may have it. --again replaces it.")
    choices = {"seed": seed, "setup": setup_cell(install_from).source if install_from else ""}
    # A new gradebook needs the program alembic, which is not on the PATH unless the environment is active.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    # nbgrader deletes the earlier release before it knows that it can make the new one.
    with _undone_on_failure(_notebook("release", name), choices_file(name)):
        choices_file(name).parent.mkdir(exist_ok=True)
        choices_file(name).write_text(json.dumps(choices), encoding="utf-8")
        if failure := _run(GenerateAssignment, config):
            raise ValueError(f"nbgrader could not release {name}: {failure}")
    if not install_from:
        return f"Hand out {_notebook('release', name)}. It opens in JupyterLab; for Colab it needs --install-from."
    wheel = wheel_to_hand_out(install_from)
    also = f", and {wheel} for Colab" if wheel else ""
    return f"Hand out {_notebook('release', name)}{also}. It opens in JupyterLab and in Colab."


def mark(name: str, handed_in: Path | None = None, n_jobs: int = -1) -> str:
    """Collect, grade what is new, write everyone's feedback and the sheet of marks. Returns what to print."""
    config, released = _config(name), _notebook("release", name)
    if not released.exists():
        raise ValueError(f"{name} was not released from this folder: {released} is missing.")
    if not Path("gradebook.db").exists():
        raise ValueError("gradebook.db is missing. Put it back, or release the set with --again and the same seed.")
    if handed_in is not None:
        collect(handed_in, name, nbformat.read(released, as_version=4))
    students = sorted(folder.parent.name for folder in Path("submitted").glob(f"*/{name}"))
    if not students:
        raise ValueError(f"Nothing is collected yet. Name the download: ssplsa homework mark {name} FOLDER_OR_ZIP")

    course = Path.cwd()
    jobs = joblib.Parallel(n_jobs, return_as="generator", batch_size=1)
    finished = jobs(joblib.delayed(_mark_one)(course, name, student) for student in students)
    notes = list(tqdm(finished, total=len(students), unit="student", disable=None))
    folders = CourseDirectory(config=config)
    with Gradebook(folders.db_url, folders.course_id) as gradebook:
        rows = [
            [student, *_scores(gradebook, name, student), "; ".join(own)]
            for student, own in zip(students, notes, strict=True)
        ]

    sheet = Path("marks", f"{name}.csv")
    sheet.parent.mkdir(exist_ok=True)
    try:
        write_table(sheet, [COLUMNS, *rows], header=0)
    except FileExistsError:
        raise ValueError(f"{sheet} was edited, so it stays. Move it away, and run this again.") from None
    lines = [f"{row[0]}: {row[-1]}" for row in rows if row[-1]]
    lines.append(f"Students: {len(rows)}. Their marks are in {sheet}, and their feedback in feedback/.")
    if waiting := sum(int(row[-2] or 0) for row in rows):
        lines.append(f"Written answers to mark in nbgrader's formgrader: {waiting}. Then run this again.")
    return "\n".join(lines)


def _notebook(step: str | Path, name: str) -> Path:
    return Path(step, name, f"{name}.ipynb")


@contextmanager
def _undone_on_failure(*files: Path) -> Iterator[None]:
    before = {file: (file.read_bytes(), file.stat()) for file in files if file.exists()}
    try:
        yield
    except BaseException:
        for file, (content, stat) in before.items():
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(content)
            os.utime(file, ns=(stat.st_atime_ns, stat.st_mtime_ns))
        raise


def _config(name: str, course: Path = Path()) -> Config:
    if not (course / "nbgrader_config.py").exists():
        raise ValueError("Run this in the course folder, your copy of the repository's notebooks/homework.")
    if name not in (sets := sorted(folder.name for folder in course.glob("source/[!.]*"))):
        raise ValueError(f"No set is called {name!r}. The sets are {', '.join(sets)}.")
    config = PyFileConfigLoader("nbgrader_config.py", str(course)).load_config()
    config.CourseDirectory.update(root=str(course.resolve()), assignment_id=name)
    # Graders that work side by side take turns at the gradebook.
    config.CourseDirectory.db_url = f"sqlite:///{course.resolve() / 'gradebook.db'}?timeout=120"
    return config


def _run(step: type, config: Config) -> str:
    """Run one of nbgrader's steps. Returns why it failed, if it did."""
    errors: list[BaseException] = []

    def keep_error(record: logging.LogRecord) -> bool:
        # nbgrader logs the real error while it handles it, and then raises one that only says "see above".
        if error := sys.exception():
            errors.append(error)
        return False

    log = logging.Logger("nbgrader", logging.ERROR)
    log.addFilter(keep_error)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="nbgrader")  # SQLAlchemy's remarks on nbgrader's own code
            step(CourseDirectory(config=config), config=config, log=log, force=True).start()
    except NbGraderException as summary:
        return _in_one_line(errors[-1] if errors else summary)
    except Exception as error:  # one student's notebook must not stop the marking of the rest
        return _in_one_line(error)
    return ""


def _in_one_line(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".splitlines()[0]


def _mark_one(course: Path, name: str, student: str) -> list[str]:
    config = _config(name, course)
    config.CourseDirectory.student_id = student
    submitted, graded, feedback = (
        _notebook(course / step / student, name) for step in ("submitted", "autograded", "feedback")
    )
    notes = notes_on(submitted.parent)
    if not submitted.exists():
        return [*notes, f"not marked: there is no {submitted.name}"]
    # The feedback is written last, so a run that was cut short is done again.
    feedback = feedback.with_suffix(".html")
    inputs = (submitted, _notebook(course / "release", name))
    is_done = feedback.exists() and graded.exists() and all(f.stat().st_mtime <= graded.stat().st_mtime for f in inputs)
    if not is_done and (failure := _autograde(config, graded, feedback)):
        return [*notes, f"not marked: {failure}"]
    if failure := _run(GenerateFeedback, config):
        notes.append(f"no feedback: {failure}")
    cells = nbformat.read(graded, as_version=4).cells
    for error, words in MISHAPS.items():
        if struck := [cell for cell in cells if any(out.get("ename") == error for out in cell.get("outputs", []))]:
            ids = (cell.metadata.get("nbgrader", {}).get("grade_id", "a cell of their own") for cell in struck)
            notes.append(f"{words} {', '.join(dict.fromkeys(ids))}")
    return notes


@contextmanager
def _marks_by_hand(config: Config, graded: Path) -> Iterator[dict[tuple[str, str], Grade]]:
    """The grades that a marker gave to written answers, by the cell's id and the answer."""
    folders, cells = CourseDirectory(config=config), nbformat.read(graded, as_version=4).cells
    answers = {cell.id: cell.source for cell in cells if cell.metadata.get("nbgrader", {}).get("solution")}
    with Gradebook(folders.db_url, folders.course_id) as gradebook:
        grades = gradebook.find_submission_notebook(graded.stem, graded.stem, folders.student_id).grades
        yield {(g.name, answers[g.name]): g for g in grades if g.name in answers and g.manual_score is not None}
        gradebook.db.commit()


def _autograde(config: Config, graded: Path, feedback: Path) -> str:
    """nbgrader would ask for every mark to be given again. We ask only where the answer has changed."""
    settled = set()
    if feedback.exists() and graded.exists():
        with _marks_by_hand(config, graded) as marks:
            settled = {answer for answer, grade in marks.items() if not grade.needs_manual_grade}
    shutil.rmtree(feedback.parent, ignore_errors=True)
    failure = _run(Autograde, config)
    if settled and not failure:
        with _marks_by_hand(config, graded) as marks:
            for answer in settled.intersection(marks):
                marks[answer].needs_manual_grade = False
    return failure


def _scores(gradebook: Gradebook, name: str, student: str) -> list[Any]:
    """The numbers of a row. They are empty, not zero, for a notebook that could not be run."""
    out_of = gradebook.find_assignment(name).max_score
    if not _notebook(Path("autograded", student), name).exists():
        return ["", "", "", out_of, ""]
    work = gradebook.find_submission_notebook(name, name, student)
    written = {cell.name for cell in work.notebook.solution_cells}
    by_hand = sum(grade.score for grade in work.grades if grade.name in written)
    return [work.score - by_hand, by_hand, work.score, out_of, sum(grade.needs_manual_grade for grade in work.grades)]
