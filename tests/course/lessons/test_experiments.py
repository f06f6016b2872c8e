"""What the lesson says that its explorer shows."""

import numpy as np

from ssplsa_core.experiments.results import paired_difference
from ssplsa_course.lessons.experiments.explorers import saved_scores

HARD = "mislabeling, hard"


def gains_by_ratio(corpus, average, n_seeds):
    scores = saved_scores(corpus, average)
    first, second = (scores[name].head(n_seeds) for name in (HARD, "supervised PLSA"))
    return {ratio: paired_difference(first[ratio], second[ratio]) for ratio in first}


def ratios_ahead(corpus, average, n_seeds):
    return {ratio for ratio, gain in gains_by_ratio(corpus, average, n_seeds).items() if gain.low > 0}


def test_three_seeds_give_much_wider_intervals_than_ten():
    def width(n_seeds):
        return np.mean([np.ptp(gain) for gain in gains_by_ratio("reuters", "micro", n_seeds).values()])

    assert width(3) > 2 * width(10)


def test_three_seeds_keep_the_verdicts_on_the_newsgroups_but_not_on_reuters():
    assert not ratios_ahead("reuters", "micro", 3)
    assert ratios_ahead("newsgroups", "micro", 3) >= {0.003, 0.005, 0.008, 0.01}


def test_both_averages_give_reuters_the_same_verdicts():
    assert ratios_ahead("reuters", "macro", 10) == ratios_ahead("reuters", "micro", 10) != set()


def test_macro_f1_lies_far_below_micro_f1_on_reuters():
    assert (saved_scores("reuters", "macro")[HARD].mean() < saved_scores("reuters", "micro")[HARD].mean() - 0.05).all()


def test_naive_bayes_beats_the_mislabeling_model_on_the_tweets():
    scores = saved_scores("sentiment", "micro")
    assert paired_difference(scores["naive Bayes"].mean(axis=1), scores[HARD].mean(axis=1)).low > 0
