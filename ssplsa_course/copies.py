"""A student's folder of lessons: fill it, bring it up to date, and never lose a word that they wrote."""

import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from ssplsa_course.editions import sources
from ssplsa_course.editions.student import for_students

MARKER = "ssplsa_cells"  # in a copy's metadata: the fingerprint that it had when it was handed out
OFFERED = ".newer_lessons"  # lists what was put beside edited copies, so that one which is thrown away stays away
# The fingerprints of the first release's copies, which carry no marker.
UNMARKED = {
    "fd3ff23896b6c957",  # 00_start_here
    "58e9f2bb9d4ba2c6",  # 01_classification
    "a942a894bd73856f",  # 02_holdout_and_kfold
    "4e9689a8260fa9b3",  # 03_confusion_matrix_metrics
    "0a3156f3dbcfa43c",  # 04_mixtures_and_em
    "383fe42bfa69116b",  # 05_plsa_em
    "c70e617e0d34e5cb",  # 06_plsa_classifier
    "e9da5bedc4a7365b",  # 07_fake_labels
    "4f6e2e91f5f12b0d",  # 08_mislabeling_model
    "c1053b0d0a285791",  # 09_active_learning
    "e2447a3d34e1e6db",  # 10_experiments
    "c33caf03a567e724",  # 11_beyond_the_talk
    "424fefa5908f850a",  # 12_your_own_texts
    "ecad12737b28b3d2",  # classroom_demo
}


@dataclass
class Delivery:
    """What `copy_lessons` did, by file name."""

    folder: Path
    copied: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    beside: dict[str, str] = field(default_factory=dict)  # for an edited copy, the newer lesson next to it

    def __str__(self) -> str:
        lines = [f"Your lessons are in {self.folder}"]
        if self.copied:
            lines.append(f"Notebooks copied there: {len(self.copied)}.")
        if self.updated:
            lines.append(f"Notebooks that you had not edited, replaced by newer ones: {len(self.updated)}.")
        for own, newer in self.beside.items():
            lines.append(f"You edited {own}, so it stays as it is. The newer lesson is beside it: {newer}")
        return "\n".join(lines)


def fingerprint(notebook: NotebookNode) -> str:
    """Of the cells' kinds and texts, which running and saving leave alone."""
    cells = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    while cells and not cells[-1][1].strip():  # Shift+Enter in the last cell adds an empty one
        cells.pop()
    return hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:16]


def copy_lessons(folder: Path, edition: Callable[[NotebookNode], NotebookNode] = for_students) -> Delivery:
    """Copy the lessons that `folder` lacks, replace older copies that are untouched, and add to those that are not."""
    folder.mkdir(parents=True, exist_ok=True)
    delivery = Delivery(folder)
    for name, notebook in sources.notebooks().items():
        own = folder / f"{name}.ipynb"
        if own.resolve() != (sources.FOLDER / own.name).resolve():
            _deliver(edition(notebook), own, delivery)
    return delivery


def _deliver(lesson: NotebookNode, own: Path, delivery: Delivery) -> None:
    lesson["metadata"][MARKER] = latest = fingerprint(lesson)
    path = _place_for(latest, own)
    if path == own:
        (delivery.updated if own.exists() else delivery.copied).append(own.name)
        _write(lesson, own)
    elif path is not None:
        offered = own.with_name(OFFERED)
        earlier = offered.read_text(encoding="utf-8").split() if offered.exists() else []
        if latest not in earlier:
            _write(lesson, path)
            offered.write_text("\n".join([*earlier, latest, ""]), encoding="utf-8")
            delivery.beside[own.name] = path.name


def _place_for(latest: str, own: Path) -> Path | None:
    """The first of NAME, NAME_new, NAME_new2, … that holds none of the student's work; None if they have the lesson."""
    path, number = own, 0
    while os.path.lexists(path):
        try:
            copy = json.loads(path.read_bytes())
            now, at_first = fingerprint(copy), copy["metadata"].get(MARKER)
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            pass  # whatever this is, it is theirs
        else:
            if latest in (now, at_first):
                return None
            if (now == at_first or now in UNMARKED) and not path.is_symlink():
                break
        number += 1
        path = own.with_stem(f"{own.stem}_new{number if number > 1 else ''}")
    return path


def _write(notebook: NotebookNode, path: Path) -> None:
    # Under another name first: half a notebook would later pass for the student's own.
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_text(json.dumps(notebook, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
