"""What the lesson says that its explorer shows, and how its exercises take a student's answers."""

import numpy as np
import pytest
from scipy.special import softmax

from ssplsa_core import BalancedPLSA
from ssplsa_core.experiments.protocol import make_task
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.beyond_the_talk import (
    logistic_exercise,
    prior_exercise,
    proportions_explorer,
    true_proportions_exercise,
)


def bars(figure):
    return {name: corners[:, 1].reshape(8, -1).max(axis=1) for (_, name), corners in series(figure).items()}


def test_one_label_of_each_topic_gives_an_estimate_near_the_truth_and_beats_eight_random_ones():
    def accuracy(figure):
        return float(figure.get_suptitle().split(", ")[1].split("%")[0])

    equal, random = ([proportions_explorer.draw(way, 8, seed) for seed in range(3)] for way in ("equal", "random"))
    for drawn in map(bars, equal):
        assert np.abs(drawn["the model's estimate"] - drawn["true"]).max() < 0.12
    assert np.mean(list(map(accuracy, equal))) > np.mean(list(map(accuracy, random)))


def test_the_explorer_draws_the_fit_that_its_controls_name_with_nothing_for_a_missed_topic():
    task = make_task("reuters", seed=2, per_class=2, draw="random")
    model = BalancedPLSA(random_state=2).fit(task.X_train, task.y_train)
    figure = proportions_explorer.draw(drawn="random", n_labels=16, seed=2)
    estimate, largest_first = np.zeros(8), np.argsort(-np.bincount(task.y_oracle))
    estimate[model.classes_] = model.class_prior_
    assert len(model.classes_) < 8 and np.allclose(bars(figure)["the model's estimate"], estimate[largest_first])
    assert f"{model.score(task.X_test, task.y_test):.1%}" in figure.get_suptitle()


def prior_by_loops(evidence, n_iterations, normalized=True):
    prior = np.ones(evidence.shape[1]) / evidence.shape[1]
    for _ in range(n_iterations):
        total = sum(row * prior / (row @ prior if normalized else 1) for row in evidence)
        prior = total / sum(total)
    return list(prior)


def proportions_by_inverse(confusion, guessed):
    shares = np.maximum(guessed @ np.linalg.inv(confusion / confusion.sum(axis=1)[:, None]), 0)
    return list(shares / sum(shares))


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (logistic_exercise, lambda u, v, b: [softmax(v @ row + b) for row in u]),
        (logistic_exercise, lambda u, v, b: np.exp((z := u @ v.T + b) - np.logaddexp.reduce(z, axis=1)[:, None])),
        (prior_exercise, prior_by_loops),
        (true_proportions_exercise, proportions_by_inverse),
    ],
)
def test_a_right_answer_in_another_style_passes(exercise, answer):
    assert exercise.judge(answer).outcome == "correct"


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (logistic_exercise, lambda u, v, b: [np.exp(v @ x + b) / np.exp(v @ x + b).sum() for x in u], "overflows"),
        (logistic_exercise, lambda u, v, b: softmax(u @ v.T + b), "expected"),
        (prior_exercise, lambda evidence, n: prior_by_loops(evidence, n, normalized=False), "before normalizing"),
        (prior_exercise, lambda evidence, n: prior_by_loops(evidence, min(n, 1)), "never uses"),
        (true_proportions_exercise, lambda c, g: np.linalg.solve((c / c.sum(axis=1)[:, None]).T, g), "negative"),
        (true_proportions_exercise, lambda c, g: np.maximum(np.linalg.solve(c.T / c.sum(axis=1), g), 0), "sum to 1"),
        (true_proportions_exercise, lambda c, g: c / c.sum(axis=0) @ g, "P(class | prediction)"),
    ],
)
def test_a_students_mistake_gets_advice_that_fits(exercise, answer, advice):
    outcome, message = exercise.judge(answer)
    assert outcome == "not yet" and advice in message
