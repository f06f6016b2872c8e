"""The protocol behind every score in the course, and how the experiments load a corpus."""

import os
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ssplsa_core.checks import check_number
from ssplsa_core.corpora import Corpus, load_corpus, read_corpus
from ssplsa_core.corpora.shipped import NAMES
from ssplsa_core.corpora.vectors import load_vectors
from ssplsa_core.corpora.views import with_vectors
from ssplsa_core.corpora.wording import quoted, some
from ssplsa_core.labels import UNLABELED
from ssplsa_core.splits import hide_labels, hold_out, one_per_group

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
    """The distinct labeled texts of each class. Refuses a corpus that has too few to train on and to test on."""
    distinct = one_per_group(corpus.labels, corpus.text_ids)
    sizes = np.bincount(distinct[distinct != UNLABELED], minlength=len(corpus.class_names))
    if np.count_nonzero(sizes >= FEWEST_LABELS) >= 2:
        return sizes
    found = [f"{quoted(str(corpus.class_names[y]))} {sizes[y]:,}" for y in np.argsort(-sizes) if sizes[y]]
    problem = ("No labels", "Only one class", "Too few labels")[min(len(found), 2)]
    raise ValueError(
        f"{problem} in {corpus_name(corpus)}{f' ({some(found)})' if found else ''}. Training and testing need two "
        f"classes with at least {FEWEST_LABELS} labeled texts each, not counting copies. Label more, or if the labels "
        'are in another column, give read_corpus(path, label="COLUMN").'
    )


class Task(NamedTuple):
    """A corpus as a few-label problem."""

    X_train: csr_array
    y_train: NDArray  # -1 where the label is hidden
    X_test: csr_array
    y_test: NDArray
    y_oracle: NDArray  # the training labels before hiding: for oracles and for diagnosis, never for fitting


def make_task(
    corpus: AnyCorpus,
    ratio: float | None = None,
    seed: int = 0,
    *,
    per_class: int | None = None,
    draw: str = "stratified",
) -> Task:
    """Hold out a stratified fifth, and hide most of the training labels. Copies of a text stay together.

    With one seed, the test set is always the same, and a larger set of labels includes every smaller one.

    Parameters
    ----------
    corpus : a shipped corpus's name, a Corpus, or a path for `read_corpus`
        Its unlabeled documents, and a class's only labeled text, are never in the test set.
    ratio, per_class : give one of them
        How many labels remain: this fraction of them, or on average this many for each class.
    draw : {"stratified", "random", "equal"}
        How they are chosen, as in `splits.hide_labels`. People label at "random", or "equal" numbers of each class.

    Examples
    --------
    >>> task = make_task("reuters", per_class=5, draw="random")
    >>> int((task.y_train != -1).sum())
    40
    """
    if (ratio is None) == (per_class is None):
        raise ValueError("Say how many labels remain: give either ratio, such as 0.01, or per_class, such as 5.")
    corpus = cached_corpus(corpus)
    sizes = class_sizes(corpus)
    can_be_tested = np.isin(corpus.labels, np.flatnonzero(sizes > 1))
    testable_labels = np.where(can_be_tested, corpus.labels, UNLABELED)
    train, test = hold_out(testable_labels, TEST_RATIO, groups=corpus.text_ids, random_state=seed)
    y_oracle = corpus.labels[train]
    if per_class is not None:
        check_number("per_class", per_class, 1, whole=True)
        labels = y_oracle[y_oracle != UNLABELED]
        ratio = min(per_class * len(np.unique(labels)) / len(labels), 1)
    assert ratio is not None
    y_train = hide_labels(y_oracle, ratio, draw=draw, random_state=seed)
    return Task(corpus.counts[train], y_train, corpus.counts[test], corpus.labels[test], y_oracle)
