"""What the lesson says that its explorer shows."""

import numpy as np

from ssplsa_course.lessons.beyond_the_talk.explorers import PRIORS, SAMPLES, fit_with_prior

EVEN, FAIR = SAMPLES
FROM_LABELS, ROUGH, TRUE = PRIORS


def accuracy(sample, n_labels, prior):
    fits = [fit_with_prior(sample, n_labels, prior, seed) for seed in range(2)]
    return np.mean([predicted == truth for _, predicted, truth in fits])


def test_more_labels_undo_an_even_prior_only_slowly():
    assert accuracy(EVEN, 40, FROM_LABELS) < accuracy(EVEN, 160, FROM_LABELS) < accuracy(EVEN, 40, ROUGH) - 0.02


def test_the_true_prior_adds_little_to_labels_in_proportion():
    assert abs(accuracy(FAIR, 80, TRUE) - accuracy(FAIR, 80, FROM_LABELS)) < 0.015
