"""The yardstick of the benchmarks: scikit-learn's NMF with the KL loss, which has PLSA's objective."""

import time
import warnings

import numpy as np
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def iteration_seconds(model, *data, few, many, repeats=3):
    """One iteration's time, from fits of two lengths, so that the set-up cancels."""

    def fit_seconds(n_iterations):
        model.set_params(max_iter=n_iterations, tol=0)
        return np.median([seconds(lambda: model.fit(*data)) for _ in range(repeats)])

    return (fit_seconds(many) - fit_seconds(few)) / (many - few)


def nmf_iteration_seconds(counts, n_aspects):
    """In float32, like ours."""
    nmf = NMF(n_aspects, beta_loss="kullback-leibler", solver="mu", init="random", random_state=0)
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        return iteration_seconds(nmf, counts.astype(np.float32), few=2, many=10)
