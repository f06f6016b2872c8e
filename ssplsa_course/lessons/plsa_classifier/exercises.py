"""Exercises for the lesson on the PLSA classifier."""

import numpy as np

from ssplsa_core.em import normalize
from ssplsa_course.kit.exercise import Case, Exercise


def my_class_given_aspect(n_aspects: int, n_classes: int) -> np.ndarray:
    own_class = np.arange(n_aspects) % n_classes
    return np.eye(n_classes)[own_class]


assignment_exercise = Exercise(
    my_class_given_aspect,
    lambda: [(4, 2), (3, 3), (7, 3), (2, 1), (1, 1), (5, 4)],
    "First find the class of every aspect, with `%`. Row `y` of an identity matrix has its 1 in column `y`.",
    {
        "Your rows are classes. P(y|α) has a row for each aspect.": lambda n, k: my_class_given_aspect(n, k).T,
        "That is the class of each aspect. Turn each one into a row of probabilities.": lambda n, k: np.arange(n) % k,
        "Your columns sum to 1. Each aspect's row must sum to 1.": lambda n, k: (
            normalize(my_class_given_aspect(n, k).T).T
        ),
        "Some aspects have no row. The aspects that are left over go to the first classes.": (
            lambda n, k: my_class_given_aspect(n - n % k, k)
        ),
        "You gave each class a block of consecutive aspects. Assign the aspects to the classes in turn.": (
            lambda n, k: np.eye(k)[np.sort(np.arange(n) % k)]
        ),
    },
)


def my_log_likelihood(
    counts: np.ndarray, word_given_aspect: np.ndarray, aspect_given_doc: np.ndarray, weights: np.ndarray
) -> float:
    probability = (aspect_given_doc * weights) @ word_given_aspect
    occurs = counts > 0
    return float(np.sum(counts[occurs] * np.log(probability[occurs])))


def _likelihood_cases() -> list[Case]:
    tables = (  # counts, P(w|α), P(α|x), g
        ([[2, 1]], [[0.5, 0.5], [0.1, 0.9]], [[0.8, 0.2]], [[1, 0]]),
        (
            [[1, 3], [2, 0]],
            [[0.5, 0.5], [0.1, 0.9], [0.8, 0.2]],
            [[0.5, 0.3, 0.2], [0.1, 0.6, 0.3]],
            [[1, 0, 1], [0, 1, 0]],
        ),
        ([[1, 0, 2]], [[0.2, 0.3, 0.5], [0.6, 0.3, 0.1]], [[0.4, 0.6]], [[0.9, 0.2]]),
        ([[2, 1, 0], [0, 1, 3]], [[0.5, 0.5, 0], [0, 0.25, 0.75]], [[0.5, 0.5], [0.5, 0.5]], [[1, 0], [0, 1]]),
    )
    return [tuple(np.array(table, float) for table in case) for case in tables]


likelihood_exercise = Exercise(
    my_log_likelihood,
    _likelihood_cases,
    "Multiply P(α|x) by g entry by entry. A matrix product then sums over α. Take logarithms only where `counts > 0`.",
    {
        "That is plain PLSA's log-likelihood: the weights are missing.": (
            lambda n, words, mixtures, g: my_log_likelihood(n, words, mixtures, np.ones_like(g))
        ),
        "Do not normalize P(α|x)·g. A mixture that uses aspects of other classes must get a lower L.": (
            lambda n, words, mixtures, g: my_log_likelihood(n, words, normalize(mixtures * g), np.ones_like(g))
        ),
        "A word that occurs three times must count three times.": (
            lambda n, words, mixtures, g: my_log_likelihood(n > 0, words, mixtures, g)
        ),
        "Nearly: 0 · log 0 gave NaN. A word that does not occur should add nothing.": (
            lambda n, words, mixtures, g: np.sum(n * np.log((mixtures * g) @ words))
        ),
    },
)


def my_word_given_class(
    word_given_aspect: np.ndarray, aspect_counts: np.ndarray, class_given_aspect: np.ndarray
) -> np.ndarray:
    aspect_sizes = aspect_counts.sum(axis=0)
    joint = class_given_aspect.T * aspect_sizes  # words of class y in aspect α
    aspect_given_class = joint / joint.sum(axis=1, keepdims=True)
    return aspect_given_class @ word_given_aspect


def _class_cases() -> list[Case]:
    tables = (  # P(w|α), N(x,α), |C|
        ([[0.9, 0.1], [0.5, 0.5], [0.1, 0.9]], [[3, 0, 1], [0, 2, 0], [0, 0, 8]], 2),
        ([[0.6, 0.3, 0.1], [0.2, 0.2, 0.6]], [[1, 4], [6, 1], [2, 2]], 1),
        ([[0.8, 0.2], [0.3, 0.7], [0.5, 0.5], [0.1, 0.9]], [[1, 0, 0, 3], [0, 5, 0, 0], [0, 0, 2, 0]], 3),
        ([[0.7, 0.3], [0.4, 0.6]], [[5, 0]], 1),  # an aspect without words
    )
    return [
        (np.array(words), np.array(aspect_counts, float), my_class_given_aspect(len(words), n_classes))
        for words, aspect_counts, n_classes in tables
    ]


class_words_exercise = Exercise(
    my_word_given_class,
    _class_cases,
    "P(w|y) = Σ P(α|y) P(w|α), summed over α. Bayes' rule turns P(y|α) into P(α|y) if you know P(α), "
    "the fraction of all the words that came from aspect α.",
    {
        "Your rows do not sum to 1: you used P(y|α) where P(α|y) belongs.": (
            lambda words, counts, classes: classes.T @ words
        ),
        "You gave the aspects of a class equal weight, but some have more words than others.": (
            lambda words, counts, classes: normalize(classes.T @ words)
        ),
        "You gave the documents equal weight, but a long one has more words than a short one.": (
            lambda words, counts, classes: my_word_given_class(words, normalize(counts), classes)
        ),
        "These are counts of words. Turn each class's row into probabilities.": (
            lambda words, counts, classes: (classes.T * counts.sum(axis=0)) @ words
        ),
    },
)
