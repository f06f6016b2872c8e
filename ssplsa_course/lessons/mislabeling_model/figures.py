"""The figures of the lesson on the mislabeling model."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike, NDArray

from ssplsa_course.kit.plotting import (
    BLACK,
    GREY,
    PALE,
    SERIES_COLORS,
    new_figure,
    plot_curves,
    plot_spread,
    styled,
)


@styled
def story_figure() -> Figure:
    """How one word of an unlabeled document, and the guess beside it, come about."""
    figure, axes = new_figure("We see the guess ỹ beside every word; the class y stays hidden", height=4.2)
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
    axes.text(5.7, 1.75, "gray: observed\nwhite: hidden", va="center", color=GREY)
    axes.set(xlim=(-0.7, 7.6), ylim=(-1, 2.6))
    axes.set_axis_off()
    return figure


@styled
def trust_figure(title: str, trusts: NDArray, to_food: Mapping[str, NDArray]) -> Figure:
    """For each word, the share of it that the food aspect gets, against β's diagonal."""
    figure, axes = new_figure(title, height=3.6)
    for (word, shares), line in zip(to_food.items(), ("-", "--"), strict=True):
        axes.plot(trusts, shares, line, color=BLACK, label=f'"{word}"', clip_on=False)
    axes.set(xlabel="trust in the guess (the diagonal of β)", ylabel="share to the food aspect", ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="lower left")
    return figure


@styled
def iterations_figure(title: str, curves: Mapping[str, ArrayLike], ylabel: str, truth: float | None = None) -> Figure:
    """Each name's (seeds, iterations) shares, and perhaps a level line at the true value."""
    figure, axes = new_figure(title, height=3.6)
    plot_curves(axes, np.arange(np.shape(next(iter(curves.values())))[1]), curves, ylabel)
    if truth is not None:
        axes.axhline(truth, color=GREY, linestyle="--", label="share really right")
    axes.set_xlabel("iteration")
    figure.legend(loc="outside right center", title="mean ± sd over seeds")
    return figure


@styled
def gains_figure(title: str, gains: Mapping[str, NDArray]) -> Figure:
    """The objective's change in each iteration, on an axis that is logarithmic on both sides of zero."""
    figure, axes = new_figure(title, height=3.6)
    for (name, changes), marker in zip(gains.items(), "os", strict=True):
        axes.plot(np.arange(len(changes)) + 1, changes, marker, color=SERIES_COLORS[name], label=name)
    axes.axhline(0, color=BLACK, linewidth=1)
    axes.set_yscale("symlog", linthresh=100)
    axes.set_yticks([-1e4, 0, 1e4, 1e6], ["−10,000", "0", "10,000", "1,000,000"])
    axes.set(xlabel="iteration", ylabel="change in the objective\n(log scale, both ways)")
    axes.margins(y=0.15)
    figure.legend(loc="outside right center")
    return figure


@styled
def tables_figure(title: str, tables: Mapping[str, NDArray], rows: Sequence[str]) -> Figure:
    """Class-by-guess tables on one scale, which stops early so that the errors show."""
    figure, panels = new_figure(title, columns=len(tables), height=3.7)
    for axes, (name, table), ylabel in zip(panels, tables.items(), rows, strict=True):
        image = axes.imshow(table, vmin=0, vmax=0.3)
        axes.set(title=name, xlabel="guess ỹ", ylabel=ylabel, xticks=[], yticks=[])
        axes.spines[:].set_visible(True)
    figure.colorbar(image, ax=panels, shrink=0.75, extend="max", format=PercentFormatter(1, 0), label="share of row")
    return figure


@styled
def side_by_side_figure(title: str, scores: Mapping[str, Mapping[str, ArrayLike]]) -> Figure:
    """`plot_spread` of the same models, in a panel for each corpus."""
    figure, panels = new_figure(title, columns=len(scores), height=5.2, sharey=True)
    for axes, (corpus, by_model) in zip(panels, scores.items(), strict=True):
        plot_spread(axes, by_model, "micro-F1 (a dot a seed)")
        axes.set_title(corpus)
        axes.locator_params(axis="x", nbins=4, steps=[1, 5, 10])
    return figure
