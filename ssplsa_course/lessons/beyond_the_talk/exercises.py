"""Exercises for the lesson on the balanced model."""

from collections.abc import Callable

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


def my_prior(evidence: np.ndarray, n_iterations: int) -> np.ndarray:
    proportions = np.full(evidence.shape[1], 1 / evidence.shape[1])
    for _ in range(n_iterations):
        products = evidence * proportions
        q = products / products.sum(axis=1, keepdims=True)
        proportions = q.mean(axis=0)
    return proportions


def _prior_cases() -> list[Case]:
    three_classes = np.array([[0.5, 0.3, 0.1], [4, 1, 1], [0.2, 0.3, 0.1], [0.1, 0.1, 0.9]])
    return [(np.array([[3.0, 1], [3, 1], [1, 1]]), 1), (three_classes, 2), (three_classes, 5), (three_classes, 0)]


def _iterated(update: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> Callable[[np.ndarray, int], np.ndarray]:
    """An answer that repeats `update(evidence, proportions)`."""

    def answer(evidence: np.ndarray, n_iterations: int) -> np.ndarray:
        proportions = np.full(evidence.shape[1], 1 / evidence.shape[1])
        for _ in range(n_iterations):
            proportions = update(evidence, proportions)
        return proportions

    return answer


prior_exercise = Exercise(
    my_prior,
    _prior_cases,
    "Each iteration starts again from `evidence`. Multiply by the proportions, normalize each row, and take the mean.",
    {
        "Your q never uses the proportions, so every iteration gives the same result.": (
            _iterated(lambda evidence, _: normalize(evidence).mean(axis=0))
        ),
        "You took the mean before normalizing each row, so a document with large numbers counts more.": (
            _iterated(lambda evidence, prior: normalize((evidence * prior).mean(axis=0)[None])[0])
        ),
        "You counted each document for its most probable class. Use the whole of q.": (
            _iterated(lambda evidence, prior: np.eye(len(prior))[(evidence * prior).argmax(axis=1)].mean(axis=0))
        ),
        "You ran one iteration too many. With n_iterations = 0, the proportions are still equal.": (
            lambda evidence, n_iterations: my_prior(evidence, n_iterations + 1)
        ),
    },
)


def my_true_proportions(confusion: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    prediction_given_class = confusion / confusion.sum(axis=1, keepdims=True)
    # P(prediction) = Σ_y P(y) P(prediction|y): one linear equation for each predicted class.
    proportions = np.linalg.solve(prediction_given_class.T, predicted).clip(min=0)
    return proportions / proportions.sum()


def _solved(matrix: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    return normalize(np.linalg.solve(matrix, predicted).clip(min=0)[None])[0]


true_proportions_exercise = Exercise(
    my_true_proportions,
    lambda: [
        (np.array([[9, 1], [2, 8]]), np.array([0.76, 0.24])),
        (np.array([[16, 3, 1], [1, 7, 2], [0, 1, 4]]), np.array([0.5, 0.3, 0.2])),
        (np.array([[7, 1, 2], [1, 8, 1], [1, 0, 9]]), np.array([0.5, 0.4, 0.1])),
    ],
    "P(prediction | class) carries over from the checked sample to the pool; P(class | prediction) does not. Write the "
    "proportion of each prediction as a sum over the true classes. `np.linalg.solve` does the rest.",
    {
        "You used P(class | prediction) from the checked sample. That has the sample's own proportions built in.": (
            lambda confusion, predicted: predicted @ normalize(confusion.T)
        ),
        "Your system is transposed: each equation belongs to a prediction, and sums over the true classes.": (
            lambda confusion, predicted: _solved(normalize(confusion), predicted)
        ),
        "Nearly: one of your proportions is negative.": (
            lambda confusion, predicted: np.linalg.solve(normalize(confusion).T, predicted)
        ),
        "You set the negative proportion to zero, but the rest no longer sum to 1.": (
            lambda confusion, predicted: np.linalg.solve(normalize(confusion).T, predicted).clip(min=0)
        ),
        "You used the counts as they are, but the classes were not checked equally often.": (
            lambda confusion, predicted: _solved(confusion.T, predicted)
        ),
    },
)
