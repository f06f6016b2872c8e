"""A budget of 200 labels for the tweets, divided between training, testing and auditing a language model."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray
from scipy.special import softmax

from ssplsa_core import class_shares, load_corpus
from ssplsa_core.corpora.prompts import load_prompt_scores
from ssplsa_core.corpora.vectors import load_vectors
from ssplsa_core.labels import UNLABELED
from ssplsa_core.logistic import Logistic
from ssplsa_core.project.grading import accuracy_interval
from ssplsa_course.kit.controls import Choice, Slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import BLACK, BLUE, GREY, RED, fix_margins, new_figure

BUDGET, N_SEEDS, NEGATIVE = 200, 10, 0
EMBEDDINGS, SCORES = "sentence embeddings", "the language model's scores"
REUSE = "use labels twice"
TEST_FRACTIONS = {"¼ test, ¾ audit": 0.25, "½ test, ½ audit": 0.5, "¾ test, ¼ audit": 0.75, REUSE: 1}


class Tweets(NamedTuple):
    labels: NDArray
    features: dict[str, NDArray]
    probabilities: NDArray  # the language model's


@cache
def tweets() -> Tweets:
    scores = load_prompt_scores("sentiment").scores["question"]
    features: dict[str, NDArray] = {EMBEDDINGS: load_vectors("sentiment"), SCORES: scores}
    return Tweets(load_corpus("sentiment").labels, features, softmax(scores, axis=1))


def divide(n_train: int, others: str) -> tuple[slice, slice, slice]:
    """The training, test and audit labels, as parts of the tweets in a random order."""
    end_of_test = n_train + round(TEST_FRACTIONS[others] * (BUDGET - n_train))
    return slice(0, n_train), slice(n_train, end_of_test), slice(0 if others == REUSE else end_of_test, BUDGET)


def spend(n_train: int, others: str, features: str, seed: int) -> dict[tuple[str, str], float]:
    """For the accuracy and for the proportion of negative tweets: the true value, the estimate and its interval."""
    y, X = tweets().labels, tweets().features[features]
    order = np.random.default_rng(seed).permutation(len(y))
    train, test, audit = (order[part] for part in divide(n_train, others))
    is_right = Logistic(C=10).fit(X[train], y[train]).predict(X) == y
    audited = np.where(np.isin(np.arange(len(y)), audit), y, UNLABELED)
    results = {
        "accuracy": [
            is_right[order[n_train:]].mean(),
            is_right[test].mean(),
            *accuracy_interval(is_right[test].sum(), len(test)),
        ],
        "proportion": [np.mean(y == NEGATIVE), *class_shares(tweets().probabilities, None, audited).loc[NEGATIVE]],
    }
    return pd.DataFrame(results, index=["true", "estimate", "low", "high"]).unstack().to_dict()


def outcomes(n_train: int, others: str, features: str) -> pd.DataFrame:
    """One row of `spend` per seed."""
    return pd.DataFrame(pd.Series(spend(n_train, others, features, seed)) for seed in range(N_SEEDS))


def half_width(table: pd.DataFrame) -> float:
    """The intervals' mean half-width, in points."""
    return 50 * (table["high"] - table["low"]).mean()


def draw_budget(n_train: int, others: str, features: str) -> Figure:
    table, (_, test, audit) = outcomes(n_train, others, features), divide(n_train, others)
    accuracy, proportion = table["accuracy"], table["proportion"]
    title = f"{n_train} training labels give a mean true accuracy of {accuracy['true'].mean():.0%}"
    figure, (testing, auditing) = new_figure(title, columns=2, height=4.1)
    fix_margins(figure, left=0.095, bottom=0.24, top=0.81, wspace=0.3)
    y, predicted = tweets().labels, tweets().probabilities.argmax(axis=1)

    _plot_estimates(testing, accuracy, np.mean(predicted == y))
    testing.axhline(np.bincount(y).max() / len(y), color=GREY, linestyle=":", linewidth=2, label="majority class")
    testing.set_title(f"{test.stop - test.start} test labels: ±{half_width(accuracy):.0f} points")
    testing.set(ylabel="accuracy", ylim=(0.1, 1))

    _plot_estimates(auditing, proportion, np.mean(predicted == NEGATIVE))
    auditing.set_title(f"{audit.stop - audit.start} audit labels: ±{half_width(proportion):.0f} points")
    auditing.set(ylabel="negative tweets", ylim=(0, 0.9))
    figure.legend(*testing.get_legend_handles_labels(), loc="lower center", ncols=4, columnspacing=1, handlelength=1.4)
    return figure


def _plot_estimates(axes: Axes, table: pd.DataFrame, language_model: float) -> None:
    axes.vlines(table.index, table["low"], table["high"], color=BLUE, linewidth=2)
    axes.plot(table["estimate"], "o", color=BLUE, label="estimate, 95% interval")
    axes.plot(table["true"], "_", color=BLACK, markersize=18, markeredgewidth=3, label="true value")
    axes.axhline(language_model, color=RED, linestyle="--", linewidth=1.5, label="language model alone")
    axes.set(xlabel="seed", xticks=table.index)
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))


budget_explorer = Explorer(
    draw_budget,
    alt="For ten seeds, the estimated accuracy and proportion of negative tweets, with intervals and true values.",
    n_train=Slider("training labels", (20, 40, 80, 120, 160), start=2),
    others=Choice("other labels", tuple(TEST_FRACTIONS), start=1),
    features=Choice("classifier's input", (EMBEDDINGS, SCORES)),
).on_site(dict(n_train=..., others=..., features=...))
