"""Exercises for the lesson on fake labels."""

import numpy as np

from ssplsa_core.em import normalize
from ssplsa_course.kit.exercise import Case, Exercise


def my_fake_weights(label_given_aspect: np.ndarray, labels: np.ndarray) -> np.ndarray:
    fake = label_given_aspect.shape[1] - 1
    z = np.where(labels == -1, fake, labels)
    return label_given_aspect.T[z]


def _weight_cases() -> list[Case]:
    return [
        (np.array([[0.3, 0.0, 0.7], [0.1, 0.4, 0.5]]), np.array([1, -1, 0])),
        (np.array([[0.2, 0.1, 0.1, 0.6], [0.0, 0.3, 0.5, 0.2], [0.1, 0.0, 0.0, 0.9]]), np.array([0, -1])),
        (np.array([[0.1, 0.2, 0.3, 0.4], [0.5, 0.0, 0.2, 0.3]]), np.array([-1, 2, -1, 0, 1])),
        (np.array([[0.3, 0.0, 0.7], [0.1, 0.4, 0.5]]), np.array([-1])),  # one document, and no label
        (np.array([[0.2, 0.3, 0.5]]), np.array([1, 0])),  # one aspect, and no unlabeled document
    ]


weights_exercise = Exercise(
    my_fake_weights,
    _weight_cases,
    "Row x of g is one column of P(z|α). Find that column's number for every document, then index with them.",
    {
        "Your unlabeled documents have g = 1. That is the naive model.": (
            lambda table, labels: np.where(labels[:, None] == -1, 1, table.T[labels])
        ),
        "Your rows are aspects. g has one row per document.": lambda table, labels: table[:, labels],
        "You normalized the rows. A row of g holds weights, which need not sum to 1.": (
            lambda table, labels: normalize(table.T[labels])
        ),
        "You numbered y₀ after the largest label present, but a class may be missing from `labels`.": (
            lambda table, labels: table.T[np.where(labels == -1, labels.max() + 1, labels)]
        ),
    },
)


def my_smoothed_classes(aspect_counts: np.ndarray, labels: np.ndarray, n_classes: int, extra: float) -> np.ndarray:
    has_label = labels[:, None] == np.arange(n_classes)
    class_counts = aspect_counts.T @ has_label + extra
    return class_counts / class_counts.sum(axis=1, keepdims=True)


def _smoothed_cases() -> list[Case]:
    with_unlabeled_aspect = np.array([[3.0, 0], [1, 0], [2, 50]])
    return [
        (with_unlabeled_aspect, np.array([0, 1, -1]), 2, 1.0),
        (np.array([[4.0, 1], [2, 6], [0.5, 3], [1, 2], [3, 0]]), np.array([2, -1, 0, 1, 0]), 3, 0.5),
        (np.array([[1.0, 5, 0], [2, 0.5, 3]]), np.array([1, 0]), 3, 2.0),
        (np.array([[2.0, 0, 5]]), np.array([-1]), 2, 0.5),  # one document, and no label
    ]


def _class_counts(aspect_counts: np.ndarray, labels: np.ndarray, n_classes: int) -> np.ndarray:
    return aspect_counts.T @ (labels[:, None] == np.arange(n_classes))


smoothing_exercise = Exercise(
    my_smoothed_classes,
    _smoothed_cases,
    "Sum the rows of N(x,α) class by class, leaving out the label −1. Add `extra`, and only then normalize.",
    {
        "The unlabeled documents went to the last class: as an index, −1 means the last.": (
            lambda counts, labels, n, extra: my_smoothed_classes(counts, labels % n, n, extra)
        ),
        "Your columns sum to 1. It is each aspect's row that must.": (
            lambda counts, labels, n, extra: normalize(_class_counts(counts, labels, n).T + extra).T
        ),
        "A class may have no labeled document. Take the number of columns from `n_classes`, not from `labels`.": (
            lambda counts, labels, n, extra: my_smoothed_classes(counts, labels, labels.max() + 1, extra)
        ),
        "Those are the counts. Normalize each aspect's row.": (
            lambda counts, labels, n, extra: _class_counts(counts, labels, n) + extra
        ),
        "Every class gets `extra` words, so an aspect's total grows by `n_classes` times that.": (
            lambda counts, labels, n, extra: (
                (_class_counts(counts, labels, n) + extra) / (counts[labels != -1].sum(axis=0)[:, None] + extra)
            )
        ),
        "You added `extra` to probabilities. Add it to the counts, so that evidence can outweigh it.": (
            lambda counts, labels, n, extra: normalize(normalize(_class_counts(counts, labels, n)) + extra)
        ),
    },
)


def my_smallest_lambda(label_given_doc: np.ndarray, target: float) -> float:
    real, fake = label_given_doc[:-1], label_given_doc[-1]
    # Solve (best + λ·fake) / (total + |C|·λ·fake) = target for λ.
    needed = (real.max() - target * real.sum()) / (fake * (target * len(real) - 1))
    return max(0.0, float(needed))


def _solve(best: float, total: float, fake: float, n_classes: int, target: float) -> float:
    return (best - target * total) / (fake * (target * n_classes - 1))


lambda_exercise = Exercise(
    my_smallest_lambda,
    lambda: [
        (np.array([0.1, 0.0, 0.9]), 0.75),
        (np.array([0.01, 0.15, 0.04, 0.8]), 0.6),
        (np.array([0.02, 0.0, 0.01, 0.47, 0.5]), 0.4),
        (np.array([0.3, 0.2, 0.5]), 0.8),
        (np.array([0.375, 0.125, 0.5]), 0.75),  # exactly on the target
        (np.array([0.25, 0.25, 0.0, 0.5]), 0.4),  # a tie
    ],
    "Write the confidence as a fraction. λ·P(y₀|x) occurs once in the numerator. How often in the denominator? "
    "Set the fraction equal to the target, and solve.",
    {
        "Nearly: λ cannot be negative. What if the confidence is low enough already?": (
            lambda p, target: _solve(p[:-1].max(), p[:-1].sum(), p[-1], len(p) - 1, target)
        ),
        "You counted y₀ among the classes. Only the real classes receive λ·P(y₀|x).": (
            lambda p, target: max(0, _solve(p[:-1].max(), p[:-1].sum(), p[-1], len(p), target))
        ),
        "You left out the normalizing. The confidence is the highest score divided by the sum of all the scores.": (
            lambda p, target: max(0, (target - p[:-1].max()) / p[-1])
        ),
        "Each class receives λ times P(y₀|x), not λ itself.": (
            lambda p, target: max(0, _solve(p[:-1].max(), p[:-1].sum(), 1, len(p) - 1, target))
        ),
    },
)
