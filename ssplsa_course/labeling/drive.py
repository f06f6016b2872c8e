"""Keeping a student's labels in Google Colab, which erases its disk when they leave."""

import os
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from ssplsa_core.corpora.answers import Answers

DRIVE = Path("/content/drive")
FOLDER = "MyDrive/few_labels"
PATIENCE_MS = 120_000


def _colab() -> Any:
    """Colab's kernel has imported its own module before the first cell runs."""
    return sys.modules.get("google.colab")


def work_on_drive() -> None:
    """Make a folder on the student's Google Drive the working folder."""
    if not _colab():
        print("This is not Colab, so your files stay where they are.")
        return
    try:
        _colab().drive.mount(str(DRIVE))
    except Exception as error:  # the student may refuse, and a school's account may forbid it
        print(f"Drive could not be opened ({error}). You can download your labels instead.")
        return
    (DRIVE / FOLDER).mkdir(exist_ok=True)
    os.chdir(DRIVE / FOLDER)
    print(f"Working in {FOLDER}, on your Drive.")


def keep_answers(answers: Answers, now: bool = True) -> None:
    """Upload the labels to Drive, or else download them. With `now=False`, only say how."""
    path = answers.path.resolve()
    if not _colab():
        print(f"Your labels are kept in {path}.")
        return
    is_on_drive = path.is_relative_to((DRIVE / "MyDrive").resolve())
    if is_on_drive and not now:
        print("Your labels reach Drive with a delay. Whenever you stop, run the cell below the widget to send them.")
    elif is_on_drive:
        _upload(path)
    else:
        print(f"Your labels are in {path.name}, which is NOT on Drive. Colab will delete it when you leave.")
        if now:
            _colab().files.download(str(path))
            print("Keep the downloaded file, and do not rename it.")
            print("Next time, upload it to the folder of your texts before you run anything.")
        else:
            print("The cell below the widget downloads that file. Run that cell whenever you stop.")


def _upload(path: Path) -> None:
    """Colab writes to a cache first, and only closing Drive is sure to send that."""
    copy = shutil.copy(path, mkdtemp())
    with chdir(DRIVE.parent):
        try:
            _colab().drive.flush_and_unmount(timeout_ms=PATIENCE_MS)
        except Exception as error:  # Colab's errors have no common class
            print(f"Your latest labels may not be on Drive ({error}). Keep the copy that is now downloaded.")
            _colab().files.download(copy)
        else:
            print(f"Your labels are kept in {path}.")
        _colab().drive.mount(str(DRIVE))
