"""Every model in every variant, and a small problem to try them on."""

import pytest
from sklearn.base import clone

from ssplsa_core import (
    PLSA,
    BalancedPLSA,
    FakeLabelPLSA,
    MislabelingPLSA,
    NaiveBayesEM,
    NoisyLabelPLSA,
    PLSAClassifier,
    TwoViewPLSA,
    sample_corpus,
)
from ssplsa_core.splits import hide_labels

SEMI_SUPERVISED_PLSA = [
    FakeLabelPLSA(random_state=0),
    MislabelingPLSA(random_state=0),
    MislabelingPLSA(clustering="soft", random_state=0),
    MislabelingPLSA(relabel=False, random_state=0),
    MislabelingPLSA(clustering="soft", relabel=False, random_state=0),
    BalancedPLSA(random_state=0),
    TwoViewPLSA(vector_size=1, random_state=0),  # the last word's count stands in for a vector
]
CLASSIFIERS = [PLSAClassifier(random_state=0), NaiveBayesEM(), NoisyLabelPLSA(random_state=0), *SEMI_SUPERVISED_PLSA]
MODELS = [PLSA(4, random_state=0), *CLASSIFIERS]


def each(models):
    return pytest.mark.parametrize("model", [clone(model) for model in models], ids=repr)


def small_problem(n_docs=60, n_words=40, ratio=0.2, seed=0):
    """Dense whole counts, partly hidden labels, and the true ones."""
    corpus = sample_corpus(n_docs, n_words, 6, 3, doc_length=20, purity=0.7, random_state=seed).corpus
    return corpus.counts.toarray(), hide_labels(corpus.labels, ratio, random_state=seed), corpus.labels
