"""The exercises of the lesson on classification."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ssplsa_course.kit.exercise import Case, Exercise


def my_bag_of_words(documents: list[list[str]], vocabulary: list[str]) -> np.ndarray:
    """n(w,x), of shape (documents, words)."""
    return np.array([[document.count(word) for word in vocabulary] for document in documents])


def _documents() -> list[Case]:
    return [
        ([["jam", "bread", "jam"], ["drums"]], ["bread", "drums", "jam"]),
        ([["oil", "price", "oil", "rises"], [], ["price"]], ["price", "oil"]),
        ([["not", "nothing", "no", "no"]], ["not", "no", "yes", "thing"]),
        ([["jam"]], ["jam"]),
        ([["drums"], ["jam", "jam"]], ["jam"]),
    ]


bag_exercise = Exercise(
    my_bag_of_words,
    _documents,
    "Loop over the documents, and for each document loop over the *vocabulary*. A Python list has a `count` method.",
    {
        "You recorded whether a word occurs. A bag of words records how often.": lambda documents, vocabulary: (
            my_bag_of_words(documents, vocabulary) > 0
        ),
        "Your table is transposed: each document should be a row.": lambda documents, vocabulary: (
            my_bag_of_words(documents, vocabulary).T
        ),
        "The columns must keep the order of the vocabulary as given.": lambda documents, vocabulary: my_bag_of_words(
            documents, sorted(vocabulary)
        ),
        "A document without any vocabulary word still needs its row of zeros.": lambda documents, vocabulary: (
            my_bag_of_words([document for document in documents if set(document) & set(vocabulary)], vocabulary)
        ),
        'You counted pieces of words too, such as the "no" in "nothing".': lambda documents, vocabulary: np.array(
            [[" ".join(document).count(word) for word in vocabulary] for document in documents]
        ),
    },
)


def my_posterior(scores: np.ndarray) -> np.ndarray:
    """P(y|x) from the log scores. Both have shape (documents, classes)."""
    # The shift cancels in the ratio, and makes each row's largest term exactly 1.
    joint = np.exp(scores - scores.max(axis=1, keepdims=True))
    return joint / joint.sum(axis=1, keepdims=True)


def _scores() -> list[Case]:
    return [
        (np.log([[0.01, 0.03]]),),
        (np.array([[-5.0, -6.0, -8.0], [-9.0, -7.0, -7.5]]),),
        (np.array([[-2001.0, -2000.0]]),),
        (np.array([[-3000.0, -3000.0], [0.0, 0.0]]),),
        (np.array([[-2.0, -3.0, -2.0], [-2001.0, -2000.0, -5000.0]]),),
        # The best class is in each place once, so far ahead that only a shift by the maximum is safe.
        (np.array([[-9000.0, -5000.0, -2000.0], [-2000.0, -9000.0, -5000.0], [-5000.0, -2000.0, -9000.0]]),),
    ]


def _normalized(values: np.ndarray, axis: int = 1) -> np.ndarray:
    return values / values.sum(axis=axis, keepdims=True)


def _shifted_by(pick: Callable) -> Callable:
    return lambda scores: _normalized(np.exp(scores - pick(scores, axis=1)[:, None]))


posterior_exercise = Exercise(
    my_posterior,
    _scores,
    "Adding one number to a whole row of log scores multiplies its probabilities by one factor, which cancels "
    "when you normalize. Which number makes sure that the row's best class does not underflow in `np.exp`?",
    {
        "For a long document, every exponential underflows and you get 0/0.": lambda scores: _normalized(
            np.exp(scores)
        ),
        "One shift for the whole table cannot work for both a short document and a long one.": lambda scores: (
            _normalized(np.exp(scores - scores.max()))
        ),
        "You shifted each row by its first score. If another class is far ahead, `np.exp` overflows.": _shifted_by(
            partial(np.take, indices=0)
        ),
        "You shifted each row by its mean. If one class is far above that, `np.exp` overflows.": _shifted_by(np.mean),
        "You shifted each row by its lowest score. If the best is far above that, `np.exp` overflows.": _shifted_by(
            np.min
        ),
        "Your columns sum to 1. A posterior belongs to one document, so each row must sum to 1.": lambda scores: (
            _normalized(np.exp(scores - scores.max(axis=0)), axis=0)
        ),
        "You normalized the logarithms themselves. Undo the logarithm first.": _normalized,
        "The proportions are right, but each row must sum to 1.": lambda scores: np.exp(
            scores - scores.max(axis=1, keepdims=True)
        ),
    },
)


def my_word_weights(counts: np.ndarray, labels: np.ndarray, smoothing: float) -> tuple[np.ndarray, float]:
    """The weights, of shape (words,), and the bias of two-class naive Bayes."""
    totals = np.array([counts[labels == y].sum(axis=0) for y in (0, 1)]) + smoothing
    word_given_class = totals / totals.sum(axis=1, keepdims=True)
    # In the ratio of the two posteriors P(x) cancels, and the logarithm turns the rest into a sum over words.
    weights = np.log(word_given_class[1] / word_given_class[0])
    bias = np.log(np.mean(labels == 1) / np.mean(labels == 0))
    return weights, bias


def _two_classes() -> list[Case]:
    return [
        (np.array([[2, 1], [1, 0], [0, 3]]), np.array([0, 0, 1]), 1.0),
        (np.array([[1, 0, 4], [2, 2, 0], [0, 3, 1], [5, 1, 1]]), np.array([1, 0, 1, 1]), 0.5),
        (np.array([[0, 0, 0, 0], [4, 0, 1, 0], [0, 2, 0, 0]]), np.array([1, 1, 0]), 0.1),
        (np.array([[3, 0, 0], [0, 1, 0]]), np.array([1, 0]), 2.0),
    ]


def _wrong_denominator(
    counts: np.ndarray, labels: np.ndarray, smoothing: float, words_smoothed: int
) -> tuple[np.ndarray, float]:
    totals = np.array([counts[labels == y].sum(axis=0) for y in (0, 1)])
    table = (totals + smoothing) / (totals.sum(axis=1, keepdims=True) + words_smoothed * smoothing)
    return np.log(table[1] / table[0]), my_word_weights(counts, labels, smoothing)[1]


def _ratio_of_counts(counts: np.ndarray, labels: np.ndarray, smoothing: float) -> tuple[np.ndarray, float]:
    no, yes = (counts[labels == y].sum(axis=0) + smoothing for y in (0, 1))
    return np.log(yes / no), my_word_weights(counts, labels, smoothing)[1]


weights_exercise = Exercise(
    my_word_weights,
    _two_classes,
    "Write the log score of class 1, subtract that of class 0, and collect what multiplies each count. "
    "The term that is left over is the bias.",
    {
        "Every sign is reversed: a positive sum should favor class 1.": lambda counts, labels, smoothing: (
            my_word_weights(counts, 1 - labels, smoothing)
        ),
        "The weights are right. But what should an empty document get, if one class is more common?": (
            lambda counts, labels, smoothing: (my_word_weights(counts, labels, smoothing)[0], 0.0)
        ),
        "The weights are right. Your bias has the log prior of class 1, but class 0's score has a prior too.": (
            lambda counts, labels, smoothing: (my_word_weights(counts, labels, smoothing)[0], np.log(labels.mean()))
        ),
        "You compared the counts, but the two bags differ in size. Turn each into P(w|y) first.": _ratio_of_counts,
        "You added 1 to every count, whatever `smoothing` says.": lambda counts, labels, smoothing: my_word_weights(
            counts, labels, 1
        ),
        "Those are the ratios themselves. Take their logarithms, which turn the product into a sum.": (
            lambda *given: [np.exp(np.asarray(part)) for part in my_word_weights(*given)]
        ),
        "You smoothed the counts but not their total, so P(w|y) no longer sums to 1.": partial(
            _wrong_denominator, words_smoothed=0
        ),
        "Your total grew by the smoothing once, but every word of the vocabulary received it.": partial(
            _wrong_denominator, words_smoothed=1
        ),
    },
)
