from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss

from ssplsa_core import BalancedPLSA, metrics
from ssplsa_core.calibration import at_temperature
from ssplsa_core.experiments.protocol import cached_corpus, make_task
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.how_sure import (
    brier_exercise,
    figures,
    temperature_explorer,
    thresholds_exercise,
    weight_exercise,
)
from ssplsa_course.lessons.how_sure.explorers import predictions

OFFERED = {name: control.values for name, control in temperature_explorer.controls.items()}
BEST_TEMPERATURES = {
    ("sentiment", "BalancedPLSA"): {2, 4},
    ("reuters", "BalancedPLSA"): {1},
    ("sentiment", "naive Bayes with EM"): {4, 8, 16},
    ("reuters", "naive Bayes with EM"): {4, 8, 16},
}


def test_the_explorer_draws_the_tempered_confidence_of_right_and_wrong_answers():
    task = make_task("sentiment", 0.01, 0)
    roots = BalancedPLSA(random_state=0).fit(task.X_train, task.y_train).predict_proba(task.X_test) ** 0.25
    confidence, is_right = roots.max(axis=1) / roots.sum(axis=1), roots.argmax(axis=1) == task.y_test
    drawn = series(temperature_explorer.draw(**temperature_explorer.settings() | {"temperature": 4}))
    accuracies, confidences = calibration_curve(is_right, confidence, n_bins=10)
    assert_allclose(drawn[0, "bins"][: len(accuracies)].T, [confidences, accuracies], atol=1e-3)
    for name, chosen in ("right", is_right), ("wrong", ~is_right):
        x, y = drawn[1, f"{name} predictions"].T
        assert np.trapezoid(y, x) * 20 == pytest.approx(chosen.sum())


@pytest.mark.slow
@pytest.mark.parametrize(("corpus", "model"), list(product(OFFERED["corpus"], OFFERED["model"])))
def test_what_the_explorer_shows_holds_for_every_setting(corpus, model):
    for ratio, seed in product(OFFERED["ratio"], OFFERED["seed"]):
        truth, probabilities = predictions(cached_corpus(corpus), model, ratio, seed)
        tables = {t: at_temperature(probabilities, t) for t in OFFERED["temperature"]}
        (accuracy,) = {np.mean(table.argmax(axis=1) == truth) for table in tables.values()}
        for score in metrics.calibration_error, metrics.log_loss:
            assert min(tables, key=lambda t: score(truth, tables[t])) in BEST_TEMPERATURES[corpus, model]
        assert tables[64].max(axis=1).mean() < accuracy - 0.1


def test_the_intervals_figure_counts_every_trial_and_draws_the_first():
    ends = np.array([[0.1, 0.2], [0.3, 0.4], [0.0, 0.5], [0.2, 0.3]])
    figure = figures.intervals_figure("", {"one": ends, "other": ends + 1}, 0.2, n_shown=2)
    assert [axes.get_title() for axes in figure.axes] == ["one\ncoverage 75%", "other\ncoverage 0%"]
    assert_allclose(series(figure)[0, "misses it"][-2:], [[0.3, 2], [0.4, 2]])


def test_the_figures_of_sets_keep_each_number_with_its_name():
    rows = [("b", "m", 0.8, 1), ("b", "m", 1.0, 3), ("a", "m", 0.5, 4)]
    drawn = series(figures.sets_figure("", pd.DataFrame(rows, columns=["corpus", "method", "coverage", "size"]), 0.9))
    assert_allclose([drawn[0, "m"][:, 0], drawn[1, "m"][:, 0]], [[0.9, 0.5], [2, 4]])
    figure = figures.classes_figure("", np.array([[0.2, 0.9]]), np.array(["rare", "common"]), np.array([1, 3]), 0.9)
    assert [label.get_text() for label in figure.axes[0].get_yticklabels()] == ["common (75.0%)", "rare (25.0%)"]
    assert_allclose(series(figure)[0, "one dot per seed"], [[0.9, 0], [0.2, 1]])


def test_the_brier_score_is_twice_scikit_learns_for_two_classes():
    labels, table = brier_exercise.cases()[1]
    assert brier_exercise.answer(labels, table) == pytest.approx(2 * brier_score_loss(labels, table[:, 1]))


def test_a_threshold_for_each_class_covers_a_rare_class_too():
    rng, covered = np.random.default_rng(0), []
    labels = np.repeat([0, 1], [99, 9])
    for _ in range(2000):
        first = rng.uniform(0.7, 1, len(labels) + 2)
        table = np.column_stack([first, 1 - first])
        covered.append(table[-2:].diagonal() >= thresholds_exercise.answer(labels, table[:-2], 0.1))
    assert_allclose(np.mean(covered, axis=0), 0.9, atol=0.02)


def test_no_weight_on_a_grid_has_a_lower_variance():
    for labels, f in weight_exercise.cases():
        lowest = min(np.var(labels - weight * f) for weight in np.linspace(0, 1, 101))
        assert np.var(labels - weight_exercise.answer(labels, f) * f) <= lowest + 1e-12


def thresholds(scores=sorted, rank=lambda alpha, n: np.floor(alpha * (n + 1)), classes=lambda y, p: range(p.shape[1])):
    def attempt(labels, probabilities, alpha):
        by_class = [scores(probabilities[labels == y, y]) for y in classes(labels, probabilities)]
        return [[0, *own][int(rank(alpha, len(own)))] for own in by_class]

    return attempt


def slope(labels, f):
    return np.cov(labels, f, ddof=0)[0, 1] / f.var() if f.var() else 0


@pytest.mark.parametrize(
    ("exercise", "attempt", "outcome"),
    [
        (brier_exercise, lambda y, p: np.mean((p**2).sum(axis=1) - 2 * p[range(len(y)), y] + 1), "correct"),
        (brier_exercise, lambda y, p: ((p - np.eye(y.max() + 1)[y]) ** 2).sum(axis=1).mean(), "not yet"),
        (thresholds_exercise, thresholds(), "correct"),
        (thresholds_exercise, thresholds(scores=np.unique), "not yet"),
        (thresholds_exercise, thresholds(rank=lambda alpha, n: np.ceil(alpha * (n + 1)) - 1), "not yet"),
        (thresholds_exercise, thresholds(rank=lambda alpha, n: round(alpha * (n + 1))), "not yet"),
        (thresholds_exercise, thresholds(classes=lambda y, p: np.unique(y)), "not yet"),
        (weight_exercise, lambda labels, f: min(max(slope(labels, f), 0), 1), "correct"),
        (weight_exercise, lambda labels, f: min(slope(labels, f), 1), "not yet"),
        (weight_exercise, lambda labels, f: max(slope(labels, f), 0), "not yet"),
        (weight_exercise, lambda labels, f: np.clip(np.cov(labels, f, ddof=0)[0, 1] / f.var(), 0, 1), "not yet"),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_other_answers_are_judged_rightly(exercise, attempt, outcome):
    assert exercise.judge(attempt).outcome == outcome
