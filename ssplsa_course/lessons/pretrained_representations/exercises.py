"""Exercises for the lesson on sentence vectors."""

import numpy as np

from ssplsa_course.kit.exercise import Case, Exercise


def my_most_similar(vectors: np.ndarray, row: int, k: int) -> np.ndarray:
    directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    ranked = np.argsort(-directions @ directions[row])
    return ranked[ranked != row][:k]


def _search_cases() -> list[Case]:
    rng = np.random.default_rng(0)
    return [
        (np.array([[1.0, 0], [6, 8], [0.4, 0.1], [-1, 1], [9, 1]]), 0, 2),
        (np.array([[0.0, 2], [3, 3], [-1, 5], [0.1, 0.3]]), 2, 3),
        (rng.normal(size=(8, 3)) * rng.uniform(0.2, 5, (8, 1)), 5, 4),
    ]


def _best_others(scores: np.ndarray, row: int, k: int) -> np.ndarray:
    ranked = np.argsort(-scores)
    return ranked[ranked != row][:k]


search_exercise = Exercise(
    my_most_similar,
    _search_cases,
    "Scale every row to length 1, and one product gives all the cosines. `np.argsort` puts the smallest first.",
    {
        "The text itself is in your list. It is always its own best match, so leave it out.": (
            lambda vectors, row, k: np.r_[row, my_most_similar(vectors, row, k - 1)]
        ),
        "You ranked by the dot product, which favors long vectors. Divide by their lengths.": (
            lambda vectors, row, k: _best_others(vectors @ vectors[row], row, k)
        ),
        "You ranked by distance. That agrees with the cosine only when all the vectors have one length.": (
            lambda vectors, row, k: _best_others(-np.linalg.norm(vectors - vectors[row], axis=1), row, k)
        ),
        "You found the least similar texts. `np.argsort` puts the smallest first.": (
            lambda vectors, row, k: my_most_similar(vectors, row, len(vectors))[::-1][:k]
        ),
        "The right texts, in the wrong order. The most similar comes first.": (
            lambda vectors, row, k: my_most_similar(vectors, row, k)[::-1]
        ),
    },
)


def my_mean_pooling(token_vectors: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    is_real = np.arange(token_vectors.shape[1]) < lengths[:, None]
    means = (token_vectors * is_real[:, :, None]).sum(axis=1) / lengths[:, None]
    return means / np.linalg.norm(means, axis=1, keepdims=True)


def _pooling_cases() -> list[Case]:
    rng = np.random.default_rng(1)
    return [
        (np.array([[[6.0, 0], [0, 8]], [[0, 2], [9, 9]]]), np.array([2, 1])),
        (rng.integers(-3, 6, (3, 4, 2)).astype(float), np.array([3, 4, 2])),
        (rng.normal(size=(2, 3, 5)), np.array([1, 2])),
    ]


def _unscaled(token_vectors: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    return np.array([tokens[:n].mean(axis=0) for tokens, n in zip(token_vectors, lengths, strict=True)])


pooling_exercise = Exercise(
    my_mean_pooling,
    _pooling_cases,
    "Text `i` owns `token_vectors[i, :lengths[i]]`. A loop over the texts is fine. Scale to length 1 last.",
    {
        "The padding is in your means. It is not zero, and it is no part of the text.": (
            lambda tokens, lengths: my_mean_pooling(tokens, np.full(len(lengths), tokens.shape[1]))
        ),
        "The means are right. Now scale each to length 1.": _unscaled,
        "You scaled the whole table by one number. Each row needs its own length: `axis=1`.": (
            lambda tokens, lengths: (means := _unscaled(tokens, lengths)) / np.linalg.norm(means)
        ),
        "You scaled the tokens before taking their mean. Take the mean first.": (
            lambda tokens, lengths: my_mean_pooling(tokens / np.linalg.norm(tokens, axis=2, keepdims=True), lengths)
        ),
    },
)


def my_handover(probabilities: np.ndarray, y: np.ndarray, k: int) -> np.ndarray:
    new_y, predicted = y.copy(), probabilities.argmax(axis=1)
    for label in range(probabilities.shape[1]):
        candidates = np.flatnonzero((y == -1) & (predicted == label))
        surest_first = candidates[np.argsort(-probabilities[candidates, label])]
        new_y[surest_first[:k]] = label
    return new_y


def _handover_cases() -> list[Case]:
    first = np.array([0.99, 0.8, 0.9, 0.4, 0.7])
    lopsided = np.array([0.9, 0.6, 0.8, 0.7, 0.2])
    return [
        (np.c_[first, 1 - first], np.array([1, -1, -1, -1, -1]), 1),
        (np.c_[lopsided, 1 - lopsided], np.full(5, -1), 2),
        (np.random.default_rng(2).dirichlet(np.ones(3), 10).round(3), np.array([0, 1, 2] + [-1] * 7), 2),
    ]


def _surest_overall(probabilities: np.ndarray, y: np.ndarray, n_picks: int) -> np.ndarray:
    picks = np.argsort(-probabilities.max(axis=1) * (y == -1))[:n_picks]
    return np.where(np.isin(np.arange(len(y)), picks), probabilities.argmax(axis=1), y)


def _whatever_is_predicted(probabilities: np.ndarray, y: np.ndarray, k: int) -> np.ndarray:
    new_y = y.copy()
    for label, column in enumerate(probabilities.T):
        new_y[np.argsort(-column * (y == -1))[:k]] = label
    return new_y


def _overwriting_labels(probabilities: np.ndarray, y: np.ndarray, k: int) -> np.ndarray:
    picked = my_handover(probabilities, np.full(len(y), -1), k)
    return np.where(picked == -1, y, picked)


handover_exercise = Exercise(
    my_handover,
    _handover_cases,
    "Go class by class. The candidates are the rows that are unlabeled and predicted as that class. "
    "Sorting them gives positions among the candidates, which you must turn back into rows.",
    {
        "You took the k surest documents of all. Each class gets its own k.": _surest_overall,
        "You took the surest documents, whatever their class, so an easy class gets the others' places.": (
            lambda probabilities, y, k: _surest_overall(probabilities, y, k * probabilities.shape[1])
        ),
        "A class got a document that is predicted as another. With too few candidates, it gets fewer than k.": (
            _whatever_is_predicted
        ),
        "A document that already has a label took one of the k places. Choose among the unlabeled only.": (
            lambda probabilities, y, k: np.where(y == -1, my_handover(probabilities, np.full(len(y), -1), k), y)
        ),
        "You overwrote a given label. Those stay as they are.": _overwriting_labels,
    },
)
