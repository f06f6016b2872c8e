import math
from collections import Counter

import numpy as np
import pytest
from attempts import attempt_tests
from scipy.special import logsumexp, softmax
from sklearn.naive_bayes import MultinomialNB

from ssplsa_core.experiments.protocol import cached_corpus
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.classification import bag_exercise, posterior_exercise, weights_exercise
from ssplsa_course.lessons.classification.explorers import (
    EXAMPLES,
    MOST_WORDS,
    evidence_explorer,
    read_text,
    sentiment_model,
)

TEXTS = {
    "empty": "",
    "unknown": "zzyzx qwfp",
    "repeats": "Good, GOOD, not bad",
    "formula": r"$x$ and $\frac{$ good_^",
    "markup": "<script>alert('good')</script>",
    "other alphabets": "你好 नमस्ते 😀 good",
    "one long word": "w" * 10_000,
    "long": " ".join(cached_corpus("sentiment").vocabulary) * 10,
}
every_text = pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)


@every_text
def test_the_bars_add_up_to_the_models_posterior(text):
    names, evidence, _ = read_text(text, 1)
    expected = sentiment_model(1).predict_proba(cached_corpus("sentiment").count([text]))[0]
    assert np.allclose(softmax(evidence.sum(axis=0)), expected, atol=1e-5)
    assert np.allclose(evidence.sum(axis=1), 0, atol=1e-6)
    assert len(names) == len(evidence) <= MOST_WORDS + 1


@every_text
@pytest.mark.filterwarnings("error")  # a missing glyph or a collapsed layout is only a warning
def test_any_text_draws(text):
    assert evidence_explorer.png(text=text, smoothing=0.001).startswith(b"\x89PNG")


def test_words_keep_their_order_and_unknown_ones_are_set_aside():
    names, _, unknown = read_text("Not zzyzx good, GOOD", 1)
    assert names == ["(prior)", "not", "good ×2"] and unknown == ["zzyzx"]


def test_a_long_text_shows_its_strongest_words():
    names = read_text("the and it is of in to on at for was hate", 1).names
    assert names[-2:] == ["hate", "(3 others)"]


def test_smoothing_weakens_a_rare_word_more_than_a_common_one():
    light, heavy = (np.ptp(read_text("awful great", s).evidence[1:], axis=1) for s in (0.1, 1))
    awful_keeps, great_keeps = heavy / light
    assert awful_keeps < 0.6 < 0.9 < great_keeps < 1


def posterior(text, smoothing):
    return softmax(read_text(text, smoothing).evidence.sum(axis=0))


NEGATIVE, POSITIVE = 0, 2


@pytest.mark.parametrize("smoothing", [0.001, 0.01, 0.1, 1, 10, 100])
def test_what_the_lesson_says_that_the_explorer_shows(smoothing):
    assert posterior(EXAMPLES[0], smoothing).argmax() == (POSITIVE if smoothing >= 1 else NEGATIVE)
    assert posterior("not good", smoothing).argmax() == POSITIVE
    assert posterior("not bad", smoothing).argmax() == (NEGATIVE if smoothing <= 10 else POSITIVE)
    assert posterior("", smoothing).argmax() == np.bincount(cached_corpus("sentiment").labels).argmax()
    once, thrice = (read_text(text, smoothing).evidence[1] for text in ("awful", "awful awful awful"))
    assert np.allclose(thrice, 3 * once, atol=1e-5)
    assert np.ptp(read_text("awful", smoothing / 10).evidence[1]) > np.ptp(once)
    assert np.ptp(read_text("food service", smoothing).evidence[1:], axis=1).min() > 0.05


def test_a_repeated_word_raises_the_probability_as_the_lesson_says():
    assert [round(posterior(text, 1)[NEGATIVE], 2) for text in ("awful", "awful awful awful")] == [0.66, 0.95]


def bar_heights(corners, n_bars):
    return corners[:, 1].reshape(n_bars, -1)[:, 2]


