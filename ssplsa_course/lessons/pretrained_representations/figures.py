"""The figures of the lesson on pretrained representations."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator
from numpy.typing import NDArray

from ssplsa_course.kit.controls import CORPUS_TITLES
from ssplsa_course.kit.plotting import (
    BLUE,
    CLASS_COLORS,
    GREY,
    MARKERS,
    ORANGE,
    new_figure,
    plot_curves,
    plot_spread,
    styled,
)


def plot_classes(axes: Axes, points: NDArray, classes: NDArray, class_names: Sequence[str]) -> None:
    for label, name in enumerate(class_names):
        axes.scatter(*points[classes == label].T, color=CLASS_COLORS[label], marker=MARKERS[label], label=name)
    axes.set(xlabel="first principal component", ylabel="second principal component")


@styled
def map_figure(title: str, points: NDArray, classes: NDArray, class_names: Sequence[str]) -> Figure:
    """Documents as points in a plane, by class."""
    figure, axes = new_figure(title, height=5)
    plot_classes(axes, points, classes, class_names)
    figure.legend(loc="outside right center")
    return figure


def _curves_by_corpus(title: str, scores: pd.DataFrame, ylabel: str, sharey: bool) -> Figure:
    figure, _ = new_figure(title, columns=len(scores.index.unique("corpus")), height=4.4, sharey=sharey)
    for axes, (corpus, rows) in zip(figure.axes, scores.groupby("corpus"), strict=True):
        sizes = rows.index.unique("per_class").sort_values()
        plot_curves(axes, sizes, {name: rows[name].unstack("per_class") for name in rows}, ylabel="")
        axes.set(title=CORPUS_TITLES.get(corpus, corpus), xscale="log", xlabel="labels per class")
        axes.set_xticks(sizes, map(str, sizes))
        axes.xaxis.set_minor_locator(NullLocator())
    figure.axes[0].set_ylabel(ylabel)
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure


@styled
def accuracy_figure(title: str, scores: pd.DataFrame) -> Figure:
    """A panel per corpus, and a curve per column of `scores`, whose rows are (corpus, per_class, seed)."""
    return _curves_by_corpus(title, scores, "test accuracy, mean ± sd", sharey=False)


@styled
def gain_figure(title: str, scores: pd.DataFrame, method: str, baseline: str) -> Figure:
    """As `accuracy_figure`, for the difference between two columns, seed by seed."""
    gains = pd.DataFrame({f"{method}, against logistic regression on {baseline}": scores[method] - scores[baseline]})
    figure = _curves_by_corpus(title, gains, "gain in points, mean ± sd", sharey=True)
    for axes in figure.axes:
        axes.axhline(0, color=GREY, linewidth=1.5)
        axes.yaxis.set_major_formatter(lambda gain, _: f"{round(100 * gain, 6):+g}" if gain else "0")
    return figure


@styled
def pairs_figure(title: str, groups: Mapping[str, tuple[NDArray, NDArray]]) -> Figure:
    """A panel for each (embeddings of length 1, classes), with the cosines of all its pairs."""
    figure, _ = new_figure(title, columns=len(groups), height=4.2, sharey=True)
    for axes, (name, (embeddings, classes)) in zip(figure.axes, groups.items(), strict=True):
        first, second = np.triu_indices(len(classes), 1)
        cosines, same = (embeddings @ embeddings.T)[first, second], classes[first] == classes[second]
        for label, chosen, color, line in ("same class", same, BLUE, "-"), ("different classes", ~same, ORANGE, "--"):
            counts, edges = np.histogram(cosines[chosen], np.linspace(-0.45, 1.05, 16))
            axes.stairs(counts / max(chosen.sum(), 1), edges, color=color, linestyle=line, linewidth=2.5, label=label)
        axes.set(title=name, xlabel="cosine of the pair")
    figure.axes[0].set_ylabel("fraction of such pairs")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


@styled
def no_labels_figure(title: str, scores: pd.DataFrame) -> Figure:
    """A panel for each corpus, and a row of dots for each column of `scores`, whose rows are (corpus, seed)."""
    figure, _ = new_figure(title, columns=len(scores.index.unique("corpus")), height=4.2, sharey=True)
    for axes, (corpus, rows) in zip(figure.axes, scores.groupby("corpus"), strict=True):
        plot_spread(axes, {name: rows[name] for name in rows}, xlabel="")
        axes.set(title=CORPUS_TITLES.get(corpus, corpus), xlabel="", xlim=(0, 1), xticks=[0, 0.5, 1])
    figure.supxlabel("test accuracy\none dot per seed, and a tick at the mean", size=14)
    return figure
