"""Label spreading on the snippets, one iteration after another."""

from functools import cache

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray
from sklearn.decomposition import PCA
from sklearn.neighbors import kneighbors_graph

from ssplsa_core.corpora.vectors import load_vectors
from ssplsa_core.experiments.protocol import cached_corpus
from ssplsa_core.labels import UNLABELED
from ssplsa_core.splits import hide_labels
from ssplsa_course.kit.controls import Slider, seed_slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import BLACK, GREY, PALE, fix_margins, new_figure
from ssplsa_course.lessons.pretrained_representations.figures import plot_classes

NEIGHBORS = 5
LABELS_PER_CLASS = 2


@cache
def snippet_graph() -> tuple[NDArray, NDArray]:
    """The links between the snippets, and each snippet's place in the picture."""
    embeddings = load_vectors("snippets")
    links = kneighbors_graph(embeddings, NEIGHBORS).toarray()
    return np.maximum(links, links.T), PCA(2, svd_solver="full").fit_transform(embeddings)


def few_labels(seed: int) -> NDArray:
    snippets = cached_corpus("snippets")
    ratio = LABELS_PER_CLASS * len(snippets.class_names) / len(snippets)
    return hide_labels(snippets.labels, ratio, draw="equal", random_state=seed)


def spread_classes(y: NDArray, alpha: float, iterations: int) -> NDArray:
    """Each snippet's class after label spreading, or -1 where no label has arrived."""
    links = snippet_graph()[0]
    degrees = links.sum(axis=1)
    weights = links / np.sqrt(np.outer(degrees, degrees))
    scores = given = (y[:, None] == np.arange(y.max() + 1)).astype(float)
    for _ in range(iterations):
        scores = alpha * (weights @ scores) + (1 - alpha) * given
    return np.where(scores.any(axis=1), scores.argmax(axis=1), UNLABELED)


def draw_spreading(iteration: int, alpha: float, seed: int) -> Figure:
    snippets, (links, points), y = cached_corpus("snippets"), snippet_graph(), few_labels(seed)
    predicted, hidden = spread_classes(y, alpha, iteration), y == UNLABELED
    reached = predicted != UNLABELED
    right = (predicted == snippets.labels) & hidden
    title = f"Of {hidden.sum()} unlabeled texts, {np.sum(reached & hidden)} have a class, and {right.sum()} are right"
    figure, axes = new_figure(title, height=4.2)
    ends = points[np.argwhere(np.triu(links))]
    axes.add_collection(LineCollection(list(ends), color=PALE, linewidth=0.7, zorder=0))
    plot_classes(axes, points, predicted, snippets.class_names.tolist())
    axes.scatter(*points[~reached].T, color=GREY, s=8, label="not reached")
    axes.scatter(*points[~hidden].T, facecolor="none", edgecolor=BLACK, s=220, linewidth=2, label="labeled")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    fix_margins(figure, left=0.09, right=0.81)
    return figure


spreading_explorer = Explorer(
    draw_spreading,
    alt="The snippets in a plane, joined by their links. Each is marked with the class that has spread to it.",
    iteration=Slider("iteration", (0, 1, 2, 3, 5, 10, 30, 300)),
    alpha=Slider("α", (0.2, 0.8, 0.999)),
    seed=seed_slider(),
).on_site(dict(iteration=..., alpha=..., seed=range(2)))
