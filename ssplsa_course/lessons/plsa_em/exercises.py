"""Exercises for the lesson on PLSA."""

import numpy as np

from ssplsa_core.em import normalize
from ssplsa_course.kit.exercise import Case, Exercise


def _models() -> list[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Counts, P(w|α) and P(α|x), in three sizes. The last has a single document."""
    tables = (
        ([[2, 0, 1], [0, 3, 1]], [[0.5, 0.1, 0.4], [0.2, 0.6, 0.2]], [[0.8, 0.2], [0.4, 0.6]]),
        (
            [[1, 2, 0, 1], [0, 0, 3, 2], [4, 1, 0, 0]],
            [[0.4, 0.3, 0.2, 0.1], [0.1, 0.1, 0.3, 0.5]],
            [[0.3, 0.7], [0.5, 0.5], [0.9, 0.1]],
        ),
        ([[3, 1]], [[0.9, 0.1], [0.5, 0.5], [0.2, 0.8]], [[0.2, 0.3, 0.5]]),
    )
    return [(np.array(counts), np.array(aspects), np.array(mixtures)) for counts, aspects, mixtures in tables]


def my_responsibilities(word_given_aspect: np.ndarray, mixture: np.ndarray, words: np.ndarray) -> np.ndarray:
    joint = mixture * word_given_aspect[:, words].T
    return joint / joint.sum(axis=1, keepdims=True)


def _text_cases() -> list[Case]:
    texts = ([2, 0, 2], [3, 1, 1, 0, 2], [1])
    cases = [
        (aspects, mixtures[0], np.array(text)) for (_, aspects, mixtures), text in zip(_models(), texts, strict=True)
    ]
    return [*cases, (cases[0][0], np.array([0.0, 1.0]), np.array([1, 0]))]


responsibilities_exercise = Exercise(
    my_responsibilities,
    _text_cases,
    "`word_given_aspect[:, words]` has a column for each word of the text. Bayes' rule needs one more factor, "
    "and then a division.",
    {
        "That is P(α|x) P(w|α). Each word's responsibilities must sum to 1.": (
            lambda aspects, mixture, words: mixture * aspects[:, words].T
        ),
        "You left out the document's mixture, so a word would get the same responsibilities in every document.": (
            lambda aspects, mixture, words: normalize(aspects[:, words].T)
        ),
        "Your columns sum to 1. Each word is split among the aspects, so each row must sum to 1.": (
            lambda aspects, mixture, words: normalize(mixture[:, None] * aspects[:, words]).T
        ),
        "You have a row for each word of the vocabulary. Return one row for each entry of `words`, in that order.": (
            lambda aspects, mixture, words: normalize(mixture * aspects.T)
        ),
        "The numbers are right, but transposed. Give each word a row.": (
            lambda aspects, mixture, words: my_responsibilities(aspects, mixture, words).T
        ),
    },
)


def my_aspect_counts(
    docs: np.ndarray, words: np.ndarray, n: np.ndarray, word_given_aspect: np.ndarray, aspect_given_doc: np.ndarray
) -> np.ndarray:
    joint = aspect_given_doc[docs] * word_given_aspect[:, words].T  # [entry, α]
    expected = n[:, None] * joint / joint.sum(axis=1, keepdims=True)
    aspect_counts = np.zeros(aspect_given_doc.shape)
    np.add.at(aspect_counts, docs, expected)
    return aspect_counts


def _sparse_cases() -> list[Case]:
    models = _models()
    models[1][0][-1] = 0  # an empty document
    cases = [(*counts.nonzero(), counts[counts > 0], *parameters) for counts, *parameters in models]
    unsorted = (np.array([2, 1, 2]), np.array([3, 0, 1]), np.array([1, 2, 4]), *models[1][1:])  # document 0 is empty
    return [*cases, unsorted]


def _last_entry_only(docs: np.ndarray, words: np.ndarray, n: np.ndarray, *parameters: np.ndarray) -> np.ndarray:
    is_last = [doc not in docs[entry + 1 :] for entry, doc in enumerate(docs)]
    return my_aspect_counts(docs, words, n * np.array(is_last), *parameters)


def _undivided(
    docs: np.ndarray, words: np.ndarray, n: np.ndarray, aspects: np.ndarray, mixtures: np.ndarray
) -> np.ndarray:
    return my_aspect_counts(docs, words, n * (mixtures @ aspects)[docs, words], aspects, mixtures)


def _normalized(*given: np.ndarray) -> np.ndarray:
    aspect_counts = my_aspect_counts(*given)
    return aspect_counts / aspect_counts.sum(axis=1, keepdims=True)


aspect_counts_exercise = Exercise(
    my_aspect_counts,
    _sparse_cases,
    "Start from zeros shaped like `aspect_given_doc`. For each entry, find π as in exercise 1 and add the entry's "
    "expected counts to its document's row. A loop will do; `np.add.at` does it without one.",
    {
        "Each document kept only its last entry: `+=` with a repeated index adds just once.": _last_entry_only,
        "You added up π alone. A word that occurs three times counts three times.": (
            lambda docs, words, n, *parameters: my_aspect_counts(docs, words, np.ones_like(n), *parameters)
        ),
        "You counted P(α|x) P(w|α) as it is. Divide by its sum over the aspects first, to get π.": _undivided,
        "An empty document still needs its row. Take the number of rows from `aspect_given_doc`.": (
            lambda docs, *rest: my_aspect_counts(docs, *rest)[: docs.max() + 1]
        ),
        "That is the new P(α|x). A row of N(x,α) sums to the document's length.": _normalized,
    },
)


def my_background_step(
    counts: np.ndarray, word_given_aspect: np.ndarray, aspect_given_doc: np.ndarray, background: np.ndarray, b: float
) -> np.ndarray:
    word_given_doc = b * background + (1 - b) * aspect_given_doc @ word_given_aspect
    # π's numerator has a factor 1 - b too, which cancels in the normalizing.
    word_counts = word_given_aspect * (aspect_given_doc.T @ (counts / word_given_doc))
    return word_counts / word_counts.sum(axis=1, keepdims=True)


def _background_cases() -> list[Case]:
    backgrounds = ([0.1, 0.2, 0.7], [0.6, 0.2, 0.1, 0.1], [0.3, 0.7])
    models = _models()
    models[1][0][:, 1] = 0  # a word that never occurs
    return [
        (*model, np.array(background), b)
        for model, background, b in zip(models, backgrounds, (0.5, 0.8, 0.0), strict=True)
    ]


background_exercise = Exercise(
    my_background_step,
    _background_cases,
    "The hidden variable now has |A| + 1 values. The background's joint probability is b · P_B(w), and an aspect's is "
    "(1 − b) · P(α|x) · P(w|α). Bayes' rule divides by the sum of them all. Count only for the aspects.",
    {
        "That is plain PLSA. In the E step, the background must also get a part of each count.": (
            lambda counts, aspects, mixtures, background, b: my_background_step(
                counts, aspects, mixtures, background, 0.0
            )
        ),
        "The aspects are chosen only when the background is not. Your P(w|x) sums to more than 1.": (
            lambda counts, aspects, mixtures, background, b: my_background_step(
                counts, aspects, mixtures, background, b / (1 + b)
            )
        ),
        "You swapped the two probabilities. The background is chosen with probability b.": (
            lambda counts, aspects, mixtures, background, b: my_background_step(
                counts, aspects, mixtures, background, 1 - b
            )
        ),
        "You added the background to the new aspects. It belongs in the denominator of the E step.": (
            lambda counts, aspects, mixtures, background, b: (
                b * background + (1 - b) * my_background_step(counts, aspects, mixtures, background, 0.0)
            )
        ),
    },
)
