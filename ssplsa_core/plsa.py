"""PLSA: each document is its own mixture of aspects, and each aspect a distribution over words."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags, check_random_state

from ssplsa_core.base import EMModel
from ssplsa_core.checks import MAX_ASPECTS, check_number
from ssplsa_core.em import normalize
from ssplsa_core.fast.blocks import Documents
from ssplsa_core.fast.kernel import fold_in


def random_start(documents: Documents, n_aspects: int, random_state: int | None) -> tuple[NDArray, NDArray]:
    """P(w|α) and P(α|x). From a uniform P(α|x), EM leaves its first plateau so slowly that `tol` stops it there."""
    noise, dtype = check_random_state(random_state).exponential, documents.dtype
    word_given_aspect = normalize(noise(size=(n_aspects, documents.n_words)).astype(dtype))
    return word_given_aspect, normalize(noise(size=(documents.n_docs, n_aspects)).astype(dtype))


class PLSA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, EMModel):
    """Probabilistic latent semantic analysis, with no labels: g(x,α) = 1.

    Parameters
    ----------
    n_aspects : int
        |A|, at most 1,000.
    max_iter : int
        The largest number of EM iterations.
    tol : float
        Stop once the objective's relative change is under this. 0 always runs `max_iter` iterations.
    smoothing : float
        The count added to every word in every aspect.
    random_state : int, optional
        Seeds the starting P(w|α) and P(α|x).

    Attributes
    ----------
    word_given_aspect_ : ndarray of shape (aspects, words)
        P(w|α).
    aspect_given_doc_ : ndarray of shape (training documents, aspects)
        P(α|x) at the end of training.

    Examples
    --------
    >>> counts = [[4, 3, 0, 0], [0, 0, 5, 2], [2, 2, 3, 1]]
    >>> model = PLSA(n_aspects=2, tol=0, random_state=0).fit(counts)
    >>> model.transform([[1, 1, 1, 1]]).round(1).tolist()
    [[0.5, 0.5]]
    """

    def __init__(
        self,
        n_aspects: int = 10,
        *,
        max_iter: int = 100,
        tol: float = 1e-3,
        smoothing: float = 0.01,
        random_state: int | None = None,
    ) -> None:
        self.n_aspects = n_aspects
        self.max_iter = max_iter
        self.tol = tol
        self.smoothing = smoothing
        self.random_state = random_state

    def transform(self, X: ArrayLike) -> NDArray:
        """P(α|x) of each document, by folding-in. An empty document gets a uniform mixture."""
        return fold_in(Documents(self._new_counts(X), self._n_features_out), self.word_given_aspect_)

    def _steps(self, counts: csr_array, y: ArrayLike | None) -> Iterator[float]:
        check_number("n_aspects", self.n_aspects, 1, MAX_ASPECTS, whole=True)
        documents = Documents(counts, self.n_aspects)
        self.word_given_aspect_, self.aspect_given_doc_ = random_start(documents, self.n_aspects, self.random_state)
        self._n_features_out = self.n_aspects
        yield np.nan
        while True:
            yield self._step(documents, 1.0).log_likelihood

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
