import inspect

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics as peer
from sklearn.calibration import calibration_curve

from ssplsa_core import metrics


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_every_metric_equals_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    names = np.array([-2, 0, 3, 10, 11] if seed % 2 else ["a", "B", "c", "dd", "e"])
    truth, guess = rng.choice(names[:4], size := rng.integers(1, 30)), rng.choice(names[1:], size)
    assert_array_equal(metrics.confusion_matrix(truth, guess), peer.confusion_matrix(truth, guess))
    assert metrics.accuracy(truth, guess) == pytest.approx(peer.accuracy_score(truth, guess))
    for average in (None, "micro", "macro"):
        expected = peer.precision_recall_fscore_support(truth, guess, average=average, zero_division=0)[:3]
        assert_allclose([f(truth, guess, average) for f in (metrics.precision, metrics.recall, metrics.f1)], expected)


@pytest.mark.parametrize(
    ("truth", "guess", "average", "message"),
    [
        ([0, 1], [0], None, "equally long"),
        ([], [], None, "not empty"),
        (["a", "a"], ["a", None], None, "prediction is missing"),
        ([-1, 1], [-1, 1], None, "recode the classes"),
        ([None, np.nan], ["a", "a"], None, "No document is labeled"),
        (["0", "1"], [0, 1], None, "Mix of label"),
        ([0, 1], [0, 1], "mean", "average must be"),
    ],
)
def test_bad_input_is_refused(truth, guess, average, message):
    with pytest.raises(ValueError, match=message):
        metrics.f1(truth, guess, average)


@pytest.mark.parametrize("seed", range(5))
def test_the_scores_of_probabilities_equal_scikit_learns(seed):
    rng, names = np.random.default_rng(seed), np.array(["a", "b", "c"])
    table = rng.multinomial(10, [0.5, 0.3, 0.2], 80) / 10  # with ties, zeros, and values on the bins' edges
    truth, guess = rng.choice(names, 80), names[table.argmax(axis=1)]
    is_right, confidence = truth == guess, table.max(axis=1)
    assert metrics.log_loss(truth, table, names) == pytest.approx(peer.log_loss(truth, table))
    assert metrics.cohen_kappa(truth, guess) == pytest.approx(peer.cohen_kappa_score(truth, guess))
    assert metrics.roc_auc(is_right, confidence) == pytest.approx(peer.roc_auc_score(is_right, confidence))
    curve = peer.roc_curve(is_right, confidence, drop_intermediate=False)[:2]
    assert_allclose(metrics.roc_curve(is_right, confidence), curve)
    bins = metrics.reliability(truth, table, names)
    assert_allclose(
        bins[["accuracy", "confidence"]].T, calibration_curve(is_right, confidence, n_bins=10, strategy="uniform")
    )


@pytest.mark.parametrize("missing", [-1, None, np.nan])
@pytest.mark.parametrize("name", metrics.__all__)
def test_every_metric_leaves_out_the_unlabeled_examples(name, missing):
    rng, metric = np.random.default_rng(0), getattr(metrics, name)
    truth, table = rng.integers(2, size=40), rng.dirichlet([1, 1], 40)
    takes_table = "probabilities" in inspect.signature(metric).parameters
    given = table if takes_table else table[:, 1] if name.startswith("roc") else table.argmax(axis=1)
    assert_allclose(metric([*truth[:25].tolist(), *[missing] * 15], given), metric(truth[:25], given[:25]))


def test_calibration_error_and_coverage_on_paper():
    table, truth = [[0.95, 0.05], [0.05, 0.95], [0.95, 0.05], [0.35, 0.65]], [0, 1, 1, 1]
    assert metrics.calibration_error(truth, table) == pytest.approx(3 / 4 * (0.95 - 2 / 3) + 1 / 4 * 0.35)
    assert_allclose(metrics.accuracy_by_coverage(truth, table), [[3 / 4, 1], [2 / 3, 3 / 4]])
    assert np.isnan(metrics.cohen_kappa([1, 1], [1, 1]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: metrics.log_loss([-1, -1], np.eye(2)), "No document is labeled"),
        (lambda: metrics.log_loss(["a", "b"], np.eye(2)), "classes=model.classes_"),
        (lambda: metrics.calibration_error([0, 1], [0.9, 0.2]), "a row of probabilities"),
        (lambda: metrics.reliability([0, 1], [[2, 1], [np.nan, 1]]), "sum to 1"),
        (lambda: metrics.roc_auc([1, 1], [0.2, 0.3]), "some of each"),
    ],
)
def test_bad_probabilities_name_the_fix(call, message):
    with pytest.raises(ValueError, match=message):
        call()
