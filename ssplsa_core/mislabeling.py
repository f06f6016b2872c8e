"""Semi-supervised PLSA that gives each unlabeled document a pseudo-label ỹ, and models the errors of ỹ."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from ssplsa_core.classifier import AspectClassifier
from ssplsa_core.em import FLOOR, PREDICT_STEPS, normalize
from ssplsa_core.fast.blocks import Documents
from ssplsa_core.fast.kernel import flush, fold_in
from ssplsa_core.labels import UNLABELED, sum_by

RELABEL_STEPS = 5  # of folding-in
TIE = 1e-5  # probabilities this close differ only by float32's rounding


class MislabelingPLSA(AspectClassifier):
    """The mislabeling model: an unlabeled document has g(x,α) = Σ_y β[ỹ(x),y] P(y|α).

    Parameters
    ----------
    n_aspects : int, optional
        |A|, from the number of classes to 1,000. By default, two per class.
    clustering : {"hard", "soft"}
        Hard keeps each aspect in one class. Soft learns P̃(y|α) for the unlabeled documents and predicts with it.
    relabel : bool
        Update the pseudo-labels ỹ after each iteration, from the words alone. The objective may then fall.
    max_iter, tol, smoothing, random_state
        As in `PLSA`.

    Attributes
    ----------
    mislabeling_ : ndarray of shape (classes, classes)
        β[k,h] = P(ỹ=k | y=h); each column sums to 1. EM drives it to the identity, so it does not
        estimate the error rates.
    imperfect_labels_ : ndarray of shape (unlabeled documents,)
        ỹ, in the order of the unlabeled rows. A tie between classes goes to the first.
    class_given_aspect_ : ndarray of shape (aspects, classes)
        The fixed P(y|α) if hard, P̃(y|α) if soft.

    Examples
    --------
    >>> counts = [[4, 1, 0, 0], [0, 0, 1, 5], [3, 3, 0, 0], [0, 0, 4, 2]]
    >>> model = MislabelingPLSA(random_state=0).fit(counts, ["food", "music", None, None])
    >>> model.imperfect_labels_.tolist()
    ['food', 'music']
    """

    def __init__(
        self,
        n_aspects: int | None = None,
        *,
        clustering: str = "hard",
        relabel: bool = True,
        max_iter: int = 30,
        tol: float = 1e-3,
        smoothing: float = 0.03,
        random_state: int | None = None,
    ) -> None:
        super().__init__(n_aspects, max_iter=max_iter, tol=tol, smoothing=smoothing, random_state=random_state)
        self.clustering = clustering
        self.relabel = relabel

    def _steps(self, counts: csr_array, y: ArrayLike | None) -> Iterator[float]:
        if self.clustering not in ("hard", "soft"):
            raise ValueError(f'clustering must be "hard" or "soft", not {self.clustering!r}.')
        if self.relabel not in (True, False):
            raise ValueError(f"relabel must be True or False, not {self.relabel!r}.")
        documents, codes = self._start_supervised(counts, y)
        unlabeled, n_classes = codes == UNLABELED, len(self.classes_)
        fixed = self.class_given_aspect_.T  # [y, α]
        row_of_g = codes + n_classes  # in the table below, which has a row for each ỹ, then for each y
        row_of_g[unlabeled] = self._pseudo_label(documents, unlabeled, PREDICT_STEPS)
        self.mislabeling_ = 0.5 * np.eye(n_classes) + 0.5 / n_classes
        if self.clustering == "soft":
            self.class_given_aspect_ = 0.9 * self.class_given_aspect_ + 0.1 / n_classes
        yield np.nan
        while True:
            pseudo_label_given_aspect = self.mislabeling_ @ self.class_given_aspect_.T + FLOOR  # [k, α]
            step = self._step(documents, np.vstack([pseudo_label_given_aspect, fixed]).take(row_of_g, axis=0))
            pseudo_label_counts = sum_by(row_of_g, 2 * n_classes, step.aspect_counts)[
                :n_classes
            ]  # Σ N(x,α) over ỹ(x) = k
            self._update_errors(pseudo_label_counts / pseudo_label_given_aspect)
            if self.relabel:
                row_of_g[unlabeled] = self._pseudo_label(documents, unlabeled, RELABEL_STEPS)
            yield step.log_likelihood

    def _pseudo_label(self, documents: Documents, unlabeled: NDArray, n_steps: int) -> NDArray:
        # Not from the training P(α|x): that already contains ỹ, and would only repeat it.
        from_words = fold_in(documents, self.word_given_aspect_, n_steps)[unlabeled]
        chances = from_words @ self.class_given_aspect_
        # A tie goes to the first class. If rounding decided, EM's result would depend on the processor.
        pseudo_labels = (chances >= chances.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
        self.imperfect_labels_ = self.classes_[pseudo_labels]
        return pseudo_labels

    def _update_errors(self, ratio: NDArray) -> None:
        """The M step for β and P̃, from J(k,α,y) = ratio[k,α] · β[k,y] · P(y|α)."""
        summed_over_aspects = self.mislabeling_ * (ratio @ self.class_given_aspect_)
        summed_over_pseudo_labels = self.class_given_aspect_ * (ratio.T @ self.mislabeling_)
        self.mislabeling_ = _renew(self.mislabeling_.T, summed_over_aspects.T).T
        if self.clustering == "soft":
            self.class_given_aspect_ = _renew(self.class_given_aspect_, summed_over_pseudo_labels)


def _renew(old: NDArray, evidence: NDArray) -> NDArray:
    """Normalized evidence; a row with none, as in a fully labeled set, stays as it was."""
    return np.where(evidence.any(axis=1, keepdims=True), flush(normalize(evidence), float, 1 / 3), old)
