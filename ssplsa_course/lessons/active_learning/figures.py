"""Figures for the lesson on active learning."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import NDArray

from ssplsa_course.kit.plotting import BLACK, CLASS_COLORS, new_figure, plot_curves, styled

STRATEGY_NAMES = {
    "random": "random",
    "class_entropy": "class entropy",
    "vote_entropy": "vote entropy",
    "top_two_margin": "top-two margin",
}
CORNERS = np.array([[0, 0], [1, 0], [0.5, np.sqrt(0.75)]])


@styled
def curves_figure(title: str, panels: Mapping[str, Mapping[str, pd.DataFrame]]) -> Figure:
    """A panel for each corpus, from each strategy's table: one row per seed, one column per number of queries."""
    figure, grid = new_figure(title, columns=len(panels), height=4.6, squeeze=False)
    for axes, (corpus, tables) in zip(grid[0], panels.items(), strict=True):
        shared = min((table.columns for table in tables.values()), key=len)
        plot_curves(axes, shared, {name: table[shared] for name, table in tables.items()})
        axes.set(title=corpus, xlabel="queries answered")
        axes.locator_params(axis="x", steps=[1, 3, 5, 10])
    legend = grid[0, 0].get_legend_handles_labels()
    figure.legend(*legend, loc="outside lower center", ncols=4, title="mean ± sd over seeds")
    return figure


@styled
def triangles_figure(title: str, strategies: Mapping[str, Callable[[NDArray], NDArray]]) -> Figure:
    """Each strategy's score for every distribution over three classes."""
    steps = 120
    points = np.array([(a, b, steps - a - b) for a in range(steps + 1) for b in range(steps + 1 - a)]) / steps
    figure, panels = new_figure(title, columns=len(strategies), height=4.4)
    for axes, (name, strategy) in zip(panels, strategies.items(), strict=True):
        scores = strategy(points)
        shades = axes.tricontourf(*(points @ CORNERS).T, scores, np.linspace(scores.min(), scores.max(), 13))
        axes.fill(*CORNERS.T, fill=False, edgecolor=BLACK)
        for corner, shift, label in zip(CORNERS, (-0.08, -0.08, 0.04), np.eye(3, dtype=int).tolist(), strict=True):
            axes.text(corner[0], corner[1] + shift, str(tuple(label)), ha="center")
        axes.set(title=name, aspect="equal", xlim=(-0.15, 1.15), ylim=(-0.12, 1))
        axes.set_axis_off()
    bar = figure.colorbar(shades, ax=panels, shrink=0.7)
    bar.set_ticks([scores.min(), scores.max()], labels=["asked last", "asked first"])
    return figure


@styled
def votes_figure(title: str, votes: NDArray, scores: NDArray, class_names: Sequence[str]) -> Figure:
    """`votes` has one row per document and one column per iteration; `scores` has each row's vote entropy."""
    figure, axes = new_figure(title)
    n_docs, n_iterations = votes.shape
    edges = np.arange(n_iterations + 1) + 0.5, np.arange(n_docs + 1) - 0.5
    colors = ListedColormap(CLASS_COLORS)
    axes.pcolormesh(*edges, votes, cmap=colors, vmin=-0.5, vmax=colors.N - 0.5, edgecolor="white", linewidth=3)
    axes.set_xticks(range(1, n_iterations + 1))
    axes.set_yticks(range(n_docs), [f"{score:.2f}" for score in scores])
    axes.set(xlabel="EM iteration", ylabel="vote entropy of the article", ylim=(n_docs - 0.5, -0.5))
    axes.spines[:].set_visible(False)
    patches = [Patch(color=CLASS_COLORS[y], label=class_names[y]) for y in np.unique(votes)]
    figure.legend(handles=patches, loc="outside right center", title="vote")
    return figure
