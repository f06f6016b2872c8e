"""Two views of a document, its words and its sentence vector, which teach each other."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from scipy.special import softmax
from sklearn.preprocessing import normalize as unit_length

from ssplsa_core.balanced import FOLDING_STEPS, BalancedPLSA, class_scales, level_counts
from ssplsa_core.checks import check_number
from ssplsa_core.checks.two_view import check_classes, check_table, split_views, vectors_by_class
from ssplsa_core.em import normalize
from ssplsa_core.fast.blocks import Documents
from ssplsa_core.fast.kernel import flush, fold_in
from ssplsa_core.labels import UNLABELED, one_hot
from ssplsa_core.plsa import random_start

VECTOR_SIZE = 384  # of all-MiniLM-L6-v2
START_SHARPNESS, WORD_POWER, VECTOR_WEIGHT = 8, 7, 80
EVEN_LENGTH = 40  # the distinct words at which a document is half way from short to long
LABEL_WEIGHT = 50  # in a class's mean vector, a label counts as this many guesses
POOLED_SHARE = 0.3  # of the covariance; the rest is spherical


def centered(vectors: NDArray, center: NDArray | float) -> NDArray:
    """The direction of each vector from `center`, at length 1. What all the texts share tells no classes apart."""
    return unit_length(vectors - center, copy=False)


def firmness_from(codes: NDArray, n_classes: int) -> float:
    """Two opinions are harder to move than one, so once every class has a label, a label counts eight times."""
    evidence = len(codes) * (8 if len(set(codes)) == n_classes else 1)
    return evidence / (evidence + n_classes)


def fit_gaussians(vectors: NDArray, scatter: NDArray, guesses: NDArray, labeled: NDArray) -> tuple[NDArray, NDArray]:
    """The weights and offsets of the linear scores of Gaussians with one covariance. `scatter` is Σ_x v vᵀ."""
    weights = guesses * np.where(labeled, LABEL_WEIGHT, 1).astype(guesses.dtype)[:, None]
    means = normalize(weights.T) @ vectors
    sums, (n_docs, size) = guesses.T @ vectors, vectors.shape
    pooled = (scatter - sums.T @ means - means.T @ sums + (means.T * guesses.sum(axis=0)) @ means) / n_docs
    coef = np.linalg.solve(POOLED_SHARE * size * pooled + (1 - POOLED_SHARE) * np.eye(size), means.T).T
    return coef.astype(vectors.dtype), -0.5 * np.sum(coef * means, axis=1)


class TwoViewPLSA(BalancedPLSA):
    """`BalancedPLSA` with a second opinion from sentence vectors. X is `join_views(counts, vectors)`.

    Parameters
    ----------
    vector_size : int
        How many of X's last columns are the vectors.
    class_vectors : dict from class to vector, or a row for each of the classes 0, 1, 2 and so on, optional
        The vectors of the classes' names or descriptions. With them a class needs no label, and `y` may be None.
    firmness : float from 0 to 1, optional
        By default 0.9 or more, given `class_vectors` and `class_prior`; otherwise it grows with the labels.
    n_aspects, class_prior, max_iter, tol, smoothing, random_state
        As in `BalancedPLSA`. `head_` is None while a class has no label.
    """

    _head_settings, _full_trust = {"C": 10}, 4

    def __init__(
        self,
        n_aspects: int | None = None,
        *,
        vector_size: int = VECTOR_SIZE,
        class_vectors: Mapping | ArrayLike | None = None,
        class_prior: Mapping | ArrayLike | None = None,
        firmness: float | None = None,
        max_iter: int = 10,
        tol: float = 0,
        smoothing: float = 0.4,
        random_state: int | None = None,
    ) -> None:
        self.n_aspects, self.class_prior, self.max_iter, self.tol = n_aspects, class_prior, max_iter, tol
        self.vector_size, self.class_vectors, self.firmness = vector_size, class_vectors, firmness
        self.smoothing, self.random_state = smoothing, random_state

    def predict_proba(self, X: ArrayLike) -> NDArray:
        counts, vectors = self._views(self._new_counts(X))
        mixtures = self._fold_leveled(counts)
        guesses = normalize(self._agreed(counts, mixtures, vectors) * self.class_scales_)
        return flush(self._with_head(guesses, self._head_features(counts, mixtures, vectors)), counts.dtype)

    def fold_in(self, X: ArrayLike) -> NDArray:
        return self._fold_leveled(self._views(self._new_counts(X))[0])

    def settings_for_queries(self, classes: list, fair_codes: NDArray) -> dict:
        known = classes if self.class_vectors is None else sorted(vectors_by_class(self.class_vectors, classes))
        settings = super().settings_for_queries(known, fair_codes := np.searchsorted(known, classes)[fair_codes])
        is_estimate = self.class_prior is None and self.firmness is None
        return settings | {"firmness": firmness_from(fair_codes, len(known)) if is_estimate else self.firmness}

    def _steps(self, X: csr_array, y: ArrayLike | None) -> Iterator[float]:
        counts, vectors = self._views(X, fitting=True)
        self.classes_, codes, names = check_classes(y, len(vectors), self.class_vectors, self.vector_size)
        labeled, given = codes != UNLABELED, one_hot(codes, n_classes := len(self.classes_))
        self._fix_class_given_aspect(n_classes)
        self._read_labels(counts, codes, vectors)
        least = 0 if self.class_vectors is None or self.class_prior is None else 0.9
        firmness = max(firmness_from(codes[labeled], n_classes), least) if self.firmness is None else self.firmness
        check_number("firmness", firmness, 0, 1)

        def balanced(guesses: NDArray) -> NDArray:
            self.class_scales_ = class_scales(guesses[~labeled], self.class_prior_, firmness)
            return flush(np.where(labeled[:, None], given, normalize(guesses * self.class_scales_)), X.dtype, 1 / 3)

        starts = given[labeled].T @ vectors[labeled] + centered(names, names.mean(axis=0))
        starts, scatter = centered(starts, 0).astype(X.dtype), vectors.T @ vectors
        guesses = balanced(softmax(START_SHARPNESS * (vectors @ starts.T).astype(float), axis=1))
        documents = Documents(counts, n_aspects := len(self.class_given_aspect_))
        self.word_given_aspect_, self.aspect_given_doc_ = random_start(documents, n_aspects, self.random_state)
        while True:
            log_likelihood = self._step(documents, guesses @ self.class_given_aspect_.T).log_likelihood
            self.coef_, self.intercept_ = fit_gaussians(vectors, scatter, guesses, labeled)
            self.aspect_given_doc_ = fold_in(documents, self.word_given_aspect_, FOLDING_STEPS)
            guesses = balanced(self._agreed(counts, self.aspect_given_doc_, vectors))
            yield log_likelihood

    def _agreed(self, counts: csr_array, mixtures: NDArray, vectors: NDArray) -> NDArray:
        """The product of the two opinions. The more distinct words a document has, the more they count."""
        longness = (n_words := np.diff(counts.indptr)[:, None]) / (n_words + EVEN_LENGTH)
        from_words = WORD_POWER * longness * np.log(self._class_given_doc(mixtures) + 1e-6)
        from_vectors = VECTOR_WEIGHT * (1 - longness) * (vectors @ self.coef_.T + self.intercept_)
        return softmax(from_words + from_vectors, axis=1) + 1e-30

    def _views(self, X: csr_array, *, fitting: bool = False) -> tuple[csr_array, NDArray]:
        counts, vectors = split_views(X, self.vector_size, fitting=fitting)
        self.center_: NDArray = vectors.mean(axis=0) if fitting else self.center_
        return level_counts(counts), centered(vectors, self.center_)

    def _check_input(self, X: ArrayLike, *, fitting: bool) -> csr_array:
        return check_table(self, X, self.vector_size, fitting=fitting)
