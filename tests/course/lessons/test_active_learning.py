import numpy as np
import pytest

from ssplsa_core.active import class_entropy, top_two_margin
from ssplsa_course.lessons.active_learning import exercises
from ssplsa_course.lessons.active_learning.explorers import SEEDS, known_curve, queries_explorer, small_task


def mean_curve(strategy, ratio=0.01, batch_size=20):
    return np.mean([known_curve(strategy, 16, ratio, batch_size, seed) for seed in SEEDS], axis=0)


def test_the_explorer_shows_what_the_lesson_says():
    random, margin, late = mean_curve("random"), mean_curve("top_two_margin"), mean_curve("top_two_margin", 0.2)
    assert random[-1] - random[0] > 0.03 > margin[-1] - random[-1] > 0
    assert late[-1] - late[0] < 0.025
    assert 0 < margin[-1] - mean_curve("top_two_margin", batch_size=60)[-1] < 0.025


def test_the_progress_bar_fills_step_by_step():
    queries_explorer.draw(**queries_explorer.settings(), progress=(shares := []).append)
    assert np.allclose(shares, np.arange(1, 7) / 6)


def test_seeds_share_their_validation_stories_and_the_final_race_has_others():
    first, second, final = small_task(0.01, 0), small_task(0.01, 1), small_task(0.01, 0, final=True)
    assert (first.X_test != second.X_test).nnz == 0 and (first.X_train != final.X_train).nnz == 0
    assert (first.X_test != final.X_test).nnz and (first.X_train != second.X_train).nnz


@pytest.mark.parametrize("strategy", [class_entropy, top_two_margin, lambda rows: [1 - max(row) for row in rows]])
def test_any_strategy_that_keeps_the_contract_passes(strategy):
    assert exercises.strategy_exercise.judge(strategy).outcome == "correct"


@pytest.mark.parametrize("strategy", [lambda p: ..., lambda p: None, lambda p: "high", lambda p: p.doubt, np.ones(2)])
def test_a_strategy_that_breaks_the_contract_does_not_race(strategy, capsys):
    exercises.race(strategy)
    assert capsys.readouterr().out == "The race starts once the check passes.\n"


def test_the_margin_ties_with_itself_in_the_race(capsys):
    exercises.race(top_two_margin, n_seeds=2)
    assert "top_two_margin: +0.0 points (95% interval +0.0 to +0.0), too close to call" in capsys.readouterr().out
