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
def curves_figure(title: str, tables: Mapping[str, pd.DataFrame]) -> Figure:
    """A curve from each strategy's table, which has one row per seed and one column per number of queries."""
    figure, axes = new_figure(title)
    n_queries = min((table.columns for table in tables.values()), key=len)
    plot_curves(axes, n_queries, {name: table[n_queries] for name, table in tables.items()})
    axes.set(xlabel="queries answered", xticks=n_queries)
    figure.legend(loc="outside right center", title="mean ± sd over seeds")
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
    patches = [Patch(color=CLASS_COLORS[y], label=f"vote for {class_names[y]}") for y in np.unique(votes)]
    figure.legend(handles=patches, loc="outside right center")
    return figure
