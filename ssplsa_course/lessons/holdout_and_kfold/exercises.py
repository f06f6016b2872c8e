"""Exercises for the lesson on hold-out and k-fold."""

from collections.abc import Callable

import numpy as np

from ssplsa_course.kit.exercise import Case, Exercise


def my_examples_needed(accuracy: float, half_width: float) -> int:
    needed = 4 * accuracy * (1 - accuracy) / half_width**2
    return int(np.ceil(round(needed, 6)))  # a rounding error must not push a whole number up to the next


error_bar_exercise = Exercise(
    my_examples_needed,
    # Where the exact answer is a whole number, every step is exact in binary, so rounding errors cannot change it.
    lambda: [(0.5, 0.3), (0.5, 0.25), (0.5, 0.0625), (0.75, 0.03), (0.9, 0.007), (0.999, 0.15)],
    r"Set $2\sqrt{p(1-p)/m}$ equal to the error bar that you want, square both sides and solve for $m$. "
    "`np.ceil` rounds up.",
    {
        "That makes the error bar one standard error, and we asked for two.": lambda p, bar: np.ceil(
            p * (1 - p) / bar**2
        ),
        "When you square both sides, the 2 gets squared too.": lambda p, bar: np.ceil(2 * p * (1 - p) / bar**2),
        "1.96 is the exact factor for 95%, but here we use the factor 2.": lambda p, bar: np.ceil(
            1.96**2 * p * (1 - p) / bar**2
        ),
        "Rounding down gives one example too few.": lambda p, bar: int(4 * p * (1 - p) / bar**2),
        "Rounding to the nearest whole number can give one example too few.": lambda p, bar: round(
            4 * p * (1 - p) / bar**2
        ),
        "If the formula gives a whole number, that many examples are enough. You return one more.": lambda p, bar: (
            int(4 * p * (1 - p) / bar**2) + 1
        ),
        "A test set holds a whole number of examples.": lambda p, bar: 4 * p * (1 - p) / bar**2,
    },
)


def my_baseline_score(y: np.ndarray, fold: np.ndarray) -> float:
    predicted = np.empty_like(y)
    for number in np.unique(fold):
        predicted[fold == number] = np.bincount(y[fold != number]).argmax()
    return np.mean(predicted == y)


def _baseline_cases() -> list[Case]:
    return [
        (np.array([0, 0, 0, 1, 1, 1, 1]), np.array([0, 0, 1, 1, 2, 2, 2])),
        (np.array([2, 2, 1, 2, 0, 2, 2, 1]), np.array([0, 1, 2, 0, 1, 2, 0, 1])),
        (np.array([0, 0, 1, 0, 0]), np.array([0, 1, 1, 0, 0])),  # a tie decides fold 0
        (np.array([0, 1, 0, 1, 0, 1]), np.arange(6)),
        (np.array([2, 2, 2, 0]), np.array([0, 1, 1, 0])),  # class 1 is absent, and fold 0 trains on one class
        (np.array([1, 1]), np.array([0, 1])),
    ]


def _last_argmax(values: np.ndarray) -> int:
    return np.flatnonzero(values == values.max())[-1]


def _majority_hits(
    y: np.ndarray, fold: np.ndarray, trains_on: Callable, pick: Callable = np.argmax
) -> list[np.ndarray]:
    return [y[fold == number] == pick(np.bincount(y[trains_on(fold, number)])) for number in np.unique(fold)]


baseline_exercise = Exercise(
    my_baseline_score,
    _baseline_cases,
    "For each fold, `y[fold != number]` is all that the model may see. `np.bincount(...).argmax()` finds its "
    "most common class, and breaks ties as asked. Count the right answers over all the folds, then divide once.",
    {
        "You found the most common class among all the labels, including the test fold's. That is leakage.": (
            lambda y, fold: np.bincount(y).max() / len(y)
        ),
        "Your baseline learns from the test fold. It should learn from the other folds.": (
            lambda y, fold: np.concatenate(_majority_hits(y, fold, np.equal)).mean()
        ),
        "If several classes tie as the most common, take the lowest number, not the highest.": (
            lambda y, fold: np.concatenate(_majority_hits(y, fold, np.not_equal, _last_argmax)).mean()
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
    cases = [
        ([[1, 1, 0, 0, 1], [0, 1, 1, 1, 0]], [0, 0, 1, 1, 1]),
        ([[1, 1, 1, 0], [0, 0, 0, 1]], [0, 0, 1, 1]),  # a tie decides fold 0
        ([[1, 0, 0, 1, 0, 0, 1], [0, 1, 1, 0, 1, 1, 0], [1, 1, 0, 1, 1, 0, 1]], [0, 1, 2, 0, 1, 2, 0]),
        ([[0, 0, 1, 1, 0, 0], [1, 1, 1, 0, 0, 1], [1, 0, 0, 1, 1, 1]], [2, 2, 0, 1, 1, 0]),
        ([[1, 0, 1]], [0, 1, 0]),
        ([[1, 0], [0, 1]], [0, 1]),  # each fold's winner fails on the other fold
    ]
    return [(np.array(is_right, dtype=bool), np.array(fold)) for is_right, fold in cases]


def _winner_hits(
    is_right: np.ndarray, fold: np.ndarray, chooses_on: Callable, pick: Callable = np.argmax
) -> list[np.ndarray]:
    return [is_right[pick(is_right[:, chooses_on(fold, n)].sum(axis=1)), fold == n] for n in np.unique(fold)]


tuning_exercise = Exercise(
    my_tuned_score,
    _tuning_cases,
    "Here, picking the winner *is* the training. For each fold, which columns may you use to pick, "
    "and on which do you evaluate the winner? Different folds may have different winners.",
    {
        "That is the best candidate's score on the same examples that chose it: the winner's curse.": (
            lambda is_right, fold: is_right.mean(axis=1).max()
        ),
        "You pick each winner on the fold that then evaluates it, so the score is too high.": (
            lambda is_right, fold: np.concatenate(_winner_hits(is_right, fold, np.equal)).mean()
        ),
        "That evaluates a candidate picked at random. The plan is to pick the best one.": (
            lambda is_right, fold: is_right.mean()
        ),
        "When candidates tie, take the first of them, not the last.": (
            lambda is_right, fold: np.concatenate(_winner_hits(is_right, fold, np.not_equal, _last_argmax)).mean()
        ),
        "The folds differ in size, so count the right answers over all the folds and divide once.": (
            lambda is_right, fold: np.mean([hits.mean() for hits in _winner_hits(is_right, fold, np.not_equal)])
        ),
    },
)
