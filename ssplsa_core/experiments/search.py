"""The search that tunes a method: which settings it tries, on which splits, and which one it chose."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import pandas as pd
from sklearn.model_selection import ParameterGrid

from ssplsa_core.experiments.runs import Run

FIRST_TUNING_SEED = 100  # far from the seeds that are reported
DESIGN_CORPORA = ("newsgroups", "reuters", "webkb")
VECTOR_CORPORA = ("newsgroups", "reuters", "sentiment")
HEADLINE_RATIOS = (0.003, 0.01, 0.05)


class Search(NamedTuple):
    """`grid` is as for scikit-learn's `ParameterGrid`. Every setting is run on every seed, corpus and ratio."""

    grid: dict[str, list] | list[dict[str, list]]
    n_seeds: int
    corpora: tuple[str, ...] = DESIGN_CORPORA
    ratios: tuple[float, ...] = HEADLINE_RATIOS

    @property
    def seeds(self) -> range:
        return range(FIRST_TUNING_SEED, FIRST_TUNING_SEED + self.n_seeds)

    @property
    def settings(self) -> list[str]:
        return [json.dumps(setting, sort_keys=True) for setting in ParameterGrid(self.grid)]


_BALANCED_SGD: dict[str, list] = {"estimator__class_weight": ["balanced"]}

# Each search includes the untuned setting, which {} stands for.
SEARCHES = {
    "naive Bayes": Search({"features": ["counts", "tf-idf"], "smoothing": [0.003, 0.01, 0.03, 0.1, 0.3]}, n_seeds=3),
    "naive Bayes with EM": Search(
        [
            {"features": ["counts"], "smoothing": [0.03, 0.1, 0.3], "max_iter": [1, 3, 30]},
            {"features": ["tf-idf"], "smoothing": [0.003, 0.01, 0.03, 0.1], "max_iter": [1, 3, 30]},
        ],
        n_seeds=3,
    ),
    "linear SVM": Search({"C": [0.01, 0.1, 1, 10], "fit_intercept": [True, False]}, n_seeds=3),
    "self-training": Search(
        [
            {},
            _BALANCED_SGD | {"estimator__alpha": [1e-6, 1e-5, 1e-4], "threshold": [0.5], "max_iter": [2]},
            _BALANCED_SGD | {"estimator__alpha": [1e-5], "threshold": [0.3, 0.75], "max_iter": [2]},
            _BALANCED_SGD | {"estimator__alpha": [1e-5], "threshold": [0.3, 0.5], "max_iter": [1, 4]},
        ],
        n_seeds=2,  # it is the slowest by far
    ),
    "LSA + logistic": Search({"features": ["LSA 25", "LSA 50", "LSA 100"], "C": [0.1, 1, 10, 100]}, n_seeds=3),
    "LSA + label spreading": Search(
        {"features": ["LSA 50", "LSA 100"], "n_neighbors": [15, 30, 50], "alpha": [0.5, 0.8]}, n_seeds=3
    ),
}
_REGRESSIONS: dict[str, list] = {"C": [0.3, 1, 10, 100], "class_weight": ["balanced", None]}
_VECTOR_GRIDS: dict[str, dict[str, list]] = {
    "vectors + logistic": _REGRESSIONS,
    "vectors + centroid": {"metric": ["cosine", "euclidean"]},
    "vectors + label spreading": {"n_neighbors": [15, 30, 50], "alpha": [0.5, 0.8, 0.9]},
    "vectors + self-training": {"estimator__C": [10, 100], "threshold": [0.5, 0.75, 0.9]},
    "tf-idf and vectors + logistic": {f"logistic__{name}": values for name, values in _REGRESSIONS.items()},
}
VECTOR_SEARCHES = {method: Search(grid, 2, VECTOR_CORPORA) for method, grid in _VECTOR_GRIDS.items()}


def search_runs() -> Iterator[Run]:
    for method, search in (SEARCHES | VECTOR_SEARCHES).items():
        for seed in search.seeds:
            for corpus in search.corpora:
                for ratio in search.ratios:
                    yield from (Run("search", corpus, method, ratio, seed, settings=one) for one in search.settings)


def load_search() -> pd.DataFrame:
    """The saved scores of every search: the columns of the results, and `settings`."""
    with (files("ssplsa_core.data") / "search.csv").open(encoding="utf-8") as file:
        return pd.read_csv(file, dtype={"n_aspects": "Int64"})


def mean_scores(rows: pd.DataFrame) -> pd.Series:
    """Each setting's mean micro-F1, best first, from one method's rows. A setting that missed a split is left out."""
    scores = rows.pivot(index="settings", columns=["corpus", "ratio", "seed"], values="micro_f1")
    return scores.dropna().mean(axis=1).sort_values(ascending=False, kind="stable")


@cache
def chosen_settings(method: str) -> str:
    """The setting with the best mean in the saved search, as JSON: one for all corpora and ratios."""
    means = mean_scores(load_search().query("method == @method"))
    if means.empty:
        raise ValueError(f"data/search.csv has no finished search for {method!r}. Run --only search first.")
    return means.index[0]
