"""A folder of .txt files, with a subfolder for each class."""

from collections.abc import Iterator
from pathlib import Path

from ssplsa_core.corpora.names import class_key
from ssplsa_core.corpora.reading.table import Options, Row, Table, check_size, read_lines
from ssplsa_core.corpora.wording import some

HIDDEN = (".", "~$", "__MACOSX")
SYSTEM_FILES = (
    "._",
    "~$",
    ".DS_Store",
    ".ipynb_checkpoints",
    "__MACOSX",
    "Thumbs.db",
    "desktop.ini",
)  # not worth a mention


def read_folder(folder: Path, options: Options) -> Table:
    """A row for each .txt file: its name, its text, and as its label the subfolder of `folder` that it lies in."""
    if options.text or options.label or options.header_rows:
        raise ValueError(f"{folder} is a folder and has no columns, so leave out text, label and header_rows.")
    found, skipped, n_bytes = [], [], 0
    for path in _walk(folder, {folder.resolve()}):
        if path.suffix.lower() == ".txt" and not path.name.startswith(HIDDEN) and path.is_file():
            found.append(path.relative_to(folder).as_posix())
            n_bytes += path.stat().st_size
        elif not path.name.startswith(SYSTEM_FILES):
            skipped.append(path.relative_to(folder).as_posix())
        check_size(folder, n_bytes, len(found) + len(skipped))
    if not found:
        raise ValueError(f"The folder {folder} holds no .txt files. To read a table, give the path of the file itself.")
    rows = [Row(1, "the folder", ["file", "text", "label"])]
    for number, name in enumerate(found, start=2):
        label = name.split("/")[0] if "/" in name else ""
        rows.append(Row(number, name, [name, "".join(read_lines(folder / name, options.encoding)), label]))
    notes = [f"Skipped as hidden, or not a .txt file: {some(skipped)}."] if skipped else []
    if nested := sorted({name.rpartition("/")[0] for name in found if name.count("/") > 1}):
        notes.append(f"Only the outer folder names the class in {some(nested)}.")
    return Table(folder.name, rows, rows[0], rows[1:], notes)


def _walk(folder: Path, above: set[Path]) -> Iterator[Path]:
    """Everything below `folder`, in the same order on every system. Hidden folders are not entered."""
    for path in sorted(folder.iterdir(), key=lambda path: (class_key(path.name), path.name)):
        if path.is_dir() and not path.name.startswith(HIDDEN) and path.resolve() not in above:  # a link may lead up
            yield from _walk(path, above | {path.resolve()})
        else:
            yield path
