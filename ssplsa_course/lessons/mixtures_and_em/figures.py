"""Figures for the lesson on mixtures and EM."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from ssplsa_course.kit.plotting import (
    BLACK,
    BLUE,
    GREY,
    ORANGE,
    PALE,
    SERIES_COLORS,
    new_figure,
    plot_curves,
    styled,
)


@styled
def likelihood_figure(title: str, candidates: NDArray, likelihood: NDArray) -> Figure:
    """A coin's likelihood beside its logarithm, with the peak of each marked."""
    figure, panels = new_figure(title, columns=2, height=3.3)
    curves = {"likelihood": likelihood, "log-likelihood": np.log(likelihood)}
    for axes, (name, curve) in zip(panels, curves.items(), strict=True):
        axes.plot(candidates, curve, color=BLACK)
        axes.axvline(candidates[curve.argmax()], color=GREY, linestyle=":")
        axes.set(xlabel="p, the chance of heads", ylabel=name, xlim=(0, 1))
    return figure


def plot_rounds(axes: Axes, heads: NDArray, responsibilities: NDArray | None) -> None:
    """A bar for each round, shared between the two coins, or blank before any E step."""
    rounds = np.arange(len(heads))
    if responsibilities is None:
        axes.bar(rounds, 1, color=PALE, label="not yet shared out")
    else:
        fair, bent = responsibilities.T
        axes.bar(rounds, fair, bottom=bent, color=BLUE, label="fair coin")
        axes.bar(rounds, bent, color=ORANGE, label="bent coin")
    axes.set_xticks(rounds, map(str, heads))
    axes.set(xlabel="heads in the round", ylabel="responsibility", ylim=(0, 1))
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0.1, handlelength=1)


@styled
def rounds_figure(title: str, heads: NDArray, responsibilities: NDArray) -> Figure:
    figure, axes = new_figure(title, height=3.3)
    plot_rounds(axes, heads, responsibilities)
    return figure


@styled
def iterations_figure(title: str, panels: Mapping[str, ArrayLike]) -> Figure:
    """A panel for each name, from its (seeds, iterations) accuracies, against the level where EM began."""
    figure, grid = new_figure(title, columns=len(panels), sharey=True, squeeze=False)
    for axes, (name, scores) in zip(grid[0], panels.items(), strict=True):
        runs = np.asarray(scores)
        plot_curves(axes, np.arange(runs.shape[1]), {"naive Bayes with EM": runs})
        axes.axhline(runs[:, 0].mean(), color=SERIES_COLORS["naive Bayes"], linestyle="--", label="naive Bayes")
        axes.set(title=name.replace(", ", ",\n"), xlabel="EM iteration")
        axes.locator_params(axis="x", integer=True, nbins=6)
        axes.label_outer()
    handles, names = grid[0, 0].get_legend_handles_labels()
    figure.legend(handles, [f"{names[0]} (mean ± sd over seeds)", names[1]], loc="outside lower center", ncols=2)
    return figure
