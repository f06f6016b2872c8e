"""Ways to set test documents aside, and to hide labels.

Each function takes the labels. An unlabeled document (-1, None or NaN) has no right answer to
test against, so it is in no test set.

A copy of a test document in the training set reveals its answer. With `groups=corpus.text_ids`, all the
copies of a text count as one document, and are in the same set.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ssplsa_core.checks import check_number
from ssplsa_core.labels import UNLABELED, as_labels, encode

__all__ = ["Split", "hide_labels", "hold_out", "k_fold", "repeated_hold_out"]

DRAWS = ("stratified", "random", "equal")

Seed = int | np.random.Generator | None


class Split(NamedTuple):
    """The row numbers of the two parts, each in ascending order."""

    train: NDArray[np.intp]
    test: NDArray[np.intp]


def hold_out(
    y: ArrayLike,
    test_ratio: float = 0.2,
    *,
    stratify: bool = True,
    groups: ArrayLike | None = None,
    random_state: Seed = None,
) -> Split:
    """Set a random fraction of the labeled documents aside. If stratified, it is the same fraction of each class.

    >>> train, test = hold_out([0, 0, 0, 0, 1, 1, 1, 1], 0.25, random_state=0)
    >>> len(train), len(test)
    (6, 2)
    """
    check_number("test_ratio", test_ratio, 0, 1)
    codes = _strata(y, stratify)
    group_of = _group_numbers(groups, len(codes))
    order = _in_proportion(_shuffled_classes(one_per_group(codes, group_of), random_state))
    n_test = round(test_ratio * len(order))
    if not 0 < n_test < len(order):
        raise ValueError(
            f"test_ratio={test_ratio} of {len(order)} labeled documents leaves one part with none. "
            "Move it towards 0.5, or label more."
        )
    return _split(codes, group_of, order[:n_test])


def repeated_hold_out(
    y: ArrayLike,
    n_repeats: int = 10,
    test_ratio: float = 0.2,
    *,
    stratify: bool = True,
    groups: ArrayLike | None = None,
    random_state: Seed = None,
) -> list[Split]:
    """Independent hold-out splits, whose test sets may overlap."""
    check_number("n_repeats", n_repeats, 1, whole=True)
    rng = np.random.default_rng(random_state)
    return [hold_out(y, test_ratio, stratify=stratify, groups=groups, random_state=rng) for _ in range(n_repeats)]


def k_fold(
    y: ArrayLike, k: int = 5, *, stratify: bool = True, groups: ArrayLike | None = None, random_state: Seed = None
) -> list[Split]:
    """Split the labeled documents into `k` folds, so that each is tested exactly once.

    The result also serves as `cv=` in scikit-learn's `cross_val_score` and `GridSearchCV`.

    >>> [len(test) for train, test in k_fold([0, 0, 0, 1, 1, -1, -1], k=2, random_state=0)]
    [3, 2]
    """
    codes = _strata(y, stratify)
    group_of = _group_numbers(groups, len(codes))
    shuffled = np.concatenate(_shuffled_classes(one_per_group(codes, group_of), random_state))
    check_number("k, which cannot exceed the number of labeled documents,", k, 2, len(shuffled), whole=True)
    return [_split(codes, group_of, shuffled[fold::k]) for fold in range(k)]


def hide_labels(y: ArrayLike, ratio: float, *, draw: str = "stratified", random_state: Seed = None) -> NDArray:
    """A copy of `y` in which only the fraction `ratio` of the labels remains.

    Hidden labels become -1, or None among strings. With one seed, a larger ratio keeps every
    label that a smaller one kept. `draw` says how the remaining labels are chosen:

    - "random": as when a person labels random rows. A class may get none, but two classes always get one.
    - "equal": equally many of each class, as far as it has them, and at least one.
    - "stratified": the same fraction of each class, and at least one. This tells a model the true class
      proportions, which a person who labels does not know.

    >>> sorted(hide_labels([0, 0, 0, 0, 0, 0, 1, 1], 0.5, draw="equal", random_state=0).tolist())
    [-1, -1, -1, -1, 0, 0, 1, 1]
    """
    check_number("ratio (a fraction: 0.01 is 1%)", ratio, 0, 1)
    if draw not in DRAWS:
        raise ValueError(f"draw must be one of {', '.join(map(repr, DRAWS))}, not {draw!r}.")
    labels = as_labels(y)
    codes = encode(labels)[1]
    classes = _shuffled_classes(codes, random_state)
    n_kept = round(ratio * sum(map(len, classes)))
    if draw == "stratified":
        kept = np.union1d(_in_proportion(classes)[:n_kept], [members[0] for members in classes])
    elif draw == "equal":
        per_class = max(round(n_kept / len(classes)), 1)
        kept = np.concatenate([members[:per_class] for members in classes])
    else:
        order = np.random.default_rng(random_state).permutation(np.flatnonzero(codes != UNLABELED))
        first_of_a_second_class = np.argmax(codes[order] != codes[order[0]])
        kept = order[: max(n_kept, int(first_of_a_second_class) + 1)]
    if labels.dtype.kind in "biuf":
        hidden = np.full(len(labels), UNLABELED, dtype=labels.dtype if labels.dtype.kind == "f" else np.int64)
    else:
        hidden = np.full(len(labels), None, dtype=object)
    hidden[kept] = labels[kept]
    return hidden


def one_per_group(codes: NDArray, group_of: NDArray) -> NDArray:
    """The class codes, with -1 for all but the first labeled document of each group."""
    labeled = np.flatnonzero(codes != UNLABELED)
    firsts = labeled[np.unique(group_of[labeled], return_index=True)[1]]
    return np.where(np.isin(np.arange(len(codes)), firsts), codes, UNLABELED)


def _group_numbers(groups: ArrayLike | None, n_docs: int) -> NDArray:
    if groups is None:
        return np.arange(n_docs)
    if np.shape(groups) != (n_docs,):
        raise ValueError(f"groups must hold one value for each of the {n_docs} documents, as corpus.text_ids does.")
    return np.unique(groups, return_inverse=True)[1]


def _strata(y: ArrayLike, stratify: bool) -> NDArray:
    codes = encode(y)[1]
    return codes if stratify else np.minimum(codes, 0)  # one stratum; -1 stays -1


def _shuffled_classes(codes: NDArray, random_state: Seed) -> list[NDArray]:
    if np.all(codes == UNLABELED):
        raise ValueError("No document is labeled (-1 means unlabeled), so there is nothing to split or hide.")
    rng = np.random.default_rng(random_state)
    return [rng.permutation(np.flatnonzero(codes == code)) for code in rng.permutation(codes.max() + 1)]


def _in_proportion(classes: list[NDArray]) -> NDArray:
    """All the rows, in an order in which the first n rows have about the class proportions, for every n."""
    places = [(np.arange(len(members)) + 0.5) / len(members) for members in classes]
    return np.concatenate(classes)[np.argsort(np.concatenate(places), kind="stable")]


def _split(codes: NDArray, group_of: NDArray, chosen: NDArray) -> Split:
    """The groups of the `chosen` rows are held out. An unlabeled copy of a test document is in neither part."""
    held_out = np.isin(group_of, group_of[chosen])
    return Split(train=np.flatnonzero(~held_out), test=np.flatnonzero(held_out & (codes != UNLABELED)))
