"""What the lesson says that its explorer shows, its small problems, and how its exercises take a student's answers."""

import numpy as np
import pytest
from scipy.special import softmax

from ssplsa_core import BalancedPLSA
from ssplsa_core.experiments.protocol import make_task
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.beyond_the_talk import (
    figures,
    logistic_exercise,
    prior_explorer,
    scale_exercise,
    shares_exercise,
    small_problem,
)
from ssplsa_course.lessons.beyond_the_talk.explorers import PRIORS, SAMPLES, fit_with_prior, keep_labels

EVEN, FAIR = SAMPLES
FROM_LABELS, ROUGH, TRUE = PRIORS


def accuracy(sample, n_labels, prior):
    fits = [fit_with_prior(sample, n_labels, prior, seed) for seed in range(2)]
    return np.mean([predicted == truth for _, predicted, truth in fits])


def test_more_labels_undo_an_even_prior_only_slowly():
    assert accuracy(EVEN, 40, FROM_LABELS) < accuracy(EVEN, 160, FROM_LABELS) < accuracy(EVEN, 40, ROUGH) - 0.02


def test_the_true_prior_adds_little_to_labels_in_proportion():
    assert abs(accuracy(FAIR, 80, TRUE) - accuracy(FAIR, 80, FROM_LABELS)) < 0.015


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_fit_gets_as_many_labels_as_the_slider_says(sample):
    truth = make_task("reuters", 1, 0).y_oracle
    for n_labels in prior_explorer.controls["n_labels"].values:
        y = keep_labels(truth, sample, n_labels, seed=0)
        assert np.sum(y == truth) == np.sum(y != -1) == n_labels and set(y) == {-1, *range(8)}


def test_the_explorer_draws_the_fit_that_its_controls_name():
    X, _, X_test, y_test, truth = make_task("reuters", 1, 2)
    y = keep_labels(truth, FAIR, 16, seed=2)
    rows = np.union1d(np.flatnonzero(y != -1), np.arange(0, len(y), 3))
    predicted = BalancedPLSA(class_prior=np.bincount(truth), random_state=2).fit(X[rows], y[rows]).predict(X_test)
    figure = prior_explorer.draw(sample=FAIR, n_labels=16, prior=TRUE, seed=2)
    drawn, largest_first = series(figure), np.argsort(-np.bincount(y_test))

    def shares(labels):
        return np.bincount(labels, minlength=8)[largest_first] / len(labels)

    assert np.allclose(drawn[0, "true"][:, 1].reshape(8, -1).max(axis=1), shares(y_test))
    assert np.allclose(drawn[0, "predicted"][:, 1].reshape(8, -1).max(axis=1), shares(predicted))
    assert np.allclose(drawn[0, "the model's prior"][-16::2, 1], shares(truth))
    assert f"{np.mean(predicted == y_test):.1%}" in figure.get_suptitle()


@pytest.mark.parametrize(("name", "n_classes"), [("Reuters", 8), ("computers", 5)])
def test_a_small_problem_has_its_size_and_keeps_its_documents_at_any_ratio(name, n_classes):
    few, many, other = small_problem(name, 0.02, 0), small_problem(name, 0.3, 0), small_problem(name, 0.02, 1)
    assert len(few.y_train) == len(few.y_test) == 1000 and np.sum(many.y_train != -1) == 300
    assert set(few.y_train) == {-1, *range(n_classes)} and np.bincount(few.y_oracle).min() >= 5
    assert (few.X_test != many.X_test).nnz == 0 and few.X_test.nnz != other.X_test.nnz


def test_an_unknown_small_problem_names_the_known_ones():
    with pytest.raises(ValueError, match="Reuters, computers"):
        small_problem("tweets", 0.02, 0)


def test_effects_are_drawn_in_points_on_the_row_of_their_change():
    effects = {"one": {"up": [0.01, 0.03], "down": [-0.02, 0]}, "two": {"down": [-0.05, 0], "up": [0, 0]}}
    drawn = series(figures.effects_figure("Effects", effects))
    assert np.allclose(drawn[0, "up"], [[1, 0], [3, 0]]) and np.allclose(drawn[1, "down"], [[-5, 1], [0, 1]])


def scale_by_bisection(guesses, y, n):
    low, high = 0, 1000
    for _ in range(60):
        middle = (low + high) / 2
        scaled = guesses * np.where(np.arange(guesses.shape[1]) == y, middle, 1)
        low, high = (low, middle) if np.sum(scaled.argmax(axis=1) == y) >= n else (middle, high)
    return high


def scale_with_zeroed_column(guesses, y, n):
    own = guesses[:, y].copy()
    guesses[:, y] = 0
    return sorted(guesses.max(axis=1) / own)[n - 1]


def shares_by_inverse(confusion, guessed):
    shares = np.maximum(guessed @ np.linalg.inv(confusion / confusion.sum(axis=1)[:, None]), 0)
    return list(shares / sum(shares))


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (logistic_exercise, lambda u, v, b: [softmax(v @ row + b) for row in u]),
        (logistic_exercise, lambda u, v, b: np.exp((z := u @ v.T + b) - np.logaddexp.reduce(z, axis=1)[:, None])),
        (scale_exercise, scale_by_bisection),
        (scale_exercise, scale_with_zeroed_column),
        (shares_exercise, shares_by_inverse),
    ],
)
def test_a_right_answer_in_another_style_passes(exercise, answer):
    assert exercise.judge(answer).outcome == "correct"


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (logistic_exercise, lambda u, v, b: [np.exp(v @ x + b) / np.exp(v @ x + b).sum() for x in u], "overflows"),
        (logistic_exercise, lambda u, v, b: softmax(u @ v.T + b), "expected"),
        (scale_exercise, lambda q, y, n: sorted(max(row) / row[y] for row in q)[n - 1], "own rivals"),
        (scale_exercise, lambda q, y, n: sorted(1 / q[:, y] - 1)[n - 1], "only the best"),
        (scale_exercise, lambda q, y, n: scale_by_bisection(q, y, n + 1), "one document late"),
        (shares_exercise, lambda c, g: np.linalg.solve((c / c.sum(axis=1)[:, None]).T, g), "negative"),
        (shares_exercise, lambda c, g: np.maximum(np.linalg.solve(c.T / c.sum(axis=1), g), 0), "sum to 1"),
        (shares_exercise, lambda c, g: c / c.sum(axis=0) @ g, "P(class | guess)"),
    ],
)
def test_a_students_mistake_gets_advice_that_fits(exercise, answer, advice):
    outcome, message = exercise.judge(answer)
    assert outcome == "not yet" and advice in message
