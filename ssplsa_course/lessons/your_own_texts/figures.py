"""Figures of a student's own file, which may hold any names and any number of classes."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from ssplsa_core.labels import UNLABELED
from ssplsa_core.plsa import PLSA
from ssplsa_core.project.grading import Grade
from ssplsa_core.project.labels import Labels
from ssplsa_course.kit.plotting import (
    BLACK,
    BLUE,
    SERIES_COLORS,
    SKY,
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
    """Each aspect's likeliest words, beside its mean weight in the documents."""
    weights = topics.aspect_given_doc_.mean(axis=0)
    order = np.argsort(-weights, kind="stable")
    top_words = vocabulary[np.argsort(-topics.word_given_aspect_[order], axis=1, kind="stable")[:, :5]]
    names = [textwrap.shorten(", ".join(_short(word) for word in words), 62, placeholder="") for words in top_words]
    figure, axes = new_figure("What the texts are about, found with no labels", height=1.4 + 0.42 * len(order))
    axes.barh(range(len(order)), weights[order], color=BLUE)
    axes.set_yticks(range(len(order)), [as_typed(name.rstrip(",")) for name in names])
    axes.set(xlabel="mean P(α|x)", ylabel="top words")
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.invert_yaxis()
    return figure


@styled
def labels_figure(labels: Labels) -> Figure:
    """The labels of each class in the two sets."""
    corpus = labels.corpus
    parts = [corpus.labels[rows] for rows in (labels.train, labels.test)]
    in_train, in_test = (np.bincount(y[y != UNLABELED], minlength=len(corpus.class_names)) for y in parts)
    shown = np.argsort(-(in_train + in_test), kind="stable")[:MOST_ROWS]
    title = f"Labels so far: {in_train.sum():,} for training, {in_test.sum():,} for testing"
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


def selection_bias_figure(accuracies: dict[str, NDArray]) -> Figure:
    """Two rows for random labels and then two for active ones, in their strategies' colors."""
    *_, true, estimated = accuracies.values()
    title = f"With active labels, cross-validation is off by {100 * abs(np.mean(estimated - true)):.0f} points"
    figure = spread_figure(title, accuracies, "accuracy")
    for position, line in enumerate(figure.axes[0].lines):
        line.set_color(SERIES_COLORS["random" if position < len(accuracies) else "top-two margin"])
    return figure


def grade_figure(grade: Grade) -> Figure:
    """The confusion matrix on the test set, under the accuracy and its interval."""
    names = [_short(name, 16) for name in grade.confusion.index]
    title = f"The accuracy is {grade.accuracy:.0%}, with a 95% interval from {grade.low:.0%} to {grade.high:.0%}"
    return matrix_figure(title, grade.confusion.to_numpy(), names, names)


@styled
def proportions_figure(proportions: pd.DataFrame) -> Figure:
    """The largest classes of `Project.shares`, each with its interval."""
    shown = proportions.head(MOST_ROWS)
    figure, axes = new_figure("The class proportions, with their 95% intervals", height=1.6 + 0.45 * len(shown))
    axes.hlines(range(len(shown)), shown["low"], shown["high"], color=SKY, linewidth=7)
    axes.plot(shown["share"], range(len(shown)), "o", color=BLACK, markersize=9, clip_on=False)
    axes.set_yticks(range(len(shown)), [as_typed(_short(name)) for name in shown.index])
    axes.set(
        xlabel="proportion of the texts", ylabel="class" if len(shown) == len(proportions) else "the largest classes"
    )
    axes.set(xlim=(0, None), ylim=(len(shown) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure
