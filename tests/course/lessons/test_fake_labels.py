"""What the lesson says that its explorer shows."""

import numpy as np

from ssplsa_core import FakeLabelPLSA
from ssplsa_core.experiments.protocol import make_task
from ssplsa_course.lessons.fake_labels.explorers import confidence, fit


def test_the_explorer_predicts_as_the_model_does():
    task, shown = make_task("reuters", 0.01, 0), fit("reuters", 16, 0.01, 0)
    model = FakeLabelPLSA(16, fake_weight=0.1, random_state=0).fit(task.X_train, task.y_train)
    assert np.allclose(confidence(shown.label_given_doc, 0.1), model.predict_proba(task.X_test).max(axis=1), atol=1e-4)
    assert abs(shown.is_right.mean() - model.score(task.X_test, task.y_test)) < 0.002


def test_lambda_takes_the_confidence_from_high_to_an_even_split():
    label_given_doc = fit("reuters", 16, 0.01, 0).label_given_doc
    assert confidence(label_given_doc, 0).mean() > 0.6 and confidence(label_given_doc, 1).max() < 0.15


def test_with_many_labels_the_aspects_split_into_labeled_and_unlabeled():
    shown = fit("reuters", 32, 0.2, 0)
    assert shown.labeled_share.max() > 0.9 and shown.labeled_share.min() < 0.01
    assert shown.is_right.mean() < shown.supervised_accuracy
