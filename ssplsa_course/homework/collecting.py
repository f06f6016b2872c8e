"""From a download to nbgrader's `submitted/STUDENT/SET/SET.ipynb`. No copy that was filed there is ever lost."""

import hashlib
import json
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import to_notebook_json

from ssplsa_core.corpora.wording import some
from ssplsa_course.files import write_whole
from ssplsa_course.homework.downloads import Owner, Upload, by_owner
from ssplsa_course.homework.restoring import recognized, restored

MOST_MEGABYTES = 20
ANOTHER_SET = "is a notebook, but not this set"


@dataclass
class Receipt:
    """What is known of a student's upload. It is kept as `submitted/STUDENT/SET.json`."""

    digest: str = ""  # of the copy that is filed, as it came
    notes: list[str] = field(default_factory=list)
    earlier: list[str] = field(default_factory=list)  # the digests of the copies that it replaced
    name: str = ""
    platform: str = ""
    number: str = ""
    file: str = ""  # its path in the download


class _Choice(NamedTuple):
    """A student's fullest copy, as JSON, or b"" if none can be marked."""

    text: bytes
    upload: Upload
    notes: list[str]
    is_another_set: bool


def collect(download: Path, name: str, released: NotebookNode) -> None:
    """File each student's notebook. Everything is read first, so that a wrong download changes nothing."""
    with ExitStack() as stack:
        choices = {owner: _choose(own, name, released) for owner, own in by_owner(download, name, stack).items()}
    n_others = sum(choice.is_another_set for choice in choices.values())
    if n_others > sum(bool(choice.text) for choice in choices.values()):
        raise ValueError(f"Most notebooks in {download} are not {name}. Is it another week's? Nothing was collected.")
    known = {student: receipt_of(student, name) for student in students_of(name)}
    for owner, choice in choices.items():
        _file(choice, owner, _student(owner, known), name)


def students_of(name: str) -> list[str]:
    return sorted(folder.parent.name for folder in Path("submitted").glob(f"*/{name}"))


def receipt_of(student: str, name: str) -> Receipt:
    """An empty one, if it is missing or damaged. Giving the download again renews it."""
    with suppress(FileNotFoundError, ValueError, TypeError):
        return Receipt(**json.loads(Path("submitted", student, f"{name}.json").read_bytes()))
    return Receipt()


def _student(owner: Owner, known: dict[str, Receipt]) -> str:
    """The folder that an earlier download gave this owner, even under another spelling, or else a new one."""
    for student, receipt in known.items():
        is_same_number = owner.number and (owner.platform, owner.number) == (receipt.platform, receipt.number)
        if is_same_number or student.casefold() == owner.folder_name.casefold():
            return student
    return owner.folder_name


def _choose(uploads: list[Upload], name: str, released: NotebookNode) -> _Choice:
    copies, problems = [], {}
    for upload in uploads:
        try:
            copies.append((upload, _read(upload, released)))
        except ValueError as error:
            problems[upload] = str(error)
    notebooks_first = sorted(problems, key=lambda upload: not upload.seems_a_notebook)
    notes = [some([f"{upload.path.name} {problems[upload]}" for upload in notebooks_first])] if problems else []
    if not copies:
        return _Choice(b"", notebooks_first[0], notes, ANOTHER_SET in problems.values())

    upload, copy = max(copies, key=lambda pair: _answers_in(pair[1], released))
    if len(copies) > 1:
        notes.append(f"{len(copies)} copies were handed in; {upload.path.name} has the most answers and was taken")
    if upload.path.suffix != ".ipynb" or (len(upload.path.parts) > 1 and name not in upload.path.stem):
        notes.append(f"renamed to {upload.path.name}")
    if missing := len(released.cells) - len(recognized(copy, released)):
        notes.append(f"{missing} of the given cells were missing, and were put back")
    return _Choice(json.dumps(copy, indent=1).encode(), upload, notes, False)


def _file(choice: _Choice, owner: Owner, student: str, name: str) -> None:
    notebook = Path("submitted", student, name, f"{name}.ipynb")
    receipt, digest = receipt_of(student, name), _digest(choice.text)
    notebook.parent.mkdir(parents=True, exist_ok=True)
    # A late copy that came by email must not take the platform's name for the file away.
    file = str(choice.upload.path) if owner.platform or not receipt.platform else receipt.file
    if notebook.exists() and not choice.text:
        receipt.notes = [*choice.notes, "the copy filed earlier was kept"]
    elif notebook.exists() and digest in receipt.earlier:
        receipt.notes = list(dict.fromkeys([*receipt.notes, "an older copy came again, and the later one was kept"]))
    elif notebook.exists() and digest == receipt.digest:  # the marker may have repaired it since
        receipt.file = file
    else:
        receipt.notes, receipt.file = list(choice.notes), file
        if notebook.exists() and (replaced := notebook.read_bytes()) != choice.text:
            kept = Path("replaced", student, f"{name}_{_digest(replaced)[:8]}.ipynb")
            write_whole(kept, replaced)
            receipt.notes.append(f"this copy replaced another, which is kept as {kept.as_posix()}")
            receipt.earlier.append(receipt.digest or _digest(replaced))
        if choice.text:
            write_whole(notebook, choice.text)
        receipt.digest = digest
    if owner.platform or not receipt.platform:
        receipt.name, receipt.platform, receipt.number = owner
    receipt.file = receipt.file or file
    write_whole(Path("submitted", student, f"{name}.json"), json.dumps(asdict(receipt)).encode())


def _digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()


def _read(upload: Upload, released: NotebookNode) -> NotebookNode:
    """Whatever the file is called, since browsers and students rename them."""
    if upload.size > MOST_MEGABYTES * 10**6:
        raise ValueError(f"is over {MOST_MEGABYTES} MB")
    content = upload.read()
    try:
        copy = to_notebook_json(json.loads(content))
        copy.update(nbformat=4, nbformat_minor=int(copy.nbformat_minor))  # as just read, and as nbgrader must read it
        nbformat.validate(restored(copy, released))
    except Exception:  # JSON of any shape may come
        raise ValueError("is damaged" if upload.path.suffix.lower() == ".ipynb" else "is not a notebook") from None
    texts = {cell.source.strip() for cell in copy.cells}
    questions = [cell.source.strip() for cell in released.cells if cell.metadata.nbgrader.locked]
    answer_ids = {cell.id for cell in released.cells if cell.metadata.nbgrader.solution}
    found_ids = answer_ids.intersection(recognized(copy, released).values())
    if 2 * len(texts.intersection(questions)) < len(questions) and 2 * len(found_ids) < len(answer_ids):
        raise ValueError(ANOTHER_SET)
    return copy


def _answers_in(copy: NotebookNode, released: NotebookNode) -> int:
    return len({cell.source.strip() for cell in copy.cells} - {cell.source.strip() for cell in released.cells})
