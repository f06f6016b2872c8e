"""The first explorer: how far a few labels get, with and without the unlabeled documents."""

import textwrap
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ssplsa_core import Corpus, FakeLabelPLSA, MislabelingPLSA, PLSAClassifier
from ssplsa_core.classifier import AspectClassifier
from ssplsa_core.experiments.protocol import AnyCorpus, cached_corpus, make_task
from ssplsa_core.splits import hide_labels
from ssplsa_course.kit.controls import Choice, aspects_slider, corpus_choice, ratio_slider, seed_slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import PALE, SERIES_COLORS, as_typed, fix_margins, new_figure, shortened

MODELS: dict[str, Callable[..., AspectClassifier]] = {
    "mislabeling, hard": MislabelingPLSA,
    "mislabeling, soft": partial(MislabelingPLSA, clustering="soft"),
    "fake label": FakeLabelPLSA,
    "supervised PLSA": PLSAClassifier,
}
QUICK_SIZE = 4000  # documents: a corpus up to this size gains nothing from being halved


def topic_label(name: str, size: int, n_topics: int) -> str:
    """The name on up to three lines as wide as its bars, above its number of test documents."""
    width = 80 // n_topics
    lines = textwrap.wrap(name, width)
    if len(lines) > 3:
        lines[2:] = ["…" + name[1 - width :].lstrip()]
    return as_typed("\n".join([*lines, f"({size})"]))


def draw_few_labels(corpus: AnyCorpus, halved: bool, model: str, n_aspects: int, ratio: float, seed: int) -> Figure:
    task, class_names = make_task(corpus, ratio, seed), cached_corpus(corpus).class_names.astype(str)
    X_train, y_train = task.X_train, task.y_train
    if halved:
        X_train, y_train = X_train[::2], hide_labels(task.y_oracle[::2], ratio, random_state=seed)
    is_right = {}
    for name in dict.fromkeys(["supervised PLSA", model]):
        fitted = MODELS[name](n_aspects, random_state=seed).fit(X_train, y_train)
        is_right[name] = fitted.predict(task.X_test) == task.y_test

    n_labeled = np.count_nonzero(y_train >= 0)
    title = f"{n_labeled:,} labels: {is_right['supervised PLSA'].mean():.1%} right from the labels alone"
    if len(is_right) > 1:
        title += f", {is_right[model].mean():.1%} with the unlabeled"
    figure, axes = new_figure(title)
    sizes = np.bincount(task.y_test)
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]  # a small class may have no test document
    places, width = np.arange(len(order)), 0.8 / len(is_right)
    for position, (name, right) in enumerate(is_right.items()):
        recalls = np.bincount(task.y_test, right)[order] / sizes[order]
        centers = places - 0.4 + width * (position + 0.5)
        axes.bar(centers, recalls, width, color=SERIES_COLORS[name], label=name, zorder=2)
    if len(order) > 8:
        names = [as_typed(shortened(name, 24)) for name in class_names[order]]
        axes.set_xticks(places, names, rotation=40, ha="right", size=9)
    else:
        names = [topic_label(class_names[y], sizes[y], len(order)) for y in order]
        axes.set_xticks(places, names)
        axes.set_xlabel("true topic (and its number of test documents)")
        extra_lines = max(name.count("\n") for name in names) - 1
        fix_margins(figure, left=0.09, bottom=0.22 + 0.055 * extra_lines, top=0.81)
    axes.set(ylim=(0, 1), ylabel="sorted correctly")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color=PALE)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0.1)
    return figure


def halving_choice() -> Choice:
    def for_corpus(corpus: Corpus) -> Choice:
        return choice if len(corpus) > QUICK_SIZE else replace(choice, values=(False,), text=lambda _: "all of it")

    names = {True: "half of it", False: "all of it"}
    choice = Choice("training set", (True, False), text=names.__getitem__, for_corpus=for_corpus)
    return choice


few_labels_explorer = Explorer(
    draw_few_labels,
    alt="Bars for each topic: the fraction of test documents sorted correctly, with and without unlabeled documents.",
    corpus=corpus_choice(),
    halved=halving_choice(),
    n_aspects=aspects_slider((1, 2, 3, 4)),
    ratio=ratio_slider(),
    model=Choice("model", tuple(MODELS)),
    seed=seed_slider(),
).on_site(
    dict(n_aspects=..., ratio=...),
    dict(ratio=..., seed=range(4)),
    dict(ratio=..., model=...),
    dict(ratio=..., halved=...),
    dict(corpus=..., n_aspects=..., ratio=...),
)
