"""What a peer sees in place of the counts. None of it reads a label, so one split's features serve all its runs."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize as unit_length

from ssplsa_core.corpora.views import VECTOR_SIZE, centered, join_views
from ssplsa_core.experiments.protocol import Task

SMALLEST_SVD = 100  # fewer dimensions are its first columns
FEWEST_NEIGHBORS = 50  # fewer neighbors are the first of these

_last_split: list[tuple[list[NDArray], dict]] = []


def counts(task: Task, seed: int) -> Task:
    return task


def tf_idf(task: Task, seed: int) -> Task:
    train, test = _once_a_split(task, "tf-idf", lambda: _weighted(task.X_train, task.X_test))
    return task._replace(X_train=train, X_test=test)


def vectors(task: Task, seed: int) -> Task:
    """From a task with both views, the sentence vectors: centered and at length 1, as `TwoViewPLSA` has them."""

    def cut_out() -> list:
        parts = [X[:, -VECTOR_SIZE:].toarray() for X in (task.X_train, task.X_test)]
        return [centered(part, parts[0].mean(axis=0)) for part in parts]

    train, test = _once_a_split(task, "vectors", cut_out)
    return task._replace(X_train=train, X_test=test)


def tf_idf_and_vectors(task: Task, seed: int) -> Task:
    def join() -> list:
        words, seen = _weighted(task.X_train[:, :-VECTOR_SIZE], task.X_test[:, :-VECTOR_SIZE]), vectors(task, seed)
        return list(map(join_views, words, (seen.X_train, seen.X_test)))

    train, test = _once_a_split(task, "tf-idf and vectors", join)
    return task._replace(X_train=train, X_test=test)


def lsa(task: Task, seed: int, dimensions: int) -> Task:
    size = min(max(dimensions, SMALLEST_SVD), *task.X_train.shape)

    def project() -> tuple:
        weighted, svd = tf_idf(task, seed), TruncatedSVD(size, random_state=seed)
        return svd.fit_transform(weighted.X_train), svd.transform(weighted.X_test)

    train, test = (unit_length(part[:, :dimensions]) for part in _once_a_split(task, ("SVD", size, seed), project))
    return task._replace(X_train=train, X_test=test)


FEATURES: dict[str, Callable[[Task, int], Task]] = {
    "counts": counts,
    "tf-idf": tf_idf,
    "vectors": vectors,
    "tf-idf and vectors": tf_idf_and_vectors,
    **{f"LSA {size}": partial(lsa, dimensions=size) for size in (25, 50, 100, 200)},
}


def neighbors(task: Task, seed: int, features: str, n_neighbors: int) -> list[NDArray]:
    """The nearest training documents of each training document, and of each test document."""
    size = min(max(n_neighbors, FEWEST_NEIGHBORS), len(task.y_train))

    def find() -> tuple:
        seen = FEATURES[features](task, seed)
        index = NearestNeighbors(n_neighbors=size).fit(seen.X_train)
        return tuple(index.kneighbors(part, return_distance=False) for part in (seen.X_train, seen.X_test))

    return [part[:, :n_neighbors] for part in _once_a_split(task, ("neighbors", features, size, seed), find)]


def _weighted(train: csr_array, test: csr_array) -> tuple:
    weighting = TfidfTransformer(sublinear_tf=True).fit(train)
    return weighting.transform(train), weighting.transform(test)


def _once_a_split(task: Task, name: Hashable, compute: Callable[[], Any]) -> Any:
    """Keep what was computed until another split comes. The SVD and the neighbors are most of a peer's time."""
    split = [part for X in (task.X_train, task.X_test) for part in (np.array(X.shape), X.indptr, X.indices, X.data)]
    known = next((known for last, known in _last_split if all(map(np.array_equal, split, last))), None)
    if known is None:
        known = {}
        _last_split[:] = [(split, known)]
    if name not in known:
        known[name] = compute()
    return known[name]
