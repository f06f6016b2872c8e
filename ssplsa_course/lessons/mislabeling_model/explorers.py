"""The mislabeling model at work: β, the pseudo-labels and the score, iteration by iteration."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from ssplsa_core import MislabelingPLSA
from ssplsa_core.experiments.protocol import make_task
from ssplsa_course.kit.controls import Choice, Slider, ratio_slider, seed_slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import SERIES_COLORS, fix_margins, new_figure, plot_matrix
from ssplsa_course.kit.science_posts import SHORT_NAMES, science_posts

ITERATIONS = 10
VARIANTS: dict[str, dict[str, Any]] = {
    "mislabeling, hard": {"clustering": "hard", "relabel": True},
    "mislabeling, soft": {"clustering": "soft", "relabel": True},
    "hard, ỹ fixed": {"clustering": "hard", "relabel": False},
    "soft, ỹ fixed": {"clustering": "soft", "relabel": False},
}


class FitHistory(NamedTuple):
    """A fit, with an entry for the start and for each iteration."""

    mislabeling: NDArray  # β
    changed: NDArray  # how many pseudo-labels differ from those of the entry before
    accuracy: NDArray  # on the test documents
    first_correct: float  # the fraction of the teacher's pseudo-labels that were correct


@lru_cache(maxsize=64)
def fit_history(variant: str, n_aspects: int, ratio: float, seed: int) -> FitHistory:
    task = make_task(science_posts(), ratio, seed)
    model = MislabelingPLSA(n_aspects, max_iter=ITERATIONS, tol=0, random_state=seed, **VARIANTS[variant])
    snapshots = list(model.iterate(task.X_train, task.y_train))
    pseudo_labels = np.array([snapshot.imperfect_labels_ for snapshot in snapshots])
    return FitHistory(
        np.array([snapshot.mislabeling_ for snapshot in snapshots]),
        np.r_[0, np.count_nonzero(np.diff(pseudo_labels, axis=0), axis=1)],
        np.array([np.mean(snapshot.predict(task.X_test) == task.y_test) for snapshot in snapshots]),
        float(np.mean(pseudo_labels[0] == task.y_oracle[task.y_train < 0])),
    )


def draw_mislabeling(variant: str, n_aspects: int, ratio: float, seed: int, iteration: int) -> Figure:
    fit, color, steps = fit_history(variant, n_aspects, ratio, seed), SERIES_COLORS[variant], np.arange(ITERATIONS + 1)
    so_far = steps[: iteration + 1]  # the room is asked to predict the rest
    title = f"First pseudo-labels: {fit.first_correct:.0%} correct. Test accuracy: {fit.accuracy[0]:.0%}"
    if iteration:
        title += f", then {fit.accuracy[iteration]:.0%} at iteration {iteration}"
    figure, (table, changes, score) = new_figure(title, columns=3)
    fix_margins(figure, left=0.1, right=0.98, bottom=0.16, top=0.8, wspace=0.3)
    by_class = fit.mislabeling[iteration].T
    plot_matrix(table, by_class, SHORT_NAMES, SHORT_NAMES, xlabel="pseudo-label ỹ", number_format="{:.2f}")
    table.set_title("β, transposed")
    table.tick_params(labelsize=12)
    changes.bar(so_far, fit.changed[so_far], color=color, label="pseudo-labels changed")
    changes.set(title="pseudo-labels changed", ylim=(0, max(10, 1.1 * fit.changed.max())))
    changes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    if not VARIANTS[variant]["relabel"]:
        changes.text(0.5, 0.5, "none: ỹ is fixed", ha="center", transform=changes.transAxes)
    score.plot(so_far, fit.accuracy[so_far], "o-", color=color, label="test accuracy")
    score.set(title="test accuracy", ylim=(min(0.25, fit.accuracy.min()), 1), yticks=[0.25, 0.5, 0.75, 1])
    score.yaxis.set_major_formatter(PercentFormatter(1))
    for axes in (changes, score):
        axes.set(xlabel="iteration", xticks=steps[::5], xlim=(-0.7, ITERATIONS + 0.7))
    return figure


mislabeling_explorer = Explorer(
    draw_mislabeling,
    alt="Three panels: the table β at one iteration, and up to it, the pseudo-labels changed and the test accuracy.",
    variant=Choice("variant", tuple(VARIANTS)),
    n_aspects=Slider("aspects |A|", (4, 8, 12, 16, 24), start=1),
    ratio=ratio_slider((0.003, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4), start=1),
    seed=seed_slider(),
    iteration=Slider("iteration", range(ITERATIONS + 1)),
).on_site(
    dict(variant=..., iteration=...),
    dict(n_aspects=...),
    dict(ratio=...),
    dict(seed=range(5)),
    dict(n_aspects=..., ratio=..., iteration=[ITERATIONS]),
    dict(variant=..., ratio=[0.4], iteration=[ITERATIONS]),
    dict(variant=..., seed=range(5), iteration=[ITERATIONS]),
)
