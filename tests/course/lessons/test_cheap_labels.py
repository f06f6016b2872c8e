"""Lesson 15: its noise, what its explorer draws and shows, and its exercises."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import binom

from ssplsa_core import NoisyLabelPLSA
from ssplsa_core.corpora.shipped import load_ratings
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons import noisy_labels as lesson
from ssplsa_course.lessons.cheap_labels.noise import redraw_labels


def test_labels_move_as_far_and_as_often_as_asked():
    truth = np.arange(9000) % 3
    moved = lesson.counted_beta(truth, lesson.move_labels(truth, 0.3, seed=0, shift=2))
    assert_allclose(moved, [[0.7, 0.3, 0], [0, 0.7, 0.3], [0.3, 0, 0.7]], atol=0.03)
    assert_allclose(lesson.counted_beta(truth, redraw_labels(truth, 0.6, seed=0)), 0.2 + 0.4 * np.eye(3), atol=0.03)


def test_betas_error_is_the_mean_total_variation_of_its_columns():
    assert lesson.beta_error(np.eye(2), np.array([0, 0, 0, 0, 1]), np.array([0, 0, 0, 1, 1])) == 0.125


def test_no_rating_is_drawn_twice():
    drawn, ratings = lesson.draw_ratings(20, seed=0), load_ratings()
    rows = [row for row, own in enumerate(ratings) if len(own) == 20]
    assert_array_equal(np.sort(drawn[rows]), np.sort([np.sign(ratings[row]) + 1 for row in rows]))


def test_the_explorer_draws_the_counted_and_the_fitted_beta_with_the_true_class_in_rows():
    posts = lesson.science_posts()
    given = np.where(np.arange(1600) % 4, -1, redraw_labels(posts.labels, 0.4, seed=3))
    model = NoisyLabelPLSA(random_state=3).fit(posts.counts, given)
    figure = lesson.noise_explorer.draw(noise="redrawn at random", share=0.4, n_labels=400, seed=3)
    truth, drawn = posts.labels[::4], series(figure)
    assert_allclose(drawn[0, "AxesImage 1"].reshape(4, 4), pd.crosstab(truth, given[::4], normalize="index"))
    assert_allclose(drawn[1, "AxesImage 1"].reshape(4, 4), model.mislabeling_.T)
    before, after = np.mean(given[::4] == truth), np.mean(model.transduction_[::4] == truth)
    assert f"{before:.0%} as given, {after:.0%} after" in figure.get_suptitle()


@pytest.mark.parametrize("seed", range(2))
def test_scattered_errors_are_mended_but_a_moved_majority_renames_the_classes(seed):
    posts = lesson.science_posts()
    redrawn, moved = (
        NoisyLabelPLSA(random_state=seed).fit(posts.counts, spoil(posts.labels, 0.6, seed))
        for spoil in (redraw_labels, lesson.move_labels)
    )
    assert np.mean(redrawn.transduction_ == posts.labels) > 0.9
    assert np.mean(moved.transduction_ == (posts.labels + 1) % 4) > 0.9
    assert moved.mislabeling_.diagonal().min() > 0.5


def majority_by_listing(p, n):
    wins = {votes: np.sign(2 * sum(votes) - n) / 2 + 0.5 for votes in product([0, 1], repeat=n)}
    return sum(win * p ** sum(votes) * (1 - p) ** (n - sum(votes)) for votes, win in wins.items())


def suspects_by_loops(table, given, combine=all):
    bars = [np.mean([row[k] for row, y in zip(table, given, strict=True) if y == k]) for k in range(len(table[0]))]
    return [
        combine([row[y] < bars[y], any(row[k] >= bar for k, bar in enumerate(bars) if k != y)])
        for row, y in zip(table, given, strict=True)
    ]


@pytest.mark.parametrize(
    ("exercise", "attempt", "reply"),
    [
        ("majority", majority_by_listing, "right answer"),
        ("majority", lambda p, n: (binom.sf(n // 2, n, p) + binom.sf((n - 1) // 2, n, p)) / 2, "right answer"),
        ("majority", lambda p, n: binom.sf(n / 2, n, p), "tie counts as wrong"),
        ("majority", lambda p, n: 1 - binom.cdf((n - 1) // 2, n, p), "tie counts as right"),
        ("majority", lambda p, n: binom.pmf(n // 2 + 1, n, p), "expected"),
        ("shares", lambda beta, shares: np.linalg.inv(beta) @ shares, "right answer"),
        ("shares", lambda beta, shares: list(np.linalg.lstsq(beta, shares)[0]), "right answer"),
        ("shares", lambda beta, shares: shares @ np.linalg.inv(beta), "confusion matrix"),
        ("shares", lambda beta, shares: shares @ beta, "you used it as"),
        ("shares", lambda beta, shares: (beta * shares).sum(axis=1), "once more"),
        ("suspects", suspects_by_loops, "right answer"),
        ("suspects", lambda table, given: pd.Series(suspects_by_loops(table, given)), "right answer"),
        ("suspects", lambda table, given: suspects_by_loops(table, given, any), "expected"),
        ("suspects", lambda table, given: table.argmax(1) != given, "likeliest class"),
    ],
)
def test_a_students_answer_gets_the_fitting_reply(exercise, attempt, reply):
    verdict = getattr(lesson, f"{exercise}_exercise").judge(attempt)
    assert reply in verdict.message and (verdict.outcome == "correct") == (reply == "right answer")