@pytest.mark.parametrize("smoothing", [0.01, 10])
def test_each_classs_bars_are_scikit_learns_terms_and_posterior(smoothing):
    posts, text = cached_corpus("sentiment"), "love hate hate"
    reference = MultinomialNB(alpha=smoothing).fit(posts.counts, posts.labels)
    love, hate = (reference.feature_log_prob_[:, list(posts.vocabulary).index(word)] for word in ("love", "hate"))
    terms = np.array([reference.class_log_prior_, love, 2 * hate])
    drawn = series(evidence_explorer.draw(text=text, smoothing=smoothing))
    for y, name in enumerate(posts.class_names):
        assert np.allclose(bar_heights(drawn[0, name], 3), terms[:, y] - terms.mean(axis=1), atol=1e-4)
    assert np.allclose(
        bar_heights(drawn[1, "Rectangle 2"], 3), reference.predict_proba(posts.count([text]))[0], atol=1e-4
    )


def bags_by_index(documents, vocabulary):
    table = np.zeros((len(documents), len(vocabulary)))
    for row, document in enumerate(documents):
        for word in document:
            table[row, vocabulary.index(word)] += 1
    return table


def shifted_by(shift):
    def attempt(scores):
        joint = np.exp(scores - shift(scores))
        return joint / joint.sum(axis=1, keepdims=True)

    return attempt


def weights_by_scikit_learn(counts, labels, smoothing):
    reference = MultinomialNB(alpha=smoothing).fit(counts, labels)
    return np.diff(reference.feature_log_prob_, axis=0)[0], np.diff(reference.class_log_prior_)[0]


def weights_by_loops(counts, labels, smoothing):
    no, yes = (counts[labels == y].sum(axis=0) + smoothing for y in (0, 1))
    weights = [math.log(a / sum(yes)) - math.log(b / sum(no)) for a, b in zip(yes, no, strict=True)]
    return [weights, math.log(sum(labels) / sum(1 - labels))]


def weights_from_counts(counts, labels, smoothing):
    weights = np.log(labels @ counts + smoothing) - np.log((1 - labels) @ counts + smoothing)
    return weights, weights_by_loops(counts, labels, smoothing)[1]


RIGHT = [
    (bag_exercise, lambda documents, words: [[Counter(x)[w] for w in words] for x in documents]),
    (bag_exercise, lambda documents, words: bags_by_index([[w for w in x if w in words] for x in documents], words)),
    (posterior_exercise, lambda scores: np.exp(scores - logsumexp(scores, axis=1, keepdims=True))),
    (posterior_exercise, lambda scores: 1 / np.exp(scores[:, None, :] - scores[:, :, None]).sum(axis=2)),
    (weights_exercise, weights_by_scikit_learn),
    (weights_exercise, weights_by_loops),
]
WRONG = [
    (bag_exercise, lambda documents, words: [[x.count(w) for w in words] for x in documents if x], "shape"),
    (bag_exercise, lambda documents, words: np.squeeze([[x.count(w) for w in words] for x in documents]), "shape"),
    (bag_exercise, bags_by_index, "not in list"),
    (bag_exercise, lambda documents, words: [[int(w in x) for w in words] for x in documents], "how often"),
    (bag_exercise, lambda documents, words: [[x.count(w) for x in documents] for w in words], "transposed"),
    (posterior_exercise, shifted_by(lambda scores: scores[:, :1]), "first score"),
    (posterior_exercise, shifted_by(lambda scores: scores[:, -1:]), "-5000"),
    (posterior_exercise, shifted_by(lambda scores: np.median(scores, axis=1)[:, None]), "-5000"),
    (posterior_exercise, shifted_by(lambda scores: scores.mean(axis=1)[:, None]), "its mean"),
    (posterior_exercise, shifted_by(lambda scores: 0), "underflows"),
    (weights_exercise, lambda counts, labels, _: weights_by_loops(counts, labels, 1), "added 1"),
    (weights_exercise, lambda counts, labels, amount: weights_by_loops(counts, 1 - labels, amount), "sign"),
    (weights_exercise, lambda *given: (weights_by_loops(*given)[0], 0), "empty document"),
    (weights_exercise, lambda *given: (weights_by_loops(*given)[0], math.log(np.mean(given[1]))), "a prior too"),
    (weights_exercise, weights_from_counts, "differ in size"),
]
test_a_right_answer_passes, test_a_mistake_gets_advice_that_fits = attempt_tests(RIGHT, WRONG)
