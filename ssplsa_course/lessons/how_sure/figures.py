"""Figures for the lesson on calibration."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, PercentFormatter
from numpy.typing import NDArray

from ssplsa_course.kit.plotting import BLACK, BLUE, GREY, PALE, RED, new_figure, series_color, styled

Curves = Mapping[str, tuple[NDArray, NDArray]]


def plot_reliability(axes: Axes, bins: pd.DataFrame, color: str) -> None:
    """A dot for each bin of `metrics.reliability`, with an area that grows with its share of the documents."""
    axes.plot([0, 1], [0, 1], "--", color=GREY, linewidth=1.5, label="calibrated")
    areas = 15 + 900 * bins["count"] / bins["count"].sum()
    axes.scatter(bins["confidence"], bins["accuracy"], areas, color, alpha=0.8, clip_on=False, zorder=3, label="bins")
    axes.text(0.97, 0.04, "too sure", ha="right", color=GREY)
    axes.text(0.03, 0.9, "too modest", color=GREY)
    axes.set(xlim=(0, 1), ylim=(0, 1), xticks=(0, 0.5, 1), yticks=(0, 0.5, 1), xlabel="confidence", ylabel="accuracy")


@styled
def reliability_figure(title: str, panels: Mapping[str, pd.DataFrame], model: str) -> Figure:
    figure, row = new_figure(title, columns=len(panels), squeeze=False, sharey=True)
    for axes, (name, bins) in zip(row[0], panels.items(), strict=True):
        plot_reliability(axes, bins, series_color(model, 0))
        axes.set_title(name, pad=16)
        axes.label_outer()
    return figure


@styled
def temperature_figure(title: str, temperatures: NDArray, losses: NDArray, even_loss: float) -> Figure:
    figure, axes = new_figure(title, height=3.6)
    axes.plot(temperatures, losses, color=series_color("balanced", 0), label="the model, at temperature T")
    axes.axhline(even_loss, color=GREY, linestyle="--", linewidth=1.5, label="the same for every class")
    axes.plot(temperatures[np.argmin(losses)], np.min(losses), "o", color=BLACK, markersize=10, label="lowest")
    axes.set(xscale="log", xlabel="temperature T", ylabel="log loss, held-out labels")
    axes.set_xticks([0.5, 1, 2, 5, 10, 20, 50], ["0.5", "1", "2", "5", "10", "20", "50"])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.legend()
    return figure


@styled
def errors_figure(title: str, errors: pd.DataFrame) -> Figure:
    """`errors` has a row for each seed, with the columns corpus, model, before and after."""
    figure, panels = new_figure(title, columns=errors["model"].nunique(), height=3.8, sharex=True, sharey=True)
    corpora = errors["corpus"].unique().tolist()
    for axes, (model, runs) in zip(panels, errors.groupby("model", sort=False), strict=True):
        rows = runs["corpus"].map(corpora.index).to_numpy(float)
        axes.plot(runs["before"], rows - 0.13, "o", color=RED, alpha=0.7, markersize=9, label="before")
        axes.plot(runs["after"], rows + 0.13, "s", color=BLUE, alpha=0.7, markersize=9, label="after")
        axes.set_yticks(range(len(corpora)), corpora)
        axes.set(title=model, xlabel="calibration error (a dot a seed)", ylim=(len(corpora) - 0.5, -0.5))
        axes.grid(axis="x", color=PALE)
    panels[0].set_xlim(left=0)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")
    return figure


@styled
def roc_figure(title: str, curves: Curves) -> Figure:
    figure, axes = new_figure(title)
    for name, curve in curves.items():
        axes.plot(*curve, label=name, clip_on=False)
    axes.plot([0, 1], [0, 1], "--", color=GREY, linewidth=1.5, label="a random order")
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="false positive rate: wrong answers kept")
    axes.set_ylabel("true positive rate:\nright answers kept")
    figure.legend(loc="outside right center")
    return figure


@styled
def coverage_figure(title: str, runs: Mapping[str, list[tuple[NDArray, NDArray]]]) -> Figure:
    """For each name, a curve of `metrics.accuracy_by_coverage` for each seed."""
    figure, axes = new_figure(title)
    for position, (name, curves) in enumerate(runs.items()):
        for seed, (coverage, accuracy) in enumerate(curves):
            enough = coverage >= 0.05  # the first few answers are all noise
            axes.plot(coverage[enough], accuracy[enough], f"C{position}", linewidth=1.8, label="" if seed else name)
    axes.set(xlim=(0, 1), xlabel="coverage: the share of documents answered", ylabel="accuracy of the answers")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y", color=PALE)
    figure.legend(loc="outside right center", title="a line a seed")
    return figure
