"""Which documents to label before there is a model: the most typical one of each cluster (TypiClust)."""

import warnings

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning

from ssplsa_core.fast.blocks import thread_pools

MOST_CLUSTERS = 500


def typical_rows(points: NDArray, labeled: NDArray[np.bool_], n: int, random_state: int | None) -> NDArray[np.intp]:
    """Up to `n` rows: in each of the largest clusters that have no label yet, the one nearest the center.

    There is a cluster for every label, given or wanted, so at least `n` clusters have none.

    >>> points = np.array([[0.0], [1], [2], [10], [11], [12], [13], [14]])
    >>> typical_rows(points, np.zeros(8, bool), 2, random_state=0).tolist()
    [5, 1]
    """
    n_clusters = min(int(np.count_nonzero(labeled)) + n, len(points), MOST_CLUSTERS)
    # One thread, or the rounding would depend on the cores. Copies can leave a cluster empty, which does no harm.
    with thread_pools().limit(limits=1), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        clusters = KMeans(n_clusters, random_state=random_state).fit(points)
    cluster_of = clusters.labels_
    distances = np.linalg.norm(points - clusters.cluster_centers_[cluster_of], axis=1)
    sizes = np.bincount(cluster_of, minlength=n_clusters)
    sizes[cluster_of[labeled]] = 0
    largest = [cluster for cluster in np.argsort(-sizes, kind="stable")[:n] if sizes[cluster]]
    return np.array([np.where(cluster_of == cluster, distances, np.inf).argmin() for cluster in largest], np.intp)
