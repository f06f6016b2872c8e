"""Our model of labels that may be wrong: one draw from β per document, with the words as a second labeler."""

from collections.abc import Iterator
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from sklearn.utils import check_random_state

from ssplsa_core.base import EMClassifier
from ssplsa_core.checks import check_aspects, check_labels, check_number, check_trusted
from ssplsa_core.em import normalize
from ssplsa_core.fast.blocks import Documents
from ssplsa_core.fast.kernel import flush, fold_in
from ssplsa_core.labels import UNLABELED, one_hot, sum_by
from ssplsa_core.representations import level_counts

FOLDING_STEPS = 2  # stopping this early keeps a few rare words from deciding
POWER = 3  # of P_words(y|x)
PRIOR_POWER = 0.75  # under 1: smoothing flattens a small class's words, so P_words holds some of P(y) already
START_LABELS = 10  # a class starts with at least this many labels, if it has that many
RIGHT_COUNT = 3.1  # added to the diagonal of β's counts
WRONG_COUNT = 0.1  # added to the rest


def deal_folds(counts: csr_array, codes: NDArray, n_folds: int, random_state: int | None) -> NDArray:
    """Each document's fold. A class is spread over the folds. Copies, which confirm each other, stay together."""
    projections = counts @ check_random_state(random_state).rand(counts.shape[1])  # equal only for copies
    text_of_doc = np.unique(projections, return_inverse=True)[1]
    label_of_text = np.full(text_of_doc.max() + 1, UNLABELED)
    np.maximum.at(label_of_text, text_of_doc, codes)
    place_in_deck = np.argsort(np.argsort(label_of_text, kind="stable"))
    return place_in_deck[text_of_doc] % n_folds


def evidence_of_words(documents: Documents, word_given_class: NDArray) -> NDArray:
    """P_words(y|x)³, by folding-in."""
    return (fold_in(documents, word_given_class, FOLDING_STEPS).astype(float) + 1e-6) ** POWER


class Folds:
    """The documents, fold by fold, so that each can be judged by the words of the others."""

    def __init__(self, counts: csr_array, fold_of_doc: NDArray, n_classes: int) -> None:
        self.rows = [np.flatnonzero(fold_of_doc == fold) for fold in np.unique(fold_of_doc)]
        self.documents = [Documents(level_counts(counts[rows]), n_classes) for rows in self.rows]

    def spread_over_several(self, given: NDArray) -> NDArray[np.bool_]:
        """For each class, whether more than one fold has a label of it."""
        return np.sum([given[rows].any(axis=0) for rows in self.rows], axis=0) > 1

    def word_counts(self, q: NDArray) -> NDArray:
        """Σ_x n(w,x) q(y|x) in each fold: an array of shape (folds, words, classes)."""
        pairs = zip(self.documents, self.rows, strict=True)
        return np.array([fold.counts.T @ flush(q[rows], fold.dtype, 1 / 3) for fold, rows in pairs])

    def evidence(self, word_counts: NDArray, smoothing: float, class_weights: NDArray) -> NDArray:
        """Each document's P_words(y|x)³, with a P(w|y) from the other folds that is scaled by `class_weights`."""
        total = word_counts.sum(axis=0)
        evidence = np.empty((sum(map(len, self.rows)), len(class_weights)))
        for fold, rows, own_counts in zip(self.documents, self.rows, word_counts, strict=True):
            word_given_class = normalize((total - own_counts).T + smoothing)
            evidence[rows] = evidence_of_words(fold, word_given_class * class_weights[:, None])
        return evidence


