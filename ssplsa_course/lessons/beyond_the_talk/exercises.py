"""Exercises for the lesson on the balanced model."""

from collections.abc import Callable

import numpy as np

from ssplsa_core.em import normalize
from ssplsa_course.kit.exercise import Case, Exercise


def my_neighbor_agreement(similarity: np.ndarray, y: np.ndarray) -> float:
    labeled = y != -1
    among_labeled = similarity[labeled][:, labeled].astype(float)
    np.fill_diagonal(among_labeled, -np.inf)  # a document is not its own neighbor
    neighbors = among_labeled.argmax(axis=1)
    return float(np.mean(y[labeled][neighbors] == y[labeled]))


def _neighbor_cases() -> list[Case]:
    four = np.array([[1, 0.6, 0.9, 0.1], [0.6, 1, 0.2, 0.3], [0.9, 0.2, 1, 0.4], [0.1, 0.3, 0.4, 1]])
    tied = np.array([[1, 0.5, 0.5], [0.5, 1, 0.2], [0.5, 0.2, 1]])
    return [
        (four, np.array([0, 0, -1, 1])),
        (four, np.array([2, 0, 2, 0])),
        (tied, np.array([0, 0, 1])),
        (np.array([[1, -0.5], [-0.5, 1]]), np.array([0, 1])),
    ]


def _agreement(similarity: np.ndarray, y: np.ndarray, diagonal: float) -> np.ndarray:
    """Whether each document's neighbor has its label, once its similarity to itself is set to `diagonal`."""
    return y[np.where(np.eye(len(y), dtype=bool), diagonal, similarity).argmax(axis=1)] == y


neighbors_exercise = Exercise(
    my_neighbor_agreement,
    _neighbor_cases,
    "Keep the rows and the columns of the labeled documents. What must the diagonal hold, so that `argmax` skips it?",
    {
        "Every document found itself as its neighbor. Exclude the diagonal.": lambda similarity, y: 1.0,
        "A diagonal of 0 still wins where the other similarities are negative. Use `-np.inf`.": (
            lambda similarity, y: _agreement(similarity[y != -1][:, y != -1], y[y != -1], 0).mean()
        ),
        "Some of your neighbors are unlabeled. Search among the labeled documents only.": (
            lambda similarity, y: _agreement(similarity, y, -np.inf)[y != -1].mean()
        ),
        "You treated −1 as a class. Leave the unlabeled documents out.": (
            lambda similarity, y: _agreement(similarity, y, -np.inf).mean()
        ),
        "In a tie, take the first neighbor, as `argmax` does.": (
            lambda similarity, y: my_neighbor_agreement(similarity[::-1, ::-1], y[::-1])
        ),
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
    return [
        (np.array([[3.0, 1], [3, 1], [1, 1]]), 1),
        (three_classes, 2),
        (three_classes, 5),
        (three_classes, 0),
        (np.array([[2.0, 0, 1]]), 2),
    ]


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
        (np.array([[5, 0], [0, 2]]), np.array([0.0, 1])),
    ],
    "Normalize the rows of `confusion`, to get P(prediction | class). Then write the "
    "proportion of each prediction as a sum over the true classes. `np.linalg.solve` does the rest.",
    {
        "You used P(class | prediction) from the confusion matrix. That depends on the matrix's own proportions.": (
            lambda confusion, predicted: predicted @ normalize(confusion.T)
        ),
        "Your system is transposed: each equation belongs to a prediction, and sums over the true classes.": (
            lambda confusion, predicted: _solved(normalize(confusion), predicted)
        ),
        "One of your proportions is negative. Set it to zero, and normalize.": (
            lambda confusion, predicted: np.linalg.solve(normalize(confusion).T, predicted)
        ),
        "You set the negative proportion to zero, but the rest no longer sum to 1.": (
            lambda confusion, predicted: np.linalg.solve(normalize(confusion).T, predicted).clip(min=0)
        ),
        "You used the counts as they are, but the rows have different sums. Normalize each row.": (
            lambda confusion, predicted: _solved(confusion.T, predicted)
        ),
    },
)
