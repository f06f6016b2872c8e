from itertools import pairwise

import numpy as np
import pytest
from attempts import attempt_tests
from scipy.sparse import coo_array

from ssplsa_core import PLSA, load_corpus
from ssplsa_core.em import normalize
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.plsa_em import (
    aspect_counts_exercise,
    background_exercise,
    overfitting_figure,
    responsibilities_exercise,
)
from ssplsa_course.lessons.plsa_em.explorers import (
    RANDOM_STARTS,
    SIZES,
    aspects_explorer,
    reuters_history,
    state_after,
    steps_explorer,
)


def test_the_half_steps_add_up_to_the_librarys_iterations():
    model = PLSA(2, max_iter=5, tol=0, random_state=1).fit(load_corpus("tiny").counts.astype(float))
    state = state_after("random, seed 1", 10)
    assert np.allclose(state.word_given_aspect, model.word_given_aspect_)
    assert np.allclose(state.aspect_given_doc, model.aspect_given_doc_)


@pytest.mark.parametrize("start", ["the worked example", *RANDOM_STARTS])
def test_unequal_starts_find_food_and_music_in_some_order(start):
    winners = state_after(start, 40).aspect_given_doc.argmax(axis=1)
    assert np.array_equal(winners != winners[0], load_corpus("tiny").labels)


@pytest.mark.parametrize("start", ["the worked example", *RANDOM_STARTS])
def test_butter_ends_with_bread_and_jam_follows_its_document(start):
    state, (bread, butter, drums, _, jam) = state_after(start, 40), range(5)
    food = state.word_given_aspect[:, bread].argmax()
    assert state.word_given_aspect[:, [butter, drums]].argmax(axis=0).tolist() == [food, 1 - food]
    assert normalize(state.expected[[0, 1, 3, 4], jam])[:, food] == pytest.approx([1, 1, 0, 0], abs=0.02)


def test_in_the_worked_example_butter_first_moves_in_the_second_e_step():
    first, second = (normalize(state_after("the worked example", step).expected[[0], 1])[0] for step in (1, 3))
    assert first[0] == 0.5 and second[0] > 0.6


def test_the_site_offers_every_step_of_the_starts_that_the_lesson_asks_for():
    offered = {(settings["step"], settings["start"]) for settings in steps_explorer.site_settings()}
    assert {(step, start) for step in range(41) for start in ("the worked example", "identical aspects")} <= offered


def test_the_overfitting_figure_takes_its_labels_from_the_numbers():
    rising = np.array([[[9, 5], [8, 6]]])
    figure = overfitting_figure([2, 4], {0.5: rising, 1: rising[:, ::-1]})
    assert figure.get_suptitle() == "The best |A| is 2 at smoothing 0.5, and 4 at smoothing 1"
    assert [axes.get_title() for axes in figure.axes] == ["smoothing 0.5", "smoothing 1"]


def test_the_order_of_the_aspects_depends_on_the_start():
    assert {state_after(start, 40).aspect_given_doc[0].argmax() for start in RANDOM_STARTS} == {0, 1}


def test_identical_aspects_never_separate():
    assert all(np.allclose(*state_after("identical aspects", step).word_given_aspect) for step in range(41))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_each_larger_number_of_aspects_fits_reuters_better(seed):
    assert np.all(np.diff([reuters_history(size, seed).log_likelihoods[30] for size in SIZES]) > 0)


def test_a_single_aspect_lists_the_most_frequent_words_after_one_iteration():
    reuters = load_corpus("reuters")
    frequent = reuters.vocabulary[np.argsort(-reuters.counts[::3].sum(axis=0))[:6]]
    assert all(reuters_history(1, 0).listings[n][0].split()[1:] == list(frequent) for n in (1, 30))


@pytest.mark.parametrize("seed", range(10))
def test_two_aspects_separate_the_earnings_shorthand_from_prose(seed):
    prose, shorthand = sorted(
        (line.split() for line in reuters_history(2, seed).listings[30]), key=lambda top: "vs" in top
    )
    assert "said" in prose and "vs" not in prose and "vs" in shorthand


def bar_lengths(corners):
    return np.ptp(corners[:, 0].reshape(-1, 5), axis=1)


def test_the_steps_explorer_draws_the_librarys_tables():
    counts = load_corpus("tiny").counts.astype(float)
    model = PLSA(2, max_iter=3, tol=0, random_state=2).fit(counts)
    drawn = series(steps_explorer.draw(step=7, start="random, seed 2"))  # the E step after three iterations
    for aspect in 0, 1:
        assert np.allclose(bar_lengths(drawn[2, f"aspect {aspect}"]), model.word_given_aspect_[aspect])
    (split_counts,), (mixtures,) = ([bars for (at, _), bars in drawn.items() if at == panel] for panel in (0, 1))
    assert np.allclose(bar_lengths(mixtures), model.aspect_given_doc_.T.ravel())
    docs, words = counts.nonzero()
    expected = counts.data[:, None] * normalize(model.aspect_given_doc_[docs] * model.word_given_aspect_.T[words])
    assert np.allclose(bar_lengths(split_counts) / bar_lengths(split_counts).sum(), expected.T.ravel() / counts.sum())


