"""The figures of the lesson on cheap labels."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MultipleLocator, PercentFormatter
from numpy.typing import ArrayLike, NDArray

from ssplsa_course.kit.plotting import BASELINE, BLUE, ORANGE, PALE, new_figure, plot_curves, plot_spread, styled


@styled
def proportions_figure(title: str, labels: Mapping[str, NDArray], class_names: Sequence[str]) -> Figure:
    """For each source of labels, one bar that is divided among the classes."""
    figure, axes = new_figure(title, height=3.6)
    fractions = np.array([np.bincount(own, minlength=len(class_names)) / len(own) for own in labels.values()])
    starts = fractions.cumsum(axis=1) - fractions
    for k, name in enumerate(class_names):
        axes.barh(list(labels), fractions[:, k], left=starts[:, k], label=name, edgecolor="white")
    axes.set(xlabel="fraction of the tweets", xlim=(0, 1))
    axes.invert_yaxis()
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside lower center", ncols=len(class_names))
    return figure


@styled
def votes_figure(title: str, sizes: Sequence[int], accuracies: ArrayLike, language_model: float) -> Figure:
    """A majority's (seeds, sizes) accuracies, above a line for the language model's."""
    figure, axes = new_figure(title, height=3.6)
    plot_curves(axes, sizes, {"majority vote of people": accuracies}, "accuracy")
    axes.axhline(language_model, color=BASELINE, linestyle="--", label="language model, raw")
    axes.set(xlabel="ratings per tweet", xticks=sizes)
    axes.legend(loc="upper left")
    return figure


@styled
def estimates_figure(title: str, tables: Mapping[str, pd.DataFrame]) -> Figure:
    """One panel per table, which has one row per labeler and the columns `true` and `estimated`."""
    figure, panels = new_figure(title, columns=len(tables), sharex=True, sharey=True)
    for axes, (name, table) in zip(panels, tables.items(), strict=True):
        rows = np.arange(len(table))
        axes.hlines(rows, table["true"], table["estimated"], color=PALE)
        axes.plot(table["true"], rows, "o", color=BLUE, markersize=12, label="true")
        axes.plot(table["estimated"], rows, "D", color=ORANGE, markersize=8, label="estimated by Dawid–Skene")
        axes.set_yticks(rows, table.index)
        axes.set(title=name, xlabel="accuracy of the labeler", ylim=(len(table) - 0.5, -0.5))
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


@styled
def combining_figure(title: str, scores: Mapping[str, pd.DataFrame]) -> Figure:
    """One panel per set of labelers, whose table has one row per seed and one column per method."""
    figure, panels = new_figure(title, rows=len(scores), height=5.2, sharex=True)
    for axes, (name, by_method) in zip(panels, scores.items(), strict=True):
        plot_spread(axes, dict(by_method), "accuracy (one dot per seed)")
        axes.set_title(name)
        axes.xaxis.set_major_locator(MultipleLocator(0.05))
        axes.label_outer()
    return figure
