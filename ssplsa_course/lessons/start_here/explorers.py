"""The first explorer: how far a few labels get, with and without the unlabeled documents."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ssplsa_core import FakeLabelPLSA, MislabelingPLSA, PLSAClassifier
from ssplsa_core.classifier import AspectClassifier
from ssplsa_core.experiments.protocol import cached_corpus, make_task
from ssplsa_core.splits import hide_labels
from ssplsa_course.kit.controls import Choice, aspects_slider, corpus_choice, ratio_slider, seed_slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import PALE, SERIES_COLORS, new_figure

MODELS: dict[str, Callable[..., AspectClassifier]] = {
    "mislabeling, hard": MislabelingPLSA,
    "mislabeling, soft": partial(MislabelingPLSA, clustering="soft"),
    "fake label": FakeLabelPLSA,
    "supervised PLSA": PLSAClassifier,
}


def draw_few_labels(corpus: str, halved: bool, model: str, n_aspects: int, ratio: float, seed: int) -> Figure:
    task, class_names = make_task(corpus, ratio, seed), cached_corpus(corpus).class_names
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
    order, width = np.argsort(-sizes, kind="stable"), 0.8 / len(is_right)
    for position, (name, right) in enumerate(is_right.items()):
        shares = np.bincount(task.y_test, right) / sizes
        centers = np.arange(len(sizes)) - 0.4 + width * (position + 0.5)
        axes.bar(centers, shares[order], width, color=SERIES_COLORS[name], label=name, zorder=2)
    if len(sizes) > 8:
        axes.set_xticks(range(len(sizes)), class_names[order], rotation=40, ha="right", size=9)
    else:
        axes.set_xticks(range(len(sizes)), [f"{class_names[y]}\n({sizes[y]})" for y in order])
        axes.set_xlabel("true topic (and its number of test documents)")
        figure.set_layout_engine(None)  # fixed margins are quicker
        figure.subplots_adjust(left=0.09, right=0.99, bottom=0.22, top=0.81)
    axes.set(ylim=(0, 1), ylabel="sorted correctly")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color=PALE)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0.1)
    return figure


few_labels_explorer = Explorer(
    draw_few_labels,
    alt="Bars for each topic: the share of test documents sorted correctly, with and without unlabeled documents.",
    corpus=corpus_choice(),
    halved=Choice("training set", (True, False), text=lambda halved: "half of it" if halved else "all of it (slower)"),
    n_aspects=aspects_slider((1, 2, 3, 4)),
    ratio=ratio_slider(),
    model=Choice("model", tuple(MODELS)),
    seed=seed_slider(),
).on_site(
    dict(n_aspects=..., ratio=...),
    dict(ratio=..., seed=range(5)),
    dict(ratio=..., model=...),
    dict(ratio=..., halved=...),
    dict(corpus=..., n_aspects=..., ratio=(0.003, 0.01, 0.05, 0.4)),
)
