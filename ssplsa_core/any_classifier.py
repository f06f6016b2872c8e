"""Any scikit-learn classifier or Pipeline, on partly labeled documents of any kind."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array, issparse
from sklearn.base import BaseEstimator, clone
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.feature_selection import SelectorMixin
from sklearn.pipeline import Pipeline
from sklearn.semi_supervised import LabelPropagation, LabelSpreading, SelfTrainingClassifier
from sklearn.utils import get_tags

from ssplsa_core.base import EMClassifier
from ssplsa_core.labels import UNLABELED
from ssplsa_core.representations import LSA, LSA_DIMENSIONS, level_counts

Rows = Any  # a sparse table, an array or a pandas object


def seeded_copy(model: BaseEstimator, random_state: int | None) -> BaseEstimator:
    """An unfitted copy, in which every part that had no seed has this one."""
    if isinstance(model, type) or not hasattr(model, "predict_proba"):
        raise TypeError(f"model must be a classifier with predict_proba, like MislabelingPLSA(), not {model!r}.")
    unseeded = [name for name, value in model.get_params().items() if name.endswith("random_state") and value is None]
    return clone(model).set_params(**dict.fromkeys(unseeded, random_state))


def last_step(model: BaseEstimator) -> BaseEstimator:
    return last_step(model[-1]) if isinstance(model, Pipeline) else model


def as_rows(model: BaseEstimator, X: Any) -> Rows:
    if isinstance(model, EMClassifier):
        return clone(model)._check_input(X, fitting=True)
    if isinstance(X, list | tuple):
        return np.array(X, dtype=object if X and isinstance(X[0], str) else None)
    return X.tocsr() if issparse(X) else X


def take(X: Rows, rows: NDArray) -> Rows:
    return X.iloc[rows] if isinstance(X, pd.DataFrame | pd.Series) else X[rows]


def content(X: Rows, row: np.integer) -> bytes:
    """Equal for two rows with equal contents, and empty for a row with no words."""
    if issparse(X):
        cells = slice(*X.indptr[row : row + 2])
        return X.indices[cells].tobytes() + X.data[cells].tobytes()
    return " ".join(" ".join(map(str, np.ravel(take(X, np.array([row]))))).split()).encode()


def as_points(X: Rows, random_state: int | None) -> NDArray:
    """Coordinates in which similar documents are close: LSA for texts and counts, and other numbers as they are.

    A row with no words is at 0. So is every row of a table that is neither all texts nor all numbers.
    """
    if not issparse(X):
        table = pd.DataFrame(X).infer_objects()
        if table.shape[1] == 1 and all(isinstance(text, str) for text in table.iloc[:, 0]):
            X = word_counts(table.iloc[:, 0])
        elif table.select_dtypes(["number", "bool"]).shape != table.shape or table.isna().any(axis=None):
            return np.zeros((len(table), 1))
        elif table.shape[1] <= LSA_DIMENSIONS or table.lt(0).any(axis=None):
            return table.to_numpy(float)
    scaled = level_counts(csr_array(X, dtype=np.float32))
    return LSA(scaled, random_state).coordinates(scaled)


def word_counts(texts: pd.Series) -> csr_array:
    """Counts of the words that occur. Unlike CountVectorizer, hashing also works if no text has a word."""
    counts = HashingVectorizer(stop_words="english", alternate_sign=False, norm=None).transform(texts)
    return csr_array(counts[:, np.union1d(counts.indices, [0])])


def fit_transformers(model: BaseEstimator, X: Rows, classes: NDArray, codes: NDArray) -> Rows:
    """Fit the steps before a Pipeline's last, and return its input. A step that needs labels never sees -1."""
    if not isinstance(model, Pipeline):
        return X
    labeled = np.flatnonzero(codes != UNLABELED)
    for _, step in model.steps[:-1]:
        if step in (None, "passthrough"):
            continue
        parts = [part for part in (step, *step.get_params().values()) if isinstance(part, BaseEstimator)]
        if isinstance(step, SelectorMixin) or any(get_tags(part).target_tags.required for part in parts):
            step.fit(take(X, labeled), classes[codes[labeled]])
        else:
            step.fit(X)
        X = as_rows(step, step.transform(X))
    return fit_transformers(model[-1], X, classes, codes)


def fit_last(model: BaseEstimator, X: Rows, classes: NDArray, codes: NDArray) -> None:
    """Fit a semi-supervised classifier to every row, and any other to the labeled ones."""
    labeled = codes != UNLABELED
    if isinstance(model, LabelPropagation | LabelSpreading):  # they cannot sort -1 among names
        model.fit(X, codes).classes_ = classes
    elif isinstance(model, EMClassifier | SelfTrainingClassifier):
        names = classes.astype(object) if classes.dtype.kind == "U" or isinstance(model, EMClassifier) else classes
        model.fit(X, np.where(labeled, names[codes], UNLABELED))
    else:
        model.fit(take(X, np.flatnonzero(labeled)), classes[codes[labeled]])
