"""A corpus as a few-shot problem, in two representations, and small enough to solve many times in a lesson."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer

from ssplsa_core.corpora.vectors import load_class_vectors, load_descriptions, load_vectors
from ssplsa_core.experiments.protocol import TEST_RATIO, cached_corpus
from ssplsa_core.labels import UNLABELED
from ssplsa_core.splits import Split, hold_out

CORPORA = ("newsgroups", "reuters", "sentiment")
POOL_SIZE = 2000
TEST_SIZE = 1000


class Documents(NamedTuple):
    embeddings: NDArray  # rows of length 1
    tf_idf: csr_array
    classes: NDArray  # the true ones: for evaluation and diagnosis, never for fitting


class FewShotTask(NamedTuple):
    pool: Documents
    y: NDArray  # the pool's labels, with -1 where there is none
    test: Documents
    descriptions: Documents  # one line about each class


def few_shot_task(name: str, per_class: int, seed: int, *, validation: bool = False) -> FewShotTask:
    """The seed draws the pool, and labels `per_class` documents of it for each class on average, at random.

    The test documents are the same for every seed. With `validation`, training documents from outside the pool
    take their place, so a setting can be chosen without any test document.
    """
    pool, test, descriptions = _documents(name, seed, validation)
    n_labels = per_class * len(descriptions.classes)
    y = np.where(np.arange(POOL_SIZE) < n_labels, pool.classes, UNLABELED)
    return FewShotTask(pool, y, test, descriptions)


def rows_of(name: str, seed: int, validation: bool) -> tuple[NDArray, NDArray]:
    """The corpus's rows that form the pool, in random order, and those that a model is evaluated on."""
    train, test = _split(name)
    shuffled = np.random.default_rng(seed).permutation(train)
    held_out = shuffled[POOL_SIZE:] if validation else np.random.default_rng(0).permutation(test)
    return shuffled[:POOL_SIZE], held_out[:TEST_SIZE]


@cache
def _split(name: str) -> Split:
    corpus = cached_corpus(name)
    return hold_out(corpus.labels, TEST_RATIO, groups=corpus.text_ids, random_state=0)


_embeddings = cache(load_vectors)
_class_embeddings = cache(load_class_vectors)


@lru_cache(maxsize=15)  # three corpora and five seeds
def _documents(name: str, seed: int, validation: bool) -> tuple[Documents, Documents, Documents]:
    corpus, embeddings = cached_corpus(name), _embeddings(name)
    pool, test = rows_of(name, seed, validation)
    weighting = TfidfTransformer(sublinear_tf=True).fit(corpus.counts[pool])

    def documents(rows: NDArray) -> Documents:
        return Documents(embeddings[rows], csr_array(weighting.transform(corpus.counts[rows])), corpus.labels[rows])

    class_words = csr_array(weighting.transform(corpus.count(load_descriptions(name).values())))
    descriptions = Documents(_class_embeddings(name), class_words, np.arange(len(corpus.class_names)))
    return documents(pool), documents(test), descriptions
