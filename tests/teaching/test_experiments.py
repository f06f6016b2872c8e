"""What the lesson says that its explorer shows."""

import numpy as np

from ssplsa_core.experiments.results import paired_difference
from ssplsa_core.teaching.explorers.experiments import saved_scores

HARD = "mislabeling, hard"


def test_three_seeds_give_much_wider_intervals_than_ten():
    scores = saved_scores("reuters", "micro")

    def width(n_seeds):
        first, second = (scores[name].head(n_seeds) for name in (HARD, "supervised PLSA"))
        return np.mean([np.ptp(paired_difference(first[ratio], second[ratio])) for ratio in first])

    assert width(3) > 2 * width(10)


def test_macro_f1_lies_far_below_micro_f1_on_reuters():
    assert (saved_scores("reuters", "macro")[HARD].mean() < saved_scores("reuters", "micro")[HARD].mean() - 0.05).all()


def test_naive_bayes_beats_the_mislabeling_model_on_the_tweets():
    scores = saved_scores("sentiment", "micro")
    assert paired_difference(scores["naive Bayes"].mean(axis=1), scores[HARD].mean(axis=1)).low > 0
