"""Strategies against random queries, on a problem small enough to rerun at the press of a button."""

from copy import copy
from functools import cache, lru_cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ssplsa_core import ActiveLearner, MislabelingPLSA
from ssplsa_core.active import Strategy
from ssplsa_core.experiments.protocol import Task, cached_corpus
from ssplsa_core.splits import hide_labels
from ssplsa_course.kit.controls import Choice, Slider, ratio_slider
from ssplsa_course.kit.explorer import Explorer, Progress
from ssplsa_course.kit.plotting import fix_margins, new_figure, plot_curves
from ssplsa_course.lessons.active_learning.figures import STRATEGY_NAMES

N_TRAINING, N_HELD_OUT, BUDGET, SEEDS = 1000, 1000, 60, range(3)


def small_task(ratio: float, seed: int, final: bool = False) -> Task:
    """1,000 Reuters articles drawn by the seed, evaluated on 1,000 validation articles, or on test articles if `final`.

    The validation and test articles are the same for every seed, and no seed trains on them.
    """
    reuters = cached_corpus("reuters")
    _, distinct = np.unique(reuters.text_ids, return_index=True)  # or an article's copy could be in another part
    validation, test, rest = np.split(np.random.default_rng(0).permutation(distinct), [N_HELD_OUT, 2 * N_HELD_OUT])
    train = reuters.take(np.random.default_rng(seed).choice(rest, N_TRAINING, replace=False))
    held_out = reuters.take(test if final else validation)
    y_train = hide_labels(train.labels, ratio, random_state=seed)
    return Task(train.counts, y_train, held_out.counts, held_out.labels, train.labels)


def learning_curve(task: Task, strategy: str | Strategy, n_aspects: int, batch_size: int, seed: int) -> NDArray:
    """The accuracy at the start and after each batch, until the budget is spent."""
    learner = ActiveLearner(MislabelingPLSA(n_aspects), task.X_train, task.y_train, strategy, random_state=seed)
    history = learner.run(
        task.y_oracle.take, batch_size=batch_size, max_queries=BUDGET, validation=(task.X_test, task.y_test)
    )
    return np.array([entry.score for entry in history])


_task = lru_cache(maxsize=len(SEEDS))(small_task)


@lru_cache(maxsize=len(SEEDS))
def _start(n_aspects: int, ratio: float, seed: int) -> ActiveLearner:
    task = _task(ratio, seed)
    return ActiveLearner(MislabelingPLSA(n_aspects), task.X_train, task.y_train, "random", random_state=seed)


class QuerySession(NamedTuple):
    """`learning_curve` a batch at a time, so that sessions can take turns, and share their first fit."""

    strategy: str
    n_aspects: int
    ratio: float
    batch_size: int
    seed: int

    def curve(self, n_batches: int) -> list[float]:
        return [_accuracy(self, batch) for batch in range(n_batches + 1)]


@lru_cache(maxsize=4 * len(SEEDS))  # the last two batches of every session in a picture
def _learner(session: QuerySession, n_batches: int) -> ActiveLearner:
    if not n_batches:
        return _start(session.n_aspects, session.ratio, session.seed)
    learner = copy(_learner(session, n_batches - 1))
    learner.strategy = session.strategy
    asked = learner.query(session.batch_size)
    learner.teach(asked, _task(session.ratio, session.seed).y_oracle[asked])
    return learner


@cache
def _accuracy(session: QuerySession, n_batches: int) -> float:
    task = _task(session.ratio, session.seed)
    return _learner(session, n_batches).model.score(task.X_test, task.y_test)


def draw_queries(strategy: str, n_aspects: int, ratio: float, batch_size: int, progress: Progress) -> Figure:
    sessions = [
        QuerySession(name, n_aspects, ratio, batch_size, seed) for seed in SEEDS for name in ("random", strategy)
    ]
    n_batches = BUDGET // batch_size
    for done, (batch, session) in enumerate(product(range(1, n_batches + 1), sessions), start=1):
        session.curve(batch)
        # A picture costs as much as a fit: show the first seed's first batch at once, and then whole batches.
        is_shown = done <= 2 or (session == sessions[-1] and batch < n_batches)
        progress(
            done / (n_batches * len(sessions)), partial(_race_figure, sessions[:done], batch) if is_shown else None
        )
    return _race_figure(sessions, n_batches)


def _race_figure(sessions: list[QuerySession], n_batches: int) -> Figure:
    names = dict.fromkeys(session.strategy for session in sessions)
    curves = {
        STRATEGY_NAMES[name]: np.array([session.curve(n_batches) for session in sessions if session.strategy == name])
        for name in names
    }
    n_queries, n_seeds = range(0, BUDGET + 1, sessions[0].batch_size), len(curves["random"])
    if n_queries[n_batches] < BUDGET or n_seeds < len(SEEDS):
        title = f"Still running: {n_queries[n_batches]} of {BUDGET} queries, on {n_seeds} of {len(SEEDS)} seeds"
    else:
        baseline, chosen = (scores[:, -1] for scores in curves.values())
        title = (
            f"After {BUDGET} queries: {100 * np.mean(chosen - baseline):+.1f} points against random, "
            f"ahead in {np.sum(chosen > baseline)} of {len(SEEDS)} seeds"
        )
    figure, axes = new_figure(title)
    fix_margins(figure, left=0.115, right=0.755)
    plot_curves(axes, n_queries[: n_batches + 1], curves, "validation accuracy")
    n_labeled = np.count_nonzero(_task(sessions[0].ratio, 0).y_train >= 0)
    axes.set(xticks=n_queries, xlabel=f"queries answered, after about {n_labeled} labels at the start")
    axes.set_xlim(-0.05 * BUDGET, 1.05 * BUDGET)
    figure.legend(loc="center right", title="mean ± sd over seeds")
    return figure


queries_explorer = Explorer(
    draw_queries,
    alt="Validation accuracy against the number of queries, for one strategy and for random queries, over three seeds.",
    run_button=True,
    strategy=Choice("strategy", ("top_two_margin", "vote_entropy", "class_entropy"), text=STRATEGY_NAMES.__getitem__),
    n_aspects=Slider("aspects |A|", (8, 16, 24, 32), start=1),
    ratio=ratio_slider((0.01, 0.02, 0.05, 0.1, 0.2), start=0),
    batch_size=Slider("batch size", (10, 20, 30, 60), start=1),
).on_site(
    dict(n_aspects=..., ratio=...),
    dict(strategy=..., batch_size=...),
    dict(ratio=[0.2], batch_size=...),
)
