"""Ways to set test documents aside, and to hide labels.

Each function takes the labels. An unlabeled document (-1, None or NaN) has no right answer to
test against, so it is in every training set and in no test set.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ssplsa_core.checks import check_number
from ssplsa_core.labels import UNLABELED, as_labels, encode

__all__ = ["Split", "hide_labels", "hold_out", "k_fold", "repeated_hold_out"]

Seed = int | np.random.Generator | None


class Split(NamedTuple):
    """The row numbers of the two parts, each in ascending order."""

    train: NDArray[np.intp]
    test: NDArray[np.intp]


def hold_out(y: ArrayLike, test_ratio: float = 0.2, *, stratify: bool = True, random_state: Seed = None) -> Split:
    """Set a random share of the labeled documents aside; stratified, the same share of each class.

    >>> train, test = hold_out([0, 0, 0, 0, 1, 1, 1, 1], 0.25, random_state=0)
    >>> len(train), len(test)
    (6, 2)
    """
    check_number("test_ratio", test_ratio, 0, 1)
    codes = _strata(y, stratify)
    order = _in_proportion(_shuffled_classes(codes, random_state))
    n_test = round(test_ratio * len(order))
    if not 0 < n_test < len(order):
        raise ValueError(
            f"test_ratio={test_ratio} of {len(order)} labeled documents leaves one part with none. "
            "Move it towards 0.5, or label more."
        )
    return _split(len(codes), order[:n_test])


def repeated_hold_out(
    y: ArrayLike,
    n_repeats: int = 10,
    test_ratio: float = 0.2,
    *,
    stratify: bool = True,
    random_state: Seed = None,
) -> list[Split]:
    """Independent hold-out splits, whose test sets may overlap."""
    check_number("n_repeats", n_repeats, 1, whole=True)
    rng = np.random.default_rng(random_state)
    return [hold_out(y, test_ratio, stratify=stratify, random_state=rng) for _ in range(n_repeats)]


def k_fold(y: ArrayLike, k: int = 5, *, stratify: bool = True, random_state: Seed = None) -> list[Split]:
    """Deal the labeled documents into `k` folds, like cards, so that each is tested exactly once.

    The result also serves as `cv=` in scikit-learn's `cross_val_score` and `GridSearchCV`.

    >>> [len(test) for train, test in k_fold([0, 0, 0, 1, 1, -1, -1], k=2, random_state=0)]
    [3, 2]
    """
    codes = _strata(y, stratify)
    deck = np.concatenate(_shuffled_classes(codes, random_state))
    check_number("k, which cannot exceed the number of labeled documents,", k, 2, len(deck), whole=True)
    return [_split(len(codes), deck[fold::k]) for fold in range(k)]


def hide_labels(y: ArrayLike, ratio: float, *, random_state: Seed = None) -> NDArray:
    """A copy of `y` in which a stratified share `ratio` of the labels remains, and at least one a class.

    Hidden labels become -1, or None among strings. With one seed, a larger ratio keeps every
    label that a smaller one kept.

    >>> sorted(hide_labels([0, 0, 0, 0, 0, 0, 1, 1], 0.1, random_state=0).tolist())
    [-1, -1, -1, -1, -1, -1, 0, 1]
    """
    check_number("ratio (a share: 0.01 is 1%)", ratio, 0, 1)
    labels = as_labels(y)
    classes = _shuffled_classes(encode(labels)[1], random_state)
    order = _in_proportion(classes)
    kept = np.union1d(order[: round(ratio * len(order))], [members[0] for members in classes])
    if labels.dtype.kind in "biuf":
        hidden = np.full(len(labels), UNLABELED, dtype=labels.dtype if labels.dtype.kind == "f" else np.int64)
    else:
        hidden = np.full(len(labels), None, dtype=object)
    hidden[kept] = labels[kept]
    return hidden


def _strata(y: ArrayLike, stratify: bool) -> NDArray:
    codes = encode(y)[1]
    return codes if stratify else np.minimum(codes, 0)  # one stratum; -1 stays -1


def _shuffled_classes(codes: NDArray, random_state: Seed) -> list[NDArray]:
    if np.all(codes == UNLABELED):
        raise ValueError("No document is labeled (-1 means unlabeled), so there is nothing to split or hide.")
    rng = np.random.default_rng(random_state)
    return [rng.permutation(np.flatnonzero(codes == code)) for code in rng.permutation(codes.max() + 1)]


def _in_proportion(classes: list[NDArray]) -> NDArray:
    """All the rows in one order, every beginning of which holds the classes in proportion."""
    places = [(np.arange(len(members)) + 0.5) / len(members) for members in classes]
    return np.concatenate(classes)[np.argsort(np.concatenate(places), kind="stable")]


def _split(n_docs: int, test: NDArray) -> Split:
    return Split(np.setdiff1d(np.arange(n_docs), test), np.sort(test))
