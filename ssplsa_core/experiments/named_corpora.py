"""The corpora of the grid that `load_corpus` does not know: two cuts of `newsgroups`."""

from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ssplsa_core.corpora import Corpus
from ssplsa_core.experiments.protocol import AnyCorpus, cached_corpus, is_shipped

PC_AND_MAC = ("comp.sys.ibm.pc.hardware", "comp.sys.mac.hardware")
LARGEST_SKEWED_CLASS = 950


def corpus_named(name: AnyCorpus, webkb: str | None = None) -> Corpus:
    """A corpus of `cached_corpus`, or one of those below."""
    if isinstance(name, str) and name in MADE_HERE:
        return MADE_HERE[name]()
    return cached_corpus(name, webkb if name == "webkb" else None)


def is_named(corpus: AnyCorpus) -> bool:
    """Whether another process can load it by its name."""
    return is_shipped(corpus) or corpus in MADE_HERE


@cache
def pc_vs_mac() -> Corpus:
    """Two close newsgroups, in place of the talk's private XLS."""
    newsgroups = cached_corpus("newsgroups")
    return _cut(newsgroups, np.isin(newsgroups.class_names[newsgroups.labels], PC_AND_MAC))


@cache
def skewed() -> Corpus:
    """Every second newsgroup, cut to 950/1, 950/2, … 950/10 posts."""
    newsgroups = cached_corpus("newsgroups")
    groups = range(1, len(newsgroups.class_names), 2)
    posts = [np.flatnonzero(newsgroups.labels == group) for group in groups]
    kept = [rows[: LARGEST_SKEWED_CLASS // rank] for rank, rows in enumerate(posts, start=1)]
    return _cut(newsgroups, np.sort(np.concatenate(kept)))


MADE_HERE = {"pc_vs_mac": pc_vs_mac, "skewed": skewed}


def _cut(corpus: Corpus, rows: NDArray) -> Corpus:
    """These documents, with their own classes, and the words that five or more of them use."""
    part = corpus.take(rows)
    words = np.flatnonzero((part.counts > 0).sum(axis=0) >= 5)
    class_names, labels = np.unique(part.class_names[part.labels], return_inverse=True)
    counts, vocabulary = part.counts[:, words], part.vocabulary[words]
    return replace(part, counts=counts, labels=labels, class_names=class_names, vocabulary=vocabulary)
