"""Figures for the lesson on the PLSA classifier."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from ssplsa_course.kit.plotting import CLASS_COLORS, new_figure, plot_curves, ratio_axis, styled


@styled
def bars_figure(title: str, panels: Mapping[str, NDArray], class_names: Sequence[str]) -> Figure:
    """A panel for each array, with a bar for each aspect."""
    figure, all_axes = new_figure(title, columns=len(panels), height=3.4, sharey=True)
    n_classes = len(class_names)
    for axes, (name, heights) in zip(all_axes, panels.items(), strict=True):
        aspects = range(len(heights))
        colors = [CLASS_COLORS[aspect % n_classes] for aspect in aspects]
        axes.bar_label(axes.bar(aspects, heights, color=colors), fmt="{:.2g}")
        axes.set_xticks(aspects, [f"{aspect}\n{class_names[aspect % n_classes]}" for aspect in aspects])
        axes.set(title=name, xlabel="aspect, and its class", ylim=(0, 1.15))
    all_axes[0].set_ylabel("probability")
    return figure


@styled
def curves_figure(title: str, ratios: Sequence[float], panels: Mapping[float, Mapping[str, ArrayLike]]) -> Figure:
    """Learning curves in one panel per smoothing, on one scale."""
    figure, all_axes = new_figure(title, columns=len(panels), height=4.2, sharey=True)
    for axes, (smoothing, scores) in zip(all_axes, panels.items(), strict=True):
        plot_curves(axes, ratios, scores)
        ratio_axis(axes, ratios)
        axes.set_title(f"smoothing {smoothing:g}")
        axes.label_outer()
    all_axes[-1].legend(loc="lower right", title="mean ± sd over seeds")
    return figure
