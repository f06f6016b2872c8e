"""One model graded many times, on test sets of any size, chosen fairly or not."""

from functools import lru_cache

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from ssplsa_core import MislabelingPLSA
from ssplsa_core.active import top_two_margin
from ssplsa_core.experiments.protocol import make_task
from ssplsa_core.project.grading import accuracy_interval
from ssplsa_course.kit.controls import Choice, Slider, seed_slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import BLACK, BLUE, RED, fix_margins, new_figure

N_STUDENTS, PILE = 40, 800
PREFERENCE_FOR_DOUBT = {"at random": 0, "the least certain": 1, "the most certain": -1}


@lru_cache
def _exam(seed: int) -> tuple[NDArray, NDArray]:
    task = make_task("reuters", 0.01, seed, draw="random")
    model = MislabelingPLSA(random_state=seed).fit(task.X_train[:3000], task.y_train[:3000])
    probabilities = model.predict_proba(task.X_test)
    return model.classes_[probabilities.argmax(axis=1)] == task.y_test, top_two_margin(probabilities)


def grades(chosen: str, size: int, seed: int) -> tuple[float, NDArray]:
    """The accuracy on all the test articles, and the number right for each student, who picks from a random pile."""
    is_right, doubt = _exam(seed)
    piles = np.random.default_rng(seed).integers(len(is_right), size=(N_STUDENTS, PILE))
    order = np.argsort(-PREFERENCE_FOR_DOUBT[chosen] * doubt[piles], axis=1, kind="stable")
    return is_right.mean(), is_right[np.take_along_axis(piles, order[:, :size], axis=1)].sum(axis=1)


def draw_grades(chosen: str, size: int, seed: int) -> Figure:
    truth, n_right = grades(chosen, size, seed)
    low, high = accuracy_interval(n_right, size)
    holds = (low <= truth) & (truth <= high)
    figure, axes = new_figure(f"{holds.sum()} of {N_STUDENTS} intervals hold the true accuracy, {truth:.0%}")
    fix_margins(figure, left=0.095, right=0.795)
    students = np.arange(1, N_STUDENTS + 1)
    for group, color, marker, name in ((holds, BLUE, "o", "holds it"), (~holds, RED, "X", "misses it")):
        axes.vlines(students[group], low[group], high[group], color=color, linewidth=2)
        axes.plot(students[group], n_right[group] / size, marker, color=color, label=name, clip_on=False)
    axes.axhline(truth, color=BLACK, linestyle="--", linewidth=1.5, label="true accuracy")
    axes.set(ylim=(0, 1.02), xlabel=f"students, each with {size} test articles", ylabel="measured accuracy")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="center right")
    return figure


grading_explorer = Explorer(
    draw_grades,
    alt="Forty measured accuracies of one model, each with its interval, and a line at the true accuracy.",
    chosen=Choice("test articles", tuple(PREFERENCE_FOR_DOUBT)),
    size=Slider("test size", (10, 20, 40, 100, 200, 400), start=2),
    seed=seed_slider(),
).on_site(dict(chosen=..., size=..., seed=range(5)))
