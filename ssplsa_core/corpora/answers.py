"""The labels that you give in a notebook, kept in a file beside your data. See `docs/answers-file.md`."""

import hashlib
import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ssplsa_core.checks import check_number
from ssplsa_core.corpora import journal
from ssplsa_core.corpora.corpus import Corpus
from ssplsa_core.corpora.names import class_key, tidy
from ssplsa_core.labels import UNLABELED

__all__ = ["Answers"]

FORMAT = 1
SUFFIX = ".answers.jsonl"
EXCERPT_LENGTH = 60


def _plain(text: str) -> str:
    """A text without what saving a spreadsheet may change: its spacing, line ends and kind of accents."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def text_key(text: str) -> str:
    """Sixteen hexadecimal digits that name a text. Part of the file format, so it can never change.

    >>> text_key("red wine") == text_key(" red\\r\\nwine ")
    True
    """
    return hashlib.sha256(_plain(text).encode("utf-8", "surrogatepass")).hexdigest()[:16]


@dataclass
class _Contents:
    """What the lines of the file add up to."""

    labels: dict[str, str] = field(default_factory=dict)  # by key
    skipped: set[str] = field(default_factory=set)
    test_size: int = 0
    test_up_to: str = ""
    damaged_lines: list[int] = field(default_factory=list)

    def add(self, number: int, record: Any) -> None:
        match record:
            case {"key": str(key), "label": str(label)} if class_key(label):
                self.labels[key] = label
                self.skipped.discard(key)
            case {"key": str(key), "label": None}:
                self.labels.pop(key, None)
                self.skipped.discard(key)
            case {"key": str(key), "skipped": True}:
                self.skipped.add(key)
            case {"test_size": int(size), "test_up_to": str(key)} if re.fullmatch("[0-9a-f]{16}", key):
                self.test_size, self.test_up_to = max(self.test_size, size), max(self.test_up_to, key)
            case _:
                self.damaged_lines.append(number)


class Answers:
    """Your labels for the texts of a corpus, and its test set.

    An answer belongs to a text, not to a row, so the data may be sorted or grow. Every method reads
    the file anew, and so sees what another notebook has saved.

    Parameters
    ----------
    data_path : path
        The file or folder that `corpus` was read from. It is never opened.
    corpus : Corpus

    Attributes
    ----------
    path : Path
        The answers file: `texts.csv.answers.jsonl` for `texts.csv`. The first write creates it.
    corpus : Corpus
        As given, without the answers.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> corpus = Corpus.from_texts(["red wine", "blue notes"], ["food", None])
    >>> with TemporaryDirectory() as folder:
    ...     Answers(f"{folder}/texts.csv", corpus).save(1, "music")
    ...     labeled = Answers(f"{folder}/texts.csv", corpus).labeled()
    >>> labeled.class_names[labeled.labels].tolist()
    ['food', 'music']
    """

    def __init__(self, data_path: str | os.PathLike[str], corpus: Corpus) -> None:
        if corpus.texts is None:
            raise ValueError("This corpus has word counts but no texts to label. read_corpus reads your own.")
        data = Path(data_path).expanduser().resolve()
        self.path, self.corpus, self._texts = data.parent / (data.name + SUFFIX), corpus, corpus.texts
        self._keys = [text_key(text) for text in corpus.texts]
        self._rows: dict[str, list[int]] = {}  # in the order of the keys; a labeled copy comes first
        for row in np.lexsort((corpus.labels == UNLABELED, self._keys)).tolist():
            self._rows.setdefault(self._keys[row], []).append(row)
        self._rows.pop(text_key(""), None)
        self._unsaved_draw: list[dict[str, Any]] = []
        self._read()

    def save(self, row: int, label: str | None) -> None:
        """Give the text in `row` a class, or withdraw its answer with None. Raises OSError unless it is on disk."""
        if label is not None and not (isinstance(label, str) and class_key(label)):
            raise ValueError(f"A label is the name of a class, or None to withdraw an answer, not {label!r}.")
        self._write_about(row, label=None if label is None else tidy(label))

    def skip(self, row: int) -> None:
        """Note that you could not label the text in `row`, so that it is asked last from now on."""
        self._write_about(row, skipped=True)

    def skipped(self) -> list[int]:
        """The rows whose text was skipped, and not answered since."""
        return sorted(row for key in self._read().skipped for row in self._rows.get(key, []))

    def labeled(self) -> Corpus:
        """The corpus with the answers filled in. A label in the data itself wins over an answer."""
        return self._fill_in(self._read())

    def draw_test_set(self, size: int) -> None:
        """Set `size` random texts aside, but at most a third. Later calls matter only with a larger `size`.

        The texts with the lowest keys are drawn, and the highest of those keys is saved. So no text changes
        sides when the data grows, and new texts join the test set by the same rule as the old ones.
        If the file cannot be written, `summary` says so, and the draw is saved with the next answer.
        """
        check_number("size", size, 1, whole=True)
        n_drawn = min(size, len(self._rows) // 3)
        if n_drawn and size > self._read().test_size:
            last = list(self._rows)[n_drawn - 1]
            self._unsaved_draw = [{"format": FORMAT, "test_size": int(size), "test_up_to": last}]
            with suppress(OSError):
                self._write([])

    def split(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The training rows and the test rows, each in a random order that sorting the data does not change.

        A text that occurs several times has one row here, and an empty text has none.
        """
        last = self._read().test_up_to
        rows = np.array([copies[0] for copies in self._rows.values()], dtype=np.intp)
        n_test = sum(key <= last for key in self._rows)
        return rows[n_test:], rows[:n_test]

    def summary(self) -> str:
        """How far the labeling has come, and anything odd about the answers."""
        contents, (train, test) = self._read(), self.split()
        corpus = self._fill_in(contents)
        lines = [
            f"{name}: {np.count_nonzero(corpus.labels[rows] != UNLABELED):,} of {len(rows):,} labeled."
            for name, rows in (("Test set", test), ("Training set", train))
        ]
        overruled = [
            f"{self._excerpt(row)!r} is {given!r}, not {label!r}"
            for key, label in contents.labels.items()
            for row in self._rows.get(key, [])
            if class_key(given := corpus.class_names[corpus.labels[row]]) != class_key(label)
        ]
        if overruled:
            lines.append(f"Answers overruled by your data: {len(overruled):,}. For example, {overruled[0]}.")
        if n_lost := len(contents.labels.keys() - self._rows.keys()):
            lines.append(f"Answers to texts that were since edited or removed: {n_lost:,}. They are kept, but unused.")
        if damaged := contents.damaged_lines:
            lines.append(f"Damaged lines in {self.path.name}, ignored: {len(damaged):,}, from line {damaged[0]}.")
        if self._unsaved_draw:
            lines.append(f"{self.path.name} cannot be written. Copy your data to a folder of your own.")
        return "\n".join(lines)

    def _fill_in(self, contents: _Contents) -> Corpus:
        names, labels = self.corpus.class_names.tolist(), self.corpus.labels.copy()
        code_of = {class_key(name): code for code, name in enumerate(names)}
        for key, label in contents.labels.items():
            if rows := [row for row in self._rows.get(key, []) if labels[row] == UNLABELED]:
                labels[rows] = code_of.setdefault(class_key(label), len(names))
                if labels[rows[0]] == len(names):
                    names.append(label)
        return replace(self.corpus, labels=labels, class_names=np.array(names, dtype=object))

    def _read(self) -> _Contents:
        contents = _Contents()
        for number, record in [*journal.read(self.path), *enumerate(self._unsaved_draw)]:
            version = record.get("format") if isinstance(record, dict) else None
            if isinstance(version, int | float) and version > FORMAT:
                raise ValueError(
                    f"{self.path} has format {version}, and this release reads format {FORMAT}. "
                    "Upgrade ssplsa-core to open it. The file was not changed."
                )
            contents.add(number, record if version == FORMAT else None)
        return contents

    def _write_about(self, row: int, **fields: object) -> None:
        check_number("row", row, 0, len(self._keys) - 1, whole=True)
        if self._keys[row] not in self._rows:
            raise ValueError(f"Row {row} has no text, so there is nothing to label.")
        self._write([{"format": FORMAT, "key": self._keys[row], **fields, "text": self._excerpt(row)}])

    def _write(self, records: list[dict[str, Any]]) -> None:
        try:
            self._read()  # never add to a file that a newer release has taken over
            journal.append(self.path, self._unsaved_draw + records)
        except OSError as error:
            raise OSError(error.errno, f"Cannot write {self.path}: {error.strerror}.") from None
        self._unsaved_draw = []

    def _excerpt(self, row: int) -> str:
        return _plain(self._texts[row])[:EXCERPT_LENGTH]
