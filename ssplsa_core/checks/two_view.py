"""Checks of `TwoViewPLSA`'s input: a table of counts and vectors, and a vector for each class."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator
from sklearn.utils.validation import validate_data

from ssplsa_core.checks import check_counts, check_number
from ssplsa_core.em import working_dtype
from ssplsa_core.labels import HOW_TO_MARK, UNLABELED, as_labels, encode, is_labeled

LAYOUT = (
    "X must be join_views(counts, vectors): counts over the training vocabulary, from corpus.count or "
    "CountVectorizer, and then vector_size={} columns of vectors. Set vector_size to vectors.shape[1]."
)
MAX_VECTOR_SIZE = 4096  # the covariance matrix has this many rows and columns
FEW_COLUMNS = 8  # no encoder gives so few columns, and so few can look like counts by chance


def check_table(model: BaseEstimator, X: ArrayLike, vector_size: int, *, fitting: bool) -> csr_array:
    """X as a sparse table, not copied if it is one already."""
    check_number("vector_size", vector_size, 1, MAX_VECTOR_SIZE, whole=True)
    fewest = vector_size + 1 if fitting else 1
    try:
        X = validate_data(
            model, X, reset=fitting, accept_sparse="csr", ensure_all_finite=False, ensure_min_features=fewest
        )
    except ValueError as error:
        raise ValueError(f"{error}\n{LAYOUT.format(vector_size)}") from None
    return csr_array(X, dtype=working_dtype(X))


def split_views(X: csr_array, vector_size: int, *, fitting: bool) -> tuple[csr_array, NDArray]:
    """Copies of the counts and of the vectors."""
    try:
        counts = check_counts(BaseEstimator(), X[:, :-vector_size], fitting=True)
    except ValueError as error:
        raise ValueError(f"{error}\n{LAYOUT.format(vector_size)}") from None
    vectors = X[:, -vector_size:].toarray()
    lowest, highest = vectors.min(axis=0), vectors.max(axis=0)
    if not np.isfinite([lowest, highest]).all():
        row = np.isfinite(vectors).all(axis=1).argmin()
        raise ValueError(f"The vector in row {row} contains NaN or infinity. Encode its text again, or drop the row.")
    if fitting and vector_size > FEW_COLUMNS and np.any((lowest == 0) & (highest >= 1)):
        raise ValueError(
            f"Some of the last {vector_size} columns look like word counts. If they are vectors, subtract their mean."
            f"\n{LAYOUT.format(vector_size)}"
        )
    return counts, vectors


def check_no_descriptions(y: ArrayLike | None, class_words: ArrayLike | None) -> None:
    """Without `class_vectors`, the model needs labels."""
    if class_words is not None:
        raise ValueError("class_words needs class_vectors: give the vectors of the same descriptions too.")
    advice = "To fit with no labels, give class_vectors."
    if y is None:
        raise ValueError(f"A classifier requires y to be passed, but the target y is None. {advice}")
    if not is_labeled(y).any():
        raise ValueError(f"No document is labeled ({HOW_TO_MARK}). {advice}")


def check_classes(
    y: ArrayLike | None, n_docs: int, class_vectors: Mapping | ArrayLike, vector_size: int
) -> tuple[NDArray, NDArray[np.intp], NDArray]:
    """The sorted classes, each document's position among them or -1, and each class's vector."""
    labels = np.full(n_docs, UNLABELED) if y is None else as_labels(y)
    if len(labels) != n_docs:
        raise ValueError(f"X has {n_docs} documents but y has {len(labels)} labels. Give one each, or y=None.")
    seen, codes = encode(labels)
    named = vectors_by_class(class_vectors, seen.tolist())
    classes = encode(list(named))[0]
    if len(classes) < max(len(named), 2):
        raise ValueError(f"class_vectors names {list(named)}. Give two classes or more, and call none -1 or None.")
    for name, vector in named.items():
        if vector.shape != (vector_size,) or vector.dtype.kind not in "fiu" or not np.isfinite(vector).all():
            raise ValueError(
                f"class_vectors must give {name!r} a vector of vector_size={vector_size} numbers, none NaN. "
                "Encode its description with the model that encoded the documents."
            )
    positions = np.array([*map(classes.tolist().index, seen.tolist()), UNLABELED])
    return classes, positions[codes], np.array([named[name] for name in classes.tolist()], float)


def check_class_words(
    class_words: ArrayLike | None, class_vectors: Mapping | ArrayLike, classes: NDArray, documents: csr_array
) -> csr_array:
    """A row of counts for each of the sorted `classes`, over the words of `documents`. By default, zeros."""
    shape = len(classes), documents.shape[1]
    if class_words is None:
        return csr_array(shape, dtype=documents.dtype)
    if np.shape(class_words) != shape:
        raise ValueError(
            f"class_words must be corpus.count(descriptions): {shape[0]} rows in the order of class_vectors, "
            f"over the {shape[1]:,} words of the training vocabulary."
        )
    described = list(vectors_by_class(class_vectors, []))
    rows = [described.index(name) for name in classes.tolist()]
    return check_counts(BaseEstimator(), class_words, fitting=True)[rows].astype(documents.dtype)


def vectors_by_class(given: Mapping | ArrayLike, labeled_classes: list) -> dict:
    """`class_vectors` as a dict that covers every labeled class. Unnamed rows are the classes 0, 1, 2 and so on."""
    if isinstance(given, pd.DataFrame):
        pairs = list(zip(given.index, given.to_numpy(), strict=True))
    elif isinstance(given, Mapping | pd.Series):
        pairs = list(given.items())
    else:
        pairs = list(enumerate(given if isinstance(given, list) else np.atleast_2d(given)))
    named = {name: np.asarray(vector) for name, vector in pairs}
    if missing := [name for name in labeled_classes if name not in named]:
        raise ValueError(
            f"The class {missing[0]!r} has labels but no vector: class_vectors covers {list(named)}. "
            "Pass dict(zip(classes, encode_texts(descriptions))), with every class in it."
        )
    return named
