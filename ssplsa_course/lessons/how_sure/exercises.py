"""One exercise each on calibration, conformal prediction and prediction-powered inference."""

from collections.abc import Callable

import numpy as np

from ssplsa_course.kit.exercise import Exercise
from ssplsa_course.kit.trials import Case, Function


def my_brier_score(labels: np.ndarray, probabilities: np.ndarray) -> float:
    one_hot = np.eye(probabilities.shape[1])[labels]
    return float(((probabilities - one_hot) ** 2).sum(axis=1).mean())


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


def my_class_thresholds(labels: np.ndarray, probabilities: np.ndarray, alpha: float) -> np.ndarray:
    thresholds = np.zeros(probabilities.shape[1])
    for y in range(len(thresholds)):
        scores = np.sort(probabilities[labels == y, y])
        k = int(alpha * (len(scores) + 1))
        if k > 0:
            thresholds[y] = scores[k - 1]
    return thresholds


def _with_rank(rank: Callable[[float, int], int]) -> Function:
    """The solution with another rule for k, given alpha and the size of the class."""

    def thresholds(labels: np.ndarray, table: np.ndarray, alpha: float) -> np.ndarray:
        by_class = [np.sort(table[labels == y, y]) for y in range(table.shape[1])]
        return np.array([np.r_[0, scores][min(rank(alpha, len(scores)), len(scores))] for scores in by_class])

    return thresholds


def _threshold_cases() -> list[Case]:
    def two_classes(first: list[float]) -> np.ndarray:
        return np.column_stack([first, 1 - np.array(first)])

    absent = np.array([[0.7, 0.2, 0.1], [0.3, 0.6, 0.1], [0.5, 0.1, 0.4], [0.2, 0.5, 0.3]])
    return [
        (np.array([0, 0, 0, 1, 1]), two_classes([0.9, 0.4, 0.7, 0.2, 0.5]), 0.25),  # k is exactly 1, and 0.75
        (np.array([0, 1, 0, 0]), absent, 0.5),
        (np.array([1, 0, 0, 1, 0, 0, 0]), two_classes([0.1, 0.6, 0.3, 0.4, 0.3, 0.3, 0.8]), 0.5),  # a tie
    ]


thresholds_exercise = Exercise(
    my_class_thresholds,
    _threshold_cases,
    "The scores of class `y` are `probabilities[labels == y, y]`. Sort them, and compute k from their number.",
    {
        "Compute k from n + 1, not from n: the new document takes one of the ranks too.": (
            _with_rank(lambda alpha, n: int(alpha * n))
        ),
        "Round k down. If you round it up, the coverage can be too low.": (
            _with_rank(lambda alpha, n: int(np.ceil(alpha * (n + 1))))
        ),
        "Python counts from 0, so the k-th smallest score has the index k - 1.": (
            _with_rank(lambda alpha, n: int(alpha * (n + 1)) + 1)
        ),
        "If k is 0, even the smallest score is too high a threshold. Use 0 there.": (
            _with_rank(lambda alpha, n: max(int(alpha * (n + 1)), 1))
        ),
    },
)


def my_weight(labels: np.ndarray, f: np.ndarray) -> float:
    if f.min() == f.max():
        return 0.0
    covariance = np.mean((labels - labels.mean()) * (f - f.mean()))
    return float(np.clip(covariance / f.var(), 0, 1))


def _slope(labels: np.ndarray, f: np.ndarray) -> float:
    return float(np.polyfit(f, labels, 1)[0]) if np.ptp(f) else 0.0


weight_exercise = Exercise(
    my_weight,
    lambda: [
        (np.array([1, 0, 0, 1, 0]), np.array([0.9, 0.8, 0.1, 0.6, 0.1])),
        (np.array([1, 0, 1, 0]), np.array([0.6, 0.4, 0.7, 0.5])),  # the best weight is above 1
        (np.array([1, 0, 0]), np.array([0.1, 0.9, 0.5])),  # and here below 0
        (np.array([1, 0, 0, 1]), np.full(4, 0.25)),
        (np.array([0, 0, 0]), np.array([0.2, 0.7, 0.1])),
        (np.array([1]), np.array([0.5])),
    ],
    "The variance is var(label) − 2λ cov(label, f) + λ² var(f). Set its derivative with respect to λ to 0.",
    {
        "That weight has the lowest variance, but it can lie outside the range from 0 to 1. Clip it.": _slope,
        "`np.cov` divides by n - 1, and `np.var` divides by n. Use the same divisor for both.": (
            lambda labels, f: np.clip(_slope(labels, f) * len(f) / max(len(f) - 1, 1), 0, 1)
        ),
        "That is the correlation. Divide the covariance by the variance of `f` alone.": (
            lambda labels, f: np.clip(_slope(labels, f) * f.std() / (labels.std() or 1), 0, 1)
        ),
    },
)
