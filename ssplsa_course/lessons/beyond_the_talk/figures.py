"""Figures for the lesson on the balanced model."""

import textwrap
from collections.abc import Mapping, Sequence

import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ssplsa_core.experiments.results import Difference
from ssplsa_course.kit.controls import CORPUS_TITLES
from ssplsa_course.kit.plotting import (
    BLACK,
    SERIES_COLORS,
    matrix_figure,
    new_figure,
    plot_curves,
    plot_spread,
    ratio_axis,
    styled,
)

RATIOS = [0.003, 0.01, 0.05, 0.2, 0.4]


@styled
def gains_figure(title: str, gains: Mapping[str, pd.Series]) -> Figure:
    """Each model's gain in micro-F1 over its supervised version, indexed by (seed, ratio)."""
    figure, axes = new_figure(title, height=4.2)
    points = {name: 100 * gain.unstack("ratio")[RATIOS] for name, gain in gains.items()}
    plot_curves(axes, RATIOS, points, "micro-F1 gained, in points")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.axhline(0, color=BLACK, linewidth=1)
    ratio_axis(axes, RATIOS)
    figure.legend(loc="outside right center", title="mean ± sd over seeds")
    return figure


def label_counts_figure(title: str, label_counts: Mapping[str, NDArray], class_names: Sequence[str]) -> Figure:
    """One column per way of drawing labels, with the classes in the order of the first column's counts."""
    table = pd.DataFrame(label_counts, index=class_names).round(1)
    table = table.sort_values(table.columns[0], ascending=False)
    columns = [textwrap.fill(name, 12) for name in table.columns]
    options = {"ylabel": "topic", "xlabel": "number of labels", "number_format": "{:g}"}
    figure = matrix_figure(title, table.to_numpy(), list(table.index), columns, **options)
    for label in figure.axes[0].get_xticklabels():
        label.set(rotation=0, ha="center")
    return figure


@styled
def panels_figure(title: str, panels: Mapping[str, pd.DataFrame]) -> Figure:
    """`plot_spread` of the same rows in each panel, from a table with one row per seed."""
    figure, grid = new_figure(title, columns=len(panels), height=4.4, sharex=True, sharey=True)
    for axes, (name, scores) in zip(grid, panels.items(), strict=True):
        plot_spread(axes, dict(scores), "accuracy")
        axes.set_title(name)
        axes.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])
        if not scores.columns.isin(SERIES_COLORS).any():  # the rows are variants of one model
            for line in axes.lines:
                line.set_color(SERIES_COLORS["balanced"])
    figure.supxlabel("one dot per seed, and a tick at the mean", size=13)
    return figure


def ablation_figure(ablations: Mapping[str, pd.DataFrame]) -> Figure:
    """`panels_figure` of tables that have a column "whole model"."""
    costs = [100 * (table["whole model"].mean() - table.mean().min()) for table in ablations.values()]
    return panels_figure(f"Removing a part of the model costs up to {max(costs):.0f} points", ablations)


@styled
def leads_figure(title: str, leads: Mapping[int, Mapping[str, Difference]]) -> Figure:
    """One panel per number of labels per class: each corpus's paired difference, in its interval."""
    figure, grid = new_figure(title, columns=len(leads), height=3.8, sharex=True, sharey=True)
    for axes, (per_class, by_corpus) in zip(grid, leads.items(), strict=True):
        table, rows = pd.DataFrame(by_corpus.values()), range(len(by_corpus))
        axes.axvline(0, color=BLACK, linewidth=1)
        axes.hlines(rows, table["low"], table["high"], color=SERIES_COLORS["balanced"], linewidth=5)
        axes.plot(table["mean"], rows, "o", color=BLACK, markersize=6)
        axes.set_yticks(rows, [CORPUS_TITLES.get(corpus, corpus) for corpus in by_corpus])
        axes.set(title=f"{per_class} labels per class", ylim=(len(rows) - 0.5, -0.5))
    figure.supxlabel("lead over the best baseline, in points\n(mean and 95% interval)", size=14)
    return figure
