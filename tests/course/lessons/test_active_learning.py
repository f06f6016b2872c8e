import math

import numpy as np
import pytest
from scipy import special, stats

from ssplsa_core import ActiveLearner, MislabelingPLSA
from ssplsa_core.active import class_entropy, top_two_margin
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.active_learning import exercises
from ssplsa_course.lessons.active_learning.explorers import (
    SEEDS,
    QuerySession,
    learning_curve,
    queries_explorer,
    small_task,
)


def mean_curve(strategy, ratio=0.01, batch_size=20):
    return np.mean(
        [QuerySession(strategy, 16, ratio, batch_size, seed).curve(60 // batch_size) for seed in SEEDS], axis=0
    )


@pytest.mark.slow
def test_the_explorer_shows_what_the_lesson_says():
    random, margin, late = mean_curve("random"), mean_curve("top_two_margin"), mean_curve("top_two_margin", 0.2)
    assert random[-1] - random[0] > 0.015 > margin[-1] - random[-1] > 0
    assert late[-1] - late[0] < 0.5 * (margin[-1] - margin[0])
    assert abs(margin[-1] - mean_curve("top_two_margin", batch_size=60)[-1]) < 0.01
    assert late[-1] - late[0] < 0.012 and np.diff(mean_curve("random", 0.2)[[0, -1]]) < 0.003


def test_the_site_has_the_settings_that_the_text_asks_for_under_plain_names():
    offered, menu = queries_explorer.site_settings(), queries_explorer.controls["strategy"]
    for ratio, batch_size in [(0.01, 20), (0.2, 20), (0.01, 60)]:
        assert dict(strategy="top_two_margin", n_aspects=16, ratio=ratio, batch_size=batch_size) in offered
    assert list(map(menu.text, menu.values)) == ["top-two margin", "vote entropy", "class entropy"]


def test_the_explorer_draws_the_runs_that_its_controls_name_and_reports_its_progress():
    def accuracies(strategy, seed):
        X, y, X_held_out, y_held_out, answers = small_task(0.05, seed)
        learner = ActiveLearner(MislabelingPLSA(8), X, y, strategy, random_state=seed)
        before, asked = learner.model.score(X_held_out, y_held_out), learner.query(60)
        learner.teach(asked, answers[asked])
        return before, learner.model.score(X_held_out, y_held_out)

    done = []
    figure = queries_explorer.draw(
        strategy="class_entropy", n_aspects=8, ratio=0.05, batch_size=60, progress=lambda part, _: done.append(part)
    )
    for strategy in ("random", "class_entropy"):
        expected = np.mean([accuracies(strategy, seed) for seed in SEEDS], axis=0)
        assert np.allclose(series(figure)[0, strategy.replace("_", " ")], np.c_[[0, 60], expected])
    assert np.allclose(done, np.arange(1, 7) / 6)


def test_the_curves_grow_batch_by_batch_into_the_finished_picture():
    sketches = []
    figure = queries_explorer.draw(
        strategy="vote_entropy", n_aspects=8, ratio=0.01, batch_size=30, progress=lambda _, draw: sketches.append(draw)
    )
    first, second, batch = (draw() for draw in sketches if draw)
    assert first.get_suptitle() == "Still running: 30 of 60 queries, on 1 of 3 seeds"
    assert batch.get_suptitle() == "Still running: 30 of 60 queries, on 3 of 3 seeds"
    in_one_go = learning_curve(small_task(0.01, 0), "vote_entropy", 8, 30, seed=0)
    assert QuerySession("vote_entropy", 8, 0.01, 30, 0).curve(2) == in_one_go.tolist()
    assert series(second)[0, "vote entropy"].tolist() == [[0, in_one_go[0]], [30, in_one_go[1]]]
    for name in ("random", "vote entropy"):
        assert np.array_equal(series(batch)[0, name], series(figure)[0, name][:2])


def test_seeds_share_their_validation_articles_and_the_final_race_has_others():
    first, second, final = small_task(0.01, 0), small_task(0.01, 1), small_task(0.01, 0, final=True)
    assert (first.X_test != second.X_test).nnz == 0 and (first.X_train != final.X_train).nnz == 0
    assert (first.X_test != final.X_test).nnz and (first.X_train != second.X_train).nnz


@pytest.mark.parametrize("strategy", [class_entropy, top_two_margin, lambda rows: [1 - max(row) for row in rows]])
def test_any_strategy_that_keeps_the_contract_passes(strategy):
    assert exercises.strategy_exercise.judge(strategy).outcome == "correct"


@pytest.mark.parametrize("strategy", [lambda p: ..., lambda p: None, lambda p: "high", lambda p: p.doubt, np.ones(2)])
def test_a_strategy_that_breaks_the_contract_does_not_race(strategy, capsys):
    exercises.race(strategy)
    assert capsys.readouterr().out == "The comparison starts once the check passes.\n"


def test_the_margin_ties_with_itself_in_the_race(capsys):
    exercises.race(top_two_margin, n_seeds=2)
    assert "top-two margin: +0.0 points (95% interval +0.0 to +0.0), no clear difference" in capsys.readouterr().out


def test_a_strategy_that_crashes_is_shown_its_own_line_and_the_input():
    def third_class(probabilities):
        return probabilities[:, 2]

    outcome, message = exercises.strategy_exercise.judge(third_class)
    assert outcome == "not yet" and "IndexError" in message
    assert "return probabilities[:, 2]" in message and "probabilities = " in message


def batch_by_crossing_out(scores, similarity, n, limit, too_similar=np.greater):
    left, batch = scores.copy(), []
    while len(batch) < n and np.isfinite(left).any():
        batch.append(int(left.argmax()))
        left[too_similar(similarity[batch[-1]], limit)] = -np.inf
    return batch


def batch_from_the_top_n(scores, similarity, n, limit):
    batch = []
    for row in sorted(range(len(scores)), key=lambda row: -scores[row])[:n]:
        if not (similarity[row, batch] > limit).any():
            batch.append(row)
    return batch


def batch_from_a_reversed_sort(scores, similarity, n, limit):
    batch = []
    for row in np.argsort(scores, kind="stable")[::-1]:
        if not (similarity[row, batch] > limit).any():
            batch.append(row)
    return batch[:n]


def late_fractions(predictions, n_classes, last):
    return np.array([np.bincount(votes, minlength=n_classes) / len(votes) for votes in predictions[-last:].T])


def entropy_of_votes_over(divisor, predictions, n_classes):
    fractions = np.eye(n_classes)[predictions].sum(axis=0) / divisor
    return -special.xlogy(fractions, fractions).sum(axis=1)


def clipped_entropy(*case):
    fractions = np.clip(late_fractions(*case), 1e-9, 1)
    return -(fractions * np.log(fractions)).sum(axis=1)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (exercises.varied_batch_exercise, batch_by_crossing_out),
        (exercises.varied_batch_exercise, lambda *case: tuple(batch_by_crossing_out(*case))),
        (exercises.late_entropy_exercise, clipped_entropy),
        (exercises.late_entropy_exercise, lambda *case: stats.entropy(late_fractions(*case), axis=1)),
        (exercises.late_entropy_exercise, lambda *case: [-p @ np.log(p + 1e-12) for p in late_fractions(*case)]),
    ],
)
def test_a_right_answer_in_another_style_passes(exercise, answer):
    assert exercise.judge(answer).outcome == "correct"


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (exercises.varied_batch_exercise, batch_from_the_top_n, "fill the batch"),
        (exercises.varied_batch_exercise, lambda *case: sorted(batch_by_crossing_out(*case)), "order"),
        (exercises.varied_batch_exercise, lambda s, alike, n, _: batch_by_crossing_out(s, alike, n, 0.7), "expected"),
        (exercises.varied_batch_exercise, lambda *case: batch_by_crossing_out(*case, np.greater_equal), "equals"),
        (exercises.varied_batch_exercise, batch_from_a_reversed_sort, "earlier position"),
        (exercises.late_entropy_exercise, lambda votes, k, last: clipped_entropy(votes, k, last + 1), "expected"),
        (exercises.late_entropy_exercise, lambda *case: -clipped_entropy(*case), "sign"),
        (
            exercises.late_entropy_exercise,
            lambda *case: [-sum(p * math.log(p) for p in row) for row in late_fractions(*case)],
            "no votes",
        ),
        (exercises.late_entropy_exercise, lambda v, k, last: entropy_of_votes_over(last, v[-last:], k), "by `last`"),
        (exercises.late_entropy_exercise, lambda v, k, last: entropy_of_votes_over(1, v[-last:], k), "the counts"),
        (exercises.strategy_exercise, lambda p: p.max(axis=1), "A tie"),
        (exercises.strategy_exercise, lambda p: 1 - p.max(axis=1, keepdims=True), "one number for each row"),
        (exercises.strategy_exercise, lambda p: -1 / top_two_margin(p), "infinite"),
        (exercises.strategy_exercise, lambda rows: [-sum(p * math.log(p) for p in row) for row in rows], "exactly 0"),
    ],
)
def test_a_students_mistake_gets_advice_that_fits(exercise, answer, advice):
    outcome, message = exercise.judge(answer)
    assert outcome == "not yet" and advice in message
