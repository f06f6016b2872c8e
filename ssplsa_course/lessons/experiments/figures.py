"""Figures for the lesson on the experiments."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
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

VERDICT_COLORS = {"▼ behind": ORANGE, "unclear": "#EEEEEE", "▲ ahead": SKY}


def plot_verdicts(axes: Axes, differences: pd.DataFrame) -> None:
    """A grid of mean differences, from a table indexed by (row, ratio) with the columns of `Difference`."""
    rows = differences.index.unique(0)
    mean, low, high = (differences[part].unstack().loc[rows].sort_index(axis=1) for part in Difference._fields)
    signs = ((low > 0).astype(int) - (high < 0)).where(mean.notna()).to_numpy()
    colors = ListedColormap(list(VERDICT_COLORS.values()))
    axes.pcolormesh(signs, cmap=colors, vmin=-1, vmax=1, edgecolors="white", linewidth=2)
    for row, column in np.argwhere(~np.isnan(signs)):
        text = {-1: "▼", 0: "", 1: "▲"}[signs[row, column]] + f"{mean.iat[row, column]:+.1f}".replace("-", "−")
        axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", size=13, in_layout=False)
    axes.set_xticks(np.arange(mean.shape[1]) + 0.5, map(percent, mean.columns))
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


@styled
def verdict_figure(title: str, panels: Mapping[str, pd.DataFrame]) -> Figure:
    """`plot_verdicts` of each table, one above another."""
    height = 1.3 + sum(0.4 + 0.34 * len(table.index.unique(0)) for table in panels.values())
    figure, grid = new_figure(title, rows=len(panels), height=height, sharex=True, squeeze=False)
    for axes, (name, differences) in zip(grid.flat, panels.items(), strict=True):
        plot_verdicts(axes, differences)
        axes.set_title(name)
    axes.set_xlabel("labeled ratio")
    key = [Patch(color=color, label=name) for name, color in VERDICT_COLORS.items()]
    figure.legend(handles=key[::-1], loc="outside right center", title="mean gain in\npoints, and\nits verdict")
    return figure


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
