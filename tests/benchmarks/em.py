"""The EM step against NMF, a fit's memory, and how both grow. Run it on an idle machine.

python tests/benchmarks/em.py
"""

import tracemalloc

import numpy as np
from peer import iteration_seconds, nmf_iteration_seconds, seconds
from scipy import sparse

from ssplsa_core import PLSA, BalancedPLSA, FakeLabelPLSA, MislabelingPLSA, load_corpus
from ssplsa_core.splits import hide_labels


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def cost(model, counts, y):
    def fit():
        model.fit(counts, y)

    return np.array([min(seconds(fit) for _ in range(2)), peak_megabytes(fit)])


def main():
    for name, n_aspects in (("reuters", 16), ("newsgroups", 40)):
        corpus = load_corpus(name)
        y = hide_labels(corpus.labels, 0.01, random_state=0)
        peer = nmf_iteration_seconds(corpus.counts, n_aspects)
        print(f"{name}, |A|={n_aspects}: an NMF iteration takes {1000 * peer:.0f} ms")
        for model in (PLSA(), FakeLabelPLSA(), MislabelingPLSA(relabel=False), MislabelingPLSA()):
            label = repr(model)
            model.set_params(n_aspects=n_aspects, random_state=0)
            ours = iteration_seconds(model, corpus.counts, y, few=2, many=32)
            print(f"  {label:32} {1000 * ours:5.1f} ms, {peer / ours:4.1f} times as fast")

    print("newsgroups, ten iterations: peak memory beyond the input, and the cost of ten times the documents")
    tenfold = sparse.vstack([corpus.counts] * 10, format="csr"), np.tile(y, 10)
    for model in (PLSA(40), MislabelingPLSA(), BalancedPLSA()):
        model.set_params(max_iter=10, tol=0, random_state=0)
        once = cost(model, corpus.counts, y)
        time_ratio, memory_ratio = cost(model, *tenfold) / once
        print(f"  {type(model).__name__:32} {once[1]:4.0f} MB, {time_ratio:.1f}× time, {memory_ratio:.1f}× memory")


if __name__ == "__main__":
    main()
