"""Checks of the models' input. Each error says how to correct the input."""

from collections.abc import Mapping
from numbers import Integral, Real

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_array, validate_data

from ssplsa_core.em import working_dtype
from ssplsa_core.labels import HOW_TO_MARK, as_labels, encode, scored_rows

MAX_ASPECTS = 1000
MAX_COUNT = 1e12  # n/s must stay finite in float32


def check_counts(model: BaseEstimator, X: ArrayLike, *, fitting: bool) -> csr_array:
    """A sparse copy of the counts: float64 if the input was float64, otherwise float32."""
    if isinstance(X, list | tuple | np.ndarray) and np.ndim(X[:1]) == 1 and len(X) and isinstance(X[0], str):
        raise ValueError("X holds texts, not word counts. Count them with corpus.count or CountVectorizer.")
    table = check_array(X, accept_sparse="csr", ensure_all_finite=False, estimator=model, input_name="X")
    if not fitting and table.shape[1] != model.n_features_in_:
        raise ValueError(
            f"X has {table.shape[1]} features, but {type(model).__name__} is expecting {model.n_features_in_} features "
            "as input. Count new texts over the training vocabulary: corpus.count(texts)."
        )
    validate_data(model, X, reset=fitting, skip_check_array=True)  # notes or compares the columns' names
    counts = csr_array(table, dtype=working_dtype(table), copy=True)
    counts.sum_duplicates()
    counts.eliminate_zeros()
    if not np.isfinite(counts.data).all():
        raise ValueError("The counts contain NaN or infinity. A word that is absent has the count 0.")
    if (counts.data < 0).any():
        raise ValueError("Negative values in data: counts must be 0 or more. Do not center or standardize them.")
    if (counts.data > MAX_COUNT).any():
        raise ValueError(f"A count is above the limit of {MAX_COUNT:g}. Scale the counts down.")
    return counts


def check_labels(y: ArrayLike | None, n_docs: int) -> tuple[NDArray, NDArray[np.intp]]:
    """The classes and each document's code, given one label per document and at least two classes."""
    if y is None:
        raise ValueError(f"A classifier requires y to be passed, but the target y is None; {HOW_TO_MARK}.")
    classes, codes = encode(y)
    if len(codes) != n_docs:
        raise ValueError(f"X has {n_docs} documents but y has {len(codes)} labels. Give one each; {HOW_TO_MARK}.")
    if len(classes) == 0:
        raise ValueError(f"No document is labeled ({HOW_TO_MARK}). Label at least one in each of two classes.")
    if len(classes) == 1:
        raise ValueError(
            f"The labels hold only one class, {classes.tolist()[0]!r}. Label a document of a second class. "
            f"Note that {HOW_TO_MARK}: recode classes -1 and 1 as 0 and 1."
        )
    return classes, codes


def check_trusted(trusted: ArrayLike | None, n_docs: int) -> NDArray[np.bool_]:
    """Whether each document's label is certain. By default none is."""
    mask = np.zeros(n_docs, bool) if trusted is None else np.asarray(trusted)
    if mask.shape != (n_docs,) or mask.dtype != bool:
        raise ValueError(f"trusted must hold True or False for each of the {n_docs} documents.")
    return mask


def check_number(name: str, value: object, low: float, high: float = np.inf, *, whole: bool = False) -> None:
    """Refuse a setting that is not a finite number from `low` to `high`."""
    is_number = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    if not (is_number and low <= value <= high and value < np.inf):  # type: ignore[operator]
        span = f"of at least {low}" if high == np.inf else f"from {low} to {high}"
        raise ValueError(f"{name} must be a {'whole ' * whole}number {span}, not {value!r}.")


def check_aspects(n_aspects: int | None, n_classes: int, per_class: int = 1) -> int:
    """|A|: as given, or `per_class` for each class."""
    limit = MAX_ASPECTS if n_aspects else MAX_ASPECTS // per_class
    if n_classes > limit:
        fix = f"pass n_aspects={n_classes}, for one per class" if n_classes <= MAX_ASPECTS else "merge some"
        raise ValueError(f"The labels hold {n_classes} classes, above the limit of {limit}. If they are right, {fix}.")
    n_aspects = per_class * n_classes if n_aspects is None else n_aspects
    check_number("n_aspects", n_aspects, 1, MAX_ASPECTS, whole=True)
    if n_aspects < n_classes:
        raise ValueError(
            f"n_aspects={n_aspects} is fewer than the {n_classes} classes, and each class needs an aspect. "
            f"Use n_aspects={n_classes} or more, or None for the default."
        )
    return n_aspects


def by_name(given: Mapping | ArrayLike, classes: list) -> dict | None:
    """A dict, a Series or a one-column table as a dict. None if `given` names no class, and so is read by position."""
    if isinstance(given, pd.DataFrame) and 1 in given.shape:
        given = given.squeeze()
    if isinstance(given, pd.Series):
        is_only_numbered = given.index.tolist() == list(range(len(classes))) != classes
        return None if is_only_numbered else given.to_dict()
    return dict(given) if isinstance(given, Mapping) else None


def check_prior(given: Mapping | ArrayLike, classes: list) -> NDArray:
    """A positive weight for each class, in the order of `classes`."""
    named = by_name(given, classes)
    if named is not None and (missing := [name for name in classes if name not in named]):
        fix = "Give every class a weight."
        if not isinstance(missing[0], str) and any(isinstance(name, str) for name in named):
            fix = "The labels are numbers, so use those: {y: prior[name] for y, name in enumerate(corpus.class_names)}."
        raise ValueError(f"class_prior has weights for {list(named)}, but none for the class {missing[0]!r}. {fix}")
    weights = np.ravel(np.asarray(given)).tolist() if named is None else [named[name] for name in classes]
    if len(weights) != len(classes):
        raise ValueError(f"class_prior has {len(weights)} weights. Give one for each of {classes}.")
    for name, weight in zip(classes, weights, strict=True):
        check_number(f"class_prior's weight for {name!r}", weight, 1e-9)
    return np.array(weights, dtype=float)


def check_probabilities(y: ArrayLike, probabilities: ArrayLike, classes: ArrayLike | None) -> tuple[NDArray, NDArray]:
    """For the labeled examples: the column of each one's class, and their rows of the table."""
    labels, table = as_labels(y), np.asarray(probabilities)
    if table.ndim != 2 or not 0 < len(labels) == len(table):
        raise ValueError(f"Give a row of probabilities for each of the {len(labels)} labels, not shape {table.shape}.")
    if not (np.all(table >= 0) and np.allclose(table.sum(axis=1), 1, atol=0.01)):
        raise ValueError("Each row of probabilities must sum to 1, with none negative or NaN, as predict_proba gives.")
    labeled = scored_rows(labels)
    labels, table = labels[labeled], table[labeled]
    columns = pd.Index(np.arange(table.shape[1]) if classes is None else np.asarray(classes), dtype=object)
    codes = columns.get_indexer(labels.astype(object))
    if len(columns) != table.shape[1] or np.any(codes < 0):
        raise ValueError(
            f"The {table.shape[1]} columns must be the classes {columns.tolist()[:20]}, and every label one of them. "
            "Pass classes=model.classes_."
        )
    return codes, table if table.dtype == np.float32 else table.astype(float)
