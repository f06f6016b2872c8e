"""Figures for the lesson on calibration, prediction sets and intervals."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, PercentFormatter
from numpy.typing import NDArray

from ssplsa_course.kit.plotting import BLACK, BLUE, GREEN, GREY, MARKERS, PALE, PINK, RED, new_figure, styled

MODEL_COLORS = {"BalancedPLSA": GREEN, "naive Bayes with EM": PINK}


def plot_reliability(axes: Axes, bins: pd.DataFrame, color: str) -> None:
    """A dot for each bin of `metrics.reliability`, with an area that grows with its fraction of the documents."""
    axes.plot([0, 1], [0, 1], "--", color=GREY, linewidth=1.5, label="calibrated")
    areas = 15 + 900 * bins["count"] / bins["count"].sum()
    axes.scatter(bins["confidence"], bins["accuracy"], areas, color, alpha=0.8, clip_on=False, zorder=3, label="bins")
    axes.text(0.97, 0.04, "overconfident", ha="right", color=GREY)
    axes.text(0.03, 0.9, "underconfident", color=GREY)
    axes.set(xticks=(0, 0.5, 1), yticks=(0, 0.5, 1), xlabel="confidence", ylabel="accuracy")
    axes.set(xlim=(0, 1.08), ylim=(0, 1.1))  # the largest dot is often at 1


@styled
def reliability_figure(title: str, panels: Mapping[str, pd.DataFrame], model: str) -> Figure:
    figure, row = new_figure(title, columns=len(panels), squeeze=False, sharey=True)
    for axes, (name, bins) in zip(row[0], panels.items(), strict=True):
        plot_reliability(axes, bins, MODEL_COLORS[model])
        axes.set_title(name)
        axes.label_outer()
    return figure


@styled
def temperature_figure(title: str, temperatures: NDArray, losses: NDArray, uniform_loss: float) -> Figure:
    figure, axes = new_figure(title, height=3.6)
    axes.plot(temperatures, losses, color=MODEL_COLORS["BalancedPLSA"], label="the model, at temperature T")
    axes.axhline(uniform_loss, color=GREY, linestyle="--", linewidth=1.5, label="equal probabilities for all classes")
    axes.plot(temperatures[np.argmin(losses)], np.min(losses), "o", color=BLACK, markersize=10, label="lowest")
    axes.set(xscale="log", xlabel="temperature T", ylabel="log loss, calibration set")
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
        axes.set(title=model, xlabel="calibration error (one dot per seed)", ylim=(len(corpora) - 0.5, -0.5))
        axes.grid(axis="x", color=PALE)
    panels[0].set_xlim(left=0)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")
    return figure


@styled
def sets_figure(title: str, trials: pd.DataFrame, target: float) -> Figure:
    """`trials` has the columns corpus, method, coverage and size. A line spans the middle 90% of the trials."""
    figure, panels = new_figure(title, columns=2, height=4.4, sharey=True)
    corpora = trials["corpus"].unique().tolist()
    for axes, column in zip(panels, ("coverage", "size"), strict=True):
        for position, (method, runs) in enumerate(trials.groupby("method", sort=False)):
            values = runs.groupby("corpus", sort=False)[column]
            rows, color = np.arange(len(corpora)) + 0.22 * (position - 1), (RED, GREY, BLUE)[position]
            axes.hlines(rows, values.quantile(0.05), values.quantile(0.95), color, linewidth=2)
            axes.plot(values.mean(), rows, MARKERS[position], color=color, markersize=9, label=method)
        axes.set_yticks(range(len(corpora)), corpora)
        axes.set_ylim(len(corpora) - 0.5, -0.5)
    panels[0].axvline(target, color=BLACK, linestyle="--", linewidth=1.2)
    panels[0].xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    panels[0].set_xlabel(f"coverage (target: {target:.0%})")
    panels[1].set(xlabel="mean number of classes in a set", xlim=(0, None))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


@styled
def classes_figure(title: str, coverages: NDArray, names: NDArray, sizes: NDArray, target: float) -> Figure:
    """`coverages` has a row for each seed and a column for each class. The largest class comes first."""
    figure, axes = new_figure(title, height=4.4)
    order = np.argsort(-sizes, kind="stable")
    rows = np.tile(np.arange(len(order)), len(coverages))
    axes.plot(coverages[:, order].ravel(), rows, "o", color=BLUE, alpha=0.6, markersize=9, label="one dot per seed")
    axes.axvline(target, color=BLACK, linestyle="--", linewidth=1.2, label=f"target: {target:.0%}")
    axes.set_yticks(range(len(order)), [f"{names[y]} ({sizes[y] / sizes.sum():.1%})" for y in order])
    axes.set(xlim=(0, 1.02), xlabel="coverage within the class", ylabel="true class (proportion)")
    axes.invert_yaxis()
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y", color=PALE)
    axes.legend(loc="upper left")
    return figure


@styled
def intervals_figure(title: str, intervals: Mapping[str, NDArray], true_value: float, n_shown: int = 40) -> Figure:
    """A panel for each method, from its rows of (low, high). The panel's title counts all rows, shown or not."""
    figure, panels = new_figure(title, columns=len(intervals), height=4.6, sharex=True, sharey=True)
    for axes, (method, ends) in zip(panels, intervals.items(), strict=True):
        covers = (ends[:, 0] <= true_value) & (true_value <= ends[:, 1])
        for chosen, color, width, name in ((covers, BLUE, 1.5, "contains it"), (~covers, RED, 3.5, "misses it")):
            rows = np.flatnonzero(chosen[:n_shown])
            axes.hlines(rows + 1, *ends[rows].T, color, linewidth=width, label=name)
        axes.axvline(true_value, color=BLACK, linestyle="--", linewidth=1.2, label="true proportion")
        axes.set(title=f"{method}\ncoverage {covers.mean():.0%}", xlabel="class proportion")
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    panels[0].set_ylabel(f"trial (the first {n_shown})")
    handles, names = panels[0].get_legend_handles_labels()
    figure.legend(handles[::-1], names[::-1], loc="outside lower center", ncols=3)
    return figure
