"""Naive Bayes with EM (Nigam, McCallum, Thrun and Mitchell, 2000): one hidden class per document."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from ssplsa_core.base import EMClassifier
from ssplsa_core.checks import check_labels
from ssplsa_core.em import FLOOR, normalize
from ssplsa_core.fast.kernel import negligible
from ssplsa_core.labels import UNLABELED, one_hot


class NaiveBayesEM(EMClassifier):
    """Multinomial naive Bayes that also learns from unlabeled documents.

    Parameters
    ----------
    max_iter : int
        The largest number of EM iterations. With 0 this is plain naive Bayes on the labeled documents.
    tol : float
        Stop once the objective's relative change is under this.
    smoothing : float
        The count added to every word in every class.

    Attributes
    ----------
    word_given_class_ : ndarray of shape (classes, words)
        P(w|y).
    class_prior_ : ndarray of shape (classes,)
        P(y).

    Examples
    --------
    >>> counts = [[4, 0, 0, 0], [0, 0, 0, 5], [3, 3, 0, 0], [0, 0, 4, 2]]
    >>> NaiveBayesEM().fit(counts, [0, 1, -1, -1]).predict([[0, 0, 3, 0]]).tolist()
    [1]
    """

    def __init__(self, *, max_iter: int = 30, tol: float = 1e-3, smoothing: float = 0.1) -> None:
        self.max_iter = max_iter
        self.tol = tol
        self.smoothing = smoothing

    def predict_proba(self, X: ArrayLike) -> NDArray:
        """P(y|x): one row per document, and one column for each of `classes_`."""
        return _posterior(self._log_joint(self._new_counts(X)))[0]

    def _steps(self, counts: csr_array, y: ArrayLike | None) -> Iterator[float]:
        self.classes_, codes = check_labels(y, counts.shape[0])
        known = one_hot(codes, len(self.classes_))
        possible = known | (codes == UNLABELED)[:, None]
        self._maximize(counts, known.astype(counts.dtype))
        yield np.nan
        while True:
            responsibilities, log_likelihood = _posterior(np.where(possible, self._log_joint(counts), -np.inf))
            self._maximize(counts, responsibilities)
            yield log_likelihood

    def _maximize(self, counts: csr_array, responsibilities: NDArray) -> None:
        self.word_given_class_ = normalize((counts.T @ responsibilities).T + self.smoothing)
        self.class_prior_ = normalize(responsibilities.sum(axis=0, keepdims=True))[0]

    def _log_joint(self, counts: csr_array) -> NDArray:
        return counts @ np.log(self.word_given_class_ + FLOOR).T + np.log(self.class_prior_)

    def _log_prior(self) -> float:
        return self.smoothing and self.smoothing * float(np.log(self.word_given_class_).sum())


def _posterior(log_joint: NDArray) -> tuple[NDArray, float]:
    """P(y|x) and Σ_x log P(x), from log P(x,y). A class so unlikely that it would underflow gets 0."""
    best = log_joint.max(axis=1, keepdims=True)
    matters = log_joint - best > np.log(negligible(log_joint.dtype))
    odds = np.exp(log_joint - best, where=matters, out=np.zeros_like(log_joint))
    return normalize(odds), float(np.sum(best + np.log(odds.sum(axis=1, keepdims=True)), dtype=np.float64))
