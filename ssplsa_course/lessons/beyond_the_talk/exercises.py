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
