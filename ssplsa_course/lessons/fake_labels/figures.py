"""Figures for the lesson on fake labels."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ssplsa_course.kit.plotting import BLUE, RED, new_figure, plot_spread, styled

EVIDENCE_EDGES = (0.001, 1, 10)
EVIDENCE_NAMES = ("under 0.001", "0.001 to 1", "1 to 10", "over 10")


@styled
def evidence_figure(title: str, labeled_words: ArrayLike, confidence: ArrayLike, is_correct: ArrayLike) -> Figure:
    """Aspects grouped by their labeled words: how many have the correct class, and their mean confidence."""
    figure, axes = new_figure(title)
    group, n_groups = np.digitize(np.asarray(labeled_words, dtype=float), EVIDENCE_EDGES), len(EVIDENCE_NAMES)
    sizes = np.bincount(group, minlength=n_groups)
    n_correct = np.bincount(group, np.asarray(is_correct, dtype=float), n_groups)
    means = np.bincount(group, np.asarray(confidence, dtype=float), n_groups) / np.maximum(sizes, 1)
    axes.bar(EVIDENCE_NAMES, n_correct, color=BLUE, label="correct class")
    tops = axes.bar(EVIDENCE_NAMES, sizes - n_correct, bottom=n_correct, color=RED, label="wrong class")
    axes.bar_label(tops, [f"P = {mean:.2f}" if mean else "" for mean in means], padding=3)
    axes.set(xlabel="labeled words that the aspect holds", ylabel="aspects", ylim=(0, 1.15 * sizes.max()))
    axes.locator_params(axis="y", integer=True, steps=[1, 2, 5, 10])
    figure.legend(loc="outside right center", reverse=True)
    return figure


@styled
def starts_figure(title: str, panels: Mapping[str, Mapping[str, ArrayLike]]) -> Figure:
    """Scores over seeds, in panels one above the other, on one scale."""
    heights = [len(scores) for scores in panels.values()]
    figure, all_axes = new_figure(title, rows=len(panels), height=5.2, sharex=True, height_ratios=heights)
    for axes, (name, scores) in zip(all_axes, panels.items(), strict=True):
        plot_spread(axes, scores, "test accuracy (a dot for each seed, a tick at the mean)")
        axes.set_title(name, loc="left")
        axes.label_outer()
    return figure
