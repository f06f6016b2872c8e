"""Figures for the lesson on fake labels."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike, NDArray

from ssplsa_course.kit.plotting import BLUE, PALE, RED, new_figure, plot_spread, styled

EVIDENCE_EDGES = (0.001, 1, 10)
EVIDENCE_NAMES = ("under 0.001\n(orphans)", "0.001 to 1\n(orphans)", "1 to 10", "over 10")


@styled
def orphans_figure(title: str, labeled_words: ArrayLike, confidence: ArrayLike, is_right: ArrayLike) -> Figure:
    """Aspects grouped by their labeled words: how many have the right class, and how sure they are."""
    figure, axes = new_figure(title)
    group, n_groups = np.digitize(np.asarray(labeled_words, dtype=float), EVIDENCE_EDGES), len(EVIDENCE_NAMES)
    sizes = np.bincount(group, minlength=n_groups)
    n_right = np.bincount(group, np.asarray(is_right, dtype=float), n_groups)
    sureness = np.bincount(group, np.asarray(confidence, dtype=float), n_groups) / np.maximum(sizes, 1)
    axes.bar(EVIDENCE_NAMES, n_right, color=BLUE, label="right class")
    tops = axes.bar(EVIDENCE_NAMES, sizes - n_right, bottom=n_right, color=RED, label="wrong class")
    axes.bar_label(tops, [f"{mean:.0%} sure" for mean in sureness], padding=3)
    axes.set(xlabel="labeled words that the aspect holds", ylabel="aspects", ylim=(0, 1.15 * sizes.max()))
    figure.legend(loc="outside right center", reverse=True)
    return figure


@styled
def confidence_figure(title: str, fake_weights: NDArray, confidences: Mapping[str, ArrayLike]) -> Figure:
    """A line for each document: the probability of its best class, of two, against λ."""
    figure, axes = new_figure(title, height=3.8)
    for (name, confidence), style in zip(confidences.items(), ("-", "--"), strict=True):
        axes.plot(fake_weights, confidence, style, label=name)
    axes.axhline(0.5, color=PALE)
    axes.set(xscale="log", xlabel="λ", ylabel="P(food | x)", ylim=(0.45, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="upper right")
    return figure


@styled
def starts_figure(title: str, panels: Mapping[str, Mapping[str, ArrayLike]]) -> Figure:
    """Scores over seeds, in panels one above the other, on one scale."""
    heights = [len(scores) for scores in panels.values()]
    figure, all_axes = new_figure(title, rows=len(panels), height=4.6, sharex=True, height_ratios=heights)
    for axes, (name, scores) in zip(all_axes, panels.items(), strict=True):
        plot_spread(axes, scores, "test accuracy (a dot for each seed, a tick at the mean)")
        axes.set_title(name, loc="left")
        axes.label_outer()
    return figure
