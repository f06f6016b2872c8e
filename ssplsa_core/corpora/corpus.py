"""A collection of documents as word counts, with their labels."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer

from ssplsa_core.corpora.names import class_key, shown_names
from ssplsa_core.corpora.reading.table import Options
from ssplsa_core.corpora.words import STOP_WORDS, fold, split_words
from ssplsa_core.labels import UNLABELED, encode

word_counter = partial(CountVectorizer, preprocessor=fold, tokenizer=split_words, token_pattern=None, dtype=np.int32)


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Documents as rows of word counts.

    Attributes
    ----------
    counts : csr_array of shape (documents, words)
        n(w,x): how often each word occurs in each document.
    labels : ndarray of shape (documents,)
        Each document's position in `class_names`, or -1 if it is unlabeled.
    class_names : ndarray of str
    vocabulary : ndarray of str
        The word of each column.
    texts : ndarray of str, or None
        The documents themselves, where the corpus has them.
    source : Path, or None
        The user's file or folder that the corpus was read from, which no export may replace.
    row_numbers : ndarray of int, or None
        Each document's row in `source`, as a spreadsheet numbers it.

    Examples
    --------
    >>> corpus = Corpus.from_texts(["red red wine", "white wine"], ["cheap", None])
    >>> corpus.vocabulary.tolist(), corpus.labels.tolist()
    (['red', 'white', 'wine'], [0, -1])
    >>> corpus.count(["Wine, red wine and roses"]).toarray().tolist()
    [[1, 0, 2]]
    """

    counts: csr_array
    labels: NDArray[np.intp]
    class_names: NDArray
    vocabulary: NDArray
    texts: NDArray | None = None
    source: Path | None = None
    row_numbers: NDArray[np.intp] | None = None
    read_options: Options = Options()  # how to read `source` again

    @classmethod
    def from_texts(
        cls,
        texts: Sequence[str],
        labels: ArrayLike,
        *,
        stop_words: str | list[str] | None = None,
        min_df: int = 1,
    ) -> Corpus:
        """Count the words of `texts`, leaving out stop words and words in under `min_df` documents.

        A label of -1, None, NaN or "" means unlabeled. Names that differ only in case or spacing are one class.
        A missing text counts as empty. `stop_words="english"` keeps negations, such as "not".
        """
        texts = ["" if pd.isna(text) else text for text in texts]
        class_names, codes = _classes(labels)
        if len(texts) != len(codes):
            raise ValueError(f"Got {len(texts)} texts and {len(codes)} labels. Give None for a missing label.")
        vectorizer = word_counter(stop_words=STOP_WORDS if stop_words == "english" else stop_words, min_df=min_df)
        counts = csr_array(vectorizer.fit_transform(texts))
        counts.sort_indices()
        return cls(counts, codes, class_names, vectorizer.get_feature_names_out(), np.array(texts, dtype=object))

    @cached_property
    def text_ids(self) -> NDArray[np.intp]:
        """One number per document. Copies (documents with the same counts) have the same number."""
        direction = np.zeros(self.counts.shape[1])  # any sentence vectors, after the words, are left out
        direction[: len(self.vocabulary)] = np.random.default_rng(0).uniform(1, 2, len(self.vocabulary))
        projections = self.counts.sorted_indices() @ direction
        # Documents with no known word all have the same counts, so there the texts decide.
        by_text = np.arange(len(self)) if self.texts is None else pd.factorize(self.texts)[0]
        return pd.factorize(np.where(projections > 0, projections, -1 - by_text))[0]

    def count(self, texts: Iterable[str]) -> csr_array:
        """New texts as rows over this corpus's vocabulary; other words are ignored."""
        if isinstance(texts, str):
            raise TypeError("count takes a list of texts. For one text, write count([text]).")
        return csr_array(word_counter(vocabulary=self.vocabulary).transform(texts))

    def take(self, rows: ArrayLike) -> Corpus:
        """The documents at `rows` (indices or a mask), over the same vocabulary and classes."""
        rows = np.asarray(rows)
        texts = None if self.texts is None else self.texts[rows]
        numbers = None if self.row_numbers is None else self.row_numbers[rows]
        return replace(self, counts=self.counts[rows], labels=self.labels[rows], texts=texts, row_numbers=numbers)

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        n_labeled = np.count_nonzero(self.labels != UNLABELED)
        return (
            f"Corpus({len(self):,} documents, {n_labeled:,} labeled, "
            f"{len(self.class_names)} classes, {len(self.vocabulary):,} words)"
        )


def _classes(labels: ArrayLike) -> tuple[NDArray, NDArray[np.intp]]:
    """The names of the classes, and each label's position among them or -1."""
    classes, codes = encode(labels)
    if classes.dtype.kind != "U":
        return classes.astype(object), codes
    spellings = shown_names(classes[codes[codes != UNLABELED]].tolist())
    position = {key: code for code, key in enumerate(spellings)}
    merged = [position.get(class_key(name), UNLABELED) for name in classes.tolist()]  # a blank name has no class
    return np.array(list(spellings.values()), dtype=object), np.array([*merged, UNLABELED], np.intp)[codes]
