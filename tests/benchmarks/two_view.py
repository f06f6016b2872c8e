"""A fit of TwoViewPLSA against one of BalancedPLSA, its memory, and how both grow. Run it on an idle machine.

python tests/benchmarks/two_view.py
"""

from functools import partial

import numpy as np
from em import peak_megabytes
from peer import seconds
from scipy import sparse

from ssplsa_core import BalancedPLSA, TwoViewPLSA, join_views, load_corpus
from ssplsa_core.corpora.vectors import load_vectors
from ssplsa_core.splits import hide_labels

ROUNDS = 3


def main():
    corpus, vectors = load_corpus("newsgroups"), load_vectors("newsgroups")
    X, y = join_views(corpus.counts, vectors), hide_labels(corpus.labels, 0.01, random_state=0)
    fit, peer = TwoViewPLSA(random_state=0).fit, partial(BalancedPLSA(random_state=0).fit, corpus.counts, y)
    ours, peers = np.transpose([(seconds(partial(fit, X, y)), seconds(peer)) for _ in range(ROUNDS)])
    memory = peak_megabytes(partial(fit, X, y))
    low, middle, high = np.quantile(ours / peers, [0, 0.5, 1])
    print(f"newsgroups, 1% labeled: {middle:.1f}× BalancedPLSA's time ({low:.1f} to {high:.1f}); the target is 5")
    print(f"peak memory beyond the input: {memory:.0f} MB; the target is 300")
    doubles = X.astype(np.float64)
    print(f"the same in float64, which a plain hstack gives: {peak_megabytes(partial(fit, doubles, y)):.0f} MB")
    tenfold = partial(fit, sparse.vstack([X] * 10, format="csr"), np.tile(y, 10))
    time_ratio, memory_ratio = seconds(tenfold) / np.median(ours), peak_megabytes(tenfold) / memory
    print(f"ten times the documents: {time_ratio:.1f}× time, {memory_ratio:.1f}× memory; the target is 12")


if __name__ == "__main__":
    main()
