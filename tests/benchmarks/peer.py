"""The yardstick of the benchmarks: scikit-learn's NMF with the KL loss, which has PLSA's objective."""

import time
import tracemalloc
import warnings

import numpy as np
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def nmf_iteration_seconds(counts, n_aspects, n_iterations=5):
    """In float32, like ours, and from fits of two lengths, so that the set-up cancels."""

    def fit_seconds(max_iter):
        nmf = NMF(n_aspects, beta_loss="kullback-leibler", solver="mu", init="random", max_iter=max_iter, tol=0)
        return seconds(lambda: nmf.fit(counts.astype(np.float32)))

    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        return (fit_seconds(1 + n_iterations) - fit_seconds(1)) / n_iterations
