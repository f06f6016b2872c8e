"""The functions of `em.py` made fast: the same sums, block by block, on up to two threads."""

from functools import reduce
from operator import iadd
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ssplsa_core.em import FLOOR, PREDICT_STEPS, Step, normalize
from ssplsa_core.fast.blocks import Documents, Shard


def flush(values: NDArray, dtype: Any, fraction: float = 2 / 3) -> NDArray:
    """`values` as `dtype`, with 0 for each value below the type's smallest normal number to the power `fraction`.

    Intel processors are many times slower on subnormal floats. With two thirds of the exponents
    for t and one third for P(w|α), their product is never subnormal.
    """
    return np.multiply(values, values >= negligible(dtype, fraction), out=np.empty_like(values, dtype))


def negligible(dtype: Any, fraction: float = 2 / 3) -> float:
    return float(np.finfo(dtype).tiny) ** fraction


def em_step(
    documents: Documents,
    word_given_aspect: NDArray,
    aspect_given_doc: NDArray,
    weights: NDArray | float,
    smoothing: float,
) -> Step:
    """`em.em_step`. Give `weights` in float64 if some are tiny, so that t is flushed before it can underflow."""
    by_word = np.ascontiguousarray(word_given_aspect.T, documents.dtype)
    aspect_counts = np.empty(aspect_given_doc.shape, documents.dtype)

    def sums_over(shard: Shard) -> tuple[NDArray, float]:
        t = aspect_given_doc.take(shard.docs, axis=0).astype(documents.dtype, copy=False) + FLOOR
        t = (
            flush(t * weights.take(shard.docs, axis=0), documents.dtype)
            if isinstance(weights, np.ndarray)
            else t * weights
        )
        aspect_counts[shard.docs] = _aspect_counts(shard, by_word, t, n_steps=1)
        return shard.ratios @ t, float(np.sum(np.log(shard.probabilities) * shard.counts))

    parts, log_likelihoods = zip(*documents.map(sums_over), strict=True)
    word_counts = reduce(iadd, parts)
    del parts  # each is as large as P(w|α)
    word_counts *= by_word
    word_counts += smoothing
    if not smoothing:  # which otherwise keeps P(w|α) large enough
        word_counts = flush(word_counts, documents.dtype)
        word_counts = flush(normalize(word_counts.T), documents.dtype, 1 / 3).T
    return Step(normalize(word_counts.T), normalize(aspect_counts), aspect_counts, sum(log_likelihoods))


def fold_in(documents: Documents, word_given_aspect: NDArray, n_steps: int = PREDICT_STEPS) -> NDArray:
    """`em.fold_in`."""
    by_word = np.ascontiguousarray(word_given_aspect.T, documents.dtype)
    aspect_counts = np.ones((documents.n_docs, by_word.shape[1]), documents.dtype)

    def fold(shard: Shard) -> None:
        aspect_counts[shard.docs] = _aspect_counts(shard, by_word, aspect_counts[shard.docs], n_steps)

    documents.map(fold)
    return normalize(aspect_counts)


# With five aspects, OpenBLAS on AVX-512 also computes on uninitialized memory and reports an invalid value.
# A real NaN would have to come from an overflow, which still warns.
@np.errstate(invalid="ignore")
def _aspect_counts(shard: Shard, by_word: NDArray, mixture: NDArray, n_steps: int) -> NDArray:
    """N(x,α) for a shard's documents, from t = `mixture`. The last s and n/s are left in the shard."""
    aspect_counts = mixture.copy()
    for own_words, t, n, s, ratios in shard.visit(by_word, aspect_counts):
        for step in range(n_steps):  # own_words[x, i, α] is P(w|α) for the i-th word of document x
            if step:
                t += FLOOR
            np.add((own_words @ t[:, :, None])[:, :, 0], FLOOR, out=s)
            np.divide(n, s, out=ratios)
            t *= (ratios[:, None, :] @ own_words)[:, 0, :]
    return aspect_counts
