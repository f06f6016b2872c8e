"""Figures for the lesson on the experiments."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from ssplsa_core.experiments.results import Difference
from ssplsa_course.kit.plotting import (
    BLACK,
    GREY,
    ORANGE,
    PALE,
    SKY,
    new_figure,
    percent,
    plot_curves,
    series_color,
    styled,
)

CORPUS_NAMES = {
    "newsgroups": "newsgroups",
    "reuters": "Reuters",
    "webkb": "WebKB",
    "pc_vs_mac": "PC vs Mac",
    "sentiment": "tweets",
}
VERDICT_COLORS = {"▼ behind": ORANGE, "unclear": "#EEEEEE", "▲ ahead": SKY}


@styled
def pairs_figure(task: str, scores: pd.DataFrame, difference: Difference) -> Figure:
    """Two methods' scores in points, one row per seed: as they are, and as the second minus the first."""
    first, second = scores.columns
    title = f"{task}: a gain on {sum(scores[second] > scores[first])} of {len(scores)} seeds"
    figure, (both, gains) = new_figure(title, columns=2, sharex=True)
    both.vlines(scores.index, scores[first], scores[second], color=PALE)
    for position, (name, marker) in enumerate(zip(scores.columns, "os", strict=True)):
        both.plot(scores[name], marker, color=series_color(name, position), markersize=9, label=name)
    both.set(xlabel="seed", ylabel="micro-F1 in %", xticks=scores.index)
    gains.plot(scores[second] - scores[first], "D", color=GREY, markersize=8)
    gains.axhspan(difference.low, difference.high, color=SKY, alpha=0.4, linewidth=0, label="95% interval of the mean")
    gains.axhline(0, color=BLACK, linewidth=1)
    gains.set(xlabel="seed", ylabel="difference in points")
    figure.legend(loc="outside lower center", ncols=3)
    return figure


@styled
def intervals_figure(title: str, panels: Mapping[str, pd.DataFrame], xlabel: str) -> Figure:
    """Tables with one row per corpus and the columns of `Difference`: each mean, in its interval."""
    figure, grid = new_figure(title, columns=len(panels), height=3.9, sharex=True, sharey=True, squeeze=False)
    corpora = list(dict.fromkeys(corpus for table in panels.values() for corpus in table.index))
    for axes, (name, table) in zip(grid.flat, panels.items(), strict=True):
        axes.axvline(0, color=BLACK, linewidth=1)
        for corpus, (mean, low, high) in table[list(Difference._fields)].iterrows():
            row = corpora.index(corpus)
            color, marker = (SKY, "^") if low > 0 else (ORANGE, "v") if high < 0 else (GREY, "o")
            axes.plot([low, high], [row, row], color=color, linewidth=4, solid_capstyle="butt")
            axes.plot(mean, row, marker, color=color, markersize=12, markeredgecolor=BLACK, label=corpus)
        axes.set_title(name)
    axes.set_yticks(range(len(corpora)), [CORPUS_NAMES.get(corpus, corpus) for corpus in corpora])
    axes.set_ylim(len(corpora) - 0.5, -0.5)
    figure.supxlabel(f"{xlabel}, in points\n95% intervals: ▲ ahead, ● unclear, ▼ behind", size=14)
    return figure


@styled
def curves_figure(title: str, scores: pd.DataFrame) -> Figure:
    """One panel per corpus, from micro-F1 in points: one row per (corpus, ratio, seed), one column per method."""
    corpora = scores.index.unique("corpus")
    figure, grid = new_figure(title, columns=len(corpora), height=4.4, sharey=True)
    for axes, corpus in zip(grid, corpora, strict=True):
        tables = {method: scores.loc[corpus, method].unstack("ratio") / 100 for method in scores}
        ratios = np.sort(scores.loc[corpus].index.unique("ratio"))
        plot_curves(axes, ratios, tables, "micro-F1, mean ± sd over seeds")
        axes.set(title=CORPUS_NAMES[corpus], xlabel="labeled ratio")
        axes.label_outer()
        log_axis(axes, ratios)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def _plot_verdicts(axes: Axes, differences: pd.DataFrame) -> None:
    corpora = differences.index.unique(0)
    mean, low, high = (differences[part].unstack(0)[corpora].sort_index() for part in Difference._fields)
    signs = ((low > 0).astype(int) - (high < 0)).to_numpy()
    colors = ListedColormap(list(VERDICT_COLORS.values()))
    axes.pcolormesh(signs, cmap=colors, vmin=-1, vmax=1, edgecolors="white", linewidth=2)
    for (row, column), sign in np.ndenumerate(signs):
        text = {-1: "▼", 0: "", 1: "▲"}[sign] + f"{mean.iat[row, column]:+.1f}".replace("-", "−")
        axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", size=13, in_layout=False)
    axes.set_xticks(np.arange(len(corpora)) + 0.5, [CORPUS_NAMES[corpus] for corpus in corpora], size=12)
    axes.set_yticks(np.arange(len(mean)) + 0.5, map(percent, mean.index))
    axes.set(ylim=(len(mean), 0), ylabel="labeled ratio")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


@styled
def verdict_figure(title: str, panels: Mapping[str, pd.DataFrame], meaning: str) -> Figure:
    """Grids of mean differences, from tables indexed by (corpus, ratio) with the columns of `Difference`."""
    figure, grid = new_figure(title, columns=len(panels), height=4.8, squeeze=False)
    for axes, (name, differences) in zip(grid.flat, panels.items(), strict=True):
        _plot_verdicts(axes, differences)
        axes.set_title(name)
    key = [Patch(color=color, label=name) for name, color in VERDICT_COLORS.items()]
    figure.legend(handles=key[::-1], loc="outside lower center", ncols=3, title=meaning)
    return figure


def log_axis(axes: Axes, ratios: np.ndarray) -> None:
    """A logarithmic axis of labeled ratios, with ticks at those that lie far enough apart."""
    ticks = [ratios[0]]
    for ratio in ratios:
        if ratio > 3 * ticks[-1]:
            ticks.append(ratio)
    axes.set_xscale("log")
    axes.set_xticks(ticks, map(percent, ticks))
    axes.minorticks_off()
