import numpy as np
import pytest

from ssplsa_core import PLSA, load_corpus
from ssplsa_course.lessons.plsa_em.exercises import background_exercise
from ssplsa_course.lessons.plsa_em.explorers import RANDOM_STARTS, reuters_run, state_after


def test_the_half_steps_add_up_to_the_librarys_iterations():
    model = PLSA(2, max_iter=5, tol=0, random_state=1).fit(load_corpus("tiny").counts.astype(float))
    state = state_after("random, seed 1", 10)
    assert np.allclose(state.word_given_aspect, model.word_given_aspect_)
    assert np.allclose(state.aspect_given_doc, model.aspect_given_doc_)


@pytest.mark.parametrize("start", ["the worked example", *RANDOM_STARTS])
def test_unequal_starts_find_food_and_music_in_some_order(start):
    winners = state_after(start, 40).aspect_given_doc.argmax(axis=1)
    assert np.array_equal(winners != winners[0], load_corpus("tiny").labels)


def test_the_order_of_the_aspects_depends_on_the_start():
    assert {state_after(start, 40).aspect_given_doc[0].argmax() for start in RANDOM_STARTS} == {0, 1}


def test_identical_aspects_never_part():
    assert np.allclose(*state_after("identical aspects", 40).word_given_aspect)


def test_more_aspects_fit_reuters_better():
    assert np.all(np.diff([reuters_run(size, 0).log_likelihoods[-1] for size in (1, 2, 4, 12)]) > 0.05)


@pytest.mark.parametrize("seed", range(10))
def test_two_aspects_part_the_earnings_shorthand_from_prose(seed):
    prose, shorthand = sorted((line.split() for line in reuters_run(2, seed).listings[30]), key=lambda top: "vs" in top)
    assert "said" in prose and "vs" not in prose and "vs" in shorthand


def test_the_background_is_one_more_aspect_that_never_learns():
    def with_an_extra_aspect(counts, aspects, mixtures, background, b):
        weights = np.column_stack([(1 - b) * mixtures, np.full(len(counts), b)])
        joint = weights[:, :, None] * np.vstack([aspects, background])
        word_counts = (counts[:, None] * joint / joint.sum(axis=1, keepdims=True)).sum(axis=0)[:-1]
        return word_counts / word_counts.sum(axis=1, keepdims=True)

    assert background_exercise.judge(with_an_extra_aspect).outcome == "correct"
