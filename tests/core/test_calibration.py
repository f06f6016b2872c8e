import os
import pickle

import numpy as np
import pytest
from models import small_problem
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression

from ssplsa_core import BalancedPLSA, NaiveBayesEM, calibrate
from ssplsa_core.calibration import at_temperature, fit_temperature
from ssplsa_core.experiments.named_corpora import corpus_named
from ssplsa_core.experiments.protocol import make_task
from ssplsa_core.metrics import calibration_error

X, Y, TRUTH = small_problem()


def test_a_temperature_on_paper():
    assert_allclose(at_temperature(np.array([[0.9, 0.1]]), 2), [[0.75, 0.25]])


@pytest.mark.parametrize("planted", [0.5, 1, 6])
def test_a_planted_temperature_is_found(planted):
    rng = np.random.default_rng(0)
    honest = rng.dirichlet(np.ones(3), 3000)
    truth = rng.multinomial(1, honest).argmax(axis=1)
    assert fit_temperature(truth, at_temperature(honest, 1 / planted)) == pytest.approx(planted, rel=0.1)


def test_a_few_right_answers_do_not_make_a_model_certain():
    assert 0.6 < fit_temperature([0] * 10, [[0.95, 0.05]] * 10) < 1


@pytest.mark.parametrize("model", [NaiveBayesEM(), LogisticRegression()])
def test_the_classes_stay_and_unlabeled_rows_are_skipped(model):
    names = np.array(["ant", "bee", "cat", None])
    model.fit(X[:30], names[TRUTH[:30]])
    calibrated = pickle.loads(pickle.dumps(calibrate(model, X[30:], names[Y[30:]])))
    labeled = np.flatnonzero(Y[30:] != -1) + 30
    assert calibrated.temperature == pytest.approx(calibrate(model, X[labeled], names[Y[labeled]]).temperature)
    assert_array_equal(calibrated.classes_[calibrated.predict_proba(X).argmax(axis=1)], model.predict(X))


@pytest.mark.parametrize(("y", "message"), [(Y[1:], "each of the 60"), (0 * Y - 1, "at least one"), (Y + 5, "never")])
def test_bad_labels_name_the_fix(y, message):
    with pytest.raises(ValueError, match=message):
        calibrate(NaiveBayesEM().fit(X, Y), X, y)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["sentiment", "reuters", "newsgroups", "webkb", "snippets"])
def test_forty_labels_cure_the_tweets_and_harm_no_corpus(name):
    if name == "webkb" and not os.environ.get("SSPLSA_WEBKB"):
        pytest.skip("SSPLSA_WEBKB names no download")
    errors = []
    for seed in range(10):
        task = make_task(corpus_named(name, os.environ.get("SSPLSA_WEBKB")), 0.01, seed)
        held = np.random.default_rng(seed).choice(np.flatnonzero(task.y_train == -1), 40, replace=False)
        rest = np.setdiff1d(np.arange(len(task.y_train)), held)
        model = BalancedPLSA(random_state=seed).fit(task.X_train[rest], task.y_train[rest])
        both = model, calibrate(model, task.X_train[held], task.y_oracle[held])
        errors.append([calibration_error(task.y_test, one.predict_proba(task.X_test)) for one in both])
    (before, after), spread = np.mean(errors, axis=0), np.std(errors, axis=0, ddof=1)
    print(f"| `{name}` | {before:.3f} ±{spread[0]:.3f} | {after:.3f} ±{spread[1]:.3f} |")
    assert after <= before + 0.02 and (name != "sentiment" or after <= 0.12)
