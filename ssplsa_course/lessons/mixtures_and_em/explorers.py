"""EM on a fair coin and a bent one, half a step at a time, with the bound under the likelihood."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray
from scipy.special import entr

from ssplsa_core.em import normalize
from ssplsa_course.kit.controls import Slider, half_step_name
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import BLACK, GREEN, GREY, fix_margins, new_figure
from ssplsa_course.lessons.mixtures_and_em.figures import plot_trials

HEADS, FLIPS = np.array([9, 5, 8, 1, 7, 5]), 10
CANDIDATES = np.linspace(0.01, 0.99, 197)


def joint(p: ArrayLike) -> NDArray:
    """P(x,y) as [..., trial, coin], for one p or many."""
    p_heads = np.asarray(p)[..., None]
    bent = p_heads**HEADS * (1 - p_heads) ** (FLIPS - HEADS)
    return 0.5 * np.stack([np.full_like(bent, 0.5**FLIPS), bent], axis=-1)


def log_likelihood(p: ArrayLike) -> NDArray:
    return np.log(joint(p).sum(axis=-1)).sum(axis=-1)


def bound(p: ArrayLike, q: NDArray) -> NDArray:
    return (q * np.log(joint(p)) + entr(q)).sum(axis=(-2, -1))


def estimates(start: float, n_iterations: int) -> list[float]:
    """p at the start and after each iteration."""
    path = [start]
    for _ in range(n_iterations):
        bent = normalize(joint(path[-1]))[:, 1]
        path.append(bent @ HEADS / (FLIPS * bent.sum()))
    return path


def draw_bound(step: int, start: float) -> Figure:
    path = estimates(start, step // 2)
    p, level = path[-1], float(log_likelihood(path[-1]))
    finding = ("M step: p moves to the top of the bound", "E step: a new bound touches the curve at p")[step % 2]
    figure, (curves, trials) = new_figure(
        finding if step else "The start: an initial value of p", columns=2, width_ratios=(2, 1.1)
    )
    fix_margins(figure, left=0.08, top=0.825, wspace=0.22)
    curves.plot(CANDIDATES, log_likelihood(CANDIDATES), color=BLACK, label="log-likelihood")
    q = None
    if step:
        q = normalize(joint(path[(step - 1) // 2]))
        curves.plot(CANDIDATES, bound(CANDIDATES, q), "--", color=GREEN, label="lower bound")
        curves.plot([p, p], [bound(p, q), level], "o-", color=GREEN, markersize=7)
    curves.plot(path[:-1], log_likelihood(path[:-1]), "o", color=GREY, markersize=7)
    curves.plot(p, level, "o", color=BLACK, markersize=11, label="current p")
    curves.set(
        xlim=(0, 1), ylim=(-44.5, -38), xlabel="p, the bent coin's probability of heads", ylabel="log-likelihood"
    )
    curves.set_title(f"p = {p:.3f}, log-likelihood = {level:.2f}")
    curves.legend(loc="upper left")
    plot_trials(trials, HEADS, q)
    return figure


bound_explorer = Explorer(
    draw_bound,
    alt="A log-likelihood with two peaks, the lower bound that touches it, and each trial's responsibilities.",
    step=Slider("step", range(25), start=1, text=half_step_name),
    start=Slider("initial p", [n / 20 for n in range(1, 20)], start=11, text="{:.2f}".format),
).on_site(
    dict(step=..., start=(0.3, 0.6)),
    dict(step=(1, 24), start=(0.1, 0.2, 0.35, 0.5, 0.9)),
)
