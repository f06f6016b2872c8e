"""Figures for the lesson on mixtures and EM."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ssplsa_course.kit.plotting import (
    BLACK,
    BLUE,
    GREY,
    ORANGE,
    PALE,
    new_figure,
    percent,
    plot_curves,
    series_color,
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
        axes.set(xlabel="p, the probability of heads", ylabel=name, xlim=(0, 1))
    return figure


def plot_trials(axes: Axes, heads: NDArray, responsibilities: NDArray | None) -> None:
    """A bar for each trial, split between the two coins, or blank before any E step."""
    trials = np.arange(len(heads))
    if responsibilities is None:
        axes.bar(trials, 1, color=PALE, label="no E step yet")
    else:
        fair, bent = responsibilities.T
        axes.bar(trials, fair, bottom=bent, color=BLUE, label="fair coin")
        axes.bar(trials, bent, color=ORANGE, label="bent coin")
    axes.set_xticks(trials, map(str, heads))
    axes.set(xlabel="heads in the trial", ylabel="responsibility", ylim=(0, 1))
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0.1, handlelength=1)


@styled
def trials_figure(title: str, heads: NDArray, responsibilities: NDArray) -> Figure:
    figure, axes = new_figure(title, height=3.3)
    plot_trials(axes, heads, responsibilities)
    return figure


def _effect(by_smoothing: Mapping[float, NDArray]) -> str:
    gains = [np.mean(runs[:, -1] - runs[:, 0]) for runs in by_smoothing.values()]
    return "gains" if min(gains) > 0 else "loses" if max(gains) < 0 else "is mixed"


@styled
def iterations_figure(ratio: float, scores: Mapping[str, Mapping[float, NDArray]]) -> Figure:
    """A panel per corpus and a curve per smoothing, from (seeds, iterations) accuracies. The title follows them."""
    effects = " and ".join(f"{_effect(by_smoothing)} on {corpus.title()}" for corpus, by_smoothing in scores.items())
    figure, panels = new_figure(f"With {percent(ratio)} labeled, EM {effects}", columns=len(scores), height=4.4)
    for axes, (corpus, by_smoothing) in zip(panels, scores.items(), strict=True):
        curves = {f"EM, smoothing {smoothing:g}": runs for smoothing, runs in by_smoothing.items()}
        for position, (smoothing, runs) in enumerate(by_smoothing.items()):
            name = f"labels alone, smoothing {smoothing:g}"
            axes.axhline(runs[:, 0].mean(), color=series_color(name, position), linestyle="--", label=name)
        plot_curves(axes, np.arange(runs.shape[1]), curves, "test accuracy (mean ± sd)")
        axes.set(title=corpus.title(), xlabel="EM iteration")
        axes.locator_params(axis="x", integer=True, nbins=6)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure
