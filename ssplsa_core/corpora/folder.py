"""A folder of .txt files, with a subfolder for each class."""

from collections.abc import Iterator
from pathlib import Path

from ssplsa_core.corpora.names import class_key
from ssplsa_core.corpora.source import Documents, check_size, open_text, some


def read_folder(folder: Path, encoding: str) -> Documents:
    """A document for each .txt file, labeled with the subfolder of `folder` that it lies in."""
    found: list[Path] = []
    skipped: list[str] = []
    n_bytes = 0
    for path in _walk(folder, {folder.resolve()}):
        if path.suffix.lower() == ".txt" and not _is_hidden(path) and path.is_file():
            found.append(path.relative_to(folder))
            n_bytes += path.stat().st_size
        elif not _is_litter(path):
            skipped.append(path.relative_to(folder).as_posix())
        check_size(folder, n_bytes, len(found) + len(skipped))
    if not found:
        raise ValueError(f"The folder {folder} holds no .txt files. To read a table, give the path of the file itself.")

    texts = []
    for path in found:
        with open_text(folder / path, encoding) as file:
            texts.append(file.read())
    notes = [f"Skipped as hidden, or not a .txt file: {some(skipped)}."] if skipped else []
    if nested := sorted({path.parent.as_posix() for path in found if len(path.parts) > 2}):
        notes.append(f"Only the outer folder names the class in {some(nested)}.")
    labels = [path.parts[0] if len(path.parts) > 1 else "" for path in found]
    return Documents(texts, labels, [path.as_posix() for path in found], notes, range(2, len(found) + 2))


def _walk(folder: Path, above: set[Path]) -> Iterator[Path]:
    """Everything below `folder`, in the same order on every system. Hidden folders are not entered."""
    for path in sorted(folder.iterdir(), key=lambda path: (class_key(path.name), path.name)):
        if path.is_dir() and not _is_hidden(path) and path.resolve() not in above:  # a link may lead back up
            yield from _walk(path, above | {path.resolve()})
        else:
            yield path


def _is_hidden(path: Path) -> bool:
    return path.name.startswith((".", "~$", "__MACOSX"))


def _is_litter(path: Path) -> bool:
    """What systems and editors leave behind, and is not worth a mention."""
    return path.name.startswith(("._", "~$", ".DS_Store", ".ipynb_checkpoints", "__MACOSX", "Thumbs.db", "desktop.ini"))
