"""The figures of the lesson on sentence vectors."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, PercentFormatter
from numpy.typing import NDArray

from ssplsa_course.kit.plotting import (
    BLACK,
    CLASS_COLORS,
    MARKERS,
    PALE,
    SERIES_COLORS,
    new_figure,
    plot_curves,
    plot_spread,
    styled,
)


@styled
def map_figure(title: str, points: NDArray, labels: NDArray, class_names: Sequence[str]) -> Figure:
    """Documents as points in a plane, by class."""
    figure, axes = new_figure(title, height=5)
    for label, name in enumerate(class_names):
        axes.scatter(*points[labels == label].T, color=CLASS_COLORS[label], marker=MARKERS[label], label=name)
    axes.set(xlabel="first principal component", ylabel="second principal component")
    figure.legend(loc="outside right center")
    return figure


@styled
def corpora_figure(title: str, scores: pd.DataFrame) -> Figure:
    """A panel per corpus, and a curve per column of `scores`, whose rows are (corpus, per_class, seed)."""
    figure, panels = new_figure(title, columns=len(scores.index.unique("corpus")), height=4.4)
    for axes, (corpus, rows) in zip(panels, scores.groupby("corpus"), strict=True):
        sizes = rows.index.unique("per_class").sort_values()
        plot_curves(axes, sizes, {name: rows[name].unstack("per_class") for name in rows}, ylabel="")
        axes.set(title=corpus, xscale="log", xlabel="labels per class, on average")
        axes.set_xticks(sizes, map(str, sizes))
        axes.xaxis.set_minor_locator(NullLocator())
    panels[0].set_ylabel("test accuracy, mean ± sd")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


@styled
def shares_figure(
    title: str, truth: NDArray, predicted: NDArray, class_names: NDArray, claimed: NDArray | None = None
) -> Figure:
    """Each class's true and predicted share of the test documents, the commonest class first."""
    true_shares, shares = (np.bincount(y, minlength=len(class_names)) / len(y) for y in (truth, predicted))
    order, places = np.argsort(-true_shares), np.arange(len(class_names))
    figure, axes = new_figure(title)
    color = SERIES_COLORS["nearest description" if claimed is None else "two views"]
    axes.bar(places - 0.2, true_shares[order], 0.4, color=PALE, label="true")
    axes.bar(places + 0.2, shares[order], 0.4, color=color, label="predicted")
    if claimed is not None:
        axes.hlines(claimed[order], places - 0.45, places + 0.45, color=BLACK, label="claimed")
    axes.set_xticks(places, class_names[order])
    axes.set(xlabel="topic", ylabel="share of the test articles", ylim=(0, 0.6))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.legend()
    return figure


@styled
def iterations_figure(title: str, accuracies: Mapping[str, Sequence[float]]) -> Figure:
    """A curve for each name, from its accuracy at the start and after each iteration."""
    figure, axes = new_figure(title)
    iterations = np.arange(len(next(iter(accuracies.values()))))
    plot_curves(axes, iterations, accuracies)
    axes.set(xlabel="iteration (0 is the start)", xticks=iterations)
    axes.legend(loc="center right")
    return figure


@styled
def no_labels_figure(title: str, scores: pd.DataFrame) -> Figure:
    """A panel for each corpus, and a row of dots for each column of `scores`, whose rows are (corpus, seed)."""
    figure, panels = new_figure(title, columns=len(scores.index.unique("corpus")), height=4.2, sharey=True)
    for axes, (corpus, rows) in zip(panels, scores.groupby("corpus"), strict=True):
        plot_spread(axes, {name: rows[name] for name in rows}, xlabel="")
        axes.set(title=corpus, xlabel="", xlim=(0, 1), xticks=[0, 0.5, 1])
    figure.supxlabel("test accuracy (a dot for each seed, a tick at the mean)", size=14)
    return figure
