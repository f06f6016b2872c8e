"""The saved results, and the comparisons that are read from them."""

from collections.abc import Iterable
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

TUNED = ", tuned"
LABELS_ONLY = ("supervised PLSA", "naive Bayes", "linear SVM")  # the methods that learn from no unlabeled document
CELL = ["corpus", "draw", "per_class"]


class Difference(NamedTuple):
    """The mean of paired differences, and its 95% confidence interval."""

    mean: float
    low: float
    high: float


def load_results(experiment: str | None = None) -> pd.DataFrame:
    """The saved rows: all, or those of one of the experiments, which `grid.EXPERIMENTS` lists."""
    with (files("ssplsa_core.data") / "results.csv").open(encoding="utf-8") as file:
        results = pd.read_csv(file, dtype={"per_class": "Int64", "n_aspects": "Int64"})
    return results if experiment is None else results[results["experiment"] == experiment]


def load_comparison() -> pd.DataFrame:
    """The rows of "ratio", and those of "tuned" with ", tuned" added to the method's name. They share their splits."""
    results = load_results()
    tuned = results[results["experiment"] == "tuned"]
    return pd.concat([results[results["experiment"] == "ratio"], tuned.assign(method=tuned["method"] + TUNED)])


def load_vector_comparison() -> pd.DataFrame:
    """The rows of "vectors", and those of `BalancedPLSA` with the same labels."""
    vectors, draws = load_results("vectors"), load_results("draws")
    balanced = draws[draws["method"] == "balanced"]
    return pd.concat([vectors, balanced.merge(vectors[CELL].drop_duplicates(), on=CELL)], ignore_index=True)


def best_of(scores: pd.DataFrame, methods: Iterable[str]) -> pd.Series:
    """From a column of scores for each method, that of the one among `methods` with the highest mean."""
    return scores[scores[list(methods)].mean().idxmax()]


def paired_difference(first: ArrayLike, second: ArrayLike) -> Difference:
    """By how much `first` beats `second`, from one score of each for every seed (Student's t interval).

    >>> [round(value, 2) for value in paired_difference([5, 7, 9], [4, 5, 6])]
    [2.0, -0.48, 4.48]
    """
    differences = np.asarray(first, dtype=float) - np.asarray(second, dtype=float)
    mean, margin = differences.mean(), stats.t.ppf(0.975, len(differences) - 1) * stats.sem(differences)
    return Difference(float(mean), float(mean - margin), float(mean + margin))


def queries_to_reach(curve: pd.Series, score: float) -> float:
    """Where a curve of scores by number of queries first reaches `score`, interpolated; infinity if never.

    >>> queries_to_reach(pd.Series({0: 0.5, 10: 0.75, 20: 1.0}), 0.875)
    15.0
    """
    reached = np.flatnonzero(curve.to_numpy() >= score)
    if len(reached) == 0:
        return np.inf
    step = curve.iloc[max(reached[0] - 1, 0) : reached[0] + 1]
    return float(np.interp(score, step.to_numpy(), step.index))
