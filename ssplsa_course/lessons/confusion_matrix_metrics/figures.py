"""Figures for the lesson on the confusion matrix and its scores."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from ssplsa_course.kit.plotting import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PALE,
    PINK,
    RED,
    SKY,
    new_figure,
    plot_matrix,
    plot_spread,
    styled,
)

DIAGNOSES = ("benign", "malignant")
CELL_NAMES = np.array([["TN", "FP"], ["FN", "TP"]])
CELL_WORDS = np.array([["true negatives", "false positives"], ["false negatives", "true positives"]])
SCORE_STYLES = {"precision": (PINK, "--"), "recall": (GREEN, "-."), "F1": (BLACK, "-")}


def plot_four_counts(axes: Axes, matrix: NDArray, names: NDArray = CELL_NAMES) -> None:
    """A two-class matrix, the negative class first, with each cell named."""
    plot_matrix(axes, matrix, DIAGNOSES, DIAGNOSES, number_format="{:,.0f}")
    for text, name in zip(axes.texts, names.flat, strict=True):
        text.set(text=f"{name}\n{text.get_text()}", size=15)


def plot_radii(axes: Axes, radius: NDArray, is_malignant: NDArray, weights: NDArray, threshold: float) -> None:
    edges = np.arange(6, 30)
    for name, members, color in zip(DIAGNOSES, (~is_malignant, is_malignant), (BLUE, ORANGE), strict=True):
        heights = np.histogram(radius[members], edges, weights=weights[members])[0]
        axes.stairs(heights, edges, fill=True, color=color, alpha=0.4, label=name)
        axes.stairs(heights, edges, color=color, linewidth=2)
    axes.axvline(threshold, color=BLACK, label="threshold")
    axes.set(xlabel="mean radius of the nuclei", ylabel="patients")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, borderaxespad=0.1, handlelength=1)


@styled
def four_counts_figure(title: str, matrix: NDArray) -> Figure:
    figure, axes = new_figure(title, height=4.0)
    plot_four_counts(axes, matrix, np.strings.add(CELL_WORDS, np.strings.add(", ", CELL_NAMES)))
    return figure


@styled
def radii_figure(title: str, radius: NDArray, is_malignant: NDArray, threshold: float) -> Figure:
    figure, axes = new_figure(title)
    plot_radii(axes, radius, is_malignant, np.ones(len(radius)), threshold)
    return figure


@styled
def threshold_figure(title: str, thresholds: NDArray, scores: Mapping[str, NDArray]) -> Figure:
    figure, axes = new_figure(title)
    for name, values in scores.items():
        color, dashes = SCORE_STYLES[name]
        axes.plot(thresholds, values, dashes, color=color, label=name)
    axes.set(xlabel="threshold on the radius", ylabel="score on the training set", ylim=(0, 1.03))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color=PALE)
    axes.legend(loc="lower left")
    return figure


@styled
def means_figure(title: str, grid: NDArray, means: Mapping[str, NDArray]) -> Figure:
    """Each mean has a row for each recall in `grid`, and a column for each precision."""
    figure, panels = new_figure(title, columns=len(means), height=4.2, sharey=True)
    for axes, (name, values) in zip(panels, means.items(), strict=True):
        axes.contourf(grid, grid, values, levels=np.linspace(0, 1, 11), alpha=0.6)
        axes.contour(grid, grid, values, levels=[0.1, 0.3, 0.5, 0.7, 0.9], colors=BLACK, linewidths=1).clabel()
        axes.set(title=name, xlabel="precision", xlim=(0, 1), ylim=(0, 1), aspect="equal")
    panels[0].set_ylabel("recall")
    return figure


@styled
def errors_figure(title: str, matrices: Mapping[str, NDArray]) -> Figure:
    """Each rule has an array of shape (splits, 2, 2)."""
    figure, panels = new_figure(title, columns=2, height=3.8, sharex=True, sharey=True)
    for axes, cell, name in zip(panels, [(1, 0), (0, 1)], ["missed cancers", "false alarms"], strict=True):
        for row, stack in enumerate(matrices.values()):
            counts = stack[:, *cell]
            axes.barh(row, counts.mean(), height=0.6, color=PALE)
            axes.plot(counts, np.full(len(counts), row), "o", color=BLACK, alpha=0.5, markersize=8)
        axes.set_xlabel(f"{name} in the test set")
    panels[0].set_yticks(range(len(matrices)), list(matrices))
    panels[0].invert_yaxis()
    figure.supxlabel("dots: splits, bars: means", size=13)
    return figure


@styled
def classes_figure(title: str, names: NDArray, sizes: NDArray, f1: NDArray, micro: float, macro: float) -> Figure:
    order = np.argsort(-sizes, kind="stable")
    figure, axes = new_figure(title)
    axes.barh(range(len(order)), f1[order], color=SKY, tick_label=[f"{names[y]} ({sizes[y]})" for y in order])
    axes.invert_yaxis()
    for position in np.flatnonzero(f1[order] == 0):
        axes.text(0.01, position, "0%", va="center", color=GREY)
    for name, value, color, dashes in ("micro", micro, BLACK, "-"), ("macro", macro, RED, "--"):
        axes.axvline(value, color=color, linestyle=dashes, label=f"{name}-F1 {value:.0%}")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0.1)
    axes.set(xlabel="F1", ylabel="topic (test articles)", xlim=(0, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


@styled
def averages_figure(title: str, scores: Mapping[str, NDArray]) -> Figure:
    """Each model has a row for each seed, holding micro-F1 and macro-F1."""
    figure, panels = new_figure(title, columns=2, height=4.2, sharex=True, sharey=True)
    for column, (axes, average) in enumerate(zip(panels, ("micro", "macro"), strict=True)):
        plot_spread(axes, {name: runs[:, column] for name, runs in scores.items()}, f"{average}-F1 (one dot per seed)")
    panels[0].set_xlim(0, 1)
    return figure
