"""Figures of a student's own file, which may hold any names and any number of classes."""

import textwrap

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from ssplsa_core.corpora import Corpus
from ssplsa_core.labels import UNLABELED
from ssplsa_core.metrics import confusion_matrix
from ssplsa_core.plsa import PLSA
from ssplsa_course.kit.plotting import (
    BLUE,
    SERIES_COLORS,
    TEST,
    TRAIN,
    as_typed,
    matrix_figure,
    new_figure,
    spread_figure,
    styled,
)

MOST_ROWS = 12


def _short(text: str, width: int = 22) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


@styled
def topics_figure(topics: PLSA, vocabulary: NDArray) -> Figure:
    """Each aspect's likeliest words, beside its share of the documents."""
    shares = topics.aspect_given_doc_.mean(axis=0)
    order = np.argsort(-shares, kind="stable")
    top_words = vocabulary[np.argsort(-topics.word_given_aspect_[order], axis=1, kind="stable")[:, :7]]
    names = [textwrap.shorten(", ".join(_short(word) for word in words), 62, placeholder="") for words in top_words]
    figure, axes = new_figure("What the texts are about, found with no labels", height=1.4 + 0.42 * len(order))
    axes.barh(range(len(order)), shares[order], color=BLUE)
    axes.set_yticks(range(len(order)), [as_typed(name.rstrip(",")) for name in names])
    axes.set(xlabel="mean P(α|x)", ylabel="top words")
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.invert_yaxis()
    return figure


@styled
def labels_figure(corpus: Corpus, train: NDArray, test: NDArray) -> Figure:
    """The labels of each class in the two sets."""
    parts = [corpus.labels[rows] for rows in (train, test)]
    in_train, in_test = (np.bincount(y[y != UNLABELED], minlength=len(corpus.class_names)) for y in parts)
    shown = np.argsort(-(in_train + in_test), kind="stable")[:MOST_ROWS]
    title = f"Labels so far: {in_train.sum():,} to learn from, {in_test.sum():,} to grade with"
    figure, axes = new_figure(title, height=1.8 + 0.45 * len(shown))
    for shift, sizes, color, name in ((-0.2, in_train, TRAIN, "training set"), (0.2, in_test, TEST, "test set")):
        axes.barh(np.arange(len(shown)) + shift, sizes[shown], 0.4, color=color, label=name)
    axes.set_yticks(range(len(shown)), [as_typed(_short(name)) for name in corpus.class_names[shown]])
    axes.set(xlabel="labeled documents", ylabel="class" if len(shown) == len(in_test) else "the largest classes")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.invert_yaxis()
    if len(shown):
        figure.legend(loc="outside right center")
    return figure


def students_figure(grades: dict[str, NDArray]) -> Figure:
    """Two rows for random labels and then two for active ones, in their strategies' colors."""
    figure = spread_figure("Reuters: actively chosen labels make a good model look bad", grades, "accuracy")
    for position, line in enumerate(figure.axes[0].lines):
        line.set_color(SERIES_COLORS["random" if position < len(grades) else "top_two_margin"])
    return figure


def grade_figure(truth: NDArray, guess: NDArray, class_names: NDArray, interval: NDArray) -> Figure:
    """The confusion matrix on the test set, under the accuracy and its interval."""
    names = [_short(name, 16) for name in class_names[np.union1d(truth, guess)]]
    n_right, (low, high) = np.count_nonzero(truth == guess), interval
    title = f"{n_right:,} of {len(truth):,} right: the accuracy is probably between {low:.0%} and {high:.0%}"
    return matrix_figure(title, confusion_matrix(truth, guess), names, names)


@styled
def confidence_figure(confidence: NDArray) -> Figure:
    """How sure the model is of each document."""
    title = f"{np.mean(confidence >= 0.95):.0%} of the predictions have a confidence of 95% or more"
    figure, axes = new_figure(title, height=3.2)
    axes.hist(confidence.clip(0, 1), np.linspace(0, 1, 21), color=BLUE, rwidth=0.92)
    axes.set(xlabel="confidence: the largest P(y|x)", ylabel="documents", xlim=(0, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    return figure
