"""Scores on a test set, with 95% intervals for the sampling error."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ssplsa_core.labels import one_hot
from ssplsa_core.metrics import accuracy, confusion_matrix, f1

N_RESAMPLES = 2000
Predictions = Mapping[str, NDArray]  # each method's classes for the test texts


def accuracy_interval(n_right: ArrayLike, n: int) -> NDArray:
    """Agresti and Coull's interval, which adds two right answers and two wrong ones: the lower end, and the upper.

    >>> accuracy_interval(32, 40).round(2).tolist()
    [0.65, 0.9]
    """
    center = (np.asarray(n_right) + 2) / (n + 4)
    half_width = 2 * np.sqrt(center * (1 - center) / (n + 4))
    return np.clip([center - half_width, center + half_width], 0, 1)


def lead_interval(first_is_right: NDArray, second_is_right: NDArray) -> NDArray:
    """Bonett and Price's interval for a paired difference of accuracies, which adds one win and one loss."""
    wins = np.concatenate([first_is_right * 1 - second_is_right, [1, -1]])
    half_width = 2 * wins.std() / np.sqrt(len(wins))
    return np.clip([wins.mean() - half_width, wins.mean() + half_width], -1, 1)


@dataclass(frozen=True, repr=False)
class Grade:
    """A model's result on `n_tested` test texts. `confusion` has the true classes in its rows."""

    n_tested: int
    accuracy: float
    low: float
    high: float
    macro_f1: float
    majority: float  # the accuracy of always predicting the commonest training class
    confusion: pd.DataFrame

    def __repr__(self) -> str:
        return (
            f"Accuracy {self.accuracy:.0%} on {self.n_tested:,} test texts, with a 95% interval from {self.low:.0%} "
            f"to {self.high:.0%}.\nMacro F1 {self.macro_f1:.0%}. The majority class has an accuracy of "
            f"{self.majority:.0%}."
        )


def grade(truth: NDArray, predicted: NDArray, majority_class: int, class_names: NDArray) -> Grade:
    low, high = accuracy_interval(np.sum(truth == predicted), len(truth)).tolist()
    names = class_names[np.union1d(truth, predicted)]
    return Grade(
        n_tested=len(truth),
        accuracy=accuracy(truth, predicted),
        low=low,
        high=high,
        macro_f1=f1(truth, predicted, "macro"),
        majority=float(np.mean(truth == majority_class)),
        confusion=pd.DataFrame(confusion_matrix(truth, predicted), index=names, columns=names),
    )


def comparison(truth: NDArray, predictions: Predictions, refits: Sequence[Predictions], seed: int) -> pd.DataFrame:
    """A row for each score and method. A lead is that of the first method over the row's."""
    own = next(iter(predictions.values()))
    resamples = np.random.default_rng(seed).multinomial(len(truth), np.full(len(truth), 1 / len(truth)), N_RESAMPLES)
    own_resampled = _macro_f1s(truth, own, resamples)
    accuracies, macro_f1s = {}, {}
    for method, predicted in predictions.items():
        score = accuracy(truth, predicted)
        accuracies[method] = [
            score,
            *accuracy_interval(np.sum(truth == predicted), len(truth)),
            accuracy(truth, own) - score,
            *lead_interval(truth == own, truth == predicted),
            *_mean_and_sd([accuracy(truth, refit[method]) for refit in refits]),
        ]
        score, resampled = f1(truth, predicted, "macro"), _macro_f1s(truth, predicted, resamples)
        macro_f1s[method] = [
            score,
            *np.quantile(resampled, [0.025, 0.975]),
            f1(truth, own, "macro") - score,
            *np.quantile(own_resampled - resampled, [0.025, 0.975]),
            *_mean_and_sd([f1(truth, refit[method], "macro") for refit in refits]),
        ]
    columns = ["score", "low", "high", "lead", "lead low", "lead high", "refits mean", "refits sd"]
    tables = {"accuracy": accuracies, "macro F1": macro_f1s}
    table = pd.concat({name: pd.DataFrame(rows, index=columns).T for name, rows in tables.items()})
    table.loc[(slice(None), next(iter(predictions))), ["lead", "lead low", "lead high"]] = np.nan
    return table


def _macro_f1s(truth: NDArray, predicted: NDArray, resamples: NDArray) -> NDArray:
    """For each row of `resamples`, which says how often each test text was drawn."""
    n_classes = max(truth.max(), predicted.max()) + 1
    is_true, is_predicted = one_hot(truth, n_classes), one_hot(predicted, n_classes)
    hits = resamples @ (is_true * 1.0 * is_predicted)
    sizes = resamples @ (is_true * 1.0 + is_predicted)
    return np.sum(2 * hits / np.maximum(sizes, 1), axis=1) / np.count_nonzero(sizes, axis=1)


def _mean_and_sd(scores: list[float]) -> tuple[float, float]:
    series = pd.Series(scores, dtype=float)
    return series.mean(), series.std()
