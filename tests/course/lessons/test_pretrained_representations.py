import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize

from ssplsa_core import TwoViewPLSA, join_views, load_corpus
from ssplsa_core.corpora.vectors import load_class_vectors, load_descriptions, load_vectors
from ssplsa_core.splits import hold_out
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.pretrained_representations import (
    handover_exercise,
    pooling_exercise,
    search_exercise,
    shares_explorer,
)


def test_the_explorer_plots_the_shares_of_a_fit_with_its_settings():
    reuters = load_corpus("reuters")
    X = join_views(reuters.counts, load_vectors("reuters"))
    train, test = hold_out(reuters.labels, groups=reuters.text_ids, random_state=4)
    pool = train[::3]
    claimed = 0.75 * np.bincount(reuters.labels[pool]) / len(pool) + 0.25 / 8
    vectors, words = load_class_vectors("reuters"), reuters.count(load_descriptions("reuters").values())
    model = TwoViewPLSA(class_vectors=vectors, class_words=words, class_prior=claimed, random_state=4)
    predicted = model.set_params(max_iter=4).fit(X[pool]).predict(X[test])
    figure = shares_explorer.draw(evenness=0.25, seed=4)
    drawn = series(figure)
    order = [reuters.class_names.tolist().index(tick.get_text()) for tick in figure.axes[0].get_xticklabels()]
    for label, classes in ("true", reuters.labels[test]), ("predicted", predicted):
        heights = drawn[0, label][:, 1].reshape(8, -1).max(axis=1)
        assert_allclose(heights, np.bincount(classes, minlength=8)[order] / len(test), atol=0.002)
    assert_allclose(drawn[0, "claimed"][-16::2, 1], claimed[order])


def test_the_explorers_accuracy_falls_as_the_claim_moves_towards_even():
    titles = (shares_explorer.draw(evenness=evenness, seed=0).get_suptitle() for evenness in (0, 0.5, 1))
    true, halfway, even = (float(re.search(r"([\d.]+)%", title)[1]) for title in titles)
    assert even < 55 < halfway < 85 < true


def by_scikit_learn(vectors, row, k):
    cosines = cosine_similarity(vectors)[row]
    return sorted(set(range(len(vectors))) - {row}, key=lambda other: -cosines[other])[:k]


def greedy_handover(probabilities, y, k):
    new_y, room = list(y), [k] * probabilities.shape[1]
    for row in np.argsort(-probabilities.max(axis=1)):
        if y[row] == -1 and room[label := probabilities[row].argmax()]:
            new_y[row] = label
            room[label] -= 1
    return new_y


def positions_for_rows(probabilities, y, k):
    new_y = y.copy()
    for label, column in enumerate(probabilities.T):
        new_y[np.argsort(-column[(y == -1) & (probabilities.argmax(axis=1) == label)])[:k]] = label
    return new_y


@pytest.mark.parametrize(
    ("exercise", "attempt"),
    [
        (search_exercise, by_scikit_learn),
        (search_exercise, lambda v, row, k: np.argsort(normalize(v) @ v[row])[::-1][1 : k + 1]),
        (pooling_exercise, lambda tokens, n: normalize([t[:m].mean(axis=0) for t, m in zip(tokens, n, strict=True)])),
        (pooling_exercise, lambda tokens, n: normalize(tokens.cumsum(axis=1)[np.arange(len(n)), n - 1])),
        (handover_exercise, greedy_handover),
    ],
)
def test_right_answers_in_other_styles_pass(exercise, attempt):
    assert exercise.judge(attempt).outcome == "correct"


@pytest.mark.parametrize(
    ("exercise", "attempt", "advice"),
    [
        (search_exercise, lambda v, row, k: np.argsort(-cosine_similarity(v)[row])[:k], "text itself"),
        (search_exercise, lambda v, row, k: np.argsort(cosine_similarity(v)[row])[:k], "least similar"),
        (search_exercise, lambda v, row, k: np.argsort(cosine_similarity(v)[row])[-k - 1 : -1], "wrong order"),
        (search_exercise, lambda v, row, k: np.argsort(-v @ v[row])[1 : k + 1], "expected"),
        (pooling_exercise, lambda tokens, n: normalize(tokens.mean(axis=1)), "padding"),
        (pooling_exercise, lambda tokens, n: normalize(tokens.sum(axis=1) / n[:, None]), "padding"),
        (pooling_exercise, lambda tokens, n: [t[:m].mean(axis=0) for t, m in zip(tokens, n, strict=True)], "length 1"),
        (handover_exercise, lambda p, y, k: np.where(y == -1, p.argmax(axis=1), y), "expected"),
        (handover_exercise, lambda p, y, k: np.where(y == -1, greedy_handover(p, 0 * y - 1, k), y), "already has"),
        (handover_exercise, positions_for_rows, "expected"),
    ],
)
def test_wrong_answers_fail_with_fitting_advice(exercise, attempt, advice):
    outcome, message = exercise.judge(attempt)
    assert outcome == "not yet" and advice in message
