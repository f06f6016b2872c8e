"""The usual methods that the course's models are compared with, built from scikit-learn's parts."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, clone
from sklearn.linear_model import SGDClassifier
from sklearn.semi_supervised import LabelSpreading, SelfTrainingClassifier
from sklearn.svm import LinearSVC

from ssplsa_core.experiments.features import Features
from ssplsa_core.labels import UNLABELED
from ssplsa_core.logistic import Logistic
from ssplsa_core.naive_bayes import NaiveBayesEM


class Baseline(NamedTuple):
    """An estimator, and the name of the features that it is fitted to."""

    model: BaseEstimator
    features: str
    labeled_only: bool = False

    def with_settings(self, features: str | None = None, **parameters: Any) -> "Baseline":
        """The same baseline on other features, or with other parameters, named as `set_params` names them."""
        return self._replace(model=clone(self.model).set_params(**parameters), features=features or self.features)

    def predict(self, split: Features, y_train: NDArray) -> NDArray:
        """Fit a copy to the split's training documents, and predict its test documents."""
        seeds = {name: split.seed for name in self.model.get_params() if name.endswith("random_state")}
        model = clone(self.model).set_params(**seeds)
        if isinstance(model, LabelSpreading) and model.kernel == "knn":
            model.set_params(kernel=_KnownNeighbors(*split.neighbors(self.features, model.n_neighbors)))
        train, test = split.named(self.features)
        rows = y_train != UNLABELED if self.labeled_only else slice(None)
        model.fit(train[rows], y_train[rows])
        with np.errstate(invalid="ignore"):  # label spreading divides 0 by 0 where no label reached a neighbor
            return model.predict(test)


# Untuned. search.py tunes them.
BASELINES = {
    "naive Bayes": Baseline(NaiveBayesEM(max_iter=0), "counts"),
    "naive Bayes with EM": Baseline(NaiveBayesEM(), "counts"),
    "linear SVM": Baseline(LinearSVC(class_weight="balanced"), "tf-idf", labeled_only=True),
    "self-training": Baseline(
        SelfTrainingClassifier(SGDClassifier(loss="log_loss", alpha=1e-5, class_weight="balanced")), "tf-idf"
    ),
    "LSA + logistic": Baseline(Logistic(C=10, class_weight="balanced"), "LSA 100", labeled_only=True),
    "LSA + label spreading": Baseline(LabelSpreading(kernel="knn", n_neighbors=15, alpha=0.8, max_iter=100), "LSA 100"),
}


class _KnownNeighbors(NamedTuple):
    """LabelSpreading's kernel "knn", from neighbors that were found before."""

    of_train: NDArray
    of_test: NDArray

    def __call__(self, train: NDArray, other: NDArray) -> csr_array:
        nearest = self.of_train if other is train else self.of_test
        starts = np.arange(0, nearest.size + 1, nearest.shape[1])
        graph = csr_array((np.ones(nearest.size), nearest.flatten(), starts), shape=(len(other), len(train)))
        return graph if other is train else graph.T
