"""The usual ways to use sentence vectors, with few labels and with none."""

from typing import Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.feature_selection import VarianceThreshold
from sklearn.metrics import pairwise_distances_argmin
from sklearn.pipeline import Pipeline
from sklearn.semi_supervised import LabelSpreading, SelfTrainingClassifier

from ssplsa_core.experiments.baselines import Baseline
from ssplsa_core.logistic import Logistic


class Centroids(BaseEstimator):
    """The class with the nearest mean: by angle, which scikit-learn's `NearestCentroid` lacks, or by distance."""

    def __init__(self, metric: str = "cosine") -> None:
        self.metric = metric

    def fit(self, X: NDArray, y: NDArray) -> Self:
        self.classes_ = np.unique(y)
        self.means_ = np.array([X[y == label].mean(axis=0) for label in self.classes_])
        return self

    def predict(self, X: NDArray) -> NDArray:
        return self.classes_[pairwise_distances_argmin(X, self.means_, metric=self.metric)]


_LOGISTIC = Logistic(C=10, class_weight="balanced")
# A word that no labeled document has gets no weight anyway, and leaving it out saves most of the time.
_ON_SEEN_WORDS = Pipeline([("seen", VarianceThreshold()), ("logistic", _LOGISTIC)])

VECTOR_BASELINES = {
    "vectors + logistic": Baseline(_LOGISTIC, "vectors", labeled_only=True),
    "vectors + centroid": Baseline(Centroids(), "vectors", labeled_only=True),
    "vectors + label spreading": Baseline(
        LabelSpreading(kernel="knn", n_neighbors=15, alpha=0.8, max_iter=100), "vectors"
    ),
    "vectors + self-training": Baseline(SelfTrainingClassifier(_LOGISTIC, max_iter=2), "vectors"),
    "tf-idf and vectors + logistic": Baseline(_ON_SEEN_WORDS, "tf-idf and vectors", labeled_only=True),
}


def nearest_description(vectors: NDArray, class_vectors: NDArray) -> NDArray:
    """For each document, the class whose description has the highest cosine with it. Centering would weaken this."""
    return pairwise_distances_argmin(vectors, class_vectors, metric="cosine")
