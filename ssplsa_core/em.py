"""The one EM step behind every PLSA model, and folding-in, as the lessons write them.

    E   π(α|w,x) ∝ P(α|x) · P(w|α) · g(x,α)
    M   P(w|α) ∝ Σ_x n(w,x) π(α|w,x) + smoothing
        P(α|x) ∝ Σ_w n(w,x) π(α|w,x) = N(x,α)

π is never stored. With t = P(α|x)·g and s(w,x) = Σ_α t·P(w|α), it is t·P(w|α)/s, so both sums
need only the ratio R = n/s, and that only where n is not zero.

An array `a_given_b` has one row for each b, and each row sums to 1. `documents` is a sparse table of
counts, with one row per document. The models run `fast/kernel.py`, which gives the same numbers faster.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, sparray

FLOOR = 1e-20  # keeps s above zero, and lets an aspect's weight in a document grow again from zero
PREDICT_STEPS = 15  # of folding-in


class Step(NamedTuple):
    word_given_aspect: NDArray
    aspect_given_doc: NDArray
    aspect_counts: NDArray  # N(x,α)
    log_likelihood: float  # of the parameters before the step


def e_step(n: coo_array, word_given_aspect: NDArray, t: NDArray) -> tuple[coo_array, float]:
    """R = n/s, which stands for π, and the log-likelihood Σ n log s."""
    x, w = n.coords
    s = np.einsum("ia,ia->i", t.take(x, axis=0), word_given_aspect.T.take(w, axis=0)) + FLOOR
    return coo_array((n.data / s, (x, w)), n.shape), float(np.sum(n.data * np.log(s)))


def m_step(ratio: coo_array, word_given_aspect: NDArray, t: NDArray) -> tuple[NDArray, NDArray]:
    """Σ_x n·π for each aspect and word, and Σ_w n·π for each document and aspect."""
    return word_given_aspect * (ratio.T @ t).T, t * (ratio @ word_given_aspect.T)


def em_step(
    documents: sparray,
    word_given_aspect: NDArray,
    aspect_given_doc: NDArray,
    weights: NDArray | float,
    smoothing: float,
) -> Step:
    """One E step and one M step, with g(x,α) = `weights`."""
    n = _fractional(documents)
    words, t = word_given_aspect.astype(n.dtype), ((aspect_given_doc + FLOOR) * weights).astype(n.dtype)
    ratio, log_likelihood = e_step(n, words, t)
    word_counts, aspect_counts = m_step(ratio, words, t)
    return Step(normalize(word_counts + smoothing), normalize(aspect_counts), aspect_counts, log_likelihood)


def fold_in(documents: sparray, word_given_aspect: NDArray, n_steps: int = PREDICT_STEPS) -> NDArray:
    """P(α|x) from the words alone: EM from a uniform start, with P(w|α) frozen and g = 1."""
    n = _fractional(documents)
    words, t = word_given_aspect.astype(n.dtype), np.ones((n.shape[0], len(word_given_aspect)), n.dtype)
    for _ in range(n_steps):  # the scale of t cancels in t/s, so normalizing can wait
        t = t + FLOOR
        t *= e_step(n, words, t)[0] @ words.T
    return normalize(t)


def normalize(weights: NDArray) -> NDArray:
    """Scale each row to sum to 1. A row of zeros becomes uniform."""
    totals = np.einsum("ij->i", weights, dtype=np.float64).astype(np.result_type(weights, np.float32))
    normalized = weights / np.where(totals > 0, totals, 1)[:, None]
    normalized[totals == 0] = 1 / weights.shape[1]
    return normalized


def working_dtype(counts: sparray | NDArray) -> type[np.floating]:
    """float64 input is computed in float64, and the rest in the faster float32."""
    return np.float64 if counts.dtype == np.float64 else np.float32


def _fractional(documents: sparray) -> coo_array:
    return coo_array(documents, dtype=working_dtype(documents))
