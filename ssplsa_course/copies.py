"""A student's folder of lessons: fill it, bring it up to date, and never lose a word that they wrote."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from nbformat import NotebookNode

from ssplsa_course.editions import sources
from ssplsa_course.editions.student import for_students
from ssplsa_course.files import write_whole

MARKER = "ssplsa_cells"  # in a copy's metadata: the fingerprint that it had when it was handed out
OFFERED = ".newer_lessons"  # lists what was put beside edited copies, so that one which is thrown away stays away
RENAMED = {
    "12_your_own_texts": "15_your_own_texts",
    "13_calibration": "14_how_sure",
    "14_sentence_vectors": "12_pretrained_representations",
    "15_noisy_labels": "13_cheap_labels",
}


@dataclass
class Delivery:
    """What `copy_lessons` did, by file name."""

    folder: Path
    copied: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    # For each edited copy of an older edition, the new lesson beside it, or None if the student threw that away.
    outdated: dict[str, str | None] = field(default_factory=dict)

    def __str__(self) -> str:
        lines = [f"Your lessons are in {self.folder}"]
        if self.copied:
            lines.append(f"Notebooks copied there: {len(self.copied)}.")
        if self.updated:
            lines.append(f"Notebooks that you had not edited, replaced by newer ones: {len(self.updated)}.")
        if self.removed:
            lines.append(f"Notebooks that you had not edited, removed since they have new names: {len(self.removed)}.")
        if self.outdated:
            lines.append("Your work in these notebooks is kept, but they are of an older edition and may not run:")
        for own, newer in self.outdated.items():
            advice = f"the new one is {newer}" if newer else "to get the new one, rename yours and repeat this command"
            lines.append(f"  {own}: {advice}")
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
    for former, current in RENAMED.items():
        _retire(former, current, delivery)
    return delivery


def _retire(former: str, current: str, delivery: Delivery) -> None:
    """Remove the untouched copies that bear a lesson's former name, and point from the edited ones to the new."""
    for path in sorted(delivery.folder.glob(f"{former}*.ipynb")):
        if not re.fullmatch(rf"{former}(_new\d*)?", path.stem):  # the student chose this name
            continue
        if _holds_work(path):
            delivery.outdated[path.name] = f"{current}.ipynb"
        else:
            path.unlink()
            delivery.removed.append(path.name)


def _deliver(lesson: NotebookNode, own: Path, delivery: Delivery) -> None:
    lesson["metadata"][MARKER] = latest = fingerprint(lesson)
    if _is_of_edition(own, latest):
        return
    if _holds_work(own):
        delivery.outdated[own.name] = _put_beside(own, lesson)
    else:
        (delivery.updated if own.exists() else delivery.copied).append(own.name)
        _write(lesson, own)


def _put_beside(own: Path, lesson: NotebookNode) -> str | None:
    """The name of the lesson's copy beside `own`. It is written only once: None if it was thrown away since."""
    latest = lesson["metadata"][MARKER]
    for path in sorted(own.parent.glob(f"{own.stem}_new*.ipynb")):
        if _is_of_edition(path, latest):
            return path.name
    offered = own.with_name(OFFERED)
    earlier = offered.read_text(encoding="utf-8").split() if offered.exists() else []
    if latest in earlier:
        return None
    places = (own.with_stem(f"{own.stem}_new{number if number > 1 else ''}") for number in count(1))
    path = next(place for place in places if not _holds_work(place))
    _write(lesson, path)
    offered.write_text("\n".join([*earlier, latest, ""]), encoding="utf-8")
    return path.name


def _is_of_edition(path: Path, latest: str) -> bool:
    return latest in (_fingerprints(path) or ())


def _holds_work(path: Path) -> bool:
    """Whatever is there is the student's, unless it is a copy that is still as it was handed out."""
    if path.is_symlink():
        return True
    if fingerprints := _fingerprints(path):
        now, handed_out = fingerprints
        return now != handed_out
    return path.exists()


def _fingerprints(path: Path) -> tuple[str, str | None] | None:
    """A copy's fingerprint now, and the one in its marker. None if there is no notebook to read."""
    try:
        copy = json.loads(path.read_bytes())
        return fingerprint(copy), copy["metadata"].get(MARKER)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None


def _write(notebook: NotebookNode, path: Path) -> None:
    # Half a notebook would later pass for the student's own.
    write_whole(path, (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode())
