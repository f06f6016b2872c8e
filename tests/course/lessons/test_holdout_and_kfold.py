import math
from fractions import Fraction
from itertools import count, product
from statistics import multimode

import numpy as np
import pytest
from attempts import attempt_tests
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import MultinomialNB

from ssplsa_core import NaiveBayesEM
from ssplsa_core.experiments.results import paired_difference
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.holdout_and_kfold import (
    baseline_exercise,
    error_bar_exercise,
    figures,
    folds_explorer,
    tuning_exercise,
)
from ssplsa_course.lessons.holdout_and_kfold.explorers import distinct_tweets, held_out_predictions, sample_scores


@pytest.mark.parametrize(("n_tweets", "k"), [(6, 6), (50, 2), (203, 5)])
def test_the_explorers_shortcut_predicts_as_refitting_does(n_tweets, k):
    tweets = distinct_tweets().take(np.random.default_rng(0).permutation(4000)[:n_tweets])
    X, y, fold = tweets.counts.astype(float), tweets.labels, np.arange(n_tweets) % k
    predicted = held_out_predictions(X, y, fold)
    for number in range(k):
        model = NaiveBayesEM(max_iter=0, smoothing=1).fit(X[fold != number], y[fold != number])
        assert np.array_equal(predicted[fold == number], model.predict(X[fold == number]))


def test_the_explorer_has_the_lessons_tweets():
    assert len(distinct_tweets()) == 4023


@pytest.mark.slow
def test_what_the_lesson_says_that_the_explorer_shows():
    folds, sizes = (2, 3, 4, 5, 10, 20), (50, 100, 200, 400, 800)
    scores = {(k, n): sample_scores(k, n) for k in folds for n in sizes}
    for n in sizes:
        (first_of_2, all_2), (first_of_20, all_20) = scores[2, n], scores[20, n]
        assert first_of_20.std() > 2 * first_of_2.std()
        assert all_20.std() == pytest.approx(all_2.std(), rel=1 / 3)
        assert 0 < all_20.mean() - all_2.mean() < 0.04
    for k, n in product(folds, sizes[:3]):
        assert scores[k, 4 * n][1].std() < 0.55 * scores[k, n][1].std()


@pytest.mark.parametrize(
    ("gaps", "verdict"), [([2, 3, 4], "is ahead"), ([-2, -3, -4], "is behind"), ([1, 2, 3], "not clearly different")]
)
def test_the_title_of_a_paired_comparison_follows_its_interval(gaps, verdict):
    second = np.array([61, 71, 81])
    first = second + gaps
    assert verdict in figures.paired_figure(["A", "B"], first, second, paired_difference(first, second)).get_suptitle()


def test_the_rows_of_dots_are_scikit_learns_scores_for_one_fold_and_for_all():
    tweets, fold = distinct_tweets(), np.arange(100) % 3
    figure = folds_explorer.draw(k=3, n_tweets=100)
    dots = series(figure)[1, "Line2D 2"]
    names = [label.get_text() for label in figure.axes[1].get_yticklabels()]
    first, whole = (dots[dots[:, 1] == names.index(name), 0] for name in ("fold 1\nalone", "all 3\nfolds"))
    for seed in 0, 1, 29:
        sample = tweets.take(np.random.default_rng(seed).permutation(len(tweets))[:100])
        answers = cross_val_predict(MultinomialNB(), sample.counts, sample.labels, cv=PredefinedSplit(fold))
        is_right = answers == sample.labels
        assert (first[seed], whole[seed]) == pytest.approx((is_right[fold == 0].mean(), is_right.mean()))


def test_the_solution_is_exact_for_decimal_inputs():
    for percent, points in product(range(1, 100), range(1, 11)):
        exact = Fraction(4 * percent * (100 - percent), points**2)
        assert error_bar_exercise.answer(percent / 100, points / 100) == math.ceil(exact)


def baseline_by_example(y, fold, among_ties=min):
    return sum(among_ties(multimode(y[fold != fold[i]])) == y[i] for i in range(len(y))) / len(y)


def tuned_by_example(is_right, fold):
    winners = [max(is_right, key=lambda answers: sum(answers[fold != number])) for number in fold]
    return np.mean([answers[i] for i, answers in enumerate(winners)])


RIGHT = [
    (error_bar_exercise, lambda p, bar: math.ceil((2 * math.sqrt(p * (1 - p)) / bar) ** 2)),
    (error_bar_exercise, lambda p, bar: math.ceil(p * (1 - p) / (bar / 2) ** 2)),
    (error_bar_exercise, lambda p, bar: next(m for m in count(1) if 2 * math.sqrt(p * (1 - p) / m) <= bar)),
    (baseline_exercise, baseline_by_example),
    (
        baseline_exercise,
        lambda y, fold: np.mean(cross_val_predict(DummyClassifier(), y, y, cv=PredefinedSplit(fold)) == y),
    ),
    (tuning_exercise, tuned_by_example),
    (
        tuning_exercise,
        lambda right, fold: right[(1 * right @ (fold[:, None] != fold)).argmax(axis=0)].trace() / len(fold),
    ),
]
WRONG = [
    (error_bar_exercise, lambda p, bar: int(p * (1 - p) * (2 / bar) ** 2) + 1, "one more"),
    (error_bar_exercise, lambda p, bar: next(m for m in count(1) if 2 * math.sqrt(p * (1 - p) / m) < bar), "one more"),
    (error_bar_exercise, lambda p, bar: math.ceil(p * (1 - p) * (1.96 / bar) ** 2), "1.96"),
    (error_bar_exercise, lambda p, bar: p * (1 - p) * (2 / bar) ** 2, "whole number"),
    (error_bar_exercise, lambda p, bar: math.ceil(p * (1 - p) / bar**2), "asked for two"),
    (baseline_exercise, lambda y, fold: baseline_by_example(y, fold, max), "tie"),
    (baseline_exercise, lambda y, fold: np.mean(y == np.bincount(y).argmax()), "leak"),
    (baseline_exercise, lambda y, fold: baseline_by_example(y, np.arange(len(y))), "expected"),
    (tuning_exercise, lambda right, fold: tuned_by_example(right[::-1], fold), "tie"),
    (tuning_exercise, lambda right, fold: max(map(np.mean, right)), "winner's curse"),
    (tuning_exercise, lambda right, fold: tuned_by_example(right, np.arange(len(fold))), "expected"),
    (tuning_exercise, lambda right, fold: tuned_by_example(right, fold == 0), "expected"),
]
test_a_right_answer_passes, test_a_mistake_gets_advice_that_fits = attempt_tests(RIGHT, WRONG)


def test_the_inputs_are_small_enough_to_check_on_paper():
    assert max(np.size(part) for e in (baseline_exercise, tuning_exercise) for case in e.cases() for part in case) < 25
