"""The balanced model on Reuters: the class proportions that it estimates, beside those of its labels."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ssplsa_core import BalancedPLSA
from ssplsa_core.experiments.protocol import cached_corpus, make_task
from ssplsa_core.labels import UNLABELED
from ssplsa_course.kit.controls import Choice, Slider, seed_slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import ORANGE, PALE, SERIES_COLORS, fix_margins, new_figure

N_TOPICS = 8


def draw_proportions(drawn: str, n_labels: int, seed: int) -> Figure:
    task = make_task("reuters", seed=seed, per_class=n_labels // N_TOPICS, draw=drawn)
    model = BalancedPLSA(random_state=seed).fit(task.X_train, task.y_train)
    labels = task.y_train[task.y_train != UNLABELED]
    true = np.bincount(task.y_oracle) / len(task.y_oracle)
    bars = {
        "true": (true, PALE),
        "among the labels": (np.bincount(labels, minlength=N_TOPICS) / len(labels), ORANGE),
        "the model's estimate": (np.bincount(model.classes_, model.class_prior_, N_TOPICS), SERIES_COLORS["balanced"]),
    }
    accuracy = model.score(task.X_test, task.y_test)
    figure, axes = new_figure(f"With {len(labels)} {drawn} labels, the test accuracy is {accuracy:.1%}")
    fix_margins(figure, left=0.08)
    order, places = np.argsort(-true), np.arange(N_TOPICS)
    for shift, (name, (proportions, color)) in zip((-0.27, 0, 0.27), bars.items(), strict=True):
        axes.bar(places + shift, proportions[order], 0.27, color=color, label=name)
    axes.set_xticks(places, cached_corpus("reuters").class_names[order])
    axes.set(xlabel="topic", ylabel="proportion", ylim=(0, 0.9))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.legend(loc="upper right")
    return figure


proportions_explorer = Explorer(
    draw_proportions,
    alt="Three bars for each Reuters topic: its true proportion, that among the labels, and the model's estimate.",
    drawn=Choice("labels drawn", ("random", "equal")),
    n_labels=Slider("number of labels", (8, 16, 40, 80, 240), start=2),
    seed=seed_slider(),
).on_site(dict(drawn=..., n_labels=..., seed=(0, 1, 8)))
