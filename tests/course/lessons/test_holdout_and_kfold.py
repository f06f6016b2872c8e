import numpy as np
import pytest

from ssplsa_core import NaiveBayesEM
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


def test_more_folds_scatter_one_round_but_barely_change_the_whole():
    (first_of_2, all_2), (first_of_20, all_20) = sample_scores(2, 200), sample_scores(20, 200)
    assert first_of_20.std() > 2 * first_of_2.std()
    assert all_20.std() == pytest.approx(all_2.std(), rel=0.3)
    assert 0 < all_20.mean() - all_2.mean() < 0.04


def test_more_tweets_raise_the_score_and_steady_it():
    few, many = sample_scores(5, 50)[1], sample_scores(5, 800)[1]
    assert many.mean() > few.mean() + 0.04 and many.std() < few.std() / 3
