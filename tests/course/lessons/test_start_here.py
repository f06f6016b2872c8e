"""What the opening notebook tells the student to look for in its explorer."""

import numpy as np
import pytest
from sklearn.metrics import recall_score

from ssplsa_core import FakeLabelPLSA, MislabelingPLSA, PLSAClassifier
from ssplsa_core.experiments.protocol import make_task
from ssplsa_core.experiments.results import load_results
from ssplsa_core.splits import hide_labels
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.start_here import few_labels_explorer


def test_many_labels_close_the_gap_and_make_the_fake_label_harmful():
    means = load_results("ratio").groupby(["corpus", "ratio", "method"])["micro_f1"].mean().unstack()
    for corpus in ("reuters", "newsgroups"):
        gains = means.loc[corpus].sub(means.loc[corpus, "supervised PLSA"], axis=0)
        assert abs(gains.loc[0.4, "mislabeling, hard"]) < gains.loc[0.01, "mislabeling, hard"] / 2
        assert gains.loc[0.4, "fake label"] < -0.02


def test_more_aspects_help_on_reuters_and_hurt_on_the_newsgroups():
    sweep = load_results("aspects").query("method == 'mislabeling, hard'")
    means = sweep.groupby(["corpus", "n_aspects"])["micro_f1"].mean()
    assert means["reuters"].is_monotonic_increasing and means["newsgroups"].is_monotonic_decreasing


@pytest.mark.parametrize(
    ("name", "model", "halved"),
    [
        ("mislabeling, hard", MislabelingPLSA(8, random_state=3), True),
        pytest.param(
            "mislabeling, soft", MislabelingPLSA(16, clustering="soft", random_state=3), True, marks=pytest.mark.slow
        ),
        pytest.param("fake label", FakeLabelPLSA(8, random_state=3), False, marks=pytest.mark.slow),
    ],
)
def test_the_bars_are_each_models_recalls_from_the_largest_topic_down(name, model, halved):
    X, y, X_test, y_test, y_oracle = make_task("reuters", 0.02, seed=3)
    if halved:
        X, y = X[::2], hide_labels(y_oracle[::2], 0.02, random_state=3)
    settings = {"corpus": "reuters", "halved": halved, "model": name, "n_aspects": model.n_aspects, "ratio": 0.02}
    drawn = series(few_labels_explorer.draw(**settings, seed=3))
    for label, expected in {name: model, "supervised PLSA": PLSAClassifier(model.n_aspects, random_state=3)}.items():
        recalls = recall_score(y_test, expected.fit(X, y).predict(X_test), average=None)
        heights = drawn[0, label][:, 1].reshape(8, -1).max(axis=1)
        assert np.allclose(heights, recalls[np.argsort(-np.bincount(y_test))])
