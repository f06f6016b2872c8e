"""The supervised PLSA classifier, which also gives the semi-supervised models their initial values."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from ssplsa_core.base import EMClassifier
from ssplsa_core.checks import check_aspects, check_labels
from ssplsa_core.em import normalize
from ssplsa_core.fast.blocks import Documents
from ssplsa_core.fast.kernel import flush, fold_in
from ssplsa_core.labels import UNLABELED, one_hot
from ssplsa_core.plsa import random_start

SUPERVISED_ITERATIONS = 15


class AspectClassifier(EMClassifier):
    """A PLSA model whose aspects belong to classes.

    Attributes
    ----------
    classes_ : ndarray of shape (classes,)
    class_given_aspect_ : ndarray of shape (aspects, classes)
        P(y|α). Aspect α starts in class α mod |C|.
    """

    _aspects_per_class = 2  # unless `n_aspects` is given

    def __init__(
        self,
        n_aspects: int | None = None,
        *,
        max_iter: int = SUPERVISED_ITERATIONS,
        tol: float = 1e-3,
        smoothing: float = 0.01,
        random_state: int | None = None,
    ) -> None:
        self.n_aspects = n_aspects
        self.max_iter = max_iter
        self.tol = tol
        self.smoothing = smoothing
        self.random_state = random_state

    def fold_in(self, X: ArrayLike) -> NDArray:
        """P(α|x) of each document from its words alone, by folding-in."""
        return fold_in(Documents(self._new_counts(X), len(self.word_given_aspect_)), self.word_given_aspect_)

    def predict_proba(self, X: ArrayLike) -> NDArray:
        """P(y|x): one row per document, and one column for each of `classes_`."""
        mixtures = self.fold_in(X)
        return flush(self._class_given_doc(mixtures), mixtures.dtype)

    def settings_for_classes(self, classes: list) -> dict:
        """What `ActiveLearner` must set before a refit, since the answers may contain new classes."""
        return {} if self.n_aspects is None else {"n_aspects": max(self.n_aspects, len(classes))}

    def _class_given_doc(self, aspect_given_doc: NDArray) -> NDArray:
        return normalize(aspect_given_doc @ self.class_given_aspect_)

    def _assign_aspects(self, counts: csr_array, y: ArrayLike | None) -> NDArray:
        """Set the classes and the fixed P(y|α), and return each document's class code."""
        self.classes_, codes = check_labels(y, counts.shape[0])
        self._fix_class_given_aspect(len(self.classes_))
        return codes

    def _fix_class_given_aspect(self, n_classes: int) -> None:
        n_aspects = check_aspects(self.n_aspects, n_classes, self._aspects_per_class)
        self.class_given_aspect_ = one_hot(np.arange(n_aspects) % n_classes, n_classes).astype(float)

    def _start_supervised(
        self, counts: csr_array, y: ArrayLike | None, max_iter: int = SUPERVISED_ITERATIONS
    ) -> tuple[Documents, NDArray]:
        """Start from the supervised model, with a uniform P(α|x) for each unlabeled document."""
        codes = self._assign_aspects(counts, y)
        n_aspects = len(self.class_given_aspect_)
        supervised = PLSAClassifier(
            n_aspects, max_iter=max_iter, tol=0, smoothing=self.smoothing, random_state=self.random_state
        ).fit(counts, codes)
        self.word_given_aspect_ = supervised.word_given_aspect_
        self.aspect_given_doc_ = np.full((len(codes), n_aspects), 1 / n_aspects, counts.dtype)
        self.aspect_given_doc_[codes != UNLABELED] = supervised.aspect_given_doc_
        return Documents(counts, n_aspects), codes


class PLSAClassifier(AspectClassifier):
    """Supervised PLSA: g(x,α) = P(y(x)|α), fixed at 0 or 1. Unlabeled rows are ignored.

    `aspect_given_doc_` therefore has a row for each labeled document only.

    Parameters
    ----------
    n_aspects : int, optional
        |A|, from the number of classes to 1,000. By default, two per class.
    max_iter, tol, smoothing, random_state
        As in `PLSA`.

    Examples
    --------
    >>> model = PLSAClassifier(random_state=0).fit([[4, 1, 0], [0, 1, 5]], ["food", "music"])
    >>> model.predict([[0, 2, 2]]).tolist()
    ['music']
    """

    def _steps(self, counts: csr_array, y: ArrayLike | None) -> Iterator[float]:
        codes = self._assign_aspects(counts, y)
        labeled, n_aspects = codes != UNLABELED, len(self.class_given_aspect_)
        documents = Documents(counts[labeled], n_aspects)
        self.word_given_aspect_, self.aspect_given_doc_ = random_start(documents, n_aspects, self.random_state)
        weights = self.class_given_aspect_.T[codes[labeled]]
        yield np.nan
        while True:
            yield self._step(documents, weights).log_likelihood