class NoisyLabelPLSA(EMClassifier):
    """Finds and corrects wrong labels: q(y|x) ∝ P_words(y|x)³ · P(y)^¾ · β[ỹ(x),y], with one aspect per class.

    P_words comes from the documents in the other folds, so no label can confirm itself. The model assumes that most
    of a class's labels are right, and that errors depend on the class alone. A class's only example keeps its label.
    Settings other than `n_folds` are as in `PLSA`. The objective is the labels' log-likelihood, and may fall.

    Attributes
    ----------
    mislabeling_ : ndarray of shape (classes, classes)
        β[k,h] = P(ỹ=k | y=h), for the labels that are not trusted.
    transduction_, doubt_, folds_ : ndarray of shape (documents,)
        `transduction_` is the corrected label, and `folds_` is the document's fold.
        `doubt_` is 1 − q(ỹ|x), or 0 for a trusted or missing label.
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
        self,
        *,
        n_folds: int = 3,
        max_iter: int = 10,
        tol: float = 0,
        smoothing: float = 0.2,
        random_state: int | None = None,
    ) -> None:
        self.n_folds = n_folds
        self.max_iter = max_iter
        self.tol = tol
        self.smoothing = smoothing
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike | None = None, trusted: ArrayLike | None = None) -> Self:
        """Fit to labels that are doubtful or missing. `trusted` is True for each document whose label is certain."""
        return self._fit(X, y, trusted=trusted)

    def iterate(self, X: ArrayLike, y: ArrayLike | None = None, trusted: ArrayLike | None = None) -> Iterator[Self]:
        """Fit as `fit` does, yielding a usable snapshot at the start and after each iteration."""
        return self._snapshots(X, y, trusted=trusted)

    def predict_proba(self, X: ArrayLike) -> NDArray:
        """P(y|x) from the words alone: one row per document, and one column for each of `classes_`."""
        documents = Documents(level_counts(self._new_counts(X)), len(self.classes_))
        evidence = evidence_of_words(documents, self.word_given_aspect_)
        return flush(self._with_prior(evidence), documents.dtype)

    def _steps(self, counts: csr_array, y: ArrayLike | None, trusted: ArrayLike | None = None) -> Iterator[float]:
        self.classes_, codes = check_labels(y, counts.shape[0])
        is_trusted = check_trusted(trusted, len(codes))
        check_number("n_folds", self.n_folds, 2, 20, whole=True)
        n_classes = len(self.classes_)
        check_aspects(n_classes, n_classes)
        self.folds_ = deal_folds(counts, codes, self.n_folds, self.random_state)
        folds = Folds(counts, self.folds_, n_classes)

        given = one_hot(codes, n_classes)
        labeled = codes != UNLABELED
        allowed = given | ~labeled[:, None]  # a document's own label, or any class if it has none
        can_be_checked = given[:, folds.spread_over_several(given)].any(axis=1)
        doubtful = can_be_checked & ~is_trusted

        evidence = self._learn_words(folds, self._first_weights(folds, given, doubtful), labeled)
        self.mislabeling_ = 0.7 * np.eye(n_classes) + 0.3 / n_classes
        self._set_labels(given.astype(float), allowed)
        yield np.nan
        while True:
            label_given_class = np.where(doubtful[:, None], self.mislabeling_[codes], allowed)  # β[ỹ(x),y]
            joint = self._with_prior(evidence) * label_given_class
            q = normalize(joint)
            evidence = self._learn_words(folds, q, labeled)
            self._learn_errors(codes[doubtful], q[doubtful])
            self._set_labels(q, allowed)
            yield np.log(joint[doubtful].sum(axis=1)).sum()

    def _first_weights(self, folds: Folds, given: NDArray, doubtful: NDArray) -> NDArray:
        """At first a doubtful label counts only as far as the words support it.

        Wrong labels from a large class can outnumber a small class's own, so the words favor the larger classes.
        """
        q = given.astype(float)
        prior = _class_prior(q[given.any(axis=1)])
        support = folds.evidence(folds.word_counts(q), self.smoothing, class_weights=np.sqrt(prior)) ** 2
        support /= support.max(axis=1, keepdims=True)
        least_support = np.minimum(1, START_LABELS / q.sum(axis=0))
        return q * np.where(doubtful[:, None], np.maximum(support, least_support), 1)

    def _learn_words(self, folds: Folds, q: NDArray, labeled: NDArray) -> NDArray:
        """Set P(w|y) and P(y) from `q`, and return each document's evidence from the other folds."""
        word_counts = folds.word_counts(q)
        self.word_given_aspect_ = normalize(word_counts.sum(axis=0).T + self.smoothing)
        self.class_prior_ = _class_prior(q[labeled])
        return folds.evidence(word_counts, self.smoothing, class_weights=np.ones(len(self.classes_)))

    def _learn_errors(self, codes: NDArray, q: NDArray) -> None:
        """β[k,y] ∝ Σ q(y|x) over the doubtful x with ỹ(x) = k, smoothed."""
        n_classes = len(self.classes_)
        pair_counts = sum_by(codes, n_classes, q) + np.where(np.eye(n_classes), RIGHT_COUNT, WRONG_COUNT)
        self.mislabeling_ = normalize(pair_counts.T).T

    def _set_labels(self, q: NDArray, allowed: NDArray) -> None:
        self.class_given_doc_ = normalize(q)
        self.transduction_ = self.classes_[q.argmax(axis=1)]
        self.doubt_ = np.sum(q * ~allowed, axis=1)

    def _with_prior(self, evidence: NDArray) -> NDArray:
        return normalize(evidence * self.class_prior_**PRIOR_POWER)

    def _log_prior(self) -> float:
        return 0.0


def _class_prior(q: NDArray) -> NDArray:
    """P(y), with half a document added to each class."""
    return normalize(q.sum(axis=0, keepdims=True) + 0.5)[0]
