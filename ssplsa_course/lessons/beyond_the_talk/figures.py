"""Figures for the lesson on the balanced model."""

from collections.abc import Mapping, Sequence

import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ssplsa_course.kit.plotting import (
    BLACK,
    MARKERS,
    SERIES_COLORS,
    new_figure,
    plot_curves,
    plot_spread,
    ratio_axis,
    styled,
)


@styled
def gains_figure(title: str, gains: Mapping[str, pd.DataFrame]) -> Figure:
    """Each model's gain in points over its supervised version: one row per seed, one column per ratio."""
    figure, axes = new_figure(title, height=3.7)
    ratios = list(next(iter(gains.values())).columns)
    plot_curves(axes, ratios, dict(gains), "micro-F1 gained, in points")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.axhline(0, color=BLACK, linewidth=1)
    ratio_axis(axes, ratios)
    figure.legend(loc="outside right center", title="mean ± sd over seeds")
    return figure


@styled
def growth_figure(title: str, relative_sizes: NDArray, class_names: Sequence[str], first_seed: int = 0) -> Figure:
    """`relative_sizes[seed, iteration, class]`, for the class that ends highest in each seed."""
    figure, axes = new_figure(title, height=3.7)
    for position, run in enumerate(relative_sizes):
        worst = run[-1].argmax()
        label = f"seed {first_seed + position}: {class_names[worst]}"
        axes.plot(run[:, worst], marker=MARKERS[position % len(MARKERS)], markevery=5, label=label)
    axes.axhline(1, color=BLACK, linewidth=1, linestyle="--", label="true size")
    axes.set(xlabel="iteration", ylabel="pseudo-labels ÷ true size", xticks=range(0, len(run), 5), ylim=(0, None))
    figure.legend(loc="outside right center")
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
    figure.supxlabel("a dot for each seed, a tick at the mean", size=13)
    return figure
