"""The EM step against NMF. Run it on an idle machine.

python tests/benchmarks/em.py
"""

import numpy as np
from peer import nmf_iteration_seconds, seconds

from ssplsa_core import PLSA, FakeLabelPLSA, MislabelingPLSA, load_corpus
from ssplsa_core.splits import hide_labels

ROUNDS = 5


def iteration_seconds(model, counts, y, n_iterations=30):
    """The mean time of a whole iteration, normalizing and objective included."""
    snapshots = model.set_params(max_iter=n_iterations, tol=0, random_state=0).iterate(counts, y)
    next(snapshots)
    return seconds(lambda: sum(1 for _ in snapshots)) / n_iterations


def main():
    for name, n_aspects in (("reuters", 16), ("newsgroups", 40)):
        corpus = load_corpus(name)
        y = hide_labels(corpus.labels, 0.01, random_state=0)
        models = {repr(m): m for m in (PLSA(), FakeLabelPLSA(), MislabelingPLSA(relabel=False), MislabelingPLSA())}
        peers, ours = [], {label: [] for label in models}
        for _ in range(ROUNDS):  # in turns, so that a slow spell of the machine hits both sides
            peers.append(nmf_iteration_seconds(corpus.counts, n_aspects))
            for label, model in models.items():
                ours[label].append(iteration_seconds(model.set_params(n_aspects=n_aspects), corpus.counts, y))
        print(f"{name}, |A|={n_aspects}: an NMF iteration takes {1000 * np.median(peers):.0f} ms")
        for label, times in ours.items():
            low, middle, high = np.quantile(np.divide(peers, times), [0, 0.5, 1])
            print(
                f"  {label:32} {1000 * np.median(times):5.1f} ms, {middle:4.1f}× as fast ({low:.1f} to {high:.1f})",
                end="",
            )
            print(f", {np.median(np.divide(times, next(iter(ours.values())))):.2f} of PLSA's time")


if __name__ == "__main__":
    main()
