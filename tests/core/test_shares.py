import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import RidgeClassifier

from ssplsa_core import BalancedPLSA, class_shares
from ssplsa_core.experiments.protocol import make_task


def sample_of(truth, n, seed):
    y = np.full(len(truth), -1)
    rows = np.random.default_rng(seed).choice(len(truth), n, replace=False)
    y[rows] = truth[rows]
    return y


def biased_model(n_docs=3000, seed=0):
    """A quarter of the documents are of class 1, and the model is shy of saying so."""
    rng = np.random.default_rng(seed)
    truth = (rng.random(n_docs) < 0.25) * 1
    chance = np.where(truth, rng.beta(4, 4, n_docs), rng.beta(1, 12, n_docs))
    return np.column_stack([1 - chance, chance]), truth


def draws(probabilities, truth, n_draws=400):
    """Each class's coverage, and its mean width of the interval."""
    true_shares = np.bincount(truth) / len(truth)
    tables = np.array([class_shares(probabilities, None, sample_of(truth, 100, seed)) for seed in range(n_draws)])
    _, low, high = tables.transpose(2, 0, 1)
    return np.mean((low <= true_shares) & (true_shares <= high), axis=0), np.mean(high - low, axis=0)


def test_it_corrects_a_count_that_is_half_the_truth():
    probabilities, truth = biased_model()
    assert probabilities.argmax(axis=1).mean() < 0.14
    assert draws(probabilities, truth)[0].min() >= 0.93


def test_a_useless_model_costs_almost_nothing():
    probabilities, truth = biased_model()
    coverage, width = draws(np.random.default_rng(0).permutation(probabilities), truth)
    assert coverage.min() >= 0.93 and np.all(width < 1.1 * 2 * 1.96 * np.sqrt(0.25 * 0.75 / 100))


def test_on_reuters_it_holds_for_the_rarest_class_and_beats_the_labels_alone():
    task = make_task("reuters", per_class=12, draw="random")
    model, unseen = BalancedPLSA(random_state=0).fit(task.X_train, task.y_train), task.y_train == -1
    probabilities = np.zeros((unseen.sum(), 8))
    probabilities[:, model.classes_] = model.predict_proba(task.X_train[unseen])
    coverage, width = draws(probabilities, truth := task.y_oracle[unseen])
    largest = np.sort(np.bincount(truth) / len(truth))[-2:]
    alone = 2 * 1.96 * np.sqrt(largest * (1 - largest) / 100)
    assert coverage.min() >= 0.93 and np.all(width[np.argsort(np.bincount(truth))[-2:]] < 0.6 * alone)


def test_a_large_sample_gives_what_ppi_python_gives():
    """The numbers are those of `python tests/benchmarks/shares.py ppi`, with ppi-python 0.2.3."""
    probabilities, truth = biased_model(100_000)
    ours = class_shares(probabilities, None, sample_of(truth, 2000, 0))
    assert_allclose(ours.loc[1], [0.2437, 0.2319, 0.2554], atol=0.0005)


def test_any_classifier_with_named_classes_and_a_class_that_it_never_learned():
    probabilities, truth = biased_model(600)
    names = np.array(["no", "yes", None])
    model = RidgeClassifier().fit(probabilities[:100], names[truth[:100]])
    y = names[sample_of(truth[100:], 100, 0)]
    y[np.flatnonzero(pd.notna(y))[:10]] = "other"
    shares = class_shares(model, probabilities[100:], y)
    assert shares.index.tolist() == ["no", "yes", "other"] and shares["share"].sum() == pytest.approx(1)
    assert shares.loc["other", "share"] == pytest.approx(0.1, abs=0.01)


@pytest.mark.parametrize(
    ("model", "y", "message"),
    [
        (np.eye(2), [-1, -1], "label"),
        (np.eye(2), [0, 1, 1], "3"),
        (np.eye(2), ["a", "b"], "No label in y"),
        (np.eye(2) * 7, [0, 1], "probabilit"),
        ([0, 1], [0, 1], "fitted classifier"),
    ],
)
def test_bad_input_names_the_fix(model, y, message):
    with pytest.raises((ValueError, TypeError), match=message):
        class_shares(model, None, y)
