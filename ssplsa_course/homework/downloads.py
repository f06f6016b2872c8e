"""Whose each file is, in what a learning platform hands over. A layout that leaves doubt is refused."""

import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

import regex

from ssplsa_core.corpora.wording import quoted, some

MOODLE, CANVAS = "Moodle", "Canvas"
# How each platform begins the name of a student's file or folder. Canvas writes the name in lower case.
BEGINNINGS = {
    MOODLE: regex.compile(r"(?P<name>.+?)(?:_(?P<number>\d+))?_assignsubmission_"),
    CANVAS: regex.compile(r"(?P<name>[^\W\p{Lu}]*?)(?:_LATE)?_(?P<number>\d+)_(?:\d+_|(?:text|link)\.html$)"),
}
BLACKBOARD = re.compile(r"_attempt_\d{4}(-\d\d){5}")
LITTER = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini")
COPY_MARKS = r"(?:-Copy\d+| ?\(\d+\)| - Copy| copy)*"
REMEDY = "Put each student's files in a folder that has the student's name."


class Upload(NamedTuple):
    path: PurePosixPath
    size: int
    read: Callable[[], bytes]

    @property
    def seems_a_notebook(self) -> bool:
        return ".ipynb" in self.path.name.lower()


class Owner(NamedTuple):
    """A student or a group. The platform's number tells namesakes apart."""

    name: str
    platform: str = ""
    number: str = ""

    @property
    def folder_name(self) -> str:
        """regex's \\w, unlike re's, includes the vowel signs of scripts such as Devanagari."""
        name = f"{self.name}_{self.number}" if self.number else self.name
        return regex.sub(r"[^\w.@-]+", "_", name).strip("_.")[:80] or "unnamed"


def by_owner(download: Path, name: str, stack: ExitStack) -> dict[Owner, list[Upload]]:
    """The files of a folder or a zip of the set `name`. They can be read while `stack` is open."""
    uploads = [upload for upload in _uploads(download, stack) if not any(map(LITTER.fullmatch, upload.path.parts))]
    if not uploads:
        raise ValueError(f"{download} holds no files.")
    while _share_a_folder_that_is_no_student(uploads, name):
        uploads = [upload._replace(path=PurePosixPath(*upload.path.parts[1:])) for upload in uploads]
    owners = defaultdict(list)
    for upload in uploads:
        owners[_owner_of(upload.path)].append(upload)
    _check_layout(owners, name)
    return owners


def _uploads(download: Path, stack: ExitStack) -> Iterator[Upload]:
    if not download.exists():
        raise ValueError(f"{download} does not exist.")
    if download.is_dir():
        for file in sorted(filter(Path.is_file, download.rglob("*"))):
            yield Upload(_as_path(file.relative_to(download).as_posix()), file.stat().st_size, file.read_bytes)
        return
    try:
        archive = stack.enter_context(ZipFile(download, metadata_encoding="utf-8"))
    except BadZipFile:
        raise ValueError(
            f"{download} is neither a folder nor a whole zip file. Download it again, or put a single notebook in a "
            "folder."
        ) from None
    except UnicodeDecodeError:
        raise ValueError(f"The names in {download} are not in UTF-8. Unpack it, and give the folder.") from None
    for entry in archive.infolist():
        if not entry.is_dir():
            yield Upload(_as_path(entry.filename), entry.file_size, partial(_unpack, archive, entry))


def _as_path(name: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/").lstrip("/"))


def _unpack(archive: ZipFile, entry: ZipInfo) -> bytes:
    try:
        return archive.read(entry)
    except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise OSError(f"{archive.filename} is damaged or has a password ({error}). Download it again.") from None


def _owner_of(path: PurePosixPath) -> Owner:
    top = path.parts[0]
    for platform, beginning in BEGINNINGS.items():
        if (found := beginning.match(top)) and (platform == MOODLE or len(path.parts) == 1):
            return Owner(found["name"], platform, found["number"] or "")
    if len(path.parts) > 1:
        return Owner(top)
    return Owner(re.sub(rf"{COPY_MARKS}(\.ipynb)*$", "", path.stem))


def _names_no_student(file_name: str, name: str) -> bool:
    return bool(re.fullmatch(rf"(Copy.of.)?{re.escape(name)}{COPY_MARKS}(\.ipynb)*", file_name, flags=re.IGNORECASE))


def _share_a_folder_that_is_no_student(uploads: list[Upload], name: str) -> bool:
    """Zipping a folder puts one around the class. It differs from a lone student's in that it holds their names."""
    tops = {upload.path.parts[0] for upload in uploads}
    if len(tops) != 1 or _owner_of(uploads[0].path).platform or any(len(upload.path.parts) == 1 for upload in uploads):
        return False
    return not all(_names_no_student(upload.path.parts[1], name) for upload in uploads if upload.seems_a_notebook)


def _check_layout(owners: dict[Owner, list[Upload]], name: str) -> None:
    def refuse(problem: str, uploads: list[Upload]) -> ValueError:
        examples = some([quoted(str(upload.path), 90) for upload in uploads])
        return ValueError(f"{problem}: {examples}. Nothing was collected. {REMEDY}")

    everything = [upload for own in owners.values() for upload in own]
    if from_blackboard := [upload for upload in everything if BLACKBOARD.search(upload.path.parts[0])]:
        raise refuse("These seem to be Blackboard's names, which this command does not know", from_blackboard)
    examples = {owner.platform: own[0] for owner, own in owners.items()}
    if len(examples) > 1:
        raise refuse("The files are named in different ways, so it is unclear whose they are", list(examples.values()))

    notebooks = [upload for upload in everything if upload.seems_a_notebook]
    if CANVAS in examples and len(notebooks) > 1 and len({owner.name for owner in owners}) == 1:
        raise refuse("These could be one student's files from Canvas, or those of several students", notebooks)
    for owner, own in owners.items():
        is_loose = not owner.platform and all(len(upload.path.parts) == 1 for upload in own)
        if is_loose and (_names_no_student(owner.name, name) or not any(upload.seems_a_notebook for upload in own)):
            raise refuse("It is unclear which student this belongs to", own)

    taken: dict[str, Owner] = {}
    for owner in owners:
        if (other := taken.setdefault(owner.folder_name.casefold(), owner)) != owner:
            raise ValueError(
                f"{other.name!r} and {owner.name!r} would be one student. Rename one, or put both in one folder."
            )
