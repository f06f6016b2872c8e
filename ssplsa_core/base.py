"""What all the models share: the loop around EM, and scikit-learn's conventions."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ssplsa_core.checks import check_counts, check_number
from ssplsa_core.em import Step
from ssplsa_core.fast.blocks import Documents
from ssplsa_core.fast.kernel import em_step
from ssplsa_core.labels import labeled_accuracy


class EMModel(BaseEstimator):
    """A model fitted by EM. A subclass writes `_steps`.

    Attributes
    ----------
    n_iter_ : int
        The iterations taken.
    log_likelihood_history_, objective_history_ : ndarray of shape (n_iter_,)
        Entry i belongs to the parameters after i iterations: each E step scores the parameters it receives.
        The objective is the log-likelihood plus the smoothing's term.
    """

    max_iter: int
    tol: float
    smoothing: float
    word_given_aspect_: NDArray
    aspect_given_doc_: NDArray

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        """Run EM until the objective's relative change is under `tol`, or for `max_iter` iterations.

        `X` holds word counts, one row per document, sparse or dense. In `y`, -1, None or NaN means unlabeled.
        A fit that is refused or interrupted leaves the model as it was.
        """
        return self._fit(X, y)

    def iterate(self, X: ArrayLike, y: ArrayLike | None = None) -> Iterator[Self]:
        """Fit as `fit` does, yielding a usable snapshot of the model at the start and after each iteration."""
        return self._snapshots(X, y)

    def _fit(self, X: ArrayLike, y: ArrayLike | None, **further_input: ArrayLike | None) -> Self:
        with self._all_or_nothing():
            for _ in self._iterations(X, y, **further_input):
                pass
            self._finish()
        return self

    def _snapshots(self, X: ArrayLike, y: ArrayLike | None, **further_input: ArrayLike | None) -> Iterator[Self]:
        with self._all_or_nothing():
            for _ in self._iterations(X, y, **further_input):
                self._finish()
                yield copy(self)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        before = vars(self).copy()
        try:
            yield
        except (Exception, KeyboardInterrupt):
            self.__dict__ = before
            raise

    def _iterations(self, X: ArrayLike, y: ArrayLike | None, **further_input: ArrayLike | None) -> Iterator[None]:
        check_number("max_iter", self.max_iter, 0, whole=True)
        check_number("tol", self.tol, 0)
        check_number("smoothing", self.smoothing, 0)
        steps = self._steps(self._check_input(X, fitting=True), y, **further_input)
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
        """Set the initial values and yield NaN. Then repeat without end: take an EM step, yield its log-likelihood.

        A step replaces the fitted arrays and never writes into them, so that earlier snapshots do not change.
        """
        raise NotImplementedError

    def _step(self, documents: Documents, weights: NDArray | float) -> Step:
        """Take the EM step with g(x,α) = `weights`, and keep its P(w|α) and P(α|x)."""
        step = em_step(documents, self.word_given_aspect_, self.aspect_given_doc_, weights, self.smoothing)
        self.word_given_aspect_, self.aspect_given_doc_ = step.word_given_aspect, step.aspect_given_doc
        return step

    def _finish(self) -> None:
        """Fit the parts that are needed only for predictions."""

    def _log_prior(self) -> float:
        """What smoothing adds to the objective."""
        return self.smoothing and self.smoothing * float(np.log(self.word_given_aspect_).sum())

    def _has_settled(self) -> bool:
        if self.n_iter_ < 2:
            return False
        before, now = self.objective_history_[-2:]
        return abs(now - before) < self.tol * abs(before)

    def _new_counts(self, X: ArrayLike) -> csr_array:
        check_is_fitted(self, "n_iter_")
        return self._check_input(X, fitting=False)

    def _check_input(self, X: ArrayLike, *, fitting: bool) -> csr_array:
        return check_counts(self, X, fitting=fitting)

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

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy on the labeled documents of `X`; the others have no right answer."""
        return labeled_accuracy(y, self.predict(X), sample_weight)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on scikit-learn's test blobs, which are not counts
        return tags
