"""Wrong labels whose truth is known, and how far an estimate of β is from that truth."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ssplsa_core.corpora.shipped import load_ratings
from ssplsa_core.em import normalize
from ssplsa_core.metrics import confusion_matrix

_ratings = cache(load_ratings)


def move_labels(labels: NDArray, share: float, seed: int, shift: int = 1) -> NDArray:
    """Move each label, with probability `share`, `shift` classes on. The last class is followed by the first."""
    is_moved = np.random.default_rng(seed).random(len(labels)) < share
    return np.where(is_moved, (labels + shift) % (labels.max() + 1), labels)


def redraw_labels(labels: NDArray, share: float, seed: int) -> NDArray:
    """Replace each label, with probability `share`, by any class at random, which may be the right one."""
    rng = np.random.default_rng(seed)
    return np.where(rng.random(len(labels)) < share, rng.integers(labels.max() + 1, size=len(labels)), labels)


def draw_ratings(n_ratings: int, seed: int) -> NDArray:
    """For each tweet of `sentiment`, the classes given by up to 20 different people: (tweets, n_ratings)."""
    rng = np.random.default_rng(seed)
    return np.digitize([rng.permutation(ratings)[:n_ratings] for ratings in _ratings()], [-0.5, 0.5])


def counted_beta(truth: NDArray, given: NDArray) -> NDArray:
    """β[k,h]: the share of true class h that was given label k."""
    return normalize(confusion_matrix(truth, given)).T


def beta_error(beta: NDArray, truth: NDArray, given: NDArray) -> float:
    """The mean total variation between the columns of `beta` and the counted ones."""
    return float(abs(beta - counted_beta(truth, given)).sum(axis=0).mean() / 2)
