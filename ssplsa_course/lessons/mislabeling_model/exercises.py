"""The exercises of the lesson on the mislabeling model."""

import numpy as np

from ssplsa_core.em import normalize
from ssplsa_course.kit.exercise import Case, Exercise

TWO_CLASS_BETA = ((0.9, 0.2), (0.1, 0.8))
THREE_CLASS_BETA = ((0.7, 0.1, 0.3), (0.2, 0.8, 0.2), (0.1, 0.1, 0.5))


def _arrays(*cases: Case) -> list[Case]:
    return [tuple(map(np.array, case)) for case in cases]


def my_class_given_guess(beta: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """P(y|ỹ), with a row for each guess."""
    joint = beta * prior  # [k, y] = P(ỹ=k | y) P(y)
    return joint / joint.sum(axis=1, keepdims=True)


def _guess_cases() -> list[Case]:
    return _arrays((TWO_CLASS_BETA, [0.9, 0.1]), (THREE_CLASS_BETA, [0.5, 0.3, 0.2]), (np.eye(3), [0.2, 0.2, 0.6]))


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
        "Your result is transposed: it needs a row for each guess.": lambda beta, prior: normalize(beta * prior).T,
        "Your divisors went along the wrong axis. A row's sum must divide that row: use `keepdims=True`.": (
            lambda beta, prior: beta * prior / (beta @ prior)
        ),
        "You normalized the columns, which only gives β back. It is each guess's row that must sum to 1.": (
            lambda beta, prior: beta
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
    )


def _with_one_guess_per_document(
    n: np.ndarray, guesses: np.ndarray, words: np.ndarray, aspects: np.ndarray, classes: np.ndarray, beta: np.ndarray
) -> float:
    joint = aspects * (beta[guesses] @ classes.T)
    return np.sum(n * np.log(normalize(joint) @ words)) + np.log(joint.sum(axis=1)).sum()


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
        "The guess counted once a document. In this model it stands beside every word.": _with_one_guess_per_document,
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
    three_documents = [[0.6, 0.3, 0.1], [0.2, 0.2, 0.6], [0.1, 0.8, 0.1]]
    return _arrays(
        (TWO_CLASS_BETA, [0, 0, 1], [[0.9, 0.1], [0.2, 0.8], [0.5, 0.5]]),
        (THREE_CLASS_BETA, [1, 2, 0], three_documents),
        (THREE_CLASS_BETA, [1, 0, 1], three_documents),  # nobody guessed class 2
    )


def _tally(guesses: np.ndarray, shares: np.ndarray) -> np.ndarray:
    return np.eye(shares.shape[1])[guesses].T @ shares


def _by_rows(table: np.ndarray) -> np.ndarray:
    return table / table.sum(axis=1, keepdims=True)


def _last_only(beta: np.ndarray, guesses: np.ndarray, class_given_doc: np.ndarray) -> np.ndarray:
    tally = np.zeros(beta.shape)
    tally[guesses] += normalize(beta[guesses] * class_given_doc)
    return tally / tally.sum(axis=0)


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
        "Your rows sum to 1. In β it is the columns that must: each is a distribution over the guesses.": (
            lambda beta, guesses, classes: _by_rows(_tally(guesses, normalize(beta[guesses] * classes)))
        ),
        "Documents with one guess must add up, but `tally[guesses] += ...` keeps only the last of them.": _last_only,
        "Your result is transposed. In β, the true class goes in the columns.": (
            lambda beta, guesses, classes: my_beta_step(beta, guesses, classes).T
        ),
    },
)
