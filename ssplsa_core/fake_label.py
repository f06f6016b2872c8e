"""Semi-supervised PLSA in which every unlabeled document carries one more label, the fake y₀."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from ssplsa_core.checks import check_number
from ssplsa_core.classifier import AspectClassifier
from ssplsa_core.em import normalize
from ssplsa_core.labels import UNLABELED, sum_by


class FakeLabelPLSA(AspectClassifier):
    """The fake-label model: g(x,α) = P(z(x)|α), where z is a document's class, or y₀ if it has none.

    Parameters
    ----------
    n_aspects : int, optional
        |A|, from the number of classes to 1,000. By default, two per class.
    fake_weight : float
        λ, from 0 to 1: the fraction of y₀'s probability that each class gets in a prediction.
        It changes the confidence, never the predicted class.
    max_iter, tol, smoothing, random_state
        As in `PLSA`.

    Attributes
    ----------
    label_given_aspect_ : ndarray of shape (aspects, classes + 1)
        P(z|α), with y₀ in the last column. `class_given_aspect_` is the other columns.

    Examples
    --------
    >>> counts = [[4, 1, 0, 0], [0, 0, 1, 5], [3, 3, 0, 0], [0, 0, 4, 2]]
    >>> FakeLabelPLSA(random_state=0).fit(counts, [0, 1, -1, -1]).predict([[0, 3, 0, 0]]).tolist()
    [0]
    """

    def __init__(
        self,
        n_aspects: int | None = None,
        *,
        fake_weight: float = 0.01,
        max_iter: int = 30,
        tol: float = 1e-3,
        smoothing: float = 0.03,
        random_state: int | None = None,
    ) -> None:
        super().__init__(n_aspects, max_iter=max_iter, tol=tol, smoothing=smoothing, random_state=random_state)
        self.fake_weight = fake_weight

    def _steps(self, counts: csr_array, y: ArrayLike | None) -> Iterator[float]:
        check_number("fake_weight", self.fake_weight, 0, 1)
        documents, codes = self._start_supervised(counts, y)
        fake = len(self.classes_)
        z = np.where(codes == UNLABELED, fake, codes)
        self._set_labels(np.pad(self.class_given_aspect_, [(0, 0), (0, 1)], constant_values=1))
        yield np.nan
        while True:
            step = self._step(documents, self.label_given_aspect_.T.take(z, axis=0))
            self._set_labels(sum_by(z, fake + 1, step.aspect_counts).T)  # Σ N(x,α) over the x with z(x) = z
            yield step.log_likelihood

    def _set_labels(self, label_counts: NDArray) -> None:
        self.label_given_aspect_ = normalize(label_counts.astype(float))
        self.class_given_aspect_ = self.label_given_aspect_[:, :-1]

    def _class_given_doc(self, aspect_given_doc: NDArray) -> NDArray:
        label_given_doc = aspect_given_doc @ self.label_given_aspect_
        return normalize(label_given_doc[:, :-1] + self.fake_weight * label_given_doc[:, -1:])