def test_the_aspects_explorer_draws_the_fit_that_its_controls_name():
    reuters = load_corpus("reuters")
    counts = reuters.counts[::3]
    model = PLSA(3, max_iter=5, tol=0, random_state=4).fit(counts)
    figure = aspects_explorer.draw(n_aspects=3, iterations=5, seed=4)
    n = counts.tocoo()
    probabilities = np.sum(model.aspect_given_doc_[n.row] * model.word_given_aspect_.T[n.col], axis=1)
    assert series(figure)[1, "so far"][-1] == pytest.approx(
        [5, np.average(np.log(probabilities), weights=n.data)], 1e-4
    )
    listed = {tuple(text.get_text().split()[1:]) for text in figure.axes[0].texts}
    assert listed == {tuple(reuters.vocabulary[np.argsort(-row)[:6]]) for row in model.word_given_aspect_}


def test_the_longest_listing_stays_in_its_panel_without_overlap():
    figure = aspects_explorer.draw(n_aspects=12, iterations=0, seed=0)  # random words are the longest
    figure.draw_without_rendering()
    panel, boxes = figure.axes[0].bbox, [text.get_window_extent() for text in figure.axes[0].texts]
    assert len(boxes) == 12 and all(box.x1 <= panel.x1 for box in boxes)
    assert all(lower.y1 <= upper.y0 for upper, lower in pairwise(boxes))


def counts_by_loop(docs, words, n, aspects, mixtures):
    table = np.zeros_like(mixtures)
    for x, w, count in zip(docs, words, n, strict=True):
        table[x] += count * mixtures[x] * aspects[:, w] / (mixtures[x] @ aspects[:, w])
    return table


def counts_by_ratio(docs, words, n, aspects, mixtures):
    s = np.sum(mixtures[docs] * aspects.T[words], axis=1)
    return mixtures * (coo_array((n / s, (docs, words)), (len(mixtures), aspects.shape[1])) @ aspects.T)


def counts_by_fancy_index(docs, words, n, aspects, mixtures):
    table = np.zeros_like(mixtures)
    table[docs] += n[:, None] * normalize(mixtures[docs] * aspects.T[words])
    return table


def counts_by_bincount(docs, words, n, aspects, mixtures):
    return np.transpose([np.bincount(docs, n * pi) for pi in normalize(mixtures[docs] * aspects.T[words]).T])


def with_an_extra_aspect(counts, aspects, mixtures, background, b):
    weights = np.column_stack([(1 - b) * mixtures, np.full(len(counts), b)])
    joint = weights[:, :, None] * np.vstack([aspects, background])
    return normalize((counts[:, None] * joint / joint.sum(axis=1, keepdims=True)).sum(axis=0)[:-1])


def step_with(s):
    """An M step whose E step divides by s(PLSA's P(w|x), background, b)."""
    return lambda n, aspects, t, background, b: normalize(aspects * (t.T @ (n / s(t @ aspects, background, b))))


RIGHT = [
    (responsibilities_exercise, lambda aspects, t, words: [t * aspects[:, w] / (t @ aspects[:, w]) for w in words]),
    (responsibilities_exercise, lambda aspects, t, words: normalize(aspects.T * t)[words]),
    (aspect_counts_exercise, counts_by_loop),
    (aspect_counts_exercise, counts_by_ratio),
    (background_exercise, with_an_extra_aspect),
    (background_exercise, step_with(lambda plsa, background, b: plsa + b / (1 - b) * background)),
]
WRONG = [
    (responsibilities_exercise, lambda aspects, t, words: normalize(aspects.T * t), "vocabulary"),
    (responsibilities_exercise, lambda aspects, t, words: aspects.T[words] * t, "sum to 1"),
    (responsibilities_exercise, lambda aspects, t, words: normalize(aspects.T)[words], "left out the document"),
    (aspect_counts_exercise, counts_by_fancy_index, "repeated index"),
    (aspect_counts_exercise, counts_by_bincount, "empty document"),
    (
        aspect_counts_exercise,
        lambda docs, words, n, *tables: counts_by_loop(docs, words, n > 0, *tables),
        "three times",
    ),
    (background_exercise, step_with(lambda plsa, background, b: plsa), "plain PLSA"),
    (background_exercise, step_with(lambda plsa, background, b: plsa + b * background), "more than 1"),
    (background_exercise, step_with(lambda plsa, background, b: b * plsa + (1 - b) * background), "swapped"),
]

test_a_right_answer_passes, test_a_wrong_answer_gets_fitting_advice = attempt_tests(RIGHT, WRONG)
