"""The figures of the lesson on classification."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from ssplsa_course.kit.plotting import (
    BASELINE,
    BLACK,
    CLASS_COLORS,
    new_figure,
    plot_curves,
    plot_matrix,
    styled,
)

SIDE, FULL_INK = 8, 16


def _plot_digit(axes: Axes, pixels: NDArray, title: str) -> None:
    axes.imshow(pixels.reshape(SIDE, SIDE), cmap="gray_r", vmin=0, vmax=FULL_INK)
    axes.set(title=title, xticks=[], yticks=[])
    axes.spines[:].set_visible(True)


@styled
def digits_figure(title: str, pixels: NDArray, labels: NDArray, class_names: Sequence[str]) -> Figure:
    """The first example with its features written in, then the first four examples of each of two classes."""
    figure, (large, placeholder) = new_figure(title, columns=2, height=4.4, width_ratios=[1, 2])
    placeholder.remove()
    _plot_digit(large, pixels[0], "what the computer gets")
    for (row, column), ink in np.ndenumerate(pixels[0].reshape(SIDE, SIDE)):
        color = "white" if ink > FULL_INK / 2 else BLACK
        large.text(column, row, f"{ink:.0f}", ha="center", va="center", color=color, size=12)
    small = large.get_gridspec()[1].subgridspec(2, 4).subplots()
    for label, name in enumerate(class_names):
        for axes, example in zip(small[label], pixels[labels == label], strict=False):
            _plot_digit(axes, example, f"label: {name}")
    return figure


@styled
def templates_figure(
    title: str, templates: NDArray, distances: NDArray, labels: NDArray, class_names: Sequence[str]
) -> Figure:
    """Two classes' average images, and each unseen image placed by its distance from both."""
    figure, (*pictures, plane) = new_figure(title, columns=3, width_ratios=[1, 1, 2])
    for label, name in enumerate(class_names):
        _plot_digit(pictures[label], templates[label], f"the average {name}")
        plane.plot(*distances[labels == label].T, "os"[label], color=CLASS_COLORS[label], label=f"unseen {name}")
    near, far = distances.min() - 2, distances.max() + 2
    plane.plot([near, far], [near, far], "--", color=BLACK, linewidth=1.5)
    plane.set(xlabel=f"distance to the average {class_names[0]}", ylabel=f"distance to the average {class_names[1]}")
    plane.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0, handletextpad=0)
    return figure


@styled
def word_tables_figure(title: str, tables: Mapping[str, NDArray], class_names: NDArray, vocabulary: NDArray) -> Figure:
    """Versions of P(w|y), side by side."""
    figure, panels = new_figure(title, columns=len(tables), height=2.9)
    darkest = max(table.max() for table in tables.values())
    for axes, (name, table) in zip(panels, tables.items(), strict=True):
        plot_matrix(
            axes, table, list(class_names), list(vocabulary), ylabel="class y", xlabel="word w", number_format="{:.2f}"
        )
        # One scale for all the panels, or a probability that shrank would look darker.
        axes.images[0].set_clim(0, darkest)
        for text, value in zip(axes.texts, table.flat, strict=True):
            text.set_color("white" if value > 0.6 * darkest else BLACK)
        axes.set_title(name)
    return figure


@styled
def smoothing_figure(
    title: str, smoothings: Sequence[float], on_training: ArrayLike, on_unseen: ArrayLike, baseline: float
) -> Figure:
    """Accuracy against the smoothing, from two (seeds, smoothings) tables."""
    figure, axes = new_figure(title)
    axes.axhline(baseline, color=BASELINE, linestyle="--", label="majority class")
    plot_curves(axes, smoothings, {"training posts": on_training, "unseen posts": on_unseen}, "accuracy")
    axes.set(xscale="log", xlabel="smoothing")
    axes.set_xticks(smoothings, [f"{smoothing:g}" for smoothing in smoothings])
    axes.minorticks_off()
    figure.legend(loc="outside right center", title="mean ± sd over seeds")
    return figure
