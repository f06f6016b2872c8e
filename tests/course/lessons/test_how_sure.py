import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss

from ssplsa_core import BalancedPLSA
from ssplsa_core.experiments.protocol import make_task
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.how_sure import brier_exercise, shift_exercise, temperature_explorer, threshold_exercise


def test_the_explorer_draws_the_tempered_confidence_of_right_and_wrong_answers():
    task = make_task("sentiment", 0.01, 0)
    roots = BalancedPLSA(random_state=0).fit(task.X_train, task.y_train).predict_proba(task.X_test) ** 0.25
    confidence, is_right = roots.max(axis=1) / roots.sum(axis=1), roots.argmax(axis=1) == task.y_test
    drawn = series(temperature_explorer.draw(**temperature_explorer.settings() | {"temperature": 4}))
    accuracies, confidences = calibration_curve(is_right, confidence, n_bins=10)
    assert_allclose(drawn[0, "bins"][: len(accuracies)].T, [confidences, accuracies], atol=1e-3)
    for name, chosen in ("right", is_right), ("wrong", ~is_right):
        x, y = drawn[1, name].T
        assert np.trapezoid(y, x) * 20 == pytest.approx(chosen.sum())


def test_the_brier_score_is_twice_scikit_learns_for_two_classes():
    labels, table = brier_exercise.cases()[1]
    assert brier_exercise.answer(labels, table) == pytest.approx(2 * brier_score_loss(labels, table[:, 1]))


def test_answers_in_other_styles_are_judged_rightly():
    def lowest(confidence, is_right, target):
        return min((c for c in confidence if np.mean(is_right[confidence >= c]) >= target), default=float("inf"))

    def strictly_above(confidence, is_right, target):
        return lowest(confidence, is_right, target) - 0.1

    assert threshold_exercise.judge(lowest).outcome == "correct"
    assert threshold_exercise.judge(strictly_above).outcome == "not yet"
    assert shift_exercise.judge(lambda p, old, new: [r * new / old / (r @ (new / old)) for r in p]).outcome == "correct"
    assert shift_exercise.judge(lambda p, old, new: p + new - old).outcome == "not yet"
