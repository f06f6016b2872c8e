"""How much a k-fold score depends on k, and on how many labeled tweets there are."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ssplsa_core import Corpus
from ssplsa_core.experiments.protocol import cached_corpus
from ssplsa_course.kit.controls import Slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import BLACK, fix_margins, new_figure, plot_spread
from ssplsa_course.lessons.holdout_and_kfold.figures import parts_legend, plot_splits

N_SAMPLES = 30


@cache
def distinct_tweets() -> Corpus:
    """One tweet for each bag of words, as in the lesson."""
    tweets = cached_corpus("sentiment")
    columns, counts = (
        np.split(part, tweets.counts.indptr[1:-1]) for part in (tweets.counts.indices, tweets.counts.data)
    )
    rows = {(words.tobytes(), n.tobytes()): row for row, (words, n) in enumerate(zip(columns, counts, strict=True))}
    return tweets.take(sorted(rows.values()))


def held_out_predictions(counts: csr_array, y: NDArray, fold: NDArray) -> NDArray:
    """What add-one naive Bayes says of each document, when trained on the other folds.

    A split's counts are the totals less its test fold's, so all the splits cost little more than one fit.
    """
    rows, k, n_classes = np.arange(len(y)), fold.max() + 1, y.max() + 1
    member = csr_array((np.ones(len(y)), (fold * n_classes + y, rows)), shape=(k * n_classes, len(y)))
    words = (member @ counts).toarray().reshape(k, n_classes, -1)
    documents = member.sum(axis=1).reshape(k, n_classes)
    smoothed = words.sum(axis=0) - words + 1
    log_word_given_class = np.log(smoothed / smoothed.sum(axis=2, keepdims=True)).reshape(k * n_classes, -1)
    with np.errstate(divide="ignore"):  # a class may be missing from a split's training set
        log_prior = np.log(documents.sum(axis=0) - documents)
    log_joint = (counts @ log_word_given_class.T).reshape(-1, k, n_classes) + log_prior
    return log_joint[rows, fold].argmax(axis=1)


def sample_scores(k: int, n_tweets: int) -> tuple[NDArray, NDArray]:
    """For each random sample of tweets, the accuracy on its first fold and on all its folds."""
    tweets, fold = distinct_tweets(), np.arange(n_tweets) % k
    is_right = np.empty((N_SAMPLES, n_tweets), dtype=bool)
    for seed in range(N_SAMPLES):
        sample = tweets.take(np.random.default_rng(seed).permutation(len(tweets))[:n_tweets])
        is_right[seed] = held_out_predictions(sample.counts, sample.labels, fold) == sample.labels
    return is_right[:, fold == 0].mean(axis=1), is_right.mean(axis=1)


def draw_folds(k: int, n_tweets: int) -> Figure:
    first, whole = sample_scores(k, n_tweets)
    title = f"Standard deviation in points: {100 * first.std(ddof=1):.1f} for one fold, "
    figure, (left, right) = new_figure(title + f"{100 * whole.std(ddof=1):.1f} for all {k}", 2, width_ratios=(2, 3))
    fix_margins(figure, left=0.065, right=0.925, top=0.825, wspace=0.29)
    plot_splits(left, np.sort(np.arange(n_tweets) % k) == np.arange(k)[:, None], "tweets, sorted by fold")
    left.legend(handles=parts_legend(), loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0.1)
    plot_spread(right, {"fold 1\nalone": first, f"all {k}\nfolds": whole}, "accuracy (one dot per sample)")
    for line in right.lines:
        line.set_color(BLACK)  # blue and orange mean training and test here
    right.set_xlim(-0.03, 1.03)
    return figure


folds_explorer = Explorer(
    draw_folds,
    alt="The k folds as stripes, and the scores of 30 samples of tweets: on one fold, and on all the folds.",
    k=Slider("folds k", (2, 3, 4, 5, 10, 20), start=3),
    n_tweets=Slider("tweets n", (50, 100, 200, 400, 800), start=2),
).on_site(dict(k=..., n_tweets=...))
