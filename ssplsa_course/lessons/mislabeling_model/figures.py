"""The figures of the lesson on the mislabeling model."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from ssplsa_course.kit.controls import CORPUS_TITLES
from ssplsa_course.kit.plotting import (
    BLACK,
    GREY,
    PALE,
    new_figure,
    plot_curves,
    plot_spread,
    styled,
)


@styled
def story_figure() -> Figure:
    """How one word of an unlabeled document, and the pseudo-label beside it, come about."""
    figure, axes = new_figure("The pseudo-label ỹ is observed, and the class y is hidden", height=4.2)
    for (left, bottom, right, top), name in [
        ((-0.6, -0.9, 7.5, 2.5), "each document"),
        ((1.6, -0.5, 7.3, 2.3), "each word"),
    ]:
        axes.add_patch(Rectangle((left, bottom), right - left, top - bottom, fill=False, edgecolor=GREY, linewidth=1.5))
        axes.text(right - 0.1, bottom + 0.1, name, ha="right", size=13)
    places = {"x": (0, 1), "α": (2.2, 1), "w": (4.4, 1.75), "y": (4.4, 0.25), "ỹ": (6.6, 0.25)}
    for name, place in places.items():
        axes.plot(*place, "o", markersize=44, color="white" if name in "αy" else PALE, markeredgecolor=BLACK)
        axes.text(*place, name, ha="center", va="center", size=20)
    arrows = [("xα", "P(α|x)", 0.25), ("αw", "P(w|α)", 0.35), ("αy", "P(y|α)", -0.35), ("yỹ", "β[ỹ, y]", 0.25)]
    for ends, label, lift in arrows:
        tail, head = (places[name] for name in ends)
        axes.annotate("", head, tail, arrowprops={"arrowstyle": "-|>", "shrinkA": 24, "shrinkB": 24, "color": BLACK})
        across, up = np.mean([tail, head], axis=0)
        axes.text(across, up + lift, label, ha="center", va="center", size=16)
    axes.text(7.2, 1.85, "filled: observed\nempty: hidden", ha="right", va="center", color=GREY)
    axes.set(xlim=(-0.7, 7.6), ylim=(-1, 2.6))
    axes.set_axis_off()
    return figure


@styled
def iterations_figure(title: str, curves: Mapping[str, ArrayLike], ylabel: str, truth: float | None = None) -> Figure:
    """Each name's (seeds, iterations) fractions, and perhaps a level line at the true value."""
    figure, axes = new_figure(title, height=3.6)
    plot_curves(axes, np.arange(np.shape(next(iter(curves.values())))[1]), curves, ylabel)
    if truth is not None:
        axes.axhline(truth, color=GREY, linestyle="--", label="correct pseudo-labels")
    axes.set_xlabel("iteration")
    figure.legend(loc="outside right center", title="mean ± sd over seeds")
    return figure


@styled
def side_by_side_figure(title: str, scores: Mapping[str, Mapping[str, ArrayLike]]) -> Figure:
    """`plot_spread` of the same models, in a panel for each corpus."""
    figure, panels = new_figure(title, columns=len(scores), height=5.2, sharey=True)
    for axes, (corpus, by_model) in zip(panels, scores.items(), strict=True):
        plot_spread(axes, by_model, "accuracy (one dot per seed)")
        axes.set_title(CORPUS_TITLES[corpus])
        axes.locator_params(axis="x", nbins=4, steps=[1, 5, 10])
    return figure
