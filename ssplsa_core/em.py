"""The one EM step behind every PLSA model, and folding-in. Arrays in, arrays out.

    E   π(α|w,x) ∝ P(α|x) · P(w|α) · g(x,α)
    M   P(w|α) ∝ Σ_x n(w,x) π(α|w,x) + smoothing
        P(α|x) ∝ Σ_w n(w,x) π(α|w,x) = N(x,α)

π is never stored. With t = P(α|x)·g and s(w,x) = Σ_α t·P(w|α), it is t·P(w|α)/s, so both sums
need only the ratio n/s, and that only where n is not zero.

An array `a_given_b` has one row for each b, and each row sums to 1.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ssplsa_core.blocks import Documents, Shard

FLOOR = 1e-20  # keeps s above zero, and products clear of the slow subnormal floats
PREDICT_STEPS = 15  # of folding-in
RELABEL_STEPS = 5


class Step(NamedTuple):
    word_given_aspect: NDArray
    aspect_given_doc: NDArray
    aspect_counts: NDArray  # N(x,α)
    log_likelihood: float  # of the parameters that went in


def normalize(weights: NDArray) -> NDArray:
    """Scale each row to sum to 1. A row of zeros becomes uniform."""
    totals = np.einsum("ij->i", weights, dtype=np.float64).astype(np.result_type(weights, np.float32))
    shares = weights / np.where(totals > 0, totals, 1)[:, None]
    shares[totals == 0] = 1 / weights.shape[1]
    return shares


def em_step(
    documents: Documents,
    word_given_aspect: NDArray,
    aspect_given_doc: NDArray,
    weights: NDArray | float,
    smoothing: float,
) -> Step:
    """One E step and one M step, with g(x,α) = `weights`."""
    by_word = np.ascontiguousarray(word_given_aspect.T, documents.dtype)
    mixture = np.asarray((aspect_given_doc + FLOOR) * weights, documents.dtype)  # t
    aspect_counts = np.empty_like(mixture)

    def sums_over(shard: Shard) -> tuple[NDArray, float]:
        own_mixture = mixture.take(shard.docs, axis=0)
        aspect_counts[shard.docs] = _share_out(shard, by_word, own_mixture, n_steps=1)
        return shard.ratios @ own_mixture, float(np.sum(np.log(shard.probabilities) * shard.counts))

    (word_counts, *more), log_likelihoods = zip(*documents.map(sums_over), strict=True)
    for part in more:
        word_counts += part
    word_counts *= by_word
    word_counts += smoothing
    return Step(normalize(word_counts.T), normalize(aspect_counts), aspect_counts, sum(log_likelihoods))


def fold_in(documents: Documents, word_given_aspect: NDArray, n_steps: int = PREDICT_STEPS) -> NDArray:
    """P(α|x) from the words alone: EM from a uniform start, with P(w|α) frozen and g = 1."""
    by_word = np.ascontiguousarray(word_given_aspect.T, documents.dtype)
    aspect_counts = np.ones((documents.n_docs, by_word.shape[1]), documents.dtype)

    def fold(shard: Shard) -> None:
        aspect_counts[shard.docs] = _share_out(shard, by_word, aspect_counts[shard.docs], n_steps)

    documents.map(fold)
    return normalize(aspect_counts)


def _share_out(shard: Shard, by_word: NDArray, mixture: NDArray, n_steps: int) -> NDArray:
    """N(x,α) for a shard's documents, from t = `mixture`. The last s and n/s are left in the shard.

    Each step's N is the next one's t: the scale of t cancels in t/s, so normalizing can wait.
    """
    aspect_counts = mixture.copy()
    for own_words, t, n, s, ratios in shard.visit(by_word, aspect_counts):
        for _ in range(n_steps):  # own_words[x, i, α] is P(w|α) for the i-th word of document x
            np.add((own_words @ t[:, :, None])[:, :, 0], FLOOR, out=s)
            np.divide(n, s, out=ratios)
            t *= (ratios[:, None, :] @ own_words)[:, 0, :]
    return aspect_counts
