"""Figures for the lesson on the PLSA classifier."""

import re
import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import ArrayLike, NDArray

from ssplsa_core.corpora.corpus import Corpus, fold
from ssplsa_course.kit.plotting import (
    BLACK,
    CLASS_COLORS,
    GREY,
    as_typed,
    new_figure,
    plot_curves,
    ratio_axis,
    styled,
)

LINE_LENGTH = 72  # characters


def aspect_color(aspect: int, n_classes: int) -> tuple[float, float, float]:
    """The color of the aspect's class, paler for each further aspect of that class."""
    turn, own_class = divmod(aspect, n_classes)
    strength = 0.7 / (1 + 1.5 * turn)
    red, green, blue = (1 - strength * (1 - channel) for channel in to_rgb(CLASS_COLORS[own_class]))
    return red, green, blue


@styled
def shares_figure(title: str, panels: Mapping[str, NDArray], class_names: Sequence[str]) -> Figure:
    """A panel for each array, with a bar for each aspect."""
    figure, all_axes = new_figure(title, columns=len(panels), height=3.4, sharey=True)
    n_classes = len(class_names)
    for axes, (name, shares) in zip(all_axes, panels.items(), strict=True):
        aspects = range(len(shares))
        colors = [aspect_color(aspect, n_classes) for aspect in aspects]
        axes.bar_label(axes.bar(aspects, shares, color=colors), fmt="{:.2g}")
        axes.set_xticks(aspects, [f"{aspect}\n{class_names[aspect % n_classes]}" for aspect in aspects])
        axes.set(title=name, xlabel="aspect, and its class", ylim=(0, 1.15))
    all_axes[0].set_ylabel("probability")
    return figure


@styled
def colored_text_figure(
    title: str, corpus: Corpus, text: str, readings: Mapping[str, NDArray], word_given_aspect: NDArray
) -> Figure:
    """The text once for each reading, which gives the aspect of every word of the vocabulary."""
    figure, all_axes = new_figure(title, rows=len(readings), height=2.0 + 1.6 * len(readings), squeeze=False)
    n_classes = len(corpus.class_names)
    for axes, (name, aspects) in zip(all_axes[:, 0], readings.items(), strict=True):
        _plot_text(axes, text, dict(zip(corpus.vocabulary, aspects, strict=True)), n_classes)
        axes.set_title(name, loc="left")
    keys = []
    for aspect in sorted(range(len(word_given_aspect)), key=lambda aspect: aspect % n_classes):
        top = ", ".join(corpus.vocabulary[np.argsort(-word_given_aspect[aspect], kind="stable")[:3]])
        label = f"{aspect} ({corpus.class_names[aspect % n_classes]}): {top}"
        keys.append(Patch(color=aspect_color(aspect, n_classes), label=label))
    figure.legend(handles=keys, loc="outside lower center", ncols=2)
    return figure


def _plot_text(axes: Axes, text: str, aspect_of: Mapping[str, int], n_classes: int) -> None:
    lines = textwrap.wrap(text, LINE_LENGTH)
    for row, line in enumerate(lines):
        for token in re.finditer(r"\w+|\S", line):
            aspect, middle = aspect_of.get(fold(token[0])), (token.start() + token.end()) / 2
            color = GREY if aspect is None else BLACK
            axes.text(middle, row, as_typed(token[0]), family="monospace", size=15, ha="center", color=color)
            if aspect is not None:
                fill = aspect_color(aspect, n_classes)
                axes.barh(row - 0.13, len(token[0]) + 0.4, 0.6, left=token.start() - 0.2, color=fill)
                axes.text(middle, row + 0.2, str(aspect), size=10, ha="center", va="top")
    axes.set(xlim=(-1, LINE_LENGTH + 3), ylim=(len(lines) - 0.4, -0.6))
    axes.set_axis_off()


@styled
def curves_figure(title: str, ratios: Sequence[float], panels: Mapping[str, Mapping[str, ArrayLike]]) -> Figure:
    """Learning curves in panels side by side, on one scale."""
    figure, all_axes = new_figure(title, columns=len(panels), height=4.2, sharey=True)
    for axes, (name, scores) in zip(all_axes, panels.items(), strict=True):
        plot_curves(axes, ratios, scores, "micro-F1 on the test set")
        ratio_axis(axes, ratios)
        axes.set_title(name)
        axes.label_outer()
    all_axes[-1].legend(loc="lower right", title="mean ± sd over seeds")
    return figure
