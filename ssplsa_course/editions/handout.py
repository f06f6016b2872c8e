"""`ssplsa handout`: all that a student needs, and nothing of the homework."""

import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ssplsa_course.copies import copy_lessons
from ssplsa_course.editions.colab import for_colab
from ssplsa_course.editions.setup_cell import check_source, wheel_to_hand_out
from ssplsa_course.files import write_whole
from ssplsa_course.repository import HANDOUT_MARKER, course_folder

# Only what is named here is handed out, so that nothing else in the instructor's folder can slip in.
CONTENTS = (
    "run.py",
    "requirements.txt",
    "pyproject.toml",
    "setup.py",
    "LICENSE",
    ".gitattributes",
    ".gitignore",
    ".binder/*",
    ".devcontainer/devcontainer.json",
    ".github/workflows/pages.yml",
    "ssplsa_core/**/*.py",
    "ssplsa_course/**/*.py",
    "ssplsa_course/**/*.md",
    "ssplsa_course/**/static/*",
    "ssplsa_course/stills/*",
    "ssplsa_co*/py.typed",
    "data/__init__.py",
    "data/*.npz",
    "data/*.csv",
    "data/*.json",
    "data/*.md",
    "data/*.txt",
    "docs/*.py",
    "docs/*.md",
    "notebooks/__init__.py",
    "notebooks/[0-9][0-9]_*.ipynb",
    "notebooks/classroom_demo.ipynb",
)
COLAB = "colab"


def write_handout(folder: Path, install_from: str | None = None) -> str:
    """Fill a new folder, or bring an earlier hand-out up to date. Returns what to print."""
    source = course_folder()
    marker = folder / HANDOUT_MARKER
    if not marker.exists() and folder.exists() and any(file.name != ".git" for file in folder.iterdir()):
        raise ValueError(f"{folder} holds other files. Name a new folder, or that of an earlier hand-out.")
    if install_from:
        check_source(install_from)
    with TemporaryDirectory() as scratch:
        draft = Path(scratch, "handout")
        _copy_contents(source, draft)
        install_from = install_from or str(_build_wheel(draft, Path(scratch)))
        copy_lessons(draft / COLAB, partial(for_colab, install_from=install_from))
        if wheel := wheel_to_hand_out(install_from):
            shutil.copy(wheel, draft / COLAB)
        _replace_contents(draft, folder)
    return f"Wrote {folder}. Zip it for your students, or push it as a new public repository."


def _copy_contents(source: Path, draft: Path) -> None:
    for file in (file for pattern in CONTENTS for file in source.glob(pattern)):
        copy = draft / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    shutil.copy(Path(__file__).with_name("handout.md"), draft / "README.md")


def _build_wheel(draft: Path, scratch: Path) -> Path:
    copy = shutil.copytree(draft, scratch / "build")  # a build leaves files behind
    command = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", str(scratch), str(copy)]
    if (done := subprocess.run(command, capture_output=True, text=True, errors="replace")).returncode:
        raise ValueError(f"pip could not build the wheel for Colab, which needs the network:\n{done.stderr}")
    return next(scratch.glob("*.whl"))


def _replace_contents(draft: Path, folder: Path) -> None:
    """Whatever the instructor added to the folder stays."""
    marker = folder / HANDOUT_MARKER
    earlier = set(marker.read_text(encoding="utf-8").splitlines()) if marker.exists() else set()
    names = {file.relative_to(draft).as_posix() for file in draft.rglob("*") if file.is_file()}
    write_whole(marker, "\n".join(sorted(earlier | names)).encode())  # first, so that a cut run can be repeated
    shutil.copytree(draft, folder, dirs_exist_ok=True)
    for name in earlier - names:
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
    write_whole(marker, "\n".join(sorted(names)).encode())
