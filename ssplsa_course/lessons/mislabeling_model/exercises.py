"""The exercises of the lesson on the mislabeling model."""

import numpy as np
from scipy.special import xlogy

from ssplsa_core.em import normalize
from ssplsa_course.kit.exercise import Case, Exercise

TWO_CLASS_BETA = ((0.9, 0.2), (0.1, 0.8))
THREE_CLASS_BETA = ((0.7, 0.1, 0.3), (0.2, 0.8, 0.2), (0.1, 0.1, 0.5))


def _arrays(*cases: Case) -> list[Case]:
    return [tuple(map(np.array, case)) for case in cases]


def my_class_posterior(beta: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """P(y|ỹ), with one row per pseudo-label."""
    joint = beta * prior  # [k, y] = P(ỹ=k | y) P(y)
    return joint / joint.sum(axis=1, keepdims=True)


def _posterior_cases() -> list[Case]:
    return _arrays(
        (TWO_CLASS_BETA, [0.9, 0.1]),
        (THREE_CLASS_BETA, [0.5, 0.3, 0.2]),
        (np.eye(3), [0.2, 0.2, 0.6]),
        (THREE_CLASS_BETA, [0.6, 0.0, 0.4]),  # a class that does not occur
        (np.full((2, 2), 0.5), [0.7, 0.3]),  # a teacher that knows nothing
    )


posterior_exercise = Exercise(
    my_class_posterior,
    _posterior_cases,
    "Bayes' rule: $P(y \\mid \\tilde y = k) \\propto \\beta[k, y] \\, P(y)$. Which axis of `beta` is the true class?",
    {
        "The prior has no effect: it is missing, or you multiplied the rows by it and it canceled.": (
            lambda beta, prior: normalize(beta)
        ),
        "These are joint probabilities. Each row must sum to 1.": lambda beta, prior: beta * prior,
        "You read β as a confusion matrix. Its true class is in the columns.": (
            lambda beta, prior: normalize(beta.T * prior)
        ),
        "Your result is transposed: it needs one row per pseudo-label.": lambda beta, prior: normalize(beta * prior).T,
        "Your divisors went along the wrong axis. A row's sum must divide that row: use `keepdims=True`.": (
            lambda beta, prior: beta * prior / (beta @ prior)
        ),
        "You normalized the columns, which only gives β back. Each row must sum to 1.": (
            lambda beta, prior: beta * prior / (beta * prior).sum(axis=0)
        ),
    },
)


def my_log_likelihood(
    counts: np.ndarray,
    pseudo_labels: np.ndarray,
    word_given_aspect: np.ndarray,
    aspect_given_doc: np.ndarray,
    class_given_aspect: np.ndarray,
    beta: np.ndarray,
) -> float:
    """The log-likelihood of unlabeled documents and their pseudo-labels."""
    weights = beta[pseudo_labels] @ class_given_aspect.T
    probabilities = (aspect_given_doc * weights) @ word_given_aspect
    occurs = counts > 0
    return np.sum(counts[occurs] * np.log(probabilities[occurs]))


def _likelihood_cases() -> list[Case]:
    two_words, three_words = [[0.8, 0.2], [0.4, 0.6]], [[0.5, 0.3, 0.2], [0.1, 0.1, 0.8], [0.3, 0.6, 0.1]]
    soft_two, soft_three = [[0.9, 0.1], [0.3, 0.7], [0.5, 0.5]], [[0.6, 0.3, 0.1], [0.1, 0.2, 0.7]]
    return _arrays(
        ([[2, 1]], [1], two_words, [[0.7, 0.3]], np.eye(2), TWO_CLASS_BETA),
        ([[3, 0, 1], [0, 2, 2]], [1, 0], three_words, [[0.2, 0.3, 0.5], [0.6, 0.3, 0.1]], soft_two, TWO_CLASS_BETA),
        (
            [[1, 4], [2, 0], [1, 1]],
            [2, 0, 2],
            two_words,
            [[0.5, 0.5], [0.9, 0.1], [0.2, 0.8]],
            soft_three,
            THREE_CLASS_BETA,
        ),
        # The second word has probability 0 and does not occur, and the second document is empty.
        ([[2, 0], [0, 0]], [0, 1], [[1.0, 0.0]], [[1.0], [1.0]], [[0.6, 0.4]], TWO_CLASS_BETA),
    )


def _log_sum(counts: np.ndarray, probabilities: np.ndarray) -> float:
    return np.sum(xlogy(counts, probabilities))


def _once_per_document(
    n: np.ndarray,
    pseudo_labels: np.ndarray,
    words: np.ndarray,
    aspects: np.ndarray,
    classes: np.ndarray,
    beta: np.ndarray,
) -> float:
    joint = aspects * (beta[pseudo_labels] @ classes.T)
    return _log_sum(n, normalize(joint) @ words) + np.log(joint.sum(axis=1)).sum()


likelihood_exercise = Exercise(
    my_log_likelihood,
    _likelihood_cases,
    "First build $g$, of shape (documents, aspects). The sum over aspects is then a matrix product, inside the log.",
    {
        "That is plain PLSA's log-likelihood: the pseudo-labels play no part in it.": (
            lambda n, k, words, aspects, classes, beta: _log_sum(n, aspects @ words)
        ),
        "β is the wrong way round. The pseudo-label picks its row.": (
            lambda n, k, words, aspects, classes, beta: my_log_likelihood(n, k, words, aspects, classes, beta.T)
        ),
        "You took each pseudo-label for the true class, which leaves β out.": (
            lambda n, k, words, aspects, classes, beta: my_log_likelihood(
                n, k, words, aspects, classes, np.eye(len(beta))
            )
        ),
        "You counted the pseudo-label once per document. This model counts it once per word.": _once_per_document,
        "You normalized P(α|x)·g. Its sum is the probability of the pseudo-label, which must be included.": (
            lambda n, k, words, aspects, classes, beta: _log_sum(n, normalize(aspects * (beta[k] @ classes.T)) @ words)
        ),
        "0 times log 0 gave you NaN. A word that does not occur adds nothing, so leave it out.": (
            lambda n, k, words, aspects, classes, beta: np.sum(n * np.log(aspects * (beta[k] @ classes.T) @ words))
        ),
    },
)


def my_beta_step(beta: np.ndarray, pseudo_labels: np.ndarray, class_given_doc: np.ndarray) -> np.ndarray:
    """β after one EM step, when each document has one hidden class and P(y|x) is frozen."""
    responsibilities = beta[pseudo_labels] * class_given_doc  # E: [x, y]
    responsibilities /= responsibilities.sum(axis=1, keepdims=True)
    expected = np.eye(len(beta))[pseudo_labels].T @ responsibilities  # M: [k, y]
    totals = expected.sum(axis=0)
    seen = totals > 0
    new_beta = beta.copy()
    new_beta[:, seen] = expected[:, seen] / totals[seen]
    return new_beta


def _step_cases() -> list[Case]:
    three_documents = [[0.6, 0.3, 0.1], [0.2, 0.2, 0.6], [0.1, 0.8, 0.1]]
    return _arrays(
        (TWO_CLASS_BETA, [0, 0, 1], [[0.9, 0.1], [0.2, 0.8], [0.5, 0.5]]),
        (THREE_CLASS_BETA, [1, 2, 0], three_documents),
        (THREE_CLASS_BETA, [1, 0, 1], three_documents),  # no pseudo-label is 2
        (TWO_CLASS_BETA, [1], [[0.5, 0.5]]),  # one document
        (THREE_CLASS_BETA, [0, 2], [[0.5, 0.5, 0.0], [0.9, 0.1, 0.0]]),  # no document can have class 2
    )


def _pairs(pseudo_labels: np.ndarray, responsibilities: np.ndarray) -> np.ndarray:
    return np.eye(responsibilities.shape[1])[pseudo_labels].T @ responsibilities


def _by_rows(table: np.ndarray) -> np.ndarray:
    return table / table.sum(axis=1, keepdims=True)


def _by_columns(table: np.ndarray, old: np.ndarray) -> np.ndarray:
    return np.where(table.any(axis=0), normalize(table.T).T, old)


def _last_only(beta: np.ndarray, pseudo_labels: np.ndarray, class_given_doc: np.ndarray) -> np.ndarray:
    pairs = np.zeros(beta.shape)
    pairs[pseudo_labels] += normalize(beta[pseudo_labels] * class_given_doc)
    return _by_columns(pairs, beta)


def _with_an_empty_column(beta: np.ndarray, pseudo_labels: np.ndarray, class_given_doc: np.ndarray) -> np.ndarray:
    return _by_rows(_pairs(pseudo_labels, normalize(beta[pseudo_labels] * class_given_doc)).T).T


beta_step_exercise = Exercise(
    my_beta_step,
    _step_cases,
    "E: how probable is each class for document $x$, given $P(y \\mid x)$ *and* its pseudo-label? "
    "M: if the classes were known, you would count (pseudo-label, class) pairs. Count the expected pairs instead.",
    {
        "There is no E step: through the old β, a document's pseudo-label is also evidence of its class.": (
            lambda beta, k, classes: _by_columns(_pairs(k, classes), beta)
        ),
        "Each document should count once in all, but your responsibilities do not sum to 1.": (
            lambda beta, k, classes: _by_columns(_pairs(k, beta[k] * classes), beta)
        ),
        "Your E step reads β the wrong way round. The pseudo-label picks its row.": (
            lambda beta, k, classes: _by_columns(_pairs(k, normalize(beta.T[k] * classes)), beta)
        ),
        "Your rows sum to 1. The columns of β must, since each is a distribution over the pseudo-labels.": (
            lambda beta, k, classes: _by_rows(_pairs(k, normalize(beta[k] * classes)))
        ),
        "Documents with the same pseudo-label must add up, but `table[rows] += ...` keeps only the last.": _last_only,
        "You divided 0 by 0. A class with no expected documents keeps its old column.": _with_an_empty_column,
        "Your result is transposed. In β, the true class goes in the columns.": (
            lambda beta, k, classes: my_beta_step(beta, k, classes).T
        ),
    },
)
