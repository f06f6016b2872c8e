import numpy as np
import pytest

from ssplsa_core import metrics
from ssplsa_course.lessons.confusion_matrix_metrics.explorers import (
    POPULATION,
    draw_screening,
    expected_matrix,
    patients,
)


@pytest.mark.parametrize("threshold", [6, 15, 29])
def test_at_the_real_prevalence_the_explorer_shows_the_real_scores(threshold):
    radius, sick = patients()
    flagged = radius >= threshold
    assert sick.sum() == 212
    matrix = expected_matrix(threshold, sick.mean())
    assert np.allclose(matrix * len(sick) / POPULATION, metrics.confusion_matrix(sick, flagged))
    title = draw_screening(threshold, sick.mean()).get_suptitle()
    assert f"accuracy {metrics.accuracy(sick, flagged):.1%}" in title
    for name in "precision", "recall", "F1":
        assert f"{name} {getattr(metrics, name.lower())(sick, flagged)[1]:.1%}" in title


def test_at_one_percent_the_most_accurate_threshold_misses_most_cancers():
    fn, tp = max((expected_matrix(threshold, 0.01) for threshold in range(6, 30)), key=np.trace)[1]
    assert fn > tp


def test_rarity_keeps_recall_ruins_precision_and_rewards_flagging_nobody():
    common, rare = expected_matrix(15, 0.37), expected_matrix(15, 0.01)
    assert np.allclose(common[1] / common[1].sum(), rare[1] / rare[1].sum())
    assert common[1, 1] > 10 * common[0, 1] and rare[0, 1] > 4 * rare[1, 1]
    assert common.trace() < rare.trace() < expected_matrix(29, 0.01).trace() == pytest.approx(0.99 * POPULATION)
