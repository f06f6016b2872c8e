"""Our model of labels that may be wrong: β once a document, with the words as a second labeler."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from sklearn.utils import check_random_state

from ssplsa_core.balanced import FOLDING_STEPS, level_counts
from ssplsa_core.base import EMClassifier
from ssplsa_core.blocks import Documents
from ssplsa_core.checks import check_aspects, check_labels, check_number
from ssplsa_core.em import normalize
from ssplsa_core.kernel import flush, fold_in
from ssplsa_core.labels import UNLABELED, one_hot, sum_by

POWER, PRIOR_POWER = 3, 0.75  # smoothing flattens a small class's words, so P_words holds some of P(y) already
START_LABELS = 10  # the least that a class starts with, if it has as many
RIGHT_COUNT, WRONG_COUNT = 3.1, 0.1  # added to β's counts, on and off the diagonal


def deal_folds(counts: csr_array, codes: NDArray, n_folds: int, random_state: int | None) -> NDArray:
    """Each document's fold. A label is spread over the folds, but copies stay together, or they would vouch."""
    text = np.unique(counts @ check_random_state(random_state).rand(counts.shape[1]), return_inverse=True)[1]
    label = np.full(text.max() + 1, UNLABELED)
    np.maximum.at(label, text, codes)
    return np.argsort(np.argsort(label, kind="stable"))[text] % n_folds


class NoisyLabelPLSA(EMClassifier):
    """Finds and mends wrong labels: q(y|x) ∝ P_words(y|x)³ · P(y)^¾ · β[ỹ(x),y], with one aspect a class.

    P_words comes from the documents in the other folds, so no label vouches for itself. The model assumes that most
    of a class's labels are right, and that errors depend on the class alone. A class's only example keeps its label.
    Settings other than `n_folds` are as in `PLSA`. The objective is the labels' log-likelihood, and may fall.

    Attributes
    ----------
    mislabeling_ : ndarray of shape (classes, classes)
        β[k,h] = P(ỹ=k | y=h), for the labels that are not trusted.
    transduction_, doubt_, folds_ : ndarray of shape (documents,)
        The mended label; 1 − q(ỹ|x), which is 0 for a trusted or missing label; and the fold.
    class_given_doc_, class_prior_ : ndarray
        q(y|x), and P(y) among the labeled documents.

    Examples
    --------
    >>> counts = [[5, 1, 0], [4, 0, 0], [3, 1, 0], [6, 1, 0], [0, 1, 4], [0, 0, 5], [0, 1, 3], [7, 1, 0]]
    >>> model = NoisyLabelPLSA(random_state=0).fit(counts, ["food"] * 4 + ["music"] * 4)
    >>> int(model.doubt_.argmax()), str(model.transduction_[7])
    (7, 'food')
    """

    def __init__(
        self, *, n_folds: int = 3, max_iter: int = 10, tol: float = 0, smoothing: float = 0.2, random_state: Any = None
    ) -> None:
        self.n_folds, self.max_iter, self.tol = n_folds, max_iter, tol
        self.smoothing, self.random_state = smoothing, random_state

    def fit(self, X: ArrayLike, y: Any = None, trusted: Any = None) -> Self:
        """Fit to labels that are doubtful or missing. `trusted` is True for each document whose label is certain."""
        return super().fit(X, (y, trusted))

    def iterate(self, X: ArrayLike, y: Any = None, trusted: Any = None) -> Iterator[Self]:
        """Fit as `fit` does, yielding a usable snapshot at the start and after each iteration."""
        return super().iterate(X, (y, trusted))

    def predict_proba(self, X: ArrayLike) -> NDArray:
        """P(y|x) from the words alone: a row a document, a column for each of `classes_`."""
        documents = Documents(level_counts(self._new_counts(X)), len(self.classes_))
        return flush(self._with_prior(_evidence(documents, self.word_given_aspect_)), documents.dtype)

    def _with_prior(self, evidence: NDArray) -> NDArray:
        return normalize(evidence * self.class_prior_**PRIOR_POWER)

    def _log_prior(self) -> float:
        return 0.0

    def _steps(self, counts: csr_array, labels: Any) -> Iterator[float]:
        self.classes_, codes = check_labels(labels[0], counts.shape[0])
        trusted = np.zeros(len(codes), bool) if labels[1] is None else np.asarray(labels[1])
        if trusted.shape != codes.shape or trusted.dtype != bool:
            raise ValueError(f"trusted must hold True or False for each of the {len(codes)} documents.")
        check_number("n_folds", self.n_folds, 2, 20, whole=True)
        n = check_aspects(len(self.classes_), len(self.classes_))
        self.folds_ = deal_folds(counts, codes, self.n_folds, self.random_state)
        rows = [np.flatnonzero(self.folds_ == fold) for fold in np.unique(self.folds_)]
        folds, back = [Documents(level_counts(counts[own]), n) for own in rows], np.argsort(np.concatenate(rows))
        given, labeled = one_hot(codes, n), codes != UNLABELED
        doubtful = given[:, sum(given[own].any(axis=0) for own in rows) > 1].any(axis=1) & ~trusted
        possible, q, log_likelihood = given | ~labeled[:, None], given * 1.0, np.nan

        def learn_words(q: NDArray, tilt: float = 0) -> NDArray:
            """Set P(w|y) and P(y) from `q`, and return each document's evidence from the other folds."""
            sums = [f.counts.T @ flush(q[own], counts.dtype, 1 / 3) for f, own in zip(folds, rows, strict=True)]
            total, prior = np.sum(sums, axis=0), normalize(q[labeled].sum(axis=0)[None] + 0.5)[0]
            self.word_given_aspect_, self.class_prior_ = normalize(total.T + self.smoothing), prior
            tables = (normalize((total - own).T + self.smoothing) * prior[:, None] ** tilt for own in sums)
            return np.vstack(list(map(_evidence, folds, tables)))[back]

        # Strays from a large class can outnumber a small one. So at first a label counts only as far as the words
        # bear it out, with each word tilted towards the larger classes.
        support = learn_words(q, tilt=0.5) ** 2
        support = np.maximum(support / support.max(axis=1, keepdims=True), np.minimum(1, START_LABELS / q.sum(axis=0)))
        evidence = learn_words(q * np.where(doubtful[:, None], support, 1))
        self.mislabeling_ = 0.7 * np.eye(n) + 0.3 / n
        while True:
            self.class_given_doc_, self.doubt_ = normalize(q), np.sum(q * ~possible, axis=1)
            self.transduction_ = self.classes_[q.argmax(axis=1)]
            yield log_likelihood
            joint = self._with_prior(evidence) * np.where(doubtful[:, None], self.mislabeling_[codes], possible)
            q, log_likelihood = normalize(joint), np.log(joint[doubtful].sum(axis=1)).sum()
            pairs = sum_by(codes[doubtful], n, q[doubtful]) + np.where(np.eye(n), RIGHT_COUNT, WRONG_COUNT)
            evidence, self.mislabeling_ = learn_words(q), normalize(pairs.T).T


def _evidence(documents: Documents, word_given_class: NDArray) -> NDArray:
    return (fold_in(documents, word_given_class, FOLDING_STEPS).astype(float) + 1e-6) ** POWER
