import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics as peer

from ssplsa_core import metrics


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_every_metric_equals_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    names = np.array([-1, 0, 3, 10, 11] if seed % 2 else ["a", "B", "c", "dd", "e"])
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
        (["a", None], ["a", "a"], None, "label is missing"),
        (["a", np.nan], ["a", "a"], None, "label is missing"),
        (["0", "1"], [0, 1], None, "Mix of label"),
        ([0, 1], [0, 1], "mean", "average must be"),
    ],
)
def test_bad_input_is_refused(truth, guess, average, message):
    with pytest.raises(ValueError, match=message):
        metrics.f1(truth, guess, average)
