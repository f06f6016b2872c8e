"""Scores for predictions and for probabilities, written out plainly.

Every score leaves out the examples whose true label is missing: -1, None or NaN. The classes are every other
value in `y_true` or `y_pred`, sorted, as in scikit-learn. A ratio of 0/0 is defined as 0: a class that is never
predicted has precision 0, one that never occurs has recall 0, and either has F1 0.
`probabilities` has a column for each of `classes`, by default 0, 1, …; pass a model's `classes_`.

>>> truth, predicted = ["cat", "cat", "cat", "dog"], ["cat", "cat", "dog", "dog"]
>>> confusion_matrix(truth, predicted).tolist()
[[2, 1], [0, 1]]
>>> accuracy(truth, predicted), precision(truth, predicted).tolist(), recall(truth, predicted, average="micro")
(0.75, [1.0, 0.5], 0.75)
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.multiclass import unique_labels

from ssplsa_core.checks import check_number, check_probabilities
from ssplsa_core.labels import HOW_TO_MARK, as_labels, is_labeled, scored_rows

__all__ = [
    "accuracy",
    "accuracy_by_coverage",
    "calibration_error",
    "cohen_kappa",
    "confusion_matrix",
    "f1",
    "log_loss",
    "precision",
    "recall",
    "reliability",
    "roc_auc",
    "roc_curve",
]

Score = Any  # an array with one score per class, or one float if averaged


def confusion_matrix(y_true: ArrayLike, y_pred: ArrayLike) -> NDArray[np.intp]:
    """Entry [i, j] counts the examples of true class i that were predicted as class j."""
    truth, predicted = _paired(y_true, y_pred)
    labeled = scored_rows(truth)
    if not is_labeled(predicted).all():
        raise ValueError(
            f"A prediction is missing ({HOW_TO_MARK}). Score only the examples that have one. "
            "If -1 is a class, recode the classes -1 and 1 as 0 and 1."
        )
    truth, predicted = (np.array(labels[labeled].tolist()) for labels in (truth, predicted))
    classes = unique_labels(truth, predicted)
    matrix = np.zeros((len(classes), len(classes)), dtype=np.intp)
    np.add.at(matrix, (np.searchsorted(classes, truth), np.searchsorted(classes, predicted)), 1)
    return matrix


def accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The fraction of the examples that were predicted correctly."""
    matrix = confusion_matrix(y_true, y_pred)
    return float(matrix.trace() / matrix.sum())


def precision(y_true: ArrayLike, y_pred: ArrayLike, average: str | None = None) -> Score:
    """TP / (TP + FP): of the examples predicted as a class, the fraction that belong to it.

    There is one score per class. `average="macro"` takes their mean, and `"micro"` pools the counts first.
    """
    matrix = confusion_matrix(y_true, y_pred)
    return _ratio(matrix.diagonal(), matrix.sum(axis=0), average)


def recall(y_true: ArrayLike, y_pred: ArrayLike, average: str | None = None) -> Score:
    """TP / (TP + FN): the fraction of a class's examples that were found. `average` is as in `precision`."""
    matrix = confusion_matrix(y_true, y_pred)
    return _ratio(matrix.diagonal(), matrix.sum(axis=1), average)


def f1(y_true: ArrayLike, y_pred: ArrayLike, average: str | None = None) -> Score:
    """2·TP / (2·TP + FP + FN): the harmonic mean of precision and recall. `average` as in `precision`."""
    matrix = confusion_matrix(y_true, y_pred)
    return _ratio(2 * matrix.diagonal(), matrix.sum(axis=0) + matrix.sum(axis=1), average)


def cohen_kappa(first: ArrayLike, second: ArrayLike) -> float:
    """Two labelers' agreement: 0 at what chance would give, 1 if it is perfect, NaN if both use one class only."""
    one, other = _paired(first, second)
    by_both = is_labeled(one) & is_labeled(other)
    if not by_both.any():
        raise ValueError(f"No example has a label from both ({HOW_TO_MARK}), so there is nothing to compare.")
    matrix = confusion_matrix(one[by_both], other[by_both])
    agreed, by_chance = matrix.trace() / matrix.sum(), matrix.sum(axis=0) @ matrix.sum(axis=1) / matrix.sum() ** 2
    return float((agreed - by_chance) / (1 - by_chance)) if by_chance < 1 else np.nan


