"""Corpora drawn from PLSA's generative model, so that their true parameters are known."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ssplsa_core.corpora.corpus import Corpus


class Planted(NamedTuple):
    """A sampled corpus and the parameters behind it, laid out as the fitted models lay them out."""

    corpus: Corpus
    word_given_aspect: NDArray
    aspect_given_doc: NDArray
    class_given_aspect: NDArray


def sample_corpus(
    n_docs: int = 300,
    n_words: int = 200,
    n_aspects: int = 4,
    n_classes: int = 2,
    *,
    doc_length: int = 60,
    purity: float = 0.8,
    random_state: int | None = None,
) -> Planted:
    """Write documents word by word: draw an aspect from P(α|x), then a word from P(w|α).

    Aspect α belongs to class α mod `n_classes`. A document gives the fraction `purity` of its
    P(α|x) to the aspects of its own class, and spreads the rest over all aspects.

    Examples
    --------
    >>> sample_corpus(n_docs=10, n_words=30, random_state=0).corpus
    Corpus(10 documents, 10 labeled, 2 classes, 30 words)
    """
    if not 1 <= n_classes <= n_aspects:
        raise ValueError(f"n_classes must be between 1 and n_aspects ({n_aspects}), not {n_classes}.")
    if not 0 <= purity <= 1 or min(n_docs, n_words, doc_length) < 1:
        raise ValueError("purity must be between 0 and 1, and n_docs, n_words and doc_length at least 1.")
    rng = np.random.default_rng(random_state)
    labels = rng.permutation(np.arange(n_docs) % n_classes)
    class_given_aspect = np.eye(n_classes)[np.arange(n_aspects) % n_classes]
    word_given_aspect = rng.dirichlet(np.full(n_words, 0.1), size=n_aspects)
    own = rng.gamma(0.5, size=(n_docs, n_aspects)) * class_given_aspect.T[labels]
    background = rng.dirichlet(np.full(n_aspects, 0.5), size=n_docs)
    aspect_given_doc = purity * own / own.sum(axis=1, keepdims=True) + (1 - purity) * background

    tokens = rng.multinomial(doc_length, aspect_given_doc)
    docs = np.concatenate([np.repeat(np.arange(n_docs), column) for column in tokens.T])
    totals = tokens.sum(axis=0)
    words = np.concatenate([rng.choice(n_words, n, p=p) for n, p in zip(totals, word_given_aspect, strict=True)])
    ones = np.ones(len(docs), np.int32)
    counts = csr_array((ones, (docs.astype(np.int32), words.astype(np.int32))), shape=(n_docs, n_words))
    class_names = np.array([f"class{index}" for index in range(n_classes)], dtype=object)
    vocabulary = np.array([f"word{index}" for index in range(n_words)], dtype=object)
    corpus = Corpus(counts, labels, class_names, vocabulary)
    return Planted(corpus, word_given_aspect, aspect_given_doc, class_given_aspect)
