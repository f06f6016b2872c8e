"""Figures for the lesson on the balanced model."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from ssplsa_course.kit.plotting import (
    BLACK,
    MARKERS,
    PALE,
    SERIES_COLORS,
    new_figure,
    plot_curves,
    plot_spread,
    ratio_axis,
    styled,
)


@styled
def gains_figure(title: str, gains: Mapping[str, pd.DataFrame]) -> Figure:
    """Each model's gain in points over its supervised twin, a row a seed and a column a ratio."""
    figure, axes = new_figure(title, height=3.7)
    ratios = list(next(iter(gains.values())).columns)
    plot_curves(axes, ratios, dict(gains), "micro-F1 gained, in points")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.axhline(0, color=BLACK, linewidth=1)
    ratio_axis(axes, ratios)
    figure.legend(loc="outside right center", title="mean ± sd over seeds")
    return figure


@styled
def swelling_figure(title: str, swelling: NDArray, class_names: Sequence[str], first_seed: int = 0) -> Figure:
    """`swelling[seed, iteration, class]`, guesses over true members, for the class that ends highest in each seed."""
    figure, axes = new_figure(title, height=3.7)
    for position, run in enumerate(swelling):
        worst = run[-1].argmax()
        label = f"seed {first_seed + position}: {class_names[worst]}"
        axes.plot(run[:, worst], marker=MARKERS[position % len(MARKERS)], markevery=5, label=label)
    axes.axhline(1, color=BLACK, linewidth=1, linestyle="--", label="true size")
    axes.set(xlabel="iteration", ylabel="guesses ÷ true members", xticks=range(0, len(run), 5), ylim=(0, None))
    figure.legend(loc="outside right center")
    return figure


@styled
def ladder_figure(title: str, ladders: Mapping[str, pd.DataFrame]) -> Figure:
    """`plot_spread` of the same rungs, in a panel for each corpus."""
    figure, panels = new_figure(title, columns=len(ladders), height=4.2, sharey=True)
    for axes, (corpus, rungs) in zip(panels, ladders.items(), strict=True):
        plot_spread(axes, dict(rungs), "accuracy (a dot a seed)")
        axes.set_title(corpus)
        axes.locator_params(axis="x", nbins=4, steps=[1, 5, 10])
        for line in axes.lines:  # every rung is a part of one model
            line.set_color(SERIES_COLORS["balanced"])
    return figure


@styled
def effects_figure(title: str, effects: Mapping[str, Mapping[str, ArrayLike]]) -> Figure:
    """A panel for each problem and a row for each change, from what it did to each seed's accuracy, as a share."""
    changes = list(next(iter(effects.values())))
    figure, grid = new_figure(
        title, columns=len(effects), height=1.7 + 0.36 * len(changes), sharex=True, sharey=True, squeeze=False
    )
    for axes, (problem, by_change) in zip(grid.flat, effects.items(), strict=True):
        axes.axvline(0, color=BLACK, linewidth=1)
        for row, change in enumerate(changes):
            points, color = 100 * np.asarray(by_change[change]), SERIES_COLORS["balanced"]
            axes.plot(points, np.full(len(points), row), "o", color=color, alpha=0.55, markersize=9, label=change)
            axes.plot(points.mean(), row, "|", color=color, markersize=20, markeredgewidth=3)
            axes.text(1.01, row, f"{points.mean():+.1f}", va="center", transform=axes.get_yaxis_transform())
        axes.set_yticks(range(len(changes)), changes)
        axes.set(title=problem, xlabel="points gained (a dot a seed)", ylim=(len(changes) - 0.4, -0.6))
        axes.grid(axis="x", color=PALE)
    return figure
