"""Keeping a student's labels in Google Colab, which wipes its disk when they leave."""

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
        print(f"Drive could not be opened ({error}). Your labels will be offered for download.")
        return
    (DRIVE / FOLDER).mkdir(exist_ok=True)
    os.chdir(DRIVE / FOLDER)
    print(f"Working in {FOLDER}, on your Drive.")


def keep_answers(answers: Answers, now: bool = True) -> None:
    """Bring the labels to safety: upload them to Drive, or else download them. With `now=False`, only say how."""
    path = answers.path.resolve()
    if not _colab():
        print(f"Your labels are kept in {path}.")
        return
    is_on_drive = path.is_relative_to((DRIVE / "MyDrive").resolve())
    if is_on_drive and not now:
        print("Drive takes your labels with a delay. Whenever you stop, run the cell after the labeling to send them.")
    elif is_on_drive:
        _upload(path)
    else:
        print(f"Your labels are in {path.name}, which is NOT on Drive. Colab will wipe it when you leave.")
        if now:
            _colab().files.download(str(path))
            print(
                "Keep the download. Next time, upload it under that name, beside your texts, before you run anything."
            )
        else:
            print("The cell after the labeling downloads it. Run that cell whenever you stop.")


def _upload(path: Path) -> None:
    """Colab writes to a cache first, and only closing Drive is sure to send that."""
    copy = shutil.copy(path, mkdtemp())
    with chdir(DRIVE.parent):
        try:
            _colab().drive.flush_and_unmount(timeout_ms=PATIENCE_MS)
        except Exception as error:  # Colab's errors have no common class
            print(f"Drive did not confirm your latest labels ({error}). Keep this download of them.")
            _colab().files.download(copy)
        else:
            print(f"Your labels are kept in {path}.")
        _colab().drive.mount(str(DRIVE))
