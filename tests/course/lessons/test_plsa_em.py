import json
import shutil
import subprocess

import numpy as np
import pytest
from attempts import attempt_tests
from scipy.sparse import coo_array
from scipy.spatial import Delaunay

from ssplsa_core import PLSA, load_corpus
from ssplsa_core.em import normalize
from ssplsa_course.kit.figure_data import series
from ssplsa_course.kit.scenes import STATIC
from ssplsa_course.lessons.plsa_em import (
    aspect_counts_exercise,
    background_exercise,
    overfitting_figure,
    responsibilities_exercise,
)
from ssplsa_course.lessons.plsa_em.explorers import RANDOM_STARTS, state_after, steps_explorer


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


TRIANGLES = """
globalThis.HTMLElement = class {};
globalThis.customElements = { get() {}, define(_, { parts }) {
    const ending = (aspects, seed) => {
        const scene = parts.SCENES.triangle.make({ model: "plsa", aspects, seed });
        while (!scene.isDone()) scene.step();
        let stars;
        scene.draw({ within() {}, text() {}, points() {}, aspects: (places) => (stars = places) });
        return [stars, scene.points].map((places) => places.map(({ x, y }) => [x, y]));
    };
    console.log(JSON.stringify([2, 3].map((aspects) => [...Array(20).keys()].map((seed) => ending(aspects, seed)))));
} };
"""


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_in_the_playground_two_stars_end_at_the_edges_and_three_surround_most_documents():
    script = TRIANGLES + (STATIC / "playground.js").read_text("utf-8")
    run = subprocess.run(["node"], input=script, capture_output=True, encoding="utf-8", check=True)
    with_two, with_three = json.loads(run.stdout)
    for stars, docs in with_two:
        (low, high), across = np.sort(np.array(stars)[:, 0]), np.array(docs)[:, 0]
        assert low < np.quantile(across, 0.1) and high > np.quantile(across, 0.9)
        assert low > 0.15 and high < 0.85  # the corners are at 0.1 and 0.9
    assert all(np.mean(Delaunay(stars).find_simplex(docs) >= 0) > 0.7 for stars, docs in with_three)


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
