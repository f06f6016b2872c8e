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
        (np.array([0, 1]), np.array([1, 1]), 2),
        (np.array([1]), np.array([1]), 1),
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
    "Make two Boolean arrays: which examples are positive, and which are predicted positive. "
    "Both scores have the same numerator, and each array gives one denominator.",
    {
        "Precision and recall are swapped. Precision is a fraction of the examples that were predicted positive.": (
            lambda y_true, y_pred, positive: my_precision_recall(y_pred, y_true, positive)
        ),
        "You took class 1 as the positive one, whatever `positive` says.": (
            lambda y_true, y_pred, positive: my_precision_recall(y_true, y_pred, 1)
        ),
        "A class that is never predicted, or never occurs, gives 0/0. Count that as 0.": _unguarded,
        "You counted every right answer. A true positive is a right answer in the class `positive`.": _all_hits,
    },
)


def my_threshold(scores: np.ndarray, is_positive: np.ndarray, recall: float) -> float:
    # Recall looks only at the positives, and a falling threshold finds them from the highest score down.
    highest_first = np.sort(scores[is_positive])[::-1]
    recalls = np.arange(1, len(highest_first) + 1) / len(highest_first)
    return highest_first[recalls >= recall][0]


def _threshold_cases() -> list[Case]:
    # Where recall × positives is a whole number it is exact in binary, so rounding errors cannot change it.
    cases = [
        ([11, 13, 14, 16, 18, 20], [0, 1, 0, 1, 1, 1], 0.75),
        ([17, 9, 21, 12.5, 15, 19, 13], [1, 0, 1, 1, 0, 1, 0], 0.6),
        ([15, 12, 15, 18, 15, 10], [1, 1, 1, 1, 0, 0], 0.75),
        ([0.2, 0.9, 0.4, 0.1], [1, 0, 1, 0], 1.0),
        ([-1.5, 3, 2], [1, 1, 1], 0.1),
        ([7], [1], 1.0),
    ]
    return [(np.array(scores, float), np.array(positive, bool), recall) for scores, positive, recall in cases]


def _finding(n_found: Callable[[float], int]) -> Callable:
    """A threshold that finds `n_found(recall × positives)` of the positives, and at least one."""

    def threshold(scores: np.ndarray, is_positive: np.ndarray, recall: float) -> float:
        n_positive = is_positive.sum()
        return np.sort(scores[is_positive])[-np.clip(n_found(recall * n_positive), 1, n_positive)]

    return threshold


threshold_exercise = Exercise(
    my_threshold,
    _threshold_cases,
    "Which patients does recall look at? Work out how many of them must be flagged, and imagine lowering the "
    "threshold from the top until that many are.",
    {
        "You flag that fraction of all the patients. Recall is a fraction of the positive ones.": (
            lambda scores, is_positive, recall: my_threshold(scores, np.ones_like(is_positive), recall)
        ),
        "That finds every positive, whatever `recall` says. A higher threshold may still reach that recall.": (
            lambda scores, is_positive, recall: scores[is_positive].min()
        ),
        "That is the lowest score of all. We want the highest threshold that reaches the recall.": (
            lambda scores, is_positive, recall: scores.min()
        ),
        "You counted from the lowest score up. The highest scores are flagged first.": (
            lambda scores, is_positive, recall: -my_threshold(-scores, is_positive, recall)
        ),
        "You rounded down the number of positives to find, so the recall is too low.": _finding(int),
        "A recall exactly equal to the required one is enough. You flag one positive too many.": _finding(
            lambda needed: int(needed) + 1
        ),
        "`np.quantile` interpolates between two scores. The best threshold is one patient's own score.": (
            lambda scores, is_positive, recall: np.quantile(scores[is_positive], 1 - recall)
        ),
    },
)


def my_new_precision(matrix: np.ndarray, proportions: np.ndarray) -> np.ndarray:
    predicted_given_true = matrix / matrix.sum(axis=1, keepdims=True)
    joint = proportions[:, None] * predicted_given_true
    predicted = joint.sum(axis=0)
    return joint.diagonal() / np.where(predicted > 0, predicted, 1)


def _proportions_cases() -> list[Case]:
    return [
        (np.array([[90, 10], [10, 40]]), np.array([0.99, 0.01])),
        (np.array([[8, 1, 1], [4, 12, 4], [0, 2, 3]]), np.array([0.2, 0.7, 0.1])),
        (np.array([[3, 1, 1], [1, 6, 3], [2, 0, 2]]), np.array([0.75, 0.25, 0.0])),
        (np.array([[4, 0, 1], [2, 0, 1], [1, 0, 3]]), np.array([0.5, 0.25, 0.25])),  # class 1 is never predicted
    ]


def _precision(matrix: np.ndarray) -> np.ndarray:
    predicted = matrix.sum(axis=0)
    return matrix.diagonal() / np.where(predicted > 0, predicted, 1)


def _unguarded_precision(matrix: np.ndarray, proportions: np.ndarray) -> np.ndarray:
    joint = proportions[:, None] * matrix / matrix.sum(axis=1, keepdims=True)
    return joint.diagonal() / joint.sum(axis=0)


proportions_exercise = Exercise(
    my_new_precision,
    _proportions_cases,
    "One thing stays the same: the fraction of each true class that gets each prediction. "
    "Use it to build the matrix that you expect at the second agency, and read the precisions from that.",
    {
        # Scaling a column changes no precision, so a wrong axis gives the same numbers as leaving the step out.
        "Those are the old precisions, so the rows were never rescaled. If you meant to, check the axis: "
        "`matrix * proportions` and `matrix / matrix.sum(axis=1)` both scale the columns.": (
            lambda matrix, proportions: _precision(matrix)
        ),
        "A class that is never predicted gives 0/0. Count that as 0.": _unguarded_precision,
        "Those are the recalls, which do not change.": lambda matrix, proportions: _precision(matrix.T),
        "The old class sizes are still in your rows. Divide each row by its sum first.": (
            lambda matrix, proportions: _precision(matrix * proportions[:, None])
        ),
        "The new proportions had no effect. They belong to the true classes, in the rows. Multiplying by "
        "`proportions` scales the columns, and multiplying by `proportions[:, None]` scales the rows.": (
            lambda matrix, proportions: _precision(matrix / matrix.sum(axis=1, keepdims=True) * proportions)
        ),
    },
)
