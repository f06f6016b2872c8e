"""What the readers of files and folders share: their result, their limits and their wording."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO, TypeVar

MAX_BYTES = 200_000_000
MAX_ROWS = 500_000

Item = TypeVar("Item")


class Documents(NamedTuple):
    """Texts and their labels as typed, with what the summary should say of how they were read."""

    texts: list[str]
    labels: list[str]
    places: Sequence[str]  # where to find each document: "line 7", "sport/a.txt"
    notes: list[str]
    row_numbers: Sequence[int]


def check_size(path: Path, n_bytes: int = 0, n_rows: int = 0) -> None:
    if n_bytes > MAX_BYTES:
        raise ValueError(f"{path.name} holds more than the limit of {MAX_BYTES / 1e6:g} MB. Read a sample of it.")
    if n_rows > MAX_ROWS:
        raise ValueError(f"{path.name} holds more than the limit of {MAX_ROWS:,} rows or files. Read a sample of it.")


def within_limit(path: Path, rows: Iterable[Item]) -> list[Item]:
    """The header and the rows below it, reading no further than the limit."""
    taken = list(islice(rows, MAX_ROWS + 2))
    check_size(path, n_rows=len(taken) - 1)
    return taken


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[TextIO]:
    """The file past any byte-order mark, with a wrong encoding explained."""
    is_utf8 = encoding.lower().replace("_", "-") in ("utf-8", "utf8")
    try:
        with path.open(encoding="utf-8-sig" if is_utf8 else encoding) as file:
            yield file
    except UnicodeError:
        raise ValueError(
            f'{path} is not {encoding.upper()} text. Either save it again as UTF-8 (in Excel: "CSV UTF-8"), or name '
            'its encoding: encoding="cp1252" (Western), "cp1250" (Hungarian), "cp1253" (Greek) or "utf-16".'
        ) from None


def some(items: Sequence[str], most: int = 3) -> str:
    """The first few items.

    >>> some(["a", "b", "c", "d", "e"])
    'a, b, c and 2 more'
    """
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def quoted(cell: str) -> str:
    return repr(cell if len(cell) <= 60 else cell[:59] + "…")
