"""Exercises for the lesson on hold-out and k-fold."""

from collections.abc import Callable

import numpy as np

from ssplsa_course.kit.exercise import Case, Exercise


def my_test_size(accuracy: float, margin: float) -> int:
    return int(np.ceil(4 * accuracy * (1 - accuracy) / margin**2))


size_exercise = Exercise(
    my_test_size,
    # No exact answer is a whole number, so rounding errors cannot tip one over.
    lambda: [(0.5, 0.3), (0.75, 0.03), (0.9, 0.007), (0.999, 0.15)],
    r"Square both sides of $2\sqrt{p(1-p)/m} \le \text{margin}$ and solve for $m$. `np.ceil` rounds up.",
    {
        "That makes one standard error fit in the margin, and we asked for two.": lambda p, margin: np.ceil(
            p * (1 - p) / margin**2
        ),
        "When you square both sides, the 2 gets squared too.": lambda p, margin: np.ceil(2 * p * (1 - p) / margin**2),
        "Rounding down leaves the test set one example short.": lambda p, margin: int(4 * p * (1 - p) / margin**2),
        "Rounding to the nearest can leave it one short.": lambda p, margin: round(4 * p * (1 - p) / margin**2),
        "A test set holds a whole number of examples.": lambda p, margin: 4 * p * (1 - p) / margin**2,
    },
)


def my_baseline_score(y: np.ndarray, fold: np.ndarray) -> float:
    predicted = np.empty_like(y)
    for number in np.unique(fold):
        predicted[fold == number] = np.bincount(y[fold != number]).argmax()
    return np.mean(predicted == y)


def _baseline_cases() -> list[Case]:
    rng = np.random.default_rng(0)
    return [
        (np.array([0, 0, 0, 1, 1, 1, 1]), np.array([0, 0, 1, 1, 2, 2, 2])),
        (rng.integers(3, size=23), np.arange(23) % 4),
        (rng.integers(4, size=41), np.arange(41) % 3),
        (np.array([0, 1, 0, 1, 0, 1]), np.arange(6)),
    ]


def _majority_hits(y: np.ndarray, fold: np.ndarray, trains_on: Callable) -> list[np.ndarray]:
    return [y[fold == number] == np.bincount(y[trains_on(fold, number)]).argmax() for number in np.unique(fold)]


baseline_exercise = Exercise(
    my_baseline_score,
    _baseline_cases,
    "In each round, `y[fold != number]` is all that the model may see. `np.bincount(...).argmax()` finds its "
    "commonest class, and breaks ties as asked. Count the right answers over all the rounds, then divide once.",
    {
        "You found the commonest class among all the labels, the test fold's included. That is a leak.": (
            lambda y, fold: np.bincount(y).max() / len(y)
        ),
        "Each round learns from its own test fold. It should learn from the other folds.": (
            lambda y, fold: np.concatenate(_majority_hits(y, fold, np.equal)).mean()
        ),
        "You averaged the folds' accuracies, but these folds differ in size. Give every example the same weight.": (
            lambda y, fold: np.mean([hits.mean() for hits in _majority_hits(y, fold, np.not_equal)])
        ),
    },
)


def my_tuned_score(is_right: np.ndarray, fold: np.ndarray) -> float:
    n_right = 0
    for number in np.unique(fold):
        winner = is_right[:, fold != number].sum(axis=1).argmax()
        n_right += is_right[winner, fold == number].sum()
    return n_right / len(fold)


def _tuning_cases() -> list[Case]:
    rng = np.random.default_rng(0)
    return [
        (np.array([[1, 1, 0, 0, 1], [0, 1, 1, 1, 0]], dtype=bool), np.array([0, 0, 1, 1, 1])),
        (rng.random((20, 31)) < 0.5, np.arange(31) % 3),
        (rng.random((7, 50)) < 0.7, np.arange(50) % 4),
        (rng.random((1, 9)) < 0.5, np.arange(9) % 2),
    ]


def _winner_hits(is_right: np.ndarray, fold: np.ndarray, chooses_on: Callable) -> list[np.ndarray]:
    return [is_right[is_right[:, chooses_on(fold, n)].sum(axis=1).argmax(), fold == n] for n in np.unique(fold)]


tuning_exercise = Exercise(
    my_tuned_score,
    _tuning_cases,
    "Here, picking the winner *is* the training. Which columns may a round look at while it picks, "
    "and on which is its pick graded? Different rounds may pick different winners.",
    {
        "That is the best candidate's score on the very examples that chose it: the winner's curse.": (
            lambda is_right, fold: is_right.mean(axis=1).max()
        ),
        "Each round picks its winner on the fold that then grades it, which flatters even more.": (
            lambda is_right, fold: np.concatenate(_winner_hits(is_right, fold, np.equal)).mean()
        ),
        "That grades a candidate picked at random. We want to grade picking the best.": (
            lambda is_right, fold: is_right.mean()
        ),
        "Nearly: the folds differ in size, so count the right answers over all the rounds and divide once.": (
            lambda is_right, fold: np.mean([hits.mean() for hits in _winner_hits(is_right, fold, np.not_equal)])
        ),
    },
)
