"""The one protocol behind every score in the course."""

from functools import cache
from typing import NamedTuple

from numpy.typing import NDArray
from scipy.sparse import csr_array

from ssplsa_core.corpora import Corpus, load_corpus
from ssplsa_core.corpora.vectors import load_vectors
from ssplsa_core.corpora.views import with_vectors
from ssplsa_core.splits import hide_labels, hold_out

TEST_RATIO = 0.2

cached_corpus = cache(load_corpus)


@cache
def two_view_corpus(name: str) -> Corpus:
    """A shipped corpus with its sentence vectors after its counts."""
    return with_vectors(cached_corpus(name), load_vectors(name))


class Task(NamedTuple):
    """A corpus as a few-label problem."""

    X_train: csr_array
    y_train: NDArray  # -1 where the label is hidden
    X_test: csr_array
    y_test: NDArray
    y_oracle: NDArray  # the training labels before hiding: for oracles and for diagnosis, never for fitting


def make_task(corpus: Corpus | str, ratio: float, seed: int) -> Task:
    """Hold out a stratified fifth, and hide all but the share `ratio` of the training labels.

    With one seed, every ratio has the same test set, and a larger ratio keeps the labels of a smaller one.

    >>> task = make_task("reuters", 0.01, seed=0)
    >>> len(task.y_train), len(task.y_test)
    (6139, 1535)
    """
    if isinstance(corpus, str):
        corpus = cached_corpus(corpus)
    train, test = hold_out(corpus.labels, TEST_RATIO, random_state=seed)
    y_train = hide_labels(corpus.labels[train], ratio, random_state=seed)
    return Task(corpus.counts[train], y_train, corpus.counts[test], corpus.labels[test], corpus.labels[train])
