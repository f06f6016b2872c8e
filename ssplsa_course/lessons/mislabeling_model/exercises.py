"""The exercises of the lesson on the mislabeling model."""

import numpy as np

from ssplsa_core.em import normalize
from ssplsa_course.kit.exercise import Case, Exercise


def _distributions(rng: np.random.Generator, rows: int, columns: int) -> np.ndarray:
    return rng.dirichlet(np.ones(columns), rows)


def my_class_given_guess(beta: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """P(y|ỹ), with a row for each guess."""
    joint = beta * prior  # [k, y] = P(ỹ=k | y) P(y)
    return joint / joint.sum(axis=1, keepdims=True)


def _guess_cases() -> list[Case]:
    rng = np.random.default_rng(0)
    return [
        (np.array([[0.9, 0.2], [0.1, 0.8]]), np.array([0.9, 0.1])),
        (np.eye(3), np.array([0.5, 0.3, 0.2])),
        (_distributions(rng, 4, 4).T, _distributions(rng, 1, 4)[0]),
    ]


guess_exercise = Exercise(
    my_class_given_guess,
    _guess_cases,
    "Bayes' rule: $P(y \\mid \\tilde y = k) \\propto \\beta[k, y] \\, P(y)$. Which axis of `beta` is the true class?",
    {
        "The prior has no effect: it is missing, or it went along the guesses and canceled.": (
            lambda beta, prior: normalize(beta)
        ),
        "These are joint probabilities. Each guess's row must sum to 1.": lambda beta, prior: beta * prior,
        "You read β as a confusion matrix. Its true class is in the columns.": (
            lambda beta, prior: normalize(beta.T * prior)
        ),
    },
)


def my_log_likelihood(
    counts: np.ndarray,
    guesses: np.ndarray,
    word_given_aspect: np.ndarray,
    aspect_given_doc: np.ndarray,
    class_given_aspect: np.ndarray,
    beta: np.ndarray,
) -> float:
    """The log-likelihood of unlabeled documents and their guesses."""
    weights = beta[guesses] @ class_given_aspect.T
    return np.sum(counts * np.log((aspect_given_doc * weights) @ word_given_aspect))


def _likelihood_cases() -> list[Case]:
    rng = np.random.default_rng(0)
    return [
        (
            rng.poisson(2, (n_docs, n_words)),
            rng.integers(n_classes, size=n_docs),
            _distributions(rng, n_aspects, n_words),
            _distributions(rng, n_docs, n_aspects),
            _distributions(rng, n_aspects, n_classes),
            _distributions(rng, n_classes, n_classes).T,
        )
        for n_docs, n_words, n_aspects, n_classes in [(1, 4, 3, 2), (5, 6, 4, 3), (7, 3, 5, 2)]
    ]


likelihood_exercise = Exercise(
    my_log_likelihood,
    _likelihood_cases,
    "First build $g$, of shape (documents, aspects). The sum over aspects is then a matrix product, inside the log.",
    {
        "That is plain PLSA's log-likelihood: the guesses play no part in it.": (
            lambda n, guesses, words, aspects, classes, beta: np.sum(n * np.log(aspects @ words))
        ),
        "β is the wrong way round. The guess picks its row.": (
            lambda n, guesses, words, aspects, classes, beta: my_log_likelihood(
                n, guesses, words, aspects, classes, beta.T
            )
        ),
        "You took each guess for the true class, which leaves β out.": (
            lambda n, guesses, words, aspects, classes, beta: my_log_likelihood(
                n, guesses, words, aspects, classes, np.eye(len(beta))
            )
        ),
        "You normalized P(α|x)·g. Its total is the probability of the guess, and that has to count.": (
            lambda n, guesses, words, aspects, classes, beta: np.sum(
                n * np.log(normalize(aspects * (beta[guesses] @ classes.T)) @ words)
            )
        ),
    },
)


def my_beta_step(beta: np.ndarray, guesses: np.ndarray, class_given_doc: np.ndarray) -> np.ndarray:
    """β after one EM step, when each document has one hidden class and P(y|x) is frozen."""
    responsibilities = beta[guesses] * class_given_doc  # E: [x, y]
    responsibilities /= responsibilities.sum(axis=1, keepdims=True)
    expected = np.eye(len(beta))[guesses].T @ responsibilities  # M: [k, y]
    return expected / expected.sum(axis=0)


def _step_cases() -> list[Case]:
    rng = np.random.default_rng(0)
    return [
        (np.array([[0.8, 0.3], [0.2, 0.7]]), np.array([0, 0, 1]), np.array([[0.9, 0.1], [0.2, 0.8], [0.5, 0.5]])),
        (_distributions(rng, 3, 3).T, np.arange(8) % 3, _distributions(rng, 8, 3)),
        (_distributions(rng, 4, 4).T, np.array([2, 0, 0, 1, 2]), _distributions(rng, 5, 4)),  # nobody guessed class 3
    ]


def _tally(guesses: np.ndarray, shares: np.ndarray) -> np.ndarray:
    return np.eye(shares.shape[1])[guesses].T @ shares


beta_step_exercise = Exercise(
    my_beta_step,
    _step_cases,
    "E: how probable is each class for document $x$, given $P(y \\mid x)$ *and* its guess? "
    "M: if the classes were known, you would count (guess, class) pairs. Count the expected pairs instead.",
    {
        "There is no E step: a document's guess is evidence about its class too, by way of the old β.": (
            lambda beta, guesses, classes: normalize(_tally(guesses, classes).T).T
        ),
        "Each document should count once in all, but your responsibilities do not sum to 1.": (
            lambda beta, guesses, classes: normalize(_tally(guesses, beta[guesses] * classes).T).T
        ),
        "Your E step reads β the wrong way round. The guess picks its row.": (
            lambda beta, guesses, classes: my_beta_step(beta.T, guesses, classes)
        ),
        "Your result is transposed. In β, the true class goes in the columns.": (
            lambda beta, guesses, classes: my_beta_step(beta, guesses, classes).T
        ),
    },
)
