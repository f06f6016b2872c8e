"""`BalancedPLSA` with a second view of each document: its sentence vector."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array, vstack
from sklearn.preprocessing import normalize as unit_length

from ssplsa_core.balanced import BalancedPLSA, Views
from ssplsa_core.checks.two_view import (
    check_class_words,
    check_classes,
    check_no_descriptions,
    check_table,
    split_views,
    vectors_by_class,
)
from ssplsa_core.labels import UNLABELED
from ssplsa_core.representations import centered, level_counts

VECTOR_SIZE = 384  # of all-MiniLM-L6-v2
VECTOR_SHARPNESS = 8  # the vectors' weight in the initial scores; the words have 30
VECTOR_LENGTH = 4  # the vectors' length in the head; the LSA coordinates have length 1


class TwoViewPLSA(BalancedPLSA):
    """`BalancedPLSA` whose initial scores and head also use sentence vectors. X is `join_views(counts, vectors)`.

    A class's description counts as one more labeled example, so with descriptions the model needs no labels.

    Parameters
    ----------
    vector_size : int
        How many of X's last columns are the vectors.
    class_vectors : dict from class to vector, or a row for each of the classes 0, 1, 2 and so on, optional
        The vectors of the classes' descriptions. With them a class needs no label, and `y` may be None.
    class_words : a row of counts for each of `class_vectors`, in its order, optional
        The words of the same descriptions: `corpus.count(descriptions)`.
    n_aspects, class_prior, firmness, max_iter, tol, smoothing, random_state
        As in `BalancedPLSA`.
    """

    def __init__(
        self,
        n_aspects: int | None = None,
        *,
        vector_size: int = VECTOR_SIZE,
        class_vectors: Mapping | ArrayLike | None = None,
        class_words: ArrayLike | None = None,
        class_prior: Mapping | ArrayLike | None = None,
        firmness: float = 0.9,
        max_iter: int = 10,
        tol: float = 0,
        smoothing: float = 0.15,
        random_state: int | None = None,
    ) -> None:
        super().__init__(
            n_aspects,
            class_prior=class_prior,
            firmness=firmness,
            max_iter=max_iter,
            tol=tol,
            smoothing=smoothing,
            random_state=random_state,
        )
        self.vector_size = vector_size
        self.class_vectors = class_vectors
        self.class_words = class_words

    def settings_for_classes(self, classes: list) -> dict:
        if self.class_vectors is not None:  # a described class counts even before it has a label
            classes = sorted(vectors_by_class(self.class_vectors, classes))
        return super().settings_for_classes(classes)

    def _similarities(self, views: Views, examples: Views, is_of_class: NDArray) -> NDArray:
        class_directions = unit_length(is_of_class.T @ examples.vectors)
        of_vectors = VECTOR_SHARPNESS * (views.vectors @ class_directions.T)
        return super()._similarities(views, examples, is_of_class) + of_vectors

    def _head_features(self, views: Views) -> NDArray:
        return np.hstack([super()._head_features(views), VECTOR_LENGTH * views.vectors])

    def _read_labels(self, views: Views, y: ArrayLike | None) -> tuple[NDArray, Views, NDArray]:
        """The examples are the labeled documents, and any descriptions."""
        if self.class_vectors is None:
            check_no_descriptions(y, self.class_words)
            return super()._read_labels(views, y)
        self.classes_, codes, vectors = check_classes(y, len(views.vectors), self.class_vectors, self.vector_size)
        words = check_class_words(self.class_words, self.class_vectors, self.classes_, views.scaled)
        vectors = centered(vectors, vectors.mean(axis=0)).astype(views.vectors.dtype)
        labeled = codes != UNLABELED
        examples = Views(
            vstack([views.scaled[labeled], level_counts(words)], format="csr"),
            np.vstack([views.vectors[labeled], vectors]),
        )
        return codes, examples, np.concatenate([codes[labeled], np.arange(len(self.classes_))])

    def _views(self, counts: csr_array, *, fitting: bool = False) -> Views:
        words, vectors = split_views(counts, self.vector_size, fitting=fitting)
        if fitting:
            self.center_ = vectors.mean(axis=0)
        return Views(level_counts(words), centered(vectors, self.center_))

    def _check_input(self, X: ArrayLike, *, fitting: bool) -> csr_array:
        return check_table(self, X, self.vector_size, fitting=fitting)
