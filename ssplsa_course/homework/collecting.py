"""From what a learning platform hands over, to nbgrader's `submitted/STUDENT/SET/SET.ipynb`."""

import hashlib
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile, is_zipfile

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import to_notebook_json

from ssplsa_course.homework.restoring import recognized, restored

MOST_MEGABYTES = 20
# How Moodle and Canvas begin an upload's name: the student's name, and a number that tells namesakes apart.
PLATFORMS = re.compile(r"(.+?_\d+)_assignsubmission_|([^\W\d_]+)(?:_LATE)?(_\d+)_\d+_")


class Upload(NamedTuple):
    path: PurePosixPath
    size: int
    read: Callable[[], bytes]


def collect(handed_in: Path, name: str, released: NotebookNode) -> int:
    """File each student's notebook, from a folder or a zip with one file or folder a student. Returns their number."""
    with ExitStack() as stack:
        by_student = _by_student(list(_uploads(handed_in, stack)), name)
        if not by_student:
            raise ValueError(f"{handed_in} holds no files.")
        for student, uploads in by_student.items():
            _file(uploads, Path("submitted", student, name), released)
    return len(by_student)


def notes_on(folder: Path) -> list[str]:
    """What was odd about the upload that was filed in `folder`."""
    return _receipt(folder).get("notes", [])


def _uploads(handed_in: Path, stack: ExitStack) -> Iterator[Upload]:
    if not handed_in.exists():
        raise ValueError(f"{handed_in} does not exist.")
    if handed_in.is_dir():
        for file in sorted(filter(Path.is_file, handed_in.rglob("*"))):
            yield Upload(PurePosixPath(file.relative_to(handed_in).as_posix()), file.stat().st_size, file.read_bytes)
    elif is_zipfile(handed_in):
        archive = stack.enter_context(ZipFile(handed_in))
        for entry in archive.infolist():
            if not entry.is_dir():
                yield Upload(PurePosixPath(entry.filename.lstrip("/")), entry.file_size, partial(archive.read, entry))
    else:
        raise ValueError(f"{handed_in} is neither a folder nor a zip file. Put even a single notebook in a folder.")


def _by_student(uploads: list[Upload], name: str) -> dict[str, list[Upload]]:
    litter = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini")
    uploads = [upload for upload in uploads if not any(map(litter.fullmatch, upload.path.parts))]
    if _share_a_folder_that_is_no_student(uploads, name):
        return _by_student([upload._replace(path=PurePosixPath(*upload.path.parts[1:])) for upload in uploads], name)

    owners: dict[str, list[Upload]] = defaultdict(list)
    for upload in uploads:
        first = upload.path.parts[0] if len(upload.path.parts) > 1 else upload.path.stem.removesuffix(".ipynb")
        owners["".join(found.groups("")) if (found := PLATFORMS.match(first)) else first].append(upload)
    students: dict[str, list[Upload]] = {}
    taken: dict[str, str] = {}
    for owner, own in owners.items():
        student = re.sub(r"[^\w.@-]+", "_", unicodedata.normalize("NFC", owner)).strip("_.")[:80] or "unnamed"
        if (other := taken.setdefault(student.casefold(), owner)) != owner:
            raise ValueError(f"{other!r} and {owner!r} would be one student. Rename one, or put both in one folder.")
        students[student] = own
    return students


def _share_a_folder_that_is_no_student(uploads: list[Upload], name: str) -> bool:
    """Zipping a folder puts one around the class. It differs from a lone student's in that it holds their names."""
    tops = {upload.path.parts[0] for upload in uploads}
    if len(tops) != 1 or PLATFORMS.match(tops.pop()) or any(len(upload.path.parts) == 1 for upload in uploads):
        return False
    inside = {upload.path.parts[1] for upload in uploads if upload.path.suffix.lower() == ".ipynb"}
    nameless = re.compile(rf"(Copy.of.)?{re.escape(name)}(-Copy\d+| ?\(\d+\))*(\.ipynb)*", flags=re.IGNORECASE)
    return not all(map(nameless.fullmatch, inside))


def _file(uploads: list[Upload], folder: Path, released: NotebookNode) -> None:
    copies, notes = [], []
    for upload in uploads:
        try:
            copies.append((upload, _read(upload, released)))
        except ValueError as error:
            notes.append(f"{upload.path.name} {error}")
    text = ""
    if copies:
        upload, copy = max(copies, key=lambda pair: _answers_in(pair[1], released))
        text = json.dumps(copy, indent=1)
        if len(copies) > 1:
            notes.append(f"{len(copies)} copies were handed in; {upload.path.name} has the most answers and was taken")
        names_the_student = len(upload.path.parts) == 1 and not PLATFORMS.match(upload.path.name)
        if upload.path.suffix != ".ipynb" or not (names_the_student or folder.name in upload.path.stem):
            notes.append(f"renamed to {upload.path.name}")
        if missing := len(released.cells) - len(recognized(copy, released)):
            notes.append(f"{missing} of the given cells were missing, and were put back")

    digest = hashlib.sha256(text.encode()).hexdigest()
    folder.mkdir(parents=True, exist_ok=True)
    if text and digest != _receipt(folder).get("digest"):  # the same upload again must not undo the marker's repair
        (folder / f"{folder.name}.ipynb").write_text(text, encoding="utf-8")
    elif not text and (folder / f"{folder.name}.ipynb").exists():
        digest, notes = _receipt(folder).get("digest", ""), [*notes, "the copy filed earlier was kept"]
    folder.with_suffix(".json").write_text(json.dumps({"digest": digest, "notes": notes}), encoding="utf-8")


def _receipt(folder: Path) -> dict:
    file = folder.with_suffix(".json")
    return json.loads(file.read_bytes()) if file.exists() else {}


def _read(upload: Upload, released: NotebookNode) -> NotebookNode:
    """Whatever the file is called, since browsers and students rename them."""
    if upload.size > MOST_MEGABYTES * 10**6:
        raise ValueError(f"is over {MOST_MEGABYTES} MB")
    try:
        copy = to_notebook_json(json.loads(upload.read()))
        copy.update(nbformat=4, nbformat_minor=int(copy.nbformat_minor))  # as just read, and as nbgrader must read it
        nbformat.validate(restored(copy, released))
    except Exception:  # JSON of any shape may come
        raise ValueError("is damaged" if upload.path.suffix.lower() == ".ipynb" else "is not a notebook") from None
    texts = {cell.source.strip() for cell in copy.cells}
    questions = [cell.source.strip() for cell in released.cells if cell.metadata.nbgrader.locked]
    answer_ids = {cell.id for cell in released.cells if cell.metadata.nbgrader.solution}
    found_ids = answer_ids.intersection(recognized(copy, released).values())
    if 2 * len(texts.intersection(questions)) < len(questions) and 2 * len(found_ids) < len(answer_ids):
        raise ValueError("is a notebook, but not this set")
    return copy


def _answers_in(copy: NotebookNode, released: NotebookNode) -> int:
    return len({cell.source.strip() for cell in copy.cells} - {cell.source.strip() for cell in released.cells})
