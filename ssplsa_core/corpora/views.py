"""The two views of a document, its word counts and its sentence vector, side by side in one table."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, hstack

from ssplsa_core.corpora.corpus import Corpus


def join_views(counts: ArrayLike, vectors: ArrayLike) -> csr_array:
    """`hstack([counts, vectors])`, the X of `TwoViewPLSA`, in float32 and with rows that can be indexed.

    >>> join_views([[2, 0, 1]], [[0.5, -0.5]]).toarray().tolist()
    [[2.0, 0.0, 1.0, 0.5, -0.5]]
    """
    left, right = (csr_array(view, dtype=np.float32) for view in (counts, vectors))
    if left.ndim != 2 or right.ndim != 2 or left.shape[0] != right.shape[0]:
        raise ValueError(
            f"The counts have shape {left.shape} and the vectors {right.shape}. Each needs one row per text."
        )
    return hstack([left, right], format="csr")


def with_vectors(corpus: Corpus, vectors: ArrayLike) -> Corpus:
    """The corpus with `join_views(counts, vectors)` for its counts, for `make_task` and `export_predictions`."""
    return replace(corpus, counts=join_views(corpus.counts, vectors))
