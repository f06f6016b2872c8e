"""Keeping a student's labels in Google Colab, which wipes its disk when they leave."""

import os
import sys
from pathlib import Path
from typing import Any

from ssplsa_core.corpora.answers import Answers

DRIVE = Path("/content/drive")
FOLDER = "MyDrive/few_labels"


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


def keep_answers(answers: Answers, download: bool = True) -> None:
    """Say where the labels are, and download them if Colab would wipe them."""
    path = answers.path.resolve()
    if not _colab() or path.is_relative_to((DRIVE / "MyDrive").resolve()):
        print(f"Your labels are kept in {path}.")
        return
    print(f"Your labels are in {path.name}, which is NOT on Drive. Colab will wipe it when you leave.")
    if download:
        _colab().files.download(str(path))
        print("Keep the download. Next time, upload it under that name, beside your texts, before you run anything.")
    else:
        print("The cell after the labeling downloads it. Run that cell whenever you stop.")
