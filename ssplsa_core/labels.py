"""Which documents are labeled, and with what."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csc_array
from sklearn.metrics import accuracy_score
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d

UNLABELED = -1
HOW_TO_MARK = "-1 means unlabeled, as do None and NaN"
MARKS_AS_TEXT = {"-1", "-1.0", "nan", "None", "<NA>"}  # what astype(str) makes of those


def as_labels(y: ArrayLike) -> NDArray:
    """`y` as a flat array. Refuses labels in which a change of type has hidden the mark for "unlabeled"."""
    labels = np.asarray(y)
    if labels.dtype.kind == "U" and not isinstance(y, np.ndarray):  # NumPy has turned any -1 or NaN into a string
        labels = np.asarray(y, dtype=object)
    if labels.ndim != 1:
        labels = column_or_1d(labels, warn=True)
    if labels.dtype.kind == "u" and np.iinfo(labels.dtype).max in labels:
        raise ValueError(
            f"The label {labels.max()} would become a class, but it is what {labels.dtype} makes of -1, which "
            "means unlabeled. Keep the labels in a signed type, such as int."
        )
    if labels.dtype.kind in "OSTU" and (disguised := MARKS_AS_TEXT.intersection(map(_text, set(labels.tolist())))):
        raise ValueError(
            f"The string {min(disguised)!r} would become a class. To mark a document as unlabeled, keep the number "
            "-1 or None there, and do not use astype(str). If it is a class, give it another name."
        )
    return labels


def _text(label: object) -> str | None:
    text = label.decode("latin-1") if isinstance(label, bytes) else label
    return text.strip() if isinstance(text, str) else None


def is_labeled(y: ArrayLike) -> NDArray[np.bool_]:
    """False where the label is -1, None, NaN or the empty string.

    >>> is_labeled(["cat", None, -1, "dog"]).tolist()
    [True, False, False, True]
    """
    labels = pd.Series(as_labels(y), dtype=object)
    return ~(labels.isna() | labels.isin([UNLABELED, ""])).to_numpy()


def encode(y: ArrayLike) -> tuple[NDArray, NDArray[np.intp]]:
    """The sorted classes, and each document's position among them or -1."""
    labels = as_labels(y)
    labeled = is_labeled(labels)
    given = np.array(labels[labeled].tolist())
    if given.dtype.kind == "U" and not all(isinstance(name, str) for name in set(labels[labeled].tolist())):
        raise ValueError(f"The labels mix strings and numbers. Use one kind; {HOW_TO_MARK}.")
    if np.any(labeled):
        check_classification_targets(np.unique(given)[:20])  # any more, and it warns of too many classes
    codes = np.full(len(labels), UNLABELED, dtype=np.intp)
    classes, codes[labeled] = np.unique(given, return_inverse=True)
    return classes, codes


def scored_rows(y: ArrayLike) -> NDArray[np.bool_]:
    """The rule of every score: a document with no label has no right answer, and is left out."""
    if not (labeled := is_labeled(y)).any():
        raise ValueError(f"No document is labeled ({HOW_TO_MARK}), so there is nothing to score.")
    return labeled


def labeled_accuracy(y: ArrayLike, predicted: NDArray, sample_weight: ArrayLike | None = None) -> float:
    """The fraction of the labeled documents that were predicted correctly."""
    labels = as_labels(y)
    if len(labels) != len(predicted):
        raise ValueError(f"X has {len(predicted)} documents but y has {len(labels)} labels. Give one each.")
    if sample_weight is not None and np.shape(sample_weight) != labels.shape:
        raise ValueError(f"sample_weight must hold one number for each of the {len(labels)} documents.")
    labeled = scored_rows(labels)
    weights = None if sample_weight is None else np.asarray(sample_weight)[labeled]
    return float(accuracy_score(labels[labeled].tolist(), predicted[labeled].tolist(), sample_weight=weights))


def one_hot(codes: NDArray, n_classes: int) -> NDArray[np.bool_]:
    """A row for each code, true in that code's column. The row of -1 is all false."""
    return codes[:, None] == np.arange(n_classes)


def sum_by(codes: NDArray, n_codes: int, rows: NDArray) -> NDArray:
    """For each code from 0 up, the sum of the `rows` that have it."""
    return csc_array((np.ones(len(codes), rows.dtype), codes, np.arange(len(codes) + 1)), (n_codes, len(codes))) @ rows
