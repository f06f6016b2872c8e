"""The figures of the lesson on noisy labels."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike, NDArray

from ssplsa_course.kit.plotting import BASELINE, BLACK, new_figure, plot_curves, plot_matrix, plot_spread, styled


def plot_beta(axes: Axes, title: str, beta: NDArray, names: Sequence[str]) -> None:
    """β transposed, so that the true class is in the rows, and shaded from 0 to 1."""
    plot_matrix(axes, beta.T, names, names, xlabel="label ỹ", number_format="{:.2f}")
    axes.images[0].set_clim(0, 1)
    for text, share in zip(axes.texts, beta.T.flat, strict=True):
        text.set_color("white" if share > 0.6 else BLACK)
    axes.set_title(title)


@styled
def betas_figure(title: str, betas: Mapping[str, NDArray], names: Sequence[str]) -> Figure:
    """A panel for each β."""
    figure, panels = new_figure(title, columns=len(betas), height=3.7, sharey=True, squeeze=False)
    for axes, (name, beta) in zip(panels[0], betas.items(), strict=True):
        plot_beta(axes, name, beta, names)
        axes.label_outer()
    return figure


@styled
def votes_figure(title: str, sizes: Sequence[int], right: ArrayLike) -> Figure:
    """The (seeds, sizes) shares that a majority gets right."""
    figure, axes = new_figure(title, height=3.6)
    plot_curves(axes, sizes, {"majority vote": right}, "votes right")
    axes.set(xlabel="ratings bought for each tweet (mean ± sd over seeds)", xticks=sizes)
    return figure


@styled
def mending_figure(title: str, scores: Mapping[str, pd.DataFrame]) -> Figure:
    """A panel for each problem's shares of right labels, which have a row a seed."""
    figure, panels = new_figure(title, rows=len(scores), height=4.8, sharex=True)
    for axes, (problem, by_name) in zip(panels, scores.items(), strict=True):
        plot_spread(axes, dict(by_name), "labels right (a dot a seed)")
        axes.set_title(problem)
        axes.label_outer()
    return figure


@styled
def review_figure(title: str, is_wrong: Mapping[str, NDArray]) -> Figure:
    """How soon a reader meets the wrong labels. Each array is in the order of reading."""
    figure, axes = new_figure(title)
    for (name, wrong), line in zip(is_wrong.items(), cycle(("-", "--", "-."))):
        axes.plot(np.linspace(0, 1, len(wrong) + 1), np.r_[0, np.cumsum(wrong)] / wrong.sum(), line, label=name)
    axes.plot([0, 1], [0, 1], ":", color=BASELINE, label="reading at random")
    axes.set(xlabel="share of the labels read, most doubtful first", ylabel="share of the wrong labels found")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="lower right")
    return figure
