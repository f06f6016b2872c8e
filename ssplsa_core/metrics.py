"""The confusion matrix and the scores read from it, written out plainly.

The classes are every value in `y_true` or `y_pred`, sorted, as in scikit-learn; -1 is a class like any
other here, so score labeled documents only. A ratio of 0/0 is defined as 0: a class that is never
predicted has precision 0, one that never occurs has recall 0, and either has F1 0.

>>> truth, guess = ["cat", "cat", "cat", "dog"], ["cat", "cat", "dog", "dog"]
>>> confusion_matrix(truth, guess).tolist()
[[2, 1], [0, 1]]
>>> accuracy(truth, guess), precision(truth, guess).tolist(), recall(truth, guess, average="micro")
(0.75, [1.0, 0.5], 0.75)
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.multiclass import unique_labels

__all__ = ["accuracy", "confusion_matrix", "f1", "precision", "recall"]

Score = Any  # an array with one score a class, or one float if averaged


def confusion_matrix(y_true: ArrayLike, y_pred: ArrayLike) -> NDArray[np.intp]:
    """Entry [i, j] counts the examples of true class i that were predicted as class j."""
    if pd.isna(np.asarray(y_true, dtype=object)).any():
        raise ValueError("A label is missing. Score the labeled examples only.")
    truth, guess = (np.array(np.asarray(y).tolist()) for y in (y_true, y_pred))
    if truth.ndim != 1 or truth.shape != guess.shape or len(truth) == 0:
        raise ValueError(
            f"y_true and y_pred must be flat, equally long and not empty; got shapes {truth.shape} and {guess.shape}."
        )
    classes = unique_labels(truth, guess)
    matrix = np.zeros((len(classes), len(classes)), dtype=np.intp)
    np.add.at(matrix, (np.searchsorted(classes, truth), np.searchsorted(classes, guess)), 1)
    return matrix


def accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The share of the examples that were predicted correctly."""
    matrix = confusion_matrix(y_true, y_pred)
    return float(matrix.trace() / matrix.sum())


def precision(y_true: ArrayLike, y_pred: ArrayLike, average: str | None = None) -> Score:
    """TP / (TP + FP): of the examples predicted as a class, the share that belong to it.

    One score a class; `average="macro"` takes their mean, and `"micro"` pools the counts first.
    """
    matrix = confusion_matrix(y_true, y_pred)
    return _ratio(matrix.diagonal(), matrix.sum(axis=0), average)


def recall(y_true: ArrayLike, y_pred: ArrayLike, average: str | None = None) -> Score:
    """TP / (TP + FN): of the examples that belong to a class, the share found. `average` as in `precision`."""
    matrix = confusion_matrix(y_true, y_pred)
    return _ratio(matrix.diagonal(), matrix.sum(axis=1), average)


def f1(y_true: ArrayLike, y_pred: ArrayLike, average: str | None = None) -> Score:
    """2·TP / (2·TP + FP + FN): the harmonic mean of precision and recall. `average` as in `precision`."""
    matrix = confusion_matrix(y_true, y_pred)
    return _ratio(2 * matrix.diagonal(), matrix.sum(axis=0) + matrix.sum(axis=1), average)


def _ratio(part: NDArray, whole: NDArray, average: str | None) -> Score:
    per_class = np.divide(part, whole, out=np.zeros(len(part)), where=whole > 0)
    if average is None:
        return per_class
    if average == "macro":
        return float(per_class.mean())
    if average == "micro":
        return float(part.sum() / whole.sum())
    raise ValueError(f'average must be None, "micro" or "macro", not {average!r}.')
