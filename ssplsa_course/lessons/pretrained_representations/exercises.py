"""Exercises for the lesson on pretrained representations."""

import numpy as np

from ssplsa_course.kit.exercise import Case, Exercise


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
        (np.array([[[1.0, 2, 2], [3, 0, 1], [7, 7, 7]]]), np.array([2])),
    ]


def _unscaled(token_vectors: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    return np.array([tokens[:n].mean(axis=0) for tokens, n in zip(token_vectors, lengths, strict=True)])


def _scaled_as_one_table(token_vectors: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    means = _unscaled(token_vectors, lengths)
    return means / np.linalg.norm(means)


pooling_exercise = Exercise(
    my_mean_pooling,
    _pooling_cases,
    "The real tokens of text `i` are `token_vectors[i, :lengths[i]]`. A loop over the texts is fine. "
    "Scale to length 1 last.",
    {
        "The padding is in your means. It is not zero, and it is not part of the text.": (
            lambda tokens, lengths: my_mean_pooling(tokens, np.full(len(lengths), tokens.shape[1]))
        ),
        "The means are right. Now scale each to length 1.": _unscaled,
        "You scaled the whole table by one number. Each row needs its own length: `axis=1`.": _scaled_as_one_table,
        "You scaled the tokens before taking their mean. Take the mean first.": (
            lambda tokens, lengths: my_mean_pooling(tokens / np.linalg.norm(tokens, axis=2, keepdims=True), lengths)
        ),
    },
)


def my_propagation(W: np.ndarray, Y: np.ndarray, n_iterations: int) -> np.ndarray:
    labeled = Y.any(axis=1, keepdims=True)
    degrees = np.maximum(W.sum(axis=1, keepdims=True), 1)
    F = Y.copy()
    for _ in range(n_iterations):
        F = np.where(labeled, Y, W @ F / degrees)
    return F


def _graph(n_documents: int, *links: tuple[int, int]) -> np.ndarray:
    W = np.zeros((n_documents, n_documents))
    W[tuple(np.transpose(links))] = 1
    return W + W.T


def _propagation_cases() -> list[Case]:
    chain, ends = _graph(4, (0, 1), (1, 2), (2, 3)), np.array([[1.0, 0], [0, 0], [0, 0], [0, 1]])
    with_a_lone_document = _graph(5, (0, 1), (0, 2), (1, 2), (2, 3))
    without_class_1 = np.array([[1.0, 0, 0], [0, 0, 1], [0, 0, 0], [0, 0, 0], [0, 0, 0]])
    return [(chain, ends, 1), (chain, ends, 2), (chain, ends, 0), (with_a_lone_document, without_class_1, 3)]


def _repeated(weights: np.ndarray, Y: np.ndarray, n_iterations: int, *, keep_labels: bool = True) -> np.ndarray:
    F = Y
    for _ in range(n_iterations):
        F = np.where(Y.any(axis=1, keepdims=True) & keep_labels, Y, weights @ F)
    return F


def _mean_weights(W: np.ndarray) -> np.ndarray:
    return W / np.maximum(W.sum(axis=1, keepdims=True), 1)


def _one_document_at_a_time(W: np.ndarray, Y: np.ndarray, n_iterations: int) -> np.ndarray:
    F = Y.copy()
    for _ in range(n_iterations):
        for row in np.flatnonzero(~Y.any(axis=1)):
            F[row] = _mean_weights(W)[row] @ F
    return F


propagation_exercise = Exercise(
    my_propagation,
    _propagation_cases,
    "`W @ F` adds up the rows of each document's neighbors. Divide by the degrees, but never by 0. "
    "`Y.any(axis=1)` finds the labeled documents.",
    {
        "The labeled documents have changed. Give them their rows of Y again in every iteration.": (
            lambda W, Y, n: _repeated(_mean_weights(W), Y, n, keep_labels=False)
        ),
        "You added up the neighbors' rows. Divide by the degree to get their mean.": _repeated,
        "You divided by the neighbor's degree. Divide by the document's own degree.": (
            lambda W, Y, n: _repeated(_mean_weights(W).T, Y, n)
        ),
        "A document with no links made you divide by 0. Its row stays as it is.": (
            lambda W, Y, n: _repeated(W / W.sum(axis=1, keepdims=True), Y, n)
        ),
        "You used new rows within the same iteration. Compute all the new rows from the old table.": (
            _one_document_at_a_time
        ),
    },
)


def my_zero_shot(embeddings: np.ndarray, descriptions: np.ndarray, classes: np.ndarray) -> np.ndarray:
    means = np.array([descriptions[classes == label].mean(axis=0) for label in range(classes.max() + 1)])
    directions = means / np.linalg.norm(means, axis=1, keepdims=True)
    return (embeddings @ directions.T).argmax(axis=1)


def _zero_shot_cases() -> list[Case]:
    def at_angles(*degrees: float) -> np.ndarray:
        return np.c_[np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]

    exactly_between = np.array([[0.0, 0, 1]])
    return [
        (at_angles(35, 55, 80), at_angles(-60, 90, 60), np.array([0, 1, 0])),
        (at_angles(35, 50, 130, 200), at_angles(180, 0, 85, 90, 95), np.array([2, 0, 1, 1, 1])),
        (exactly_between, np.array([[1.0, 0, 0], [0, 1, 0]]), np.array([1, 0])),
    ]


def _class_sums(descriptions: np.ndarray, classes: np.ndarray) -> np.ndarray:
    return np.eye(classes.max() + 1)[classes].T @ descriptions


zero_shot_exercise = Exercise(
    my_zero_shot,
    _zero_shot_cases,
    "`descriptions[classes == label]` holds one class's descriptions. A mean of vectors of length 1 is usually "
    "shorter than 1, and the cosine must not depend on that.",
    {
        "You took the nearest single description. Take the mean of each class's descriptions first.": (
            lambda embeddings, descriptions, classes: classes[(embeddings @ descriptions.T).argmax(axis=1)]
        ),
        "Scale each mean to length 1. Otherwise a class loses for having varied descriptions.": (
            lambda embeddings, descriptions, classes: np.argmax(
                embeddings @ _class_sums(descriptions, classes).T / np.bincount(classes), axis=1
            )
        ),
        "You used the sums, so a class gains by having more descriptions. Scale them to length 1.": (
            lambda embeddings, descriptions, classes: np.argmax(
                embeddings @ _class_sums(descriptions, classes).T, axis=1
            )
        ),
        "In a tie, return the class with the lower number.": (
            lambda embeddings, descriptions, classes: (
                classes.max() - my_zero_shot(embeddings, descriptions, classes.max() - classes)
            )
        ),
    },
)
