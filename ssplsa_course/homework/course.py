"""The course folder, and running nbgrader's steps in it."""

import logging
import os
import shutil
import sys
import warnings
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.converters import NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config, PyFileConfigLoader

from ssplsa_course.repository import HOMEWORK, is_in_a_handout, repository

SETTINGS = "nbgrader_config.py"
USUAL_FOLDER = Path("homework")


def enter_course_folder(may_create: bool) -> None:
    """It is the working folder, or else `homework` in it, which the first release copies from the repository."""
    if Path(SETTINGS).exists():
        return
    if may_create and not USUAL_FOLDER.exists():
        if is_in_a_handout(Path.cwd()):
            raise ValueError("This is the students' hand-out, and the solutions must stay out of it. Go up a folder.")
        original = repository() / HOMEWORK
        shutil.copytree(original / "source", USUAL_FOLDER / "source")
        for name in (SETTINGS, ".gitignore"):
            shutil.copy(original / name, USUAL_FOLDER)
        print(f"Made the course folder {USUAL_FOLDER.resolve()}. It holds the solutions, so keep it to yourself.")
    if not (USUAL_FOLDER / SETTINGS).exists():
        raise ValueError("Run this in the course folder, or in the folder from which you released the set.")
    os.chdir(USUAL_FOLDER)


def notebook_in(step: str | Path, name: str) -> Path:
    return Path(step, name, f"{name}.ipynb")


def config_of(name: str) -> Config:
    if name not in (sets := sorted(folder.name for folder in Path().glob("source/[!.]*"))):
        raise ValueError(f"No set is called {name!r}. The sets are {', '.join(sets)}.")
    config = PyFileConfigLoader(SETTINGS, ".").load_config()
    config.CourseDirectory.update(root=str(Path.cwd()), assignment_id=name)
    # Graders that work side by side take turns at the gradebook.
    config.CourseDirectory.db_url = f"sqlite:///{Path.cwd() / 'gradebook.db'}?timeout=120"
    return config


def gradebook_of(config: Config) -> Gradebook:
    folders = CourseDirectory(config=config)
    return Gradebook(folders.db_url, folders.course_id)


def run_step(step: type, config: Config) -> str:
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
    return f"{type(error).__name__}: {error}".splitlines()[0][:300]
