"""The one protocol behind every score in the course, and the one way in for a corpus."""

import os
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ssplsa_core.corpora import Corpus, load_corpus, read_corpus
from ssplsa_core.corpora.shipped import NAMES
from ssplsa_core.corpora.vectors import load_vectors
from ssplsa_core.corpora.views import with_vectors
from ssplsa_core.corpora.wording import quoted, some
from ssplsa_core.labels import UNLABELED
from ssplsa_core.splits import hide_labels, hold_out

TEST_RATIO = 0.2
FEWEST_LABELS = 3  # the smallest class of which a fifth rounds to one document

AnyCorpus = Corpus | str | os.PathLike[str]

_shipped = cache(load_corpus)


def cached_corpus(corpus: AnyCorpus, webkb: str | None = None) -> Corpus:
    """A `Corpus` as it is, a shipped one by its name, or the one in a file or folder, read again once that changes."""
    if isinstance(corpus, Corpus):
        return corpus
    if not isinstance(corpus, str | os.PathLike):
        raise TypeError(f"Give a corpus's name, a Corpus, or the path of a file, not a {type(corpus).__name__}.")
    if is_shipped(corpus):
        return _shipped(str(corpus), webkb)
    path = Path(corpus).expanduser()
    is_bare_word = isinstance(corpus, str) and corpus == path.stem
    if is_bare_word and not (corpus and path.exists()):
        raise ValueError(
            f"No corpus is called {corpus!r}, and {Path.cwd()} has no such file or folder. "
            f"Choose from {', '.join(NAMES)}, or give your file's path with its suffix."
        )
    return _read(path.resolve(), _version(path))


def is_shipped(corpus: AnyCorpus) -> bool:
    return isinstance(corpus, str) and corpus.strip().lower() in NAMES


def corpus_name(corpus: AnyCorpus) -> str:
    """What a table or a dropdown calls it."""
    if isinstance(corpus, Corpus):
        return corpus.source.name if corpus.source else f"corpus of {len(corpus):,} documents"
    return Path(os.path.abspath(corpus)).name


@lru_cache(maxsize=8)
def _read(path: Path, version: tuple) -> Corpus:
    return read_corpus(path)


def _version(path: Path) -> tuple:
    stats = ((file, file.stat()) for file in [path, *sorted(path.rglob("*"))] if file.is_file())
    return tuple((file.name, file.parent.name, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for file, s in stats)


@cache
def two_view_corpus(name: str) -> Corpus:
    """A shipped corpus with its sentence vectors after its counts."""
    return with_vectors(cached_corpus(name), load_vectors(name))


def class_sizes(corpus: Corpus) -> NDArray:
    """The labeled documents of each class. Refuses a corpus that has too few to train on and to test on."""
    sizes = np.bincount(corpus.labels[corpus.labels != UNLABELED], minlength=len(corpus.class_names))
    if np.count_nonzero(sizes >= FEWEST_LABELS) >= 2:
        return sizes
    found = [f"{quoted(str(corpus.class_names[y]))} {sizes[y]:,}" for y in np.argsort(-sizes) if sizes[y]]
    problem = ("No labels", "Only one class", "Too few labels")[min(len(found), 2)]
    raise ValueError(
        f"{problem} in {corpus_name(corpus)}{f' ({some(found)})' if found else ''}. Training and testing need two "
        f"classes with at least {FEWEST_LABELS} labeled texts each. Label more, or if the labels are in another "
        'column, give read_corpus(path, label="COLUMN").'
    )


class Task(NamedTuple):
    """A corpus as a few-label problem."""

    X_train: csr_array
    y_train: NDArray  # -1 where the label is hidden
    X_test: csr_array
    y_test: NDArray
    y_oracle: NDArray  # the training labels before hiding: for oracles and for diagnosis, never for fitting


def make_task(corpus: AnyCorpus, ratio: float, seed: int) -> Task:
    """Hold out a stratified fifth, and hide all but the share `ratio` of the training labels.

    `corpus` is a shipped corpus's name, a `Corpus`, or a path for `read_corpus`. Its unlabeled documents, and a
    class's only labeled one, are always for training. Every class keeps a label, however small the ratio.
    With one seed, every ratio has the same test set, and a larger ratio keeps the labels of a smaller one.

    >>> task = make_task("reuters", 0.01, seed=0)
    >>> len(task.y_train), len(task.y_test)
    (6139, 1535)
    """
    corpus = cached_corpus(corpus)
    sizes = class_sizes(corpus)
    test = hold_out(corpus.labels, TEST_RATIO, random_state=seed).test
    test = test[sizes[corpus.labels[test]] > 1]
    train = np.delete(np.arange(len(corpus)), test)
    y_train = hide_labels(corpus.labels[train], ratio, random_state=seed)
    return Task(corpus.counts[train], y_train, corpus.counts[test], corpus.labels[test], corpus.labels[train])
