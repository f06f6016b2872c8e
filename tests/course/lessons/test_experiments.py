"""What lesson 10's explorer shows, and how its exercises judge."""

from itertools import product
from operator import le, lt

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from ssplsa_core import load_corpus
from ssplsa_core.experiments.results import load_results, paired_difference
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.experiments import figures, gain_exercise, holm_exercise, p_value_exercise
from ssplsa_course.lessons.experiments.explorers import draw_duel, saved_scores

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


def test_three_seeds_keep_the_verdicts_on_the_newsgroups_and_lose_some_on_reuters():
    assert [len(ratios_ahead("reuters", "micro", n_seeds)) for n_seeds in (10, 3)] == [5, 3]
    assert ratios_ahead("newsgroups", "micro", 3) == ratios_ahead("newsgroups", "micro", 10)
    assert len(ratios_ahead("newsgroups", "micro", 3)) == 6


def test_naive_bayes_beats_the_mislabeling_model_on_the_tweets_in_micro_f1_only():
    def gains(average, baseline):
        scores = saved_scores("sentiment", average)
        return [paired_difference(scores[HARD, ratio], scores[baseline, ratio]) for ratio in (0.01, 0.05, 0.2)]

    assert all(gain.high < 0 for gain in gains("micro", "naive Bayes") + gains("micro", "naive Bayes, tuned"))
    at_1, at_5, at_20 = gains("macro", "naive Bayes")
    assert at_1.low > 0 and at_5.low < 0 < at_5.high and at_20.high < 0


def test_with_the_fewest_tweets_labeled_naive_bayes_only_equals_the_majority_class():
    labels, scores = load_corpus("sentiment").labels, saved_scores("sentiment", "micro").mean()
    majority = np.bincount(labels).max() / len(labels)
    assert round(majority, 2) == round(scores["naive Bayes", 0.01], 2) == 0.56


@pytest.mark.parametrize(
    ("corpus", "average", "second", "experiment", "n_seeds"),
    [("reuters", "micro", "fake label", "ratio", 10), ("sentiment", "macro", "naive Bayes, tuned", "tuned", 4)],
)
def test_the_explorer_draws_each_methods_mean_and_their_interval(corpus, average, second, experiment, n_seeds):
    def by_seed(experiment, method):
        rows = load_results(experiment)
        rows = rows[(rows["corpus"] == corpus) & (rows["method"] == method) & (rows["seed"] < n_seeds)]
        return rows.pivot(index="seed", columns="ratio", values=f"{average}_f1")

    ours, theirs = by_seed("ratio", HARD), by_seed(experiment, second.removesuffix(", tuned"))
    figure = draw_duel(corpus, average, HARD, second, n_seeds)
    drawn = series(figure)
    for name, scores in {HARD: ours, second: theirs}.items():
        assert drawn[0, name] == pytest.approx(np.c_[scores.columns, scores.mean()])
    low, high = stats.ttest_rel(100 * ours, 100 * theirs).confidence_interval()
    (bars,) = figure.axes[1].collections
    assert np.array(bars.get_segments())[:, :, 1] == pytest.approx(np.c_[low, high])
    assert f"ahead at {sum(low > 0)} of {len(low)} ratios, and behind at {sum(high < 0)}" in figure.get_suptitle()


def test_a_corpus_keeps_its_row_in_a_panel_that_lacks_another():
    both = pd.DataFrame({"mean": [1, -2], "low": [0.5, -3], "high": [1.5, -1]}, index=["a", "b"])
    drawn = series(figures.intervals_figure("title", {"both": both, "one": both.drop("a")}, "gain"))
    assert drawn[0, "a"].tolist() == [[1, 0]] and drawn[0, "b"].tolist() == drawn[1, "b"].tolist() == [[-2, 1]]


def sign_flips(d):
    return np.array([np.mean(d * signs) for signs in product([1, -1], repeat=len(d))])


def holm_by_adjusted_p_values(p, level):
    ranked = pd.Series(p).sort_values()
    return ((ranked * np.arange(len(p), 0, -1)).cummax() <= level).sort_index().to_numpy()


def holm_by_crossing_out(p, level, passes=le):
    left = list(p)
    while left and passes(min(left), level / len(left)):
        left.remove(min(left))
    return [value not in left for value in p]


@pytest.mark.parametrize(
    ("exercise", "attempt"),
    [
        (gain_exercise, lambda sa, a, sb, b: (pd.Series(a, sa) - pd.Series(b, sb)).mean()),
        (gain_exercise, lambda sa, a, sb, b: a[np.isin(sa, sb)].mean() - b[np.isin(sb, sa)].mean()),
        (p_value_exercise, lambda d: np.mean(abs(sign_flips(d)) >= abs(d.mean()))),
        (p_value_exercise, lambda d: sum(abs(mean) >= abs(d.mean()) for mean in sign_flips(abs(d))) / 2 ** len(d)),
        (holm_exercise, holm_by_adjusted_p_values),
        (holm_exercise, holm_by_crossing_out),
    ],
)
def test_a_right_answer_in_another_style_passes(exercise, attempt):
    assert exercise.judge(attempt).outcome == "correct"


@pytest.mark.parametrize(
    ("exercise", "attempt", "advice"),
    [
        (gain_exercise, lambda sa, a, sb, b: np.mean(a) - np.mean(b), "every score"),
        (gain_exercise, lambda sa, a, sb, b: np.mean(a[: len(b)] - b[: len(a)]), "by position"),
        (gain_exercise, lambda sa, a, sb, b: (pd.Series(a, sa) - pd.Series(b, sb)).abs().mean(), ""),
        (gain_exercise, lambda sa, a, sb, b: (pd.Series(a, sa) - pd.Series(b, sb)).fillna(0).mean(), ""),
        (p_value_exercise, lambda d: np.mean(abs(sign_flips(d)) > abs(d.mean())), "ties"),
        (p_value_exercise, lambda d: np.mean(sign_flips(d) >= d.mean()), "either side"),
        (p_value_exercise, lambda d: 2 * np.mean(sign_flips(d) >= abs(d.mean())), ""),
        (holm_exercise, lambda p, level: p * len(p) <= level, "Bonferroni"),
        (holm_exercise, lambda p, level: p <= level / (len(p) + 1 - stats.rankdata(p, "ordinal")), "after a failure"),
        (holm_exercise, lambda p, level: holm_by_crossing_out(sorted(p), level), "sorted order"),
        (holm_exercise, lambda p, level: holm_by_crossing_out(p, 0.05), ""),
        (holm_exercise, lambda p, level: holm_by_crossing_out(p, level, passes=lt), "exactly on"),
        (holm_exercise, lambda p, level: p.sort() or holm_by_crossing_out(p, level), ""),
        (holm_exercise, lambda p, level: np.array(holm_by_crossing_out(sorted(p), level))[np.argsort(p)], ""),
    ],
)
def test_a_wrong_answer_fails_with_advice_that_fits(exercise, attempt, advice):
    outcome, message = exercise.judge(attempt)
    assert outcome == "not yet" and advice in message
