"""What all the models share: the loop around EM, and scikit-learn's conventions."""

from collections.abc import Iterator
from copy import copy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ssplsa_core.checks import check_counts, check_number
from ssplsa_core.labels import as_labels, is_labeled
from ssplsa_core.metrics import accuracy


class EMModel(BaseEstimator):
    """A model fitted by EM. A subclass writes `_steps`.

    Attributes
    ----------
    n_iter_ : int
        The iterations taken.
    log_likelihood_history_, objective_history_ : ndarray of shape (n_iter_,)
        Entry i belongs to the parameters after i iterations: each E step measures what it is handed.
        The objective is the log-likelihood plus the smoothing's term.
    """

    max_iter: int
    tol: float
    smoothing: float

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        """Run EM until the objective's relative change is under `tol`, or for `max_iter` iterations.

        `X` holds word counts, a row a document, sparse or dense. In `y`, -1, None or NaN means unlabeled.
        """
        for _ in self._iterations(X, y):
            pass
        self._finish()
        return self

    def iterate(self, X: ArrayLike, y: ArrayLike | None = None) -> Iterator[Self]:
        """Fit as `fit` does, yielding a usable snapshot of the model at the start and after each iteration."""
        for _ in self._iterations(X, y):
            self._finish()
            yield copy(self)

    def _iterations(self, X: ArrayLike, y: ArrayLike | None) -> Iterator[None]:
        check_number("max_iter", self.max_iter, 0, whole=True)
        check_number("tol", self.tol, 0)
        check_number("smoothing", self.smoothing, 0)
        steps = self._steps(check_counts(self, X, fitting=True), y)
        next(steps)
        self.n_iter_ = 0
        self.log_likelihood_history_, self.objective_history_ = np.empty(0), np.empty(0)
        yield
        while self.n_iter_ < self.max_iter and not self._has_settled():
            log_prior = self._log_prior()
            log_likelihood = next(steps)
            self.log_likelihood_history_ = np.append(self.log_likelihood_history_, log_likelihood)
            self.objective_history_ = np.append(self.objective_history_, log_likelihood + log_prior)
            self.n_iter_ += 1
            yield

    def _steps(self, counts: csr_array, y: ArrayLike | None) -> Iterator[float]:
        """Set the start and yield NaN; then, for ever, take an EM step and yield its log-likelihood.

        A step replaces the fitted arrays and never writes into them, so that snapshots stay true.
        """
        raise NotImplementedError

    def _finish(self) -> None:
        """Fit whatever only a prediction needs."""

    def _log_prior(self) -> float:
        """What smoothing adds to the objective."""
        raise NotImplementedError

    def _has_settled(self) -> bool:
        if self.n_iter_ < 2:
            return False
        before, now = self.objective_history_[-2:]
        return abs(now - before) < self.tol * abs(before)

    def _new_counts(self, X: ArrayLike) -> csr_array:
        check_is_fitted(self, "n_iter_")
        return check_counts(self, X, fitting=False)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        return tags


class EMClassifier(ClassifierMixin, EMModel):
    """An EM model that predicts classes. A subclass writes `predict_proba`."""

    classes_: NDArray

    def predict(self, X: ArrayLike) -> NDArray:
        """The most probable class of each document."""
        most_probable = self.predict_proba(X).argmax(axis=1)
        return self.classes_[most_probable]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The accuracy on the labeled documents of `X`; the others have no right answer."""
        labels, predicted = as_labels(y), self.predict(X)
        if len(labels) != len(predicted):
            raise ValueError(f"X has {len(predicted)} documents but y has {len(labels)} labels. Give one each.")
        labeled = is_labeled(labels)
        return accuracy(labels[labeled], predicted[labeled])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on scikit-learn's test blobs, which are not counts
        return tags
