"""The class proportions, with intervals, by prediction-powered inference.

Counting a model's predictions repeats its mistakes. A random sample of labels measures them, and corrects the count:

    proportion = λ · (mean of f over all N documents) + (mean of label − λ f over the n labeled ones)

f is the model's probability of the class, and the label is 1 or 0. The weight λ, from 0 to 1, is the one that makes
the intervals narrowest. So a useless model is ignored, and the labels alone remain.
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ssplsa_core.checks import check_probabilities
from ssplsa_core.labels import as_labels, one_hot, scored_rows

Z = 1.96  # standard errors in a 95% interval


def class_shares(model: Any, X: Any, y: ArrayLike, *, groups: ArrayLike | None = None) -> pd.DataFrame:
    """The proportion of each class as `share`, and its 95% interval from `low` to `high`.

    Parameters
    ----------
    model : a fitted classifier, or a table of probabilities
        A table has a row per document. Its columns are the classes 0, 1, 2 and so on, or a DataFrame's own.
    X : whatever the classifier takes, for all the documents
        With a table, it may be None.
    y : labels of shape (documents,)
        -1, None or NaN, except on a random sample that the model did not train on.
    groups : ndarray of shape (documents,), optional
        The same value for the copies of a text, if the sample was drawn from the distinct texts.

    Examples
    --------
    The model says that 10% are of class 1, but it misses half of them.

    >>> truth = np.arange(1000) % 5 == 0
    >>> predicted = np.arange(1000) % 10 == 0
    >>> sample = np.where(np.arange(1000) < 100, truth, -1)
    >>> class_shares(np.eye(2)[predicted * 1], None, sample).round(2)
       share   low  high
    0    0.8  0.74  0.86
    1    0.2  0.14  0.26
    """
    labels = as_labels(y)
    sampled = scored_rows(labels)
    table = _probabilities(model, X, labels[sampled])
    codes, f_of_sample = check_probabilities(labels, table, table.columns)
    f = table.to_numpy(float)
    is_of_class = one_hot(codes, f.shape[1])

    weight = _best_weight(is_of_class, f_of_sample, f)
    errors = is_of_class - weight * f_of_sample
    proportions = np.maximum(weight * f.mean(axis=0) + errors.mean(axis=0), 0)
    proportions /= proportions.sum()

    # A sample with no mistake about a class does not show that there is none. So the interval adds two artificial
    # documents: one of the class that the model misses, and one that it wrongly assigns to the class.
    errors = np.vstack([errors, np.ones(len(proportions)), np.full(len(proportions), -weight)])
    center = weight * f.mean(axis=0) + errors.mean(axis=0)
    variance = (weight * f).var(axis=0) / len(f) + errors.var(axis=0) * (1 / len(errors) + _repeated(groups, len(f)))
    margin = Z * np.sqrt(variance)
    interval = {"low": np.clip(center - margin, 0, proportions), "high": np.clip(center + margin, proportions, 1)}
    return pd.DataFrame({"share": proportions, **interval}, index=table.columns)


def _best_weight(is_of_class: NDArray, f_of_sample: NDArray, f: NDArray) -> float:
    """One λ for all the classes, so that their proportions sum to 1 (as in PPI++)."""
    covariance = np.sum((is_of_class - is_of_class.mean(axis=0)) * f_of_sample) / len(f_of_sample)
    variance = (1 + len(f_of_sample) / len(f)) * f.var(axis=0).sum()
    return float(np.clip(covariance / variance, 0, 1)) if variance > 1e-12 else 0.0


def _repeated(groups: ArrayLike | None, n_docs: int) -> float:
    """The chance that two documents are copies. A mistake on one is a mistake on both, and does not average out."""
    if groups is None:
        return 0.0
    if np.shape(groups) != (n_docs,):
        raise ValueError(f"groups must have one value for each of the {n_docs} documents.")
    sizes = np.unique(np.asarray(groups), return_counts=True)[1]
    return float(np.sum(sizes * (sizes - 1)) / n_docs**2)


def _probabilities(model: Any, X: Any, sample: NDArray) -> pd.DataFrame:
    """A column for each class, with zeros for one that is in the sample and that the model never learned."""
    if hasattr(model, "predict_proba"):
        table = pd.DataFrame(model.predict_proba(X), columns=model.classes_)
    elif hasattr(model, "predict"):
        table = pd.DataFrame(np.asarray(model.predict(X))[:, None] == model.classes_, columns=model.classes_)
    elif np.ndim(model) == 2:
        table = pd.DataFrame(model)
    else:
        raise TypeError("model must be a fitted classifier, or a table with a row of probabilities for each document.")
    found = pd.Index(sample.tolist()).unique()
    if not found.isin(table.columns).any():
        raise ValueError(f"No label in y is one of the model's classes, {table.columns.tolist()[:20]}. Use the same.")
    return table.reindex(columns=[*table.columns, *found.difference(table.columns)], fill_value=0).astype(float)
