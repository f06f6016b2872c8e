"""What the lesson says that its explorer shows, and how its exercises take a student's answers."""

import numpy as np
import pytest

from ssplsa_core import BalancedPLSA
from ssplsa_core.experiments.protocol import make_task
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.beyond_the_talk import (
    neighbors_exercise,
    prior_exercise,
    proportions_explorer,
    true_proportions_exercise,
)


def bars(figure):
    return {name: corners[:, 1].reshape(8, -1).max(axis=1) for (_, name), corners in series(figure).items()}


def distances(n_labels, seed):
    """From the estimate to the truth and to the labels' proportions, topic by topic."""
    drawn = bars(proportions_explorer.draw("equal", n_labels, seed))
    return [np.abs(drawn["the model's estimate"] - drawn[name]) for name in ("true", "among the labels")]


@pytest.mark.slow
@pytest.mark.parametrize("n_labels", [16, 40, 80, 240])
def test_with_equal_labels_the_estimate_follows_the_truth_on_every_seed(n_labels):
    for seed in range(10):
        to_truth, to_labels = distances(n_labels, seed)
        assert to_truth.sum() < to_labels.sum()


def test_with_one_label_per_topic_the_model_fails_on_seed_8():
    to_truth, to_labels = distances(8, 8)
    accuracy = float(proportions_explorer.draw("equal", 8, 8).get_suptitle().split()[-1].rstrip("%"))
    assert to_truth.sum() > to_labels.sum() and accuracy < 50


def test_the_explorer_draws_the_fit_that_its_controls_name_with_nothing_for_a_missed_topic():
    task = make_task("reuters", seed=2, per_class=2, draw="random")
    model = BalancedPLSA(random_state=2).fit(task.X_train, task.y_train)
    figure = proportions_explorer.draw(drawn="random", n_labels=16, seed=2)
    estimate, largest_first = np.zeros(8), np.argsort(-np.bincount(task.y_oracle))
    estimate[model.classes_] = model.class_prior_
    assert len(model.classes_) < 8 and np.allclose(bars(figure)["the model's estimate"], estimate[largest_first])
    assert f"{model.score(task.X_test, task.y_test):.1%}" in figure.get_suptitle()


def agreement_by_loops(similarity, y, order=1):
    labeled = [i for i in range(len(y)) if y[i] >= 0][::order]
    neighbors = [max((j for j in labeled if j != i), key=similarity[i].item) for i in labeled]
    return sum(y[labeled] == y[neighbors]) / len(labeled)


def prior_by_loops(evidence, n_iterations, normalized=True):
    prior = np.ones(evidence.shape[1]) / evidence.shape[1]
    for _ in range(n_iterations):
        total = sum(row * prior / (row @ prior if normalized else 1) for row in evidence)
        prior = total / sum(total)
    return list(prior)


def proportions_by_inverse(confusion, predicted):
    proportions = np.maximum(predicted @ np.linalg.inv(confusion / confusion.sum(axis=1)[:, None]), 0)
    return list(proportions / sum(proportions))


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (neighbors_exercise, agreement_by_loops),
        (prior_exercise, prior_by_loops),
        (true_proportions_exercise, proportions_by_inverse),
    ],
)
def test_a_right_answer_in_another_style_passes(exercise, answer):
    assert exercise.judge(answer).outcome == "correct"


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (neighbors_exercise, lambda s, y: agreement_by_loops(s, y, order=-1), "In a tie"),
        (neighbors_exercise, lambda s, y: np.mean(y[(s - np.eye(len(y))).argmax(axis=1)] == y), "expected"),
        (neighbors_exercise, lambda s, y: np.fill_diagonal(s, -np.inf) or agreement_by_loops(s, y), "changed"),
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
