"""Exercises for the lesson on the balanced model."""

import numpy as np
from scipy.special import expit, softmax

from ssplsa_core.em import normalize
from ssplsa_course.kit.exercise import Case, Exercise


def my_logistic(features: np.ndarray, weights: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    scores = features @ weights.T + offsets
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))  # the shift cancels, and exp cannot overflow
    return odds / odds.sum(axis=1, keepdims=True)


def _logistic_cases() -> list[Case]:
    return [
        (np.array([[1.0, 0, 2]]), np.array([[1.0, 0, 0], [0, 1, 1]]), np.array([0.5, 0])),
        (np.array([[1.0, 2], [0, 1]]), np.array([[1.0, -1], [0.5, 0], [-2, 1]]), np.array([0.0, 1, -1])),
        (np.array([[1000.0], [1.0]]), np.array([[1.0], [1.001], [0]]), np.zeros(3)),
    ]


logistic_exercise = Exercise(
    my_logistic,
    _logistic_cases,
    "Subtracting one number from all the scores of a document changes nothing. Which number keeps `np.exp` in range?",
    {
        "Right on paper, but exp overflows for a score of 1,000. Can you shift the scores first?": (
            lambda f, w, b: (odds := np.exp(f @ w.T + b)) / odds.sum(axis=1, keepdims=True)
        ),
        "One shift for all documents turns the low scorers into 0/0. Shift each row by its own maximum.": (
            lambda f, w, b: (odds := np.exp(f @ w.T + b - np.max(f @ w.T + b))) / odds.sum(axis=1, keepdims=True)
        ),
        "Your columns sum to 1. It is each document's row that must.": lambda f, w, b: softmax(f @ w.T + b, axis=0),
        "The offsets are missing from your scores.": lambda f, w, b: softmax(f @ w.T, axis=1),
        "You scored each class on its own. The classes must share a total of 1.": lambda f, w, b: expit(f @ w.T + b),
    },
)


def my_joining_scale(guesses: np.ndarray, y: int, n: int) -> float:
    best_rival = np.delete(guesses, y, axis=1).max(axis=1)
    joins_at = best_rival / guesses[:, y]  # where c · q(y|x) draws level with the best rival
    return np.sort(joins_at)[n - 1]


def _scale_cases() -> list[Case]:
    three_classes = np.array([[0.3, 0.35, 0.35], [0.4, 0.5, 0.1], [0.8, 0.1, 0.1], [0.1, 0.2, 0.7]])
    return [
        (np.array([[0.96, 0.04], [0.6, 0.4]]), 1, 1),
        (three_classes, 0, 2),
        (three_classes, 0, 1),
        (three_classes, 0, 3),
        (three_classes, 2, 3),
    ]


def _joins_at(guesses: np.ndarray, y: int) -> np.ndarray:
    return np.delete(guesses, y, axis=1).max(axis=1) / guesses[:, y]


scale_exercise = Exercise(
    my_joining_scale,
    _scale_cases,
    "Take one document. Which other class must $c \\cdot q(y \\mid x)$ overtake, and at what $c$ does it? Then sort.",
    {
        "Class y is among its own rivals, so no scale comes out below 1. Leave its column out of the maximum.": (
            lambda guesses, y, n: np.sort(guesses.max(axis=1) / guesses[:, y])[n - 1]
        ),
        "Class y need not beat all the others together, only the best of them.": (
            lambda guesses, y, n: np.sort((1 - guesses[:, y]) / guesses[:, y])[n - 1]
        ),
        "You are one document late: n counts from 1, and positions from 0.": (
            lambda guesses, y, n: np.sort(_joins_at(guesses, y))[n]
        ),
        "Your ratio is upside down. The less probable y is, the larger the scale must be.": (
            lambda guesses, y, n: np.sort(1 / _joins_at(guesses, y))[n - 1]
        ),
        "That is the n-th row's scale. The documents join in the order of their scales.": (
            lambda guesses, y, n: _joins_at(guesses, y)[n - 1]
        ),
        "You ranked the documents by q(y|x) alone. When one joins also depends on its best rival.": (
            lambda guesses, y, n: _joins_at(guesses, y)[np.argsort(-guesses[:, y])[n - 1]]
        ),
    },
)


def my_true_shares(confusion: np.ndarray, guessed_shares: np.ndarray) -> np.ndarray:
    guess_given_class = confusion / confusion.sum(axis=1, keepdims=True)
    # P(guess) = Σ_y P(y) P(guess|y): one linear equation for each guess.
    shares = np.linalg.solve(guess_given_class.T, guessed_shares).clip(min=0)
    return shares / shares.sum()


