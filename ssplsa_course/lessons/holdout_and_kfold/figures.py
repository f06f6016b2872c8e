"""Figures for the lesson on hold-out and k-fold."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, NullLocator, PercentFormatter
from numpy.typing import ArrayLike, NDArray

from ssplsa_core.experiments.results import Difference
from ssplsa_course.kit.plotting import (
    BLACK,
    GREY,
    PALE,
    RED,
    TEST,
    TRAIN,
    VALIDATION,
    new_figure,
    plot_spread,
    styled,
)

Scores = Mapping[str, ArrayLike]


def plot_splits(axes: Axes, is_test: NDArray, xlabel: str) -> None:
    """A stripe for each split and a column for each example, colored by the part that it is in."""
    n_splits, n_examples = is_test.shape
    extent = (0, n_examples, n_splits + 0.5, 0.5)
    colors = ListedColormap([TRAIN, TEST])
    axes.imshow(is_test, cmap=colors, vmin=0, vmax=1, aspect="auto", interpolation="nearest", extent=extent)
    axes.hlines(np.arange(1.5, n_splits), 0, n_examples, color="white", linewidth=2)
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.set(xlabel=xlabel, ylabel="split")
    axes.spines[:].set_visible(False)


def _accuracy_against(axes: Axes, ticks: Sequence[float] | NDArray, xlabel: str) -> None:
    axes.set(xscale="log", xlabel=xlabel, ylabel="accuracy")
    axes.set_xticks(ticks, [f"{tick:,g}" for tick in ticks])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def parts_legend() -> list[Patch]:
    return [Patch(color=TRAIN, label="training"), Patch(color=TEST, label="test")]


@styled
def splits_figure(title: str, test_sets: Sequence[NDArray], n_examples: int) -> Figure:
    """The splits of a few examples, with the number of times that each is tested written below."""
    is_test = np.array([np.isin(np.arange(n_examples), test) for test in test_sets])
    figure, axes = new_figure(title, height=3.2)
    plot_splits(axes, is_test, "number of times that each example is tested")
    axes.vlines(range(1, n_examples), 0.5, len(is_test) + 0.5, color="white", linewidth=2)
    axes.set_xticks(np.arange(n_examples) + 0.5, is_test.sum(axis=0))
    axes.tick_params(length=0)
    figure.legend(handles=parts_legend(), loc="outside right center")
    return figure


@styled
def training_and_test_figure(title: str, on_training: Scores, on_test: Scores) -> Figure:
    figure, (left, right) = new_figure(title, columns=2, height=3.3, sharex=True, sharey=True)
    plot_spread(left, on_training, "accuracy on the training set")
    plot_spread(right, on_test, "accuracy on the test set")
    left.set_xlim(0.5, 1.03)
    return figure


@styled
def funnel_figure(title: str, sizes: NDArray, scores: NDArray, accuracy: float, errors: NDArray) -> Figure:
    """`scores` has a row for each test size, and `errors` a standard error for each."""
    figure, axes = new_figure(title)
    axes.fill_between(sizes, accuracy - 2 * errors, accuracy + 2 * errors, color=PALE, label="± 2 standard errors")
    axes.axhline(accuracy, color=BLACK, linewidth=1.5, label="true accuracy")
    sideways = np.geomspace(0.9, 1.1, scores.shape[1])  # so that equal scores do not hide each other
    axes.plot(np.outer(sizes, sideways).ravel(), scores.ravel(), "o", color=TEST, markersize=4, label="one test set")
    _accuracy_against(axes, sizes, "tweets in the test set, m")
    axes.legend(loc="lower right")
    return figure


@styled
def tuning_figure(title: str, smoothings: Sequence[float], on_training: NDArray, on_validation: NDArray) -> Figure:
    """Both arrays have a row for each smoothing and a column for each fold."""
    figure, axes = new_figure(title)
    for name, scores, color in ("training", on_training, TRAIN), ("validation", on_validation, VALIDATION):
        mean = scores.mean(axis=1)
        axes.plot(smoothings, scores, "o", color=color, alpha=0.35, markersize=5)
        axes.plot(smoothings, mean, color=color, label=name)
        axes.plot(smoothings[mean.argmax()], mean.max(), "*", color=color, markersize=22, markeredgecolor=BLACK)
    _accuracy_against(axes, smoothings, "smoothing (dots: folds, star: best mean)")
    axes.legend(loc="upper right")
    return figure


@styled
def paired_figure(names: Sequence[str], first: NDArray, second: NDArray, gain: Difference) -> Figure:
    """Two models' scores on the same splits, and beside them the first's gain on each split."""
    verdict = "ahead" if gain.low > 0 else "behind" if gain.high < 0 else "not clearly different"
    figure, (scores, gains) = new_figure(f"Compared split by split with {names[1]}, {names[0]} is {verdict}", columns=2)
    lines = scores.plot([0, 1], [first, second], "o-", color=GREY, linewidth=1.2)
    lines[0].set_label("one split")
    scores.set_xticks([0, 1], names)
    scores.set(xlim=(-0.4, 1.4), ylabel="test accuracy in %")
    splits = np.arange(1, len(first) + 1)
    gains.axhspan(gain.low, gain.high, color=PALE, label="95% interval")
    gains.axhline(gain.mean, color=RED, label="mean")
    gains.axhline(0, color=BLACK, linewidth=1)
    gains.plot(splits, first - second, "o", color=BLACK, markersize=8)
    gains.xaxis.set_major_locator(MaxNLocator(integer=True))
    gains.set(xlabel="split", ylabel="difference in points")
    for axes in scores, gains:
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0.1)
    return figure
