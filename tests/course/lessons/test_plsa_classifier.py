"""What the lesson says that its explorer shows."""

import numpy as np
import pytest

from ssplsa_course.lessons.plsa_classifier.explorers import compare, top_words


@pytest.mark.parametrize(("smoothing", "low", "high"), [(0.01, 0.04, 1), (0.1, -0.02, 0.02)])
def test_with_few_labels_more_aspects_help_only_at_light_smoothing(smoothing, low, high):
    scores = [[compare(n, 0.01, smoothing, seed)[2]["supervised PLSA"][0] for n in (8, 16)] for seed in range(3)]
    assert low < np.diff(scores).mean() < high


def test_an_aspect_that_holds_no_words_is_called_empty():
    vocabulary = np.array(["bread", "jam"])
    assert "empty" in top_words(np.array([0.5, 0.5]), vocabulary)
    assert top_words(np.array([0.1, 0.9]), vocabulary) == "jam bread"
