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


def my_word_shares(word_given_aspect: np.ndarray, mixture: np.ndarray, words: np.ndarray) -> np.ndarray:
    joint = mixture * word_given_aspect[:, words].T
    return joint / joint.sum(axis=1, keepdims=True)


def _text_cases() -> list[Case]:
    texts = ([2, 0, 2], [3, 1, 1, 0, 2], [1])
    return [
        (aspects, mixtures[0], np.array(text)) for (_, aspects, mixtures), text in zip(_models(), texts, strict=True)
    ]


word_shares_exercise = Exercise(
    my_word_shares,
    _text_cases,
    "`word_given_aspect[:, words]` has a column for each word of the text. Bayes' rule needs one more factor, "
    "and then a division.",
    {
        "That is P(α|x) P(w|α). Each word's shares must sum to 1.": (
            lambda aspects, mixture, words: mixture * aspects[:, words].T
        ),
        "You left out the document, so a word would mean the same in every context.": (
            lambda aspects, mixture, words: normalize(aspects[:, words].T)
        ),
        "Your columns sum to 1. It is each word that is shared out among the aspects.": (
            lambda aspects, mixture, words: normalize(mixture[:, None] * aspects[:, words]).T
        ),
        "You have a row for each word of the vocabulary. Give one to each entry of `words`, in that order.": (
            lambda aspects, mixture, words: normalize(mixture * aspects.T)
        ),
        "The numbers are right, but transposed. Give each word a row.": (
            lambda aspects, mixture, words: my_word_shares(aspects, mixture, words).T
        ),
    },
)


def my_aspect_counts(
    docs: np.ndarray, words: np.ndarray, n: np.ndarray, word_given_aspect: np.ndarray, aspect_given_doc: np.ndarray
) -> np.ndarray:
    joint = aspect_given_doc[docs] * word_given_aspect[:, words].T  # [entry, α]
    shared = n[:, None] * joint / joint.sum(axis=1, keepdims=True)
    aspect_counts = np.zeros(aspect_given_doc.shape)
    np.add.at(aspect_counts, docs, shared)
    return aspect_counts


def _sparse_cases() -> list[Case]:
    models = _models()
    models[1][0][-1] = 0  # an empty document
    return [(*counts.nonzero(), counts[counts > 0], *parameters) for counts, *parameters in models]


def _last_entry_only(docs: np.ndarray, words: np.ndarray, n: np.ndarray, *parameters: np.ndarray) -> np.ndarray:
    is_last = np.append(np.diff(docs) != 0, True)
    return my_aspect_counts(docs, words, n * is_last, *parameters)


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
    "shared count to its document's row. A loop will do; `np.add.at` does it without one.",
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
    return [
        (*model, np.array(background), b)
        for model, background, b in zip(_models(), backgrounds, (0.5, 0.8, 0.0), strict=True)
    ]


background_exercise = Exercise(
    my_background_step,
    _background_cases,
    "The hidden variable now has |A| + 1 values. The background's joint probability is b · P_B(w), and an aspect's is "
    "(1 − b) · P(α|x) · P(w|α). Bayes' rule divides by the sum of them all. Only the aspects' shares get counted.",
    {
        "That is plain PLSA. The background must take its share of each count in the E step.": (
            lambda counts, aspects, mixtures, background, b: my_background_step(
                counts, aspects, mixtures, background, 0.0
            )
        ),
        "The aspects are chosen only when the background is not. Your P(w|x) sums to more than 1.": (
            lambda counts, aspects, mixtures, background, b: my_background_step(
                counts, aspects, mixtures, background, b / (1 + b)
            )
        ),
        "You swapped the two chances. It is the background that is chosen with probability b.": (
            lambda counts, aspects, mixtures, background, b: my_background_step(
                counts, aspects, mixtures, background, 1 - b
            )
        ),
        "You blended the background into the new aspects. It should compete with them for the counts.": (
            lambda counts, aspects, mixtures, background, b: (
                b * background + (1 - b) * my_background_step(counts, aspects, mixtures, background, 0.0)
            )
        ),
    },
)
