"""Figures for the lesson on PLSA."""

import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle
from numpy.typing import NDArray

from ssplsa_core import Corpus
from ssplsa_course.kit.plotting import BLACK, GREY, PALE, TEST, TRAIN, new_figure, plot_matrix, styled


def document_labels(corpus: Corpus) -> list[str]:
    """Each text after its number, so that a figure on a slide shows which documents it means."""
    assert corpus.texts is not None
    return [textwrap.fill(f"{number}: {text}", 22) for number, text in enumerate(corpus.texts)]


def _plot_plates(axes: Axes, hidden: str, word_plate_left: float) -> None:
    """x → hidden → w, with the plate for words starting at `word_plate_left`."""
    for left, bottom, right, top, name in (
        (0, 0, 6.4, 3, "each document"),
        (word_plate_left, 0.7, 6.2, 2.8, "each word"),
    ):
        axes.add_patch(Rectangle((left, bottom), right - left, top - bottom, fill=False, edgecolor=GREY, linewidth=1.5))
        axes.text(right - 0.1, bottom + 0.15, name, ha="right", size=13)
    nodes = {"x": 1.0, hidden: 3.1, "w": 5.2} if hidden == "α" else {hidden: 3.1, "w": 5.2}
    for name, center in nodes.items():
        fill = "white" if name == hidden else PALE
        axes.add_patch(Circle((center, 1.95), 0.52, facecolor=fill, edgecolor=BLACK, linewidth=2))
        axes.text(center, 1.95, name, ha="center", va="center", size=20)
    for center in list(nodes.values())[:-1]:
        axes.arrow(center + 0.52, 1.95, 1.04, 0, width=0.02, head_width=0.18, length_includes_head=True, color=BLACK)
    axes.set(xlim=(-0.1, 6.5), ylim=(-0.1, 3.1), aspect="equal")
    axes.set_axis_off()


@styled
def plate_figure(title: str) -> Figure:
    """The plate diagrams of the mixture and of PLSA."""
    figure, (mixture, plsa) = new_figure(title, columns=2, height=3.2)
    _plot_plates(mixture, "y", word_plate_left=4.15)
    _plot_plates(plsa, "α", word_plate_left=2.05)
    mixture.set_title("naive Bayes: one class per document")
    plsa.set_title("PLSA: one aspect per word")
    return figure


@styled
def product_figure(title: str, word_given_aspect: NDArray, aspect_given_doc: NDArray, corpus: Corpus) -> Figure:
    """P(α|x) times P(w|α), and their product."""
    figure, panels = new_figure(title, columns=3, height=4.8, width_ratios=(2, 5, 5))
    words = list(corpus.vocabulary)
    docs, aspects = range(len(aspect_given_doc)), range(len(word_given_aspect))
    tables = (
        ("P(α|x)", aspect_given_doc, document_labels(corpus), aspects, "", "aspect"),
        ("×  P(w|α)", word_given_aspect, aspects, words, "aspect", "word"),
        ("=  P(w|x)", aspect_given_doc @ word_given_aspect, docs, words, "document", "word"),
    )
    for axes, (name, table, rows, columns, ylabel, xlabel) in zip(panels, tables, strict=True):
        plot_matrix(axes, table, rows, columns, ylabel=ylabel, xlabel=xlabel, number_format="{:.2f}")
        axes.set_title(name)
        axes.tick_params(labelsize=12)
    for axes in panels[1:]:
        axes.tick_params(axis="x", labelrotation=45)
    panels[1].set_box_aspect(0.3)
    return figure


@styled
def objectives_figure(title: str, objectives: NDArray, zoom_from: int) -> Figure:
    """Each start's objective by iteration, whole and enlarged."""
    figure, (whole, zoom) = new_figure(title, columns=2, height=3.8)
    iterations = np.arange(objectives.shape[1])
    for start, objective in enumerate(objectives, 1):
        whole.plot(iterations, objective, label=f"start {start}")
        zoom.plot(iterations[zoom_from:], objective[zoom_from:])
    whole.set(title="all iterations", xlabel="EM iteration", ylabel="objective per word")
    zoom.set(title=f"from iteration {zoom_from}, enlarged", xlabel="EM iteration", ylabel="objective per word")
    whole.legend(loc="lower right")
    return figure


@styled
def overfitting_figure(sizes: Sequence[int], perplexities: Mapping[float, NDArray]) -> Figure:
    """A panel per smoothing, from perplexities as [seed, size, (training, held out)]. The title follows them."""
    best = (
        f"{sizes[scores[:, :, 1].mean(axis=0).argmin()]} at smoothing {smoothing:g}"
        for smoothing, scores in perplexities.items()
    )
    figure, grid = new_figure(
        f"The best |A| is {', and '.join(best)}", columns=len(perplexities), height=4.4, sharey=True
    )
    for axes, (smoothing, scores) in zip(grid, perplexities.items(), strict=True):
        training, held_out = np.transpose(scores)
        for runs, label, color, marker in (
            (training, "training words", TRAIN, "o"),
            (held_out, "held-out words", TEST, "s"),
        ):
            axes.plot(sizes, runs, color=color, alpha=0.3, linewidth=1)
            axes.plot(sizes, runs.mean(axis=1), marker=marker, color=color, label=label)
        axes.set(title=f"smoothing {smoothing:g}", xscale="log", xlabel="aspects |A|")
        axes.set_xticks(sizes, map(str, sizes))
        axes.minorticks_off()
    grid[0].set(ylabel="perplexity (lower is better)", ylim=(0, None))
    grid[-1].legend(loc="upper right", title="thin lines: single seeds", title_fontsize=12)
    return figure
