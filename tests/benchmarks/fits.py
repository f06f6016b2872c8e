"""What a whole fit costs in time and memory, and how both grow. Run it on an idle machine.

python tests/benchmarks/fits.py
"""

from functools import partial

import numpy as np
from peer import peak_megabytes, seconds
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer

from ssplsa_core import (
    BalancedPLSA,
    MislabelingPLSA,
    NoisyLabelPLSA,
    PLSAClassifier,
    TwoViewPLSA,
    join_views,
    load_corpus,
)
from ssplsa_core.corpora.vectors import load_vectors
from ssplsa_core.logistic import Logistic
from ssplsa_core.splits import hide_labels

ROUNDS = 3


def lsa_and_logistic(counts, y):
    points = TruncatedSVD(50, random_state=0).fit_transform(TfidfTransformer(sublinear_tf=True).fit_transform(counts))
    Logistic(C=10).fit(points[y != -1], y[y != -1])


def fits_on(name, copies=1):
    corpus = load_corpus(name)
    counts, labels = sparse.vstack([corpus.counts] * copies, format="csr"), np.tile(corpus.labels, copies)
    both_views = join_views(counts, np.tile(load_vectors(name), (copies, 1)))
    few = hide_labels(labels, 0.01, draw="random", random_state=0)
    return {
        "LSA + logistic": partial(lsa_and_logistic, counts, few),
        "PLSAClassifier": partial(PLSAClassifier(random_state=0).fit, counts, few),
        "MislabelingPLSA": partial(MislabelingPLSA(random_state=0).fit, counts, few),
        "BalancedPLSA": partial(BalancedPLSA(random_state=0).fit, counts, few),
        "TwoViewPLSA": partial(TwoViewPLSA(random_state=0).fit, both_views, few),
        "NoisyLabelPLSA": partial(NoisyLabelPLSA(random_state=0).fit, counts, labels),
    }


def median_seconds(fits):
    """In turns, so that a slow spell of the machine hits all of them."""
    return np.median([[seconds(fit) for fit in fits.values()] for _ in range(ROUNDS)], axis=0)


def with_more_classes():
    """Each newsgroup is cut into ten classes, by its posts' commonest word."""
    corpus = load_corpus("newsgroups")
    tenfold = 10 * corpus.labels + corpus.counts.argmax(axis=1) % 10
    for amount, ratio in ("1%", 0.01), ("all", 1):
        labels = [hide_labels(y, ratio, random_state=0) for y in (corpus.labels, tenfold)]
        few, many = (seconds(partial(BalancedPLSA(random_state=0).fit, corpus.counts, y)) for y in labels)
        print(f"BalancedPLSA, {amount} labeled, 200 classes against 20: {many / few:.1f}× time ({many:.1f} s)")


def main():
    fits, tenfold = fits_on("newsgroups"), fits_on("newsgroups", 10)
    small, large = median_seconds(fits_on("reuters")), median_seconds(fits)
    for name, on_reuters, time in zip(fits, small, large, strict=True):
        memory = peak_megabytes(fits[name])
        growth = f"{seconds(tenfold[name]) / time:.1f}× time, {peak_megabytes(tenfold[name]) / memory:.1f}× memory"
        print(f"| {name} | {on_reuters:.2f} s | {time:.2f} s | {time / large[0]:.1f} | {memory:.0f} MB | {growth} |")
    with_more_classes()


if __name__ == "__main__":
    main()
