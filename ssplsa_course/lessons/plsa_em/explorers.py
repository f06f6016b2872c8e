"""PLSA's two steps on the tiny corpus."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ssplsa_core import PLSA
from ssplsa_core.em import normalize
from ssplsa_core.experiments.protocol import cached_corpus
from ssplsa_course.kit.controls import Choice, Slider, half_step_name
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import BLUE, ORANGE, PALE, fix_margins, new_figure
from ssplsa_course.lessons.plsa_em.figures import document_labels

SMOOTHING = 0.01
FIXED_STARTS = {
    "the worked example": [[0.3, 0.2, 0.1, 0.2, 0.2], [0.1, 0.2, 0.3, 0.2, 0.2]],
    "identical aspects": [[0.2] * 5, [0.2] * 5],
}
RANDOM_STARTS = {f"random, seed {seed}": seed for seed in range(4)}


class State(NamedTuple):
    word_given_aspect: NDArray
    aspect_given_doc: NDArray
    expected: NDArray | None  # n·π as [x, w, α]; None before the first E step


def state_after(start: str, n_half_steps: int) -> State:
    counts = cached_corpus("tiny").counts.toarray()
    if start in FIXED_STARTS:
        state = State(np.array(FIXED_STARTS[start]), np.full((len(counts), 2), 0.5), None)
    else:
        model = PLSA(2, max_iter=0, random_state=RANDOM_STARTS[start]).fit(counts.astype(float))
        state = State(model.word_given_aspect_, model.aspect_given_doc_, None)
    for step in range(n_half_steps):
        if step % 2 == 0:
            joint = state.aspect_given_doc[:, None, :] * state.word_given_aspect.T
            expected = counts[:, :, None] * joint / joint.sum(axis=2, keepdims=True)
            state = state._replace(expected=expected)
        else:
            state = State(normalize(expected.sum(axis=0).T + SMOOTHING), normalize(expected.sum(axis=1)), expected)
    return state


def _plot_split(axes: Axes, rows: NDArray, left: NDArray | float, parts: NDArray) -> None:
    axes.barh(rows, parts[:, 0], left=left, color=BLUE)
    axes.barh(rows, parts[:, 1], left=left + parts[:, 0], color=ORANGE)


def draw_steps(step: int, start: str) -> Figure:
    tiny, state = cached_corpus("tiny"), state_after(start, step)
    counts, is_e_step = tiny.counts.toarray(), step % 2 == 1
    log_likelihood = np.sum(counts * np.log(state.aspect_given_doc @ state.word_given_aspect))
    action = "E step: split each count" if is_e_step else "M step: add up and normalize"
    title = f"{action if step else 'The start'} (log-likelihood {log_likelihood:.2f})"
    figure, (table, mixtures, aspects) = new_figure(title, columns=3, height=4.6, width_ratios=(5, 1.5, 2.2))
    fix_margins(figure, left=0.215, right=0.98, bottom=0.16, top=0.85, wspace=0.36)

    docs, words = counts.nonzero()
    width = 0.9 / counts.max()  # of one occurrence
    if state.expected is None:
        table.barh(docs, width * counts[docs, words], left=words - 0.45, color=PALE)
    else:
        _plot_split(table, docs, words - 0.45, width * state.expected[docs, words])
    columns, rows = np.arange(counts.shape[1]), np.arange(len(counts))
    table.set_xticks(columns - 0.45, tiny.vocabulary, ha="left")
    table.set_yticks(rows, document_labels(tiny), size=12)
    table.set(ylim=(len(rows) - 0.4, -0.6), xlim=(-0.55, len(columns) - 0.5))
    _plot_split(mixtures, rows, 0.0, state.aspect_given_doc)
    mixtures.set(yticks=rows, ylim=table.get_ylim(), xticks=(0, 1), xlim=(0, 1))
    for aspect, color in enumerate((BLUE, ORANGE)):
        lengths = state.word_given_aspect[aspect]
        aspects.barh(columns - 0.2 + 0.4 * aspect, lengths, 0.4, color=color, label=f"aspect {aspect}")
    aspects.set_yticks(columns, tiny.vocabulary)
    aspects.set(ylim=(len(columns) - 0.4, -0.6), xlim=(0, 0.8), xticks=(0, 0.4, 0.8))
    for axes, name in ((table, "expected counts n · π"), (mixtures, "P(α|x)"), (aspects, "P(w|α)")):
        has_changed = step > 0 and (axes is table) == is_e_step
        axes.set_title(name, weight="bold" if has_changed else "normal")
    figure.legend(loc="lower center", borderaxespad=0.1, ncols=2)
    return figure


steps_explorer = Explorer(
    draw_steps,
    alt="The tiny corpus's counts split between two aspects, beside each document's mixture and each aspect's words.",
    step=Slider("step", range(41), start=1, text=half_step_name),
    start=Choice("start", (*FIXED_STARTS, *RANDOM_STARTS)),
).on_site(dict(step=..., start=tuple(FIXED_STARTS)), dict(step=(0, 1, 10, 40), start=...))
