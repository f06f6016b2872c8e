"""An answer belongs to a text, not to a row. This module finds the rows of a text."""

import hashlib
import unicodedata
from collections.abc import Iterable

import numpy as np

from ssplsa_core.checks import check_number
from ssplsa_core.corpora.corpus import Corpus
from ssplsa_core.labels import UNLABELED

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


class TextIndex:
    """The distinct texts of a corpus, without the empty one.

    Attributes
    ----------
    keys : list of str
        The key of each row.
    rows : dict from key to the rows that hold the text
        In the order of the keys. Among a text's copies, a labeled one comes first.
    sorted_keys, first_rows : ndarray
        Each distinct text's key, and its first row.
    conflicting : set of str
        The keys of the texts whose copies have different labels in the data.
    """

    def __init__(self, corpus: Corpus) -> None:
        if corpus.texts is None:
            raise ValueError("This corpus has word counts but no texts to label. read_corpus reads your own.")
        self.corpus = corpus
        self.texts = corpus.texts
        self.keys = [text_key(text) for text in corpus.texts]
        self.rows: dict[str, list[int]] = {}
        for row in np.lexsort((corpus.labels == UNLABELED, self.keys)).tolist():
            self.rows.setdefault(self.keys[row], []).append(row)
        self.rows.pop(text_key(""), None)
        self.sorted_keys = np.array(list(self.rows), dtype="U16")
        self.first_rows = np.array([copies[0] for copies in self.rows.values()], dtype=np.intp)
        copied = (key for key, copies in self.rows.items() if len(copies) > 1)
        self.conflicting = {key for key in copied if len(self.labels_in_data(key)) > 1}

    def key_of(self, row: int) -> str:
        check_number("row", row, 0, len(self.keys) - 1, whole=True)
        if self.keys[row] not in self.rows:
            raise ValueError(f"Row {row} has no text, so there is nothing to label.")
        return self.keys[row]

    def first_row(self, key: str) -> int:
        return self.rows[key][0]

    def present(self, keys: Iterable[str]) -> set[str]:
        """Those of `keys` whose text is in the corpus."""
        return {key for key in keys if key in self.rows}

    def labels_in_data(self, key: str) -> list[str]:
        codes = {self.corpus.labels[row] for row in self.rows[key]} - {UNLABELED}
        return [self.corpus.class_names[code] for code in sorted(codes)]

    def excerpt(self, key: str) -> str:
        return _plain(self.texts[self.first_row(key)])[:EXCERPT_LENGTH]
