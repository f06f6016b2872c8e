"""Other forms of a table of counts: scaled counts, tf-idf, and its main directions (LSA). None uses a label."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize as unit_length
from sklearn.utils.extmath import randomized_svd

from ssplsa_core.fast.blocks import thread_pools

DOCUMENT_LENGTH = 8  # about that of a post or an article
LSA_DIMENSIONS = 50


def level_counts(counts: csr_array) -> csr_array:
    """Scaled counts: a count n above 1 becomes 1 + log n, and every document gets the same Euclidean length."""
    damped = counts.copy()
    damped.data = np.minimum(counts.data, 1) + np.log(np.maximum(counts.data, 1))
    return csr_array(unit_length(damped)) * DOCUMENT_LENGTH


def centered(vectors: NDArray, center: NDArray | float) -> NDArray:
    """The direction of each vector from `center`, at length 1. What all texts have in common separates no classes."""
    return unit_length(vectors - center, copy=False)


class LSA:
    """Latent semantic analysis: the directions in which the tf-idf rows of these scaled counts vary most."""

    def __init__(self, scaled: csr_array, random_state: int | None) -> None:
        n_docs, n_words = scaled.shape
        docs_with_word = np.bincount(scaled.indices, minlength=n_words)
        self.idf = (1 + np.log((1 + n_docs) / (1 + docs_with_word))).astype(scaled.dtype)
        n_dimensions = min(LSA_DIMENSIONS, n_docs, n_words)
        with thread_pools().limit(limits=1):  # or the rounding would depend on the number of cores
            svd = randomized_svd(self.tf_idf(scaled), n_dimensions, n_iter=2, random_state=random_state)
        self.directions = np.ascontiguousarray(svd[2].T)

    def tf_idf(self, scaled: csr_array) -> csr_array:
        """Rows of length 1, in which a word counts more the fewer documents have it."""
        weighted = scaled.copy()
        weighted.data *= self.idf[scaled.indices]
        return csr_array(unit_length(weighted, copy=False))

    def coordinates(self, scaled: csr_array) -> NDArray:
        """Each document's position along the directions, at length 1."""
        return unit_length(self.tf_idf(scaled) @ self.directions, copy=False)
