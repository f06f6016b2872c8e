"""Strategies against random queries, on a problem small enough to rerun at the press of a button."""

from collections.abc import Callable
from functools import cache

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ssplsa_core import ActiveLearner, MislabelingPLSA
from ssplsa_core.active import Strategy
from ssplsa_core.experiments.protocol import Task, cached_corpus
from ssplsa_core.splits import hide_labels
from ssplsa_course.kit.controls import Choice, Slider, ratio_slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import new_figure, plot_curves

N_TRAINING, N_GRADED, BUDGET, SEEDS = 1000, 1000, 60, range(3)


def small_task(ratio: float, seed: int, final: bool = False) -> Task:
    """1,000 Reuters stories drawn by the seed, graded on 1,000 validation stories, or on test stories if `final`.

    The validation and test stories are the same for every seed, and no seed trains on them.
    """
    reuters = cached_corpus("reuters")
    validation, test, rest = np.split(np.random.default_rng(0).permutation(len(reuters)), [N_GRADED, 2 * N_GRADED])
    train = reuters.take(np.random.default_rng(seed).choice(rest, N_TRAINING, replace=False))
    graded = reuters.take(test if final else validation)
    y_train = hide_labels(train.labels, ratio, random_state=seed)
    return Task(train.counts, y_train, graded.counts, graded.labels, train.labels)


def learning_curve(task: Task, strategy: str | Strategy, n_aspects: int, batch_size: int, seed: int) -> NDArray:
    """The accuracy at the start and after each batch, until the budget is spent."""
    learner = ActiveLearner(MislabelingPLSA(n_aspects), task.X_train, task.y_train, strategy, random_state=seed)
    history = learner.run(
        task.y_oracle.take, batch_size=batch_size, max_queries=BUDGET, validation=(task.X_test, task.y_test)
    )
    return np.array([entry.score for entry in history])


@cache
def known_curve(strategy: str, n_aspects: int, ratio: float, batch_size: int, seed: int) -> NDArray:
    return learning_curve(small_task(ratio, seed), strategy, n_aspects, batch_size, seed)


def draw_queries(
    strategy: str, n_aspects: int, ratio: float, batch_size: int, progress: Callable[[float], None]
) -> Figure:
    curves: dict[str, list[NDArray]] = {"random": [], strategy: []}
    for seed in SEEDS:
        for name, runs in curves.items():
            runs.append(known_curve(name, n_aspects, ratio, batch_size, seed))
            progress(sum(map(len, curves.values())) / (len(curves) * len(SEEDS)))
    baseline, chosen = (np.array(runs)[:, -1] for runs in curves.values())
    figure, axes = new_figure(
        f"After {BUDGET} queries: {100 * np.mean(chosen - baseline):+.1f} points against random, "
        f"ahead in {np.sum(chosen > baseline)} of {len(SEEDS)} seeds"
    )
    n_queries = range(0, BUDGET + 1, batch_size)
    plot_curves(axes, n_queries, curves, "validation accuracy")
    n_labeled = np.count_nonzero(small_task(ratio, seed=0).y_train >= 0)
    axes.set(xticks=n_queries, xlabel=f"queries answered, after about {n_labeled} labels at the start")
    figure.legend(loc="outside right center", title="mean ± sd over seeds")
    return figure


queries_explorer = Explorer(
    draw_queries,
    alt="Validation accuracy against the number of queries, for one strategy and for random queries, over three seeds.",
    run_button=True,
    strategy=Choice("strategy", ("top_two_margin", "vote_entropy", "class_entropy")),
    n_aspects=Slider("aspects |A|", (8, 16, 24, 32), start=1),
    ratio=ratio_slider((0.01, 0.02, 0.05, 0.1, 0.2), start=0),
    batch_size=Slider("batch size", (10, 20, 30, 60), start=1),
).on_site(
    dict(n_aspects=..., ratio=...),
    dict(strategy=..., batch_size=...),
    dict(ratio=[0.2], batch_size=...),
)
