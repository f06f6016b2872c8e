import numpy as np
import pytest
from attempts import attempt_tests
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from ssplsa_core import metrics
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.confusion_matrix_metrics import (
    precision_recall_exercise,
    proportions_exercise,
    threshold_exercise,
)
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
    assert max(range(6, 30), key=lambda threshold: expected_matrix(threshold, 0.01).trace()) == 18
    fn, tp = expected_matrix(18, 0.01)[1]
    assert fn > tp and expected_matrix(18, 0.01)[0, 1] == 0
    assert np.allclose(expected_matrix(29, 0.01), [[9900, 0], [100, 0]])


def test_recall_never_changes_with_the_prevalence():
    for threshold in range(6, 30):
        ill = np.array([expected_matrix(threshold, prevalence)[1] for prevalence in (0.005, 0.01, 0.37, 0.9)])
        assert np.ptp(ill[:, 1] / ill.sum(axis=1)) < 1e-12


def test_the_numbers_that_the_lesson_quotes_for_a_threshold_of_15():
    common, rare = expected_matrix(15, 0.37), expected_matrix(15, 0.01)
    assert [round(100 * matrix[1, 1] / matrix[:, 1].sum()) for matrix in (common, rare)] == [92, 17]
    assert [round(100 * matrix.trace() / POPULATION) for matrix in (common, rare)] == [89, 96]
    assert rare[:, 1] == pytest.approx([360, 76], abs=0.6)


def test_the_histograms_the_line_and_the_table_follow_the_controls():
    cancer = load_breast_cancer()
    radius, diagnoses = cancer.data[:, 0], cancer.target_names[cancer.target]
    drawn, weights = series(draw_screening(threshold=13, prevalence=0.05)), np.zeros(len(radius))
    for name, people in ("benign", 9500), ("malignant", 500):
        weights[diagnoses == name] = people / np.sum(diagnoses == name)
        x, y = drawn[0, name].T
        area_over_13 = np.trapezoid(y, np.maximum(x, 13))
        assert area_over_13 == pytest.approx(people * np.mean(radius[diagnoses == name] >= 13))
    assert np.all(drawn[0, "threshold"][:, 0] == 13)
    table = confusion_matrix(diagnoses == "malignant", radius >= 13, sample_weight=weights)
    assert np.allclose(drawn[1, "AxesImage 1"].reshape(2, 2), table)


def test_the_solution_accepts_a_recall_that_is_reached_exactly():
    assert 0.28 * 25 > 7  # so rounding this product up would flag 8
    assert threshold_exercise.answer(-np.arange(1.0, 26), np.ones(25, bool), 0.28) == -7


def scores_by_scikit_learn(y_true, y_pred, positive):
    return precision_recall_fscore_support(y_true == positive, y_pred == positive, average="binary", zero_division=0)[
        :2
    ]


def scores_by_means(y_true, y_pred, positive):
    hits = y_true == y_pred
    return [hits[y == positive].mean() if positive in y else 0 for y in (y_pred, y_true)]


def scores_unguarded(y_true, y_pred, positive):
    tp = sum(1 for a, b in zip(y_true, y_pred, strict=True) if a == b == positive)
    return tp / list(y_pred).count(positive), tp / list(y_true).count(positive)


def scores_from_all_hits(y_true, y_pred, positive):
    return [sum(y_true == y_pred) / (list(y).count(positive) or 1) for y in (y_pred, y_true)]


def thresholds_where(is_enough):
    return lambda scores, sick, recall: max(
        (t for t in scores if is_enough(np.mean(scores[sick] >= t), recall)), default=scores[sick].min()
    )


def precisions(table):
    return np.nan_to_num(np.diag(table) / table.sum(axis=0))


def precisions_unguarded(matrix, proportions):
    table = np.diag(proportions / matrix.sum(axis=1)) @ matrix
    return np.diag(table) / table.sum(axis=0)


RIGHT = [
    (precision_recall_exercise, scores_by_scikit_learn),
    (precision_recall_exercise, scores_by_means),
    (threshold_exercise, thresholds_where(np.greater_equal)),
    (threshold_exercise, lambda scores, sick, recall: -np.quantile(-scores[sick], recall, method="inverted_cdf")),
    (proportions_exercise, lambda matrix, proportions: precisions(np.diag(proportions / matrix.sum(axis=1)) @ matrix)),
    (
        proportions_exercise,
        lambda matrix, proportions: list(precisions((matrix.T / matrix.sum(axis=1) * proportions).T)),
    ),
]
WRONG = [
    (proportions_exercise, precisions_unguarded, "0/0"),
    (precision_recall_exercise, scores_unguarded, "0/0"),
    (precision_recall_exercise, scores_from_all_hits, "every right answer"),
    (precision_recall_exercise, lambda *given: scores_by_means(*given)[::-1], "swapped"),
    (precision_recall_exercise, lambda y_true, y_pred, _: scores_by_means(y_true, y_pred, 1), "class 1"),
    (threshold_exercise, thresholds_where(np.greater), "exactly equal"),
    (threshold_exercise, lambda scores, sick, recall: np.percentile(scores[sick], 100 * (1 - recall)), "interpolates"),
    (threshold_exercise, lambda scores, sick, recall: min(scores[sick]), "every positive"),
    (
        threshold_exercise,
        lambda scores, sick, recall: scores[sick][::-1][int(np.ceil(recall * sum(sick))) - 1],
        "expected",
    ),
    (
        proportions_exercise,
        lambda matrix, proportions: precisions(proportions[:, None] * (matrix / matrix.sum(axis=1))),
        "keepdims",
    ),
    (
        proportions_exercise,
        lambda matrix, proportions: precisions(proportions * (matrix / matrix.sum(axis=1))),
        "columns",
    ),
    (proportions_exercise, lambda matrix, proportions: precisions(proportions[:, None] * matrix), "old class sizes"),
    (
        proportions_exercise,
        lambda matrix, proportions: precisions(proportions * matrix / matrix.sum(axis=1)[:, None]),
        "no effect",
    ),
]
test_a_right_answer_passes, test_a_mistake_gets_advice_that_fits = attempt_tests(RIGHT, WRONG)
