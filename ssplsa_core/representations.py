"""Other forms of a table of counts: leveled counts, tf-idf, and its main directions (LSA). None reads a label."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize as unit_length
from sklearn.utils.extmath import randomized_svd

from ssplsa_core.fast.blocks import thread_pools

DOCUMENT_LENGTH = 8  # about that of a post or an article
LSA_DIMENSIONS = 50


def level_counts(counts: csr_array) -> csr_array:
    """Replace each count above 1 by 1 + log n, and give every document the same Euclidean length."""
    damped = counts.copy()
    damped.data = np.minimum(counts.data, 1) + np.log(np.maximum(counts.data, 1))
    return csr_array(unit_length(damped)) * DOCUMENT_LENGTH


def centered(vectors: NDArray, center: NDArray | float) -> NDArray:
    """The direction of each vector from `center`, at length 1. What all the texts share tells no classes apart."""
    return unit_length(vectors - center, copy=False)


class LSA:
    """Latent semantic analysis: the directions in which the tf-idf rows of these leveled counts vary most."""

    def __init__(self, leveled: csr_array, random_state: int | None) -> None:
        n_docs, n_words = leveled.shape
        docs_with_word = np.bincount(leveled.indices, minlength=n_words)
        self.idf = (1 + np.log((1 + n_docs) / (1 + docs_with_word))).astype(leveled.dtype)
        n_dimensions = min(LSA_DIMENSIONS, n_docs, n_words)
        with thread_pools().limit(limits=1):  # or the rounding would depend on the number of cores
            svd = randomized_svd(self.tf_idf(leveled), n_dimensions, n_iter=2, random_state=random_state)
        self.directions = np.ascontiguousarray(svd[2].T)

    def tf_idf(self, leveled: csr_array) -> csr_array:
        """Rows of length 1, in which a word counts more the fewer documents have it."""
        weighted = leveled.copy()
        weighted.data *= self.idf[leveled.indices]
        return csr_array(unit_length(weighted, copy=False))

    def coordinates(self, leveled: csr_array) -> NDArray:
        """Each document's position along the directions, at length 1."""
        return unit_length(self.tf_idf(leveled) @ self.directions, copy=False)
