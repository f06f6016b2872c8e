"""Figures for the lesson on the experiments."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ssplsa_core.experiments.results import Difference
from ssplsa_course.kit.plotting import (
    BLACK,
    GREY,
    ORANGE,
    PALE,
    SKY,
    new_figure,
    percent,
    plot_curves,
    series_color,
    styled,
)


@styled
def pairs_figure(title: str, scores: pd.DataFrame, difference: Difference) -> Figure:
    """Two methods' scores in points, a row a seed: as they are, and as the second minus the first."""
    figure, (left, right) = new_figure(title, columns=2, sharex=True)
    first, second = scores.columns
    left.vlines(scores.index, scores[first], scores[second], color=PALE)
    for position, (name, marker) in enumerate(zip(scores.columns, "os", strict=True)):
        left.plot(scores[name], marker, color=series_color(name, position), markersize=9, label=name)
    left.set(xlabel="seed", ylabel="micro-F1 in %", xticks=scores.index)
    right.plot(scores[second] - scores[first], "D", color=GREY, markersize=8)
    right.axhspan(difference.low, difference.high, color=SKY, alpha=0.4, linewidth=0, label="95% interval of the mean")
    right.axhline(0, color=BLACK, linewidth=1)
    right.set(xlabel="seed", ylabel="difference in points")
    figure.legend(loc="outside lower center", ncols=3)
    return figure


@styled
def intervals_figure(title: str, panels: Mapping[str, pd.DataFrame], xlabel: str) -> Figure:
    """Side by side, tables with a row a corpus and the columns of `Difference`: each mean, in its interval."""
    figure, grid = new_figure(title, columns=len(panels), height=3.6, sharex=True, sharey=True, squeeze=False)
    corpora = list(dict.fromkeys(corpus for table in panels.values() for corpus in table.index))
    for axes, (name, table) in zip(grid.flat, panels.items(), strict=True):
        axes.axvline(0, color=BLACK, linewidth=1)
        for corpus, (mean, low, high) in table[list(Difference._fields)].iterrows():
            row = corpora.index(corpus)
            color, marker = (SKY, "^") if low > 0 else (ORANGE, "v") if high < 0 else (GREY, "o")
            axes.plot([low, high], [row, row], color=color, linewidth=4, solid_capstyle="butt")
            axes.plot(mean, row, marker, color=color, markersize=12, markeredgecolor=BLACK, label=corpus)
        axes.set_title(name)
    axes.set_yticks(range(len(corpora)), corpora)
    axes.set_ylim(len(corpora) - 0.5, -0.5)
    figure.supxlabel(f"{xlabel}, with its 95% interval (▲ ahead, ● unclear, ▼ behind)", size=14)
    return figure


@styled
def panels_figure(title: str, curves: Mapping[str, Mapping[str, pd.DataFrame]], xlabel: str, log: bool) -> Figure:
    """Four panels of `plot_curves`. Each table holds micro-F1 in points, a row a seed and a column for each x."""
    figure, grid = new_figure(title, columns=2, rows=2, height=5.9)
    for axes, (corpus, tables) in zip(grid.flat, curves.items(), strict=True):
        x = next(iter(tables.values())).columns.to_numpy(float)
        shares: dict[str, ArrayLike] = {name: table.to_numpy() / 100 for name, table in tables.items()}
        plot_curves(axes, x, shares, "micro-F1")
        axes.set(title=corpus, xlabel=xlabel)
        if log:
            log_axis(axes, x)
    handles, names = axes.get_legend_handles_labels()
    figure.legend(handles, names, loc="outside lower center", ncols=min(len(names), 4), title="mean ± sd over seeds")
    return figure


def log_axis(axes: Axes, x: np.ndarray) -> None:
    """Ticks at the values, as percentages if they are ratios, leaving out those that would collide."""
    ticks = x[np.r_[True, x[2:] / x[1:-1] > 1.9, True]]
    axes.set_xscale("log")
    axes.set_xticks(ticks, [percent(tick) if x.max() < 1 else f"{tick:g}" for tick in ticks])
    axes.minorticks_off()
