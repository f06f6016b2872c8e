"""The exercises of the lesson on noisy labels."""

import numpy as np
from scipy.stats import binom

from ssplsa_course.kit.exercise import Case, Exercise


def my_majority_right(p: float, n: int) -> float:
    """The chance that the majority of n independent labelers is right, with a coin for a tie."""
    from math import comb  # here, so that the solution runs as shown

    chances = np.array([comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)])  # k of them are right
    right = np.arange(n + 1)
    return chances[right > n / 2].sum() + chances[right == n / 2].sum() / 2


def _tail(p: float, n: int, least: int) -> float:
    return binom.sf(least - 1, n, p)


majority_exercise = Exercise(
    my_majority_right,
    lambda: [(0.8, 3), (0.8, 2), (0.7, 1), (0.4, 5), (0.6, 10)],
    "Exactly $k$ of the $n$ are right with probability $\\binom{n}{k} p^k (1-p)^{n-k}$, and `math.comb(n, k)` is the "
    "first factor. Which $k$ win the vote, and which $k$ ties it?",
    {
        "A tie counts as wrong in yours. The coin gets half of the ties right.": lambda p, n: _tail(p, n, n // 2 + 1),
        "A tie counts as right in yours. The coin gets only half of the ties right.": (
            lambda p, n: _tail(p, n, (n + 1) // 2)
        ),
        "That is the chance that all are right. A majority is enough.": lambda p, n: p**n,
        "That is the chance that at least one is right. It takes more than half.": lambda p, n: 1 - (1 - p) ** n,
    },
)


def my_true_shares(beta: np.ndarray, label_shares: np.ndarray) -> np.ndarray:
    """P(y), from β and the share of each label."""
    return np.linalg.solve(beta, label_shares)  # P(ỹ=k) = Σ_h β[k,h] P(y=h)


def _shares_cases() -> list[Case]:
    three = np.array([[0.8, 0.2, 0.0], [0.1, 0.6, 0.1], [0.1, 0.2, 0.9]])
    return [
        (np.array([[0.9, 0.2], [0.1, 0.8]]), np.array([0.83, 0.17])),
        (three, np.array([0.28, 0.2, 0.52])),
        (np.eye(2), np.array([0.3, 0.7])),
    ]


shares_exercise = Exercise(
    my_true_shares,
    _shares_cases,
    "Go forwards first: write $P(\\tilde y = k)$ as a sum over the true classes. That is a matrix times a vector, "
    "and `np.linalg.solve` undoes it.",
    {
        "You applied the noise once more. The label shares are β times the true ones, so solve for those.": (
            lambda beta, shares: beta @ shares
        ),
        "You read β as a confusion matrix. Its true class is in the columns, so it needs no transposing.": (
            lambda beta, shares: np.linalg.solve(beta.T, shares)
        ),
        "You allow for the labels that a class loses, but not for those that it gains from the others.": (
            lambda beta, shares: shares / beta.diagonal()
        ),
        "β is P(ỹ|y), and you used it as P(y|ỹ). Write the label shares in terms of the true ones, then solve.": (
            lambda beta, shares: beta.T @ shares
        ),
    },
)


def my_suspects(class_given_doc: np.ndarray, given: np.ndarray) -> np.ndarray:
    """True for each document that misses its own label's threshold and reaches another class's."""
    thresholds = np.array([class_given_doc[given == k, k].mean() for k in range(class_given_doc.shape[1])])
    reaches = class_given_doc >= thresholds
    return reaches.any(axis=1) & ~reaches[np.arange(len(given)), given]


def _misses_its_own(table: np.ndarray, given: np.ndarray) -> np.ndarray:
    own = table[np.arange(len(given)), given]
    return own < (np.bincount(given, own) / np.bincount(given))[given]


def _with_column_means(table: np.ndarray, given: np.ndarray) -> np.ndarray:
    return (table >= table.mean(axis=0)).any(axis=1) & (table < table.mean(axis=0))[np.arange(len(given)), given]


def _suspect_cases() -> list[Case]:
    first = np.array([0.95, 0.9, 0.55, 0.1, 0.2, 0.45, 0.05, 0.7])
    three = [[0.5, 0.4, 0.1], [0.3, 0.2, 0.5], [0.2, 0.5, 0.3], [0.6, 0.1, 0.3], [0.1, 0.1, 0.8], [0.35, 0.25, 0.4]]
    return [
        (np.array([[0.9, 0.1], [0.8, 0.2], [0.1, 0.9], [0.3, 0.7], [0.45, 0.55]]), np.array([0, 0, 0, 1, 1])),
        (np.column_stack([first, 1 - first]), np.array([0, 0, 0, 0, 1, 1, 1, 1])),
        (np.array([[0.95, 0.05], [0.9, 0.1], [0.55, 0.45], [0.2, 0.8], [0.3, 0.7]]), np.array([0, 0, 0, 1, 1])),
        (np.array(three), np.array([0, 0, 1, 1, 2, 2])),
    ]


suspects_exercise = Exercise(
    my_suspects,
    _suspect_cases,
    "Class $k$'s threshold is `class_given_doc[given == k, k].mean()`. Compare the whole table with the thresholds, "
    "then ask two things of each row.",
    {
        "You flag every document whose likeliest class is not its label. Use each class's threshold.": (
            lambda table, given: table.argmax(axis=1) != given
        ),
        "Missing its own label's threshold is not enough: a suspect must also reach another class's.": (
            _misses_its_own
        ),
        "A class's threshold is the mean over the documents with that label, not over all documents.": (
            _with_column_means
        ),
    },
)
