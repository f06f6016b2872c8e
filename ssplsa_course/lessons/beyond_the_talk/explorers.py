"""The balanced model on Reuters: what its class prior does to its predictions."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from ssplsa_core import BalancedPLSA
from ssplsa_core.experiments.protocol import cached_corpus, make_task
from ssplsa_core.labels import UNLABELED
from ssplsa_core.splits import hide_labels
from ssplsa_course.kit.controls import Choice, Slider, seed_slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import BLACK, PALE, SERIES_COLORS, fix_margins, new_figure

POOL_STRIDE = 3  # every third unlabeled article is kept
SAMPLES = ("equally many a class", "in proportion")
PRIORS = ("read from the labels", "a rough guess", "the true shares")


def keep_labels(y_oracle: NDArray, sample: str, n_labels: int, seed: int) -> NDArray:
    """Hide all but exactly `n_labels` labels, of which every class gets one at least."""
    if sample == "in proportion":
        # `hide_labels` adds a label for each class that its share missed, so ask for fewer until the total fits.
        samples = (hide_labels(y_oracle, n / len(y_oracle), random_state=seed) for n in range(n_labels, -1, -1))
        return next(y for y in samples if np.sum(y != UNLABELED) == n_labels)
    y, classes, rng = np.full(len(y_oracle), UNLABELED), np.unique(y_oracle), np.random.default_rng(seed)
    for label in classes:
        y[rng.permutation(np.flatnonzero(y_oracle == label))[: n_labels // len(classes)]] = label
    return y


def fit_with_prior(sample: str, n_labels: int, prior: str, seed: int) -> tuple[NDArray, NDArray, NDArray]:
    """The prior that the model used, its predictions for the test articles, and their true classes."""
    task = make_task("reuters", 1, seed)
    sizes, y = np.bincount(task.y_oracle), keep_labels(task.y_oracle, sample, n_labels, seed)
    kept = (y != UNLABELED) | (np.arange(len(y)) % POOL_STRIDE == 0)
    weights = dict(zip(PRIORS, (None, np.where(sizes > sizes.mean(), 10, 1), sizes), strict=True))[prior]
    model = BalancedPLSA(class_prior=weights, random_state=seed).fit(task.X_train[kept], y[kept])
    return model.class_prior_, model.predict(task.X_test), task.y_test


def draw_prior(sample: str, n_labels: int, prior: str, seed: int) -> Figure:
    used, predicted, truth = fit_with_prior(sample, n_labels, prior, seed)
    true_shares, shares = (np.bincount(labels, minlength=len(used)) / len(labels) for labels in (truth, predicted))
    order, places = np.argsort(-true_shares), np.arange(len(used))
    figure, axes = new_figure(f"With this prior, {np.mean(predicted == truth):.1%} of the test articles are right")
    fix_margins(figure, left=0.08)
    axes.bar(places - 0.2, true_shares[order], 0.4, color=PALE, label="true")
    axes.bar(places + 0.2, shares[order], 0.4, color=SERIES_COLORS["balanced"], label="predicted")
    axes.hlines(used[order], places - 0.45, places + 0.45, color=BLACK, label="the model's prior")
    axes.set_xticks(places, cached_corpus("reuters").class_names[order])
    axes.set(xlabel="topic", ylabel="share of the test articles", ylim=(0, 0.6))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.legend()
    return figure


prior_explorer = Explorer(
    draw_prior,
    alt="Bars for each Reuters topic: its true share and its predicted share, with a line at the model's prior.",
    sample=Choice("labels drawn", SAMPLES),
    n_labels=Slider("labels in all", (8, 16, 40, 80, 160), start=2),
    prior=Choice("prior", PRIORS),
    seed=seed_slider(),
).on_site(dict(sample=..., n_labels=..., prior=..., seed=range(3)))
