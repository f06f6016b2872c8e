"""Exercises for the lesson on calibration."""

import numpy as np

from ssplsa_core.em import normalize
from ssplsa_course.kit.exercise import Exercise


def my_brier_score(labels: np.ndarray, probabilities: np.ndarray) -> float:
    certain = np.eye(probabilities.shape[1])[labels]
    return float(((probabilities - certain) ** 2).sum(axis=1).mean())


brier_exercise = Exercise(
    my_brier_score,
    lambda: [
        (np.array([0, 1]), np.array([[0.8, 0.1, 0.1], [0.6, 0.4, 0.0]])),
        (np.array([1, 0, 1]), np.array([[1.0, 0.0], [0.5, 0.5], [0.3, 0.7]])),
        (np.array([2]), np.array([[0.1, 0.2, 0.3, 0.4]])),
    ],
    "`np.eye(n_classes)[labels]` gives the rows of zeros and ones. Take the number of classes from `probabilities`.",
    {
        "You averaged over the classes too. Sum over the classes, and average over the documents.": (
            lambda labels, table: my_brier_score(labels, table) / table.shape[1]
        ),
        "That is the sum over the documents. Take their mean.": (
            lambda labels, table: my_brier_score(labels, table) * len(labels)
        ),
        "You scored the true class only. The probability given to each other class is an error too.": (
            lambda labels, table: np.mean((1 - table[np.arange(len(labels)), labels]) ** 2)
        ),
    },
)


def my_threshold(confidence: np.ndarray, is_right: np.ndarray, target: float) -> float:
    for threshold in np.unique(confidence):
        if is_right[confidence >= threshold].mean() >= target:
            return float(threshold)
    return np.inf


def _good_enough(confidence: np.ndarray, is_right: np.ndarray, target: float) -> np.ndarray:
    """For each distinct confidence, from the highest."""
    return np.array([is_right[confidence >= level].mean() >= target for level in np.unique(confidence)[::-1]])


def _highest(confidence: np.ndarray, is_right: np.ndarray, target: float) -> float:
    return max(np.unique(confidence)[::-1][_good_enough(confidence, is_right, target)], default=np.inf)


def _until_the_first_dip(confidence: np.ndarray, is_right: np.ndarray, target: float) -> float:
    unbroken = np.logical_and.accumulate(_good_enough(confidence, is_right, target))
    return min(np.unique(confidence)[::-1][unbroken], default=np.inf)


def _splitting_ties(confidence: np.ndarray, is_right: np.ndarray, target: float) -> float:
    order = np.argsort(-confidence, kind="stable")
    running = np.cumsum(is_right[order]) / np.arange(1, len(order) + 1)
    return min(confidence[order][running >= target], default=np.inf)


threshold_exercise = Exercise(
    my_threshold,
    lambda: [
        (np.array([0.9, 0.6, 0.8, 0.5]), np.array([True, False, True, False]), 0.9),
        (np.array([0.9, 0.8, 0.7, 0.6, 0.5]), np.array([True, False, True, True, False]), 0.75),
        (np.array([0.9, 0.7, 0.7, 0.7]), np.array([True, True, False, False]), 0.6),
        (np.array([0.9, 0.6]), np.array([False, True]), 0.8),
        (np.array([0.9, 0.6]), np.array([True, False]), 0.5),
    ],
    "Try each distinct confidence, from the lowest up, and stop at the first that is good enough.",
    {
        "That threshold is good enough, but a lower one is too, and answers more documents.": _highest,
        "You stopped where the accuracy first fell short. It can recover at a lower threshold.": _until_the_first_dip,
        "A threshold cannot split a tie: it keeps all the documents with one confidence, or none.": _splitting_ties,
        "An accuracy that equals the target is good enough.": (
            lambda confidence, is_right, target: my_threshold(confidence, is_right, target + 1e-9)
        ),
    },
)


def my_shifted(probabilities: np.ndarray, old_shares: np.ndarray, new_shares: np.ndarray) -> np.ndarray:
    weighted = probabilities * new_shares / old_shares
    return weighted / weighted.sum(axis=1, keepdims=True)


shift_exercise = Exercise(
    my_shifted,
    lambda: [
        (np.array([[0.9, 0.1]]), np.array([0.5, 0.5]), np.array([0.1, 0.9])),
        (np.array([[0.8, 0.2], [0.5, 0.5], [0.0, 1.0]]), np.array([0.8, 0.2]), np.array([0.4, 0.6])),
        (np.array([[0.2, 0.3, 0.5], [0.6, 0.3, 0.1]]), np.array([0.2, 0.3, 0.5]), np.array([0.6, 0.2, 0.2])),
    ],
    "By Bayes' rule, P(y|x) is proportional to P(x|y) times the class's share. Only the second factor has changed.",
    {
        "The old shares are still in there. Divide them out before you multiply by the new ones.": (
            lambda table, old, new: normalize(table * new)
        ),
        "Your rows no longer sum to 1.": lambda table, old, new: table * new / old,
        "The ratio is upside down: a class that has become commoner must gain.": (
            lambda table, old, new: normalize(table * old / new)
        ),
    },
)
