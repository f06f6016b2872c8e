"""Any two methods of the saved grid, compared on as many seeds as you like."""

from functools import cache

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ssplsa_core.experiments.results import load_comparison, paired_difference
from ssplsa_core.experiments.runs import MODELS
from ssplsa_course.kit.controls import CORPUS_TITLES, Choice, Slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import BLACK, fix_margins, new_figure, plot_curves
from ssplsa_course.lessons.experiments.figures import CORPUS_NAMES, log_axis

CORPORA = ("reuters", "newsgroups", "webkb", "pc_vs_mac", "sentiment")
NAIVE_BAYES = ("naive Bayes", "naive Bayes with EM", "naive Bayes, tuned", "naive Bayes with EM, tuned")
METHODS = (*(name for name in MODELS if name != "balanced"), *NAIVE_BAYES)


@cache
def saved_scores(corpus: str, average: str) -> pd.DataFrame:
    """One row per seed, and one column per (method, ratio)."""
    rows = load_comparison().query("corpus == @corpus")
    return rows.pivot(index="seed", columns=["method", "ratio"], values=f"{average}_f1").dropna().sort_index(axis=1)


def draw_duel(corpus: str, average: str, first: str, second: str, n_seeds: int) -> Figure:
    scores = saved_scores(corpus, average).head(n_seeds)
    ratios = scores[first].columns.to_numpy()
    mean, low, high = 100 * np.transpose([paired_difference(scores[first, r], scores[second, r]) for r in ratios])
    verdicts = f"ahead at {sum(low > 0)} of {len(ratios)} ratios, and behind at {sum(high < 0)}"
    figure, (curves, gains) = new_figure(f"On {len(scores)} seeds, the first method is {verdicts}", columns=2)
    fix_margins(figure, left=0.1, right=0.975, wspace=0.35)
    plot_curves(curves, ratios, {name: scores[name] for name in (first, second)}, f"{average}-F1, mean ± sd")
    curves.legend(loc="lower right", fontsize=12, handlelength=1.2, borderaxespad=0)
    gains.errorbar(ratios, mean, high - mean, fmt="D", color=BLACK, capsize=4, linewidth=1.5)
    gains.axhline(0, color=BLACK, linewidth=1)
    gains.set_ylabel("first − second, in points\n(mean and 95% interval)")
    for axes in (curves, gains):
        log_axis(axes, ratios)
        axes.set_xlabel("labeled ratio")
    return figure


duel_explorer = Explorer(
    draw_duel,
    alt="Two methods' scores against the labeled ratio, and their paired difference, with 95% intervals.",
    corpus=Choice("corpus", CORPORA, text=(CORPUS_NAMES | CORPUS_TITLES).__getitem__),
    average=Choice("F1 average", ("micro", "macro")),
    first=Choice("first method", METHODS, start=METHODS.index("mislabeling, hard")),
    second=Choice("second method", METHODS),
    n_seeds=Slider("seeds used", range(2, 11), start=8),
).on_site(
    dict(corpus=..., n_seeds=(2, 3, 5, 10)),
    dict(
        corpus=..., average=..., second=("supervised PLSA", "fake label", "naive Bayes", "naive Bayes with EM, tuned")
    ),
    dict(first=...),
)