def log_loss(y_true: ArrayLike, probabilities: ArrayLike, classes: ArrayLike | None = None) -> float:
    """The mean of −log P(true class). A probability counts as at least its type's machine epsilon."""
    codes, table = check_probabilities(y_true, probabilities, classes)
    return float(-np.log(np.maximum(table[np.arange(len(codes)), codes], np.finfo(table.dtype).eps)).mean())


def reliability(
    y_true: ArrayLike, probabilities: ArrayLike, classes: ArrayLike | None = None, n_bins: int = 10
) -> pd.DataFrame:
    """For each equally wide bin of the highest probability that is not empty: `confidence`, `accuracy`, `count`."""
    check_number("n_bins", n_bins, 1, 10_000, whole=True)
    codes, table = check_probabilities(y_true, probabilities, classes)
    examples = pd.DataFrame({"confidence": table.max(axis=1).astype(float), "accuracy": table.argmax(axis=1) == codes})
    bins = examples.groupby(np.searchsorted(np.linspace(0, 1, n_bins + 1)[1:-1], examples["confidence"]))
    return bins.mean().assign(count=bins.size())


def calibration_error(
    y_true: ArrayLike, probabilities: ArrayLike, classes: ArrayLike | None = None, n_bins: int = 10
) -> float:
    """The expected calibration error: the bins' gaps between confidence and accuracy, weighted by their counts."""
    bins = reliability(y_true, probabilities, classes, n_bins)
    return float(np.average(abs(bins["confidence"] - bins["accuracy"]), weights=bins["count"]))


def accuracy_by_coverage(
    y_true: ArrayLike, probabilities: ArrayLike, classes: ArrayLike | None = None
) -> tuple[NDArray, NDArray]:
    """For each threshold of confidence, from the highest: the fraction of examples kept, and their accuracy."""
    codes, table = check_probabilities(y_true, probabilities, classes)
    wrong, right = _counts_above(table.argmax(axis=1) == codes, table.max(axis=1))
    return (wrong + right) / len(codes), right / (wrong + right)


def roc_curve(is_positive: ArrayLike, scores: ArrayLike) -> tuple[NDArray, NDArray]:
    """The false and the true positive rate, from (0, 0), as the threshold falls through the scores."""
    positive, values = as_labels(is_positive), np.asarray(scores, dtype=float)
    if positive.shape == values.shape:
        labeled = scored_rows(positive)
        positive, values = positive[labeled], values[labeled]
    if positive.shape != values.shape or set(positive) != {0, 1} or np.isnan(values).any():
        raise ValueError("Give one score, never NaN, and one True or False for each example, with some of each.")
    false, true = _counts_above(positive == 1, values)
    return np.r_[0, false / false[-1]], np.r_[0, true / true[-1]]


def roc_auc(is_positive: ArrayLike, scores: ArrayLike) -> float:
    """The area under the ROC curve: the chance that a positive scores above a negative. A tie counts half."""
    false_rate, true_rate = roc_curve(is_positive, scores)
    return float(np.trapezoid(true_rate, false_rate))


def _paired(first: ArrayLike, second: ArrayLike) -> tuple[NDArray, NDArray]:
    shapes = np.shape(first), np.shape(second)
    if len(shapes[0]) != 1 or shapes[0] != shapes[1] or shapes[0] == (0,):
        raise ValueError(f"The two lists of labels must be flat, equally long and not empty; got shapes {shapes}.")
    return as_labels(first), as_labels(second)


def _counts_above(is_positive: NDArray, scores: NDArray) -> tuple[NDArray, NDArray]:
    """The negatives and the positives at or above each distinct score, from the highest."""
    rank = np.unique(-scores, return_inverse=True)[1]
    return np.bincount(rank, ~is_positive).cumsum(), np.bincount(rank, is_positive).cumsum()


def _ratio(part: NDArray, whole: NDArray, average: str | None) -> Score:
    per_class = np.divide(part, whole, out=np.zeros(len(part)), where=whole > 0)
    if average is None:
        return per_class
    if average == "macro":
        return float(per_class.mean())
    if average == "micro":
        return float(part.sum() / whole.sum())
    raise ValueError(f'average must be None, "micro" or "macro", not {average!r}.')