def _solved(matrix: np.ndarray, guessed_shares: np.ndarray) -> np.ndarray:
    return normalize(np.linalg.solve(matrix, guessed_shares).clip(min=0)[None])[0]


shares_exercise = Exercise(
    my_true_shares,
    lambda: [
        (np.array([[9, 1], [2, 8]]), np.array([0.76, 0.24])),
        (np.array([[16, 3, 1], [1, 7, 2], [0, 1, 4]]), np.array([0.5, 0.3, 0.2])),
        (np.array([[7, 1, 2], [1, 8, 1], [1, 0, 9]]), np.array([0.5, 0.4, 0.1])),
    ],
    "P(guess | class) carries over from the checked sample to the pool; P(class | guess) does not. Write the "
    "share of each guess as a sum over the true classes. `np.linalg.solve` does the rest.",
    {
        "You used P(class | guess) from the checked sample. That has the sample's own class shares built in.": (
            lambda confusion, guessed: guessed @ normalize(confusion.T)
        ),
        "Your system is transposed: each equation belongs to a guess, and sums over the true classes.": (
            lambda confusion, guessed: _solved(normalize(confusion), guessed)
        ),
        "Nearly: one of your shares is negative.": (
            lambda confusion, guessed: np.linalg.solve(normalize(confusion).T, guessed)
        ),
        "You set the negative share to zero, but the rest no longer sum to 1.": (
            lambda confusion, guessed: np.linalg.solve(normalize(confusion).T, guessed).clip(min=0)
        ),
        "You used the counts as they are, but the classes were not checked equally often.": (
            lambda confusion, guessed: _solved(confusion.T, guessed)
        ),
    },
)


# Older copies of the notebook import this exercise.
def my_sparse_fold(
    docs: np.ndarray, words: np.ndarray, counts: np.ndarray, word_given_aspect: np.ndarray, aspect_given_doc: np.ndarray
) -> np.ndarray:
    joint = aspect_given_doc[docs] * word_given_aspect.T[words]  # a row for each count
    shared_out = counts[:, None] * joint / joint.sum(axis=1, keepdims=True)
    aspect_counts = np.zeros(aspect_given_doc.shape)
    np.add.at(aspect_counts, docs, shared_out)  # unlike +=, this adds once for every repeat of an index
    return aspect_counts


def _fold_cases() -> list[Case]:
    rng = np.random.default_rng(1)
    tables = [[[2, 1, 0]], [[0, 3, 1, 0], [1, 0, 0, 2], [0, 0, 5, 0]], [[1, 0, 4], [0, 0, 0], [2, 2, 0], [0, 0, 0]]]
    cases: list[Case] = []
    for table, n_aspects in zip(map(np.array, tables), (2, 2, 5), strict=True):
        (n_docs, n_words), entries = table.shape, table.nonzero()
        parameters = rng.dirichlet(np.ones(n_words), n_aspects), rng.dirichlet(np.ones(n_aspects), n_docs)
        cases.append((*entries, table[entries], *parameters))
    return cases


def _last_word_only(docs: np.ndarray, words: np.ndarray, counts: np.ndarray, *parameters: np.ndarray) -> np.ndarray:
    last = np.r_[docs[1:] != docs[:-1], True]
    return my_sparse_fold(docs[last], words[last], counts[last], *parameters)


def _without_dividing(
    docs: np.ndarray, words: np.ndarray, counts: np.ndarray, word_given_aspect: np.ndarray, aspect_given_doc: np.ndarray
) -> np.ndarray:
    s = (aspect_given_doc @ word_given_aspect)[docs, words]
    return my_sparse_fold(docs, words, counts * s, word_given_aspect, aspect_given_doc)


def _shares_of_rows(*arguments: np.ndarray) -> np.ndarray:
    aspect_counts = my_sparse_fold(*arguments)
    return aspect_counts / aspect_counts.sum(axis=1, keepdims=True)


fold_exercise = Exercise(
    my_sparse_fold,
    _fold_cases,
    "Index both tables so that each has a row for every count. Share the counts out, then add up the rows "
    "of each document: see `np.add.at` or `np.bincount`.",
    {
        "Only each document's last word arrived: `total[docs] += ...` counts a repeated index once.": _last_word_only,
        "You shared out 1 for each entry. A word that occurs n times has n to share.": (
            lambda docs, words, counts, *parameters: my_sparse_fold(docs, words, np.ones(len(counts)), *parameters)
        ),
        "You left out the division by s. For each count, π must sum to 1 over the aspects.": _without_dividing,
        "You normalized the rows. A row of N(x,α) sums to the document's length, which may be 0.": _shares_of_rows,
    },
)
