"""Exercises for the lesson on the confusion matrix and its scores."""

from collections.abc import Callable

import numpy as np

from ssplsa_course.kit.exercise import Case, Exercise


def my_precision_recall(y_true: np.ndarray, y_pred: np.ndarray, positive: int) -> tuple[float, float]:
    is_positive, is_flagged = y_true == positive, y_pred == positive
    tp = np.sum(is_positive & is_flagged)
    return tp / max(is_flagged.sum(), 1), tp / max(is_positive.sum(), 1)


def _label_cases() -> list[Case]:
    return [
        (np.array([0, 0, 0, 0, 1, 1, 1]), np.array([0, 0, 1, 1, 0, 1, 1]), 0),
        (np.array([1, 1, 1, 0, 0]), np.array([1, 0, 0, 1, 0]), 1),
        (np.array([2, 2, 2, 0, 1, 1, 3, 0]), np.array([2, 2, 0, 2, 2, 3, 2, 0]), 2),
        (np.array([0, 1, 2]), np.array([0, 1, 1]), 2),
        (np.array([0, 1, 1]), np.array([0, 1, 2]), 2),
    ]


def _unguarded(y_true: np.ndarray, y_pred: np.ndarray, positive: int) -> tuple[float, float]:
    tp = np.sum((y_true == positive) & (y_pred == positive))
    return tp / np.sum(y_pred == positive), tp / np.sum(y_true == positive)


def _all_hits(y_true: np.ndarray, y_pred: np.ndarray, positive: int) -> tuple[float, float]:
    hits = np.sum(y_true == y_pred)
    return hits / max(np.sum(y_pred == positive), 1), hits / max(np.sum(y_true == positive), 1)


precision_recall_exercise = Exercise(
    my_precision_recall,
    _label_cases,
    "Make two Boolean arrays: which examples are positive, and which are predicted so. "
    "Both scores have the same numerator, and each array gives one denominator.",
    {
        "Precision and recall are swapped. Precision is a share of the examples that were predicted positive.": (
            lambda y_true, y_pred, positive: my_precision_recall(y_pred, y_true, positive)
        ),
        "You took class 1 as the positive one, whatever `positive` says.": (
            lambda y_true, y_pred, positive: my_precision_recall(y_true, y_pred, 1)
        ),
        "Nearly: a class that is never predicted, or never occurs, gives 0/0. Count that as 0.": _unguarded,
        "You counted every right answer. A true positive is a right answer in the class `positive`.": _all_hits,
    },
)


def my_threshold(scores: np.ndarray, is_positive: np.ndarray, recall: float) -> float:
    # Recall looks only at the positives, and a falling threshold finds them from the highest score down.
    highest_first = np.sort(scores[is_positive])[::-1]
    n_needed = int(np.ceil(recall * len(highest_first)))
    return highest_first[n_needed - 1]


def _promise_cases() -> list[Case]:
    # Where recall × positives is a whole number it is exact in binary, so rounding errors cannot tip it over.
    cases = [
        ([11, 13, 14, 16, 18, 20], [0, 1, 0, 1, 1, 1], 0.75),
        ([17, 9, 21, 12.5, 15, 19, 13], [1, 0, 1, 1, 0, 1, 0], 0.6),
        ([15, 12, 15, 18, 15, 10], [1, 1, 1, 1, 0, 0], 0.75),
        ([0.2, 0.9, 0.4, 0.1], [1, 0, 1, 0], 1.0),
        ([-1.5, 3, 2], [1, 1, 1], 0.1),
    ]
    return [(np.array(scores, float), np.array(positive, bool), recall) for scores, positive, recall in cases]


def _finding(n_found: Callable[[float], int]) -> Callable:
    """A threshold that finds `n_found(recall × positives)` of the positives, and at least one."""

    def threshold(scores: np.ndarray, is_positive: np.ndarray, recall: float) -> float:
        n_positive = is_positive.sum()
        return np.sort(scores[is_positive])[-np.clip(n_found(recall * n_positive), 1, n_positive)]

    return threshold


promise_exercise = Exercise(
    my_threshold,
    _promise_cases,
    "Which patients does recall look at? Work out how many of them must be flagged, and imagine lowering the "
    "threshold from the top until that many are.",
    {
        "You flag that share of all the patients. Recall is a share of the positive ones.": (
            lambda scores, is_positive, recall: my_threshold(scores, np.ones_like(is_positive), recall)
        ),
        "That finds every positive, whatever `recall` says. A higher threshold may still keep the promise.": (
            lambda scores, is_positive, recall: scores[is_positive].min()
        ),
        "That keeps the promise, but it is the lowest score of all. We want the highest threshold that does.": (
            lambda scores, is_positive, recall: scores.min()
        ),
        "You counted from the lowest score up. It is the highest scores that get flagged.": (
            lambda scores, is_positive, recall: -my_threshold(-scores, is_positive, recall)
        ),
        "You rounded the number of positives to find down, which breaks the promise.": _finding(int),
        "A recall exactly equal to the promised one is enough. You find one more than that takes.": _finding(
            lambda needed: int(needed) + 1
        ),
        "`np.quantile` interpolates between two scores. The best threshold is one patient's own score.": (
            lambda scores, is_positive, recall: np.quantile(scores[is_positive], 1 - recall)
        ),
    },
)


def my_moved_precision(matrix: np.ndarray, shares: np.ndarray) -> np.ndarray:
    predicted_given_true = matrix / matrix.sum(axis=1, keepdims=True)
    joint = shares[:, None] * predicted_given_true
    return joint.diagonal() / joint.sum(axis=0)


def _moving_cases() -> list[Case]:
    return [
        (np.array([[90, 10], [10, 40]]), np.array([0.99, 0.01])),
        (np.array([[8, 1, 1], [4, 12, 4], [0, 2, 3]]), np.array([0.2, 0.7, 0.1])),
        (np.array([[3, 1, 1], [1, 6, 3], [2, 0, 2]]), np.array([0.75, 0.25, 0.0])),
    ]


def _precision(matrix: np.ndarray) -> np.ndarray:
    return matrix.diagonal() / matrix.sum(axis=0)


moving_exercise = Exercise(
    my_moved_precision,
    _moving_cases,
    "One thing survives the move: how the examples of each true class are spread over the predictions. "
    "Build from it the matrix that you expect in the new place, and read the precisions from that.",
    {
        # Scaling a column changes no precision, so a slip of axis gives the same numbers as leaving the step out.
        "Those are the old precisions, so the rows were never rescaled. If you meant to, check the axis: "
        "`matrix * shares` and `matrix / matrix.sum(axis=1)` both scale the columns.": (
            lambda matrix, shares: _precision(matrix)
        ),
        "Those are the recalls, which do not change.": lambda matrix, shares: _precision(matrix.T),
        "The old class sizes are still in your rows, on top of the new shares. Turn each row into shares first.": (
            lambda matrix, shares: _precision(matrix * shares[:, None])
        ),
        "The new shares had no effect. They belong to the true classes, in the rows: multiplying by `shares` scales "
        "the columns, and by `shares[:, None]` the rows.": (
            lambda matrix, shares: _precision(matrix / matrix.sum(axis=1, keepdims=True) * shares)
        ),
    },
)
