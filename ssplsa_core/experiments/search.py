"""The search that tunes a method: which settings it tries, on which splits, and which one it chose."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

import pandas as pd
from sklearn.model_selection import ParameterGrid

from ssplsa_core.experiments.runs import Run

FIRST_TUNING_SEED = 100  # far from the seeds that are reported
DESIGN_CORPORA = ("newsgroups", "reuters", "webkb", "skewed")
VECTOR_CORPORA = ("newsgroups", "reuters", "sentiment")
REAL_DRAWS = ("random", "equal")  # the ways in which people choose what to label
PER_CLASS = (2, 5, 30)


class Search(NamedTuple):
    """`grid` is as for scikit-learn's `ParameterGrid`. Every setting is run on every seed, corpus, draw and size."""

    grid: dict[str, list] | list[dict[str, list]]
    n_seeds: int
    corpora: tuple[str, ...] = DESIGN_CORPORA
    sizes: tuple[int, ...] = PER_CLASS

    @property
    def seeds(self) -> range:
        return range(FIRST_TUNING_SEED, FIRST_TUNING_SEED + self.n_seeds)

    @property
    def settings(self) -> list[str]:
        return [json.dumps(setting, sort_keys=True) for setting in ParameterGrid(self.grid)]


_WEIGHTS = ["balanced", None]

SEARCHES = {
    "naive Bayes": Search({"features": ["counts", "tf-idf"], "smoothing": [0.003, 0.01, 0.03, 0.1, 0.3, 1]}, n_seeds=3),
    "naive Bayes with EM": Search(
        [
            {"features": ["counts"], "smoothing": [0.03, 0.1, 0.3], "max_iter": [1, 3, 30]},
            {"features": ["tf-idf"], "smoothing": [0.003, 0.01, 0.03, 0.1], "max_iter": [1, 3, 30]},
        ],
        n_seeds=3,
    ),
    "linear SVM": Search({"C": [0.1, 1, 10], "fit_intercept": [True, False], "class_weight": _WEIGHTS}, n_seeds=3),
    "self-training": Search(
        [
            {"estimator__alpha": [1e-6, 1e-5, 1e-4], "threshold": [0.5], "max_iter": [2]},
            {"estimator__alpha": [1e-5], "threshold": [0.3, 0.75], "max_iter": [2]},
            {"estimator__alpha": [1e-5], "threshold": [0.3, 0.5], "max_iter": [4]},
        ],
        n_seeds=2,  # it is the slowest by far
    ),
    "LSA + logistic": Search(
        {"features": ["LSA 25", "LSA 50", "LSA 100"], "C": [1, 10, 100], "class_weight": _WEIGHTS}, n_seeds=3
    ),
    "LSA + label spreading": Search(
        {"features": ["LSA 25", "LSA 50", "LSA 100"], "n_neighbors": [15, 50], "alpha": [0.5, 0.8]}, n_seeds=3
    ),
}
_REGRESSIONS: dict[str, list] = {"C": [1, 10, 100], "class_weight": _WEIGHTS}
_VECTOR_GRIDS: dict[str, dict[str, list]] = {
    "vectors + logistic": _REGRESSIONS,
    "vectors + centroid": {"metric": ["cosine", "euclidean"]},
    "vectors + label spreading": {"n_neighbors": [15, 50], "alpha": [0.5, 0.8, 0.9]},
    "vectors + self-training": {"estimator__C": [10, 100], "threshold": [0.5, 0.75]},
    "tf-idf and vectors + logistic": {f"logistic__{name}": values for name, values in _REGRESSIONS.items()},
}
VECTOR_SEARCHES = {method: Search(grid, 2, VECTOR_CORPORA) for method, grid in _VECTOR_GRIDS.items()}


def search_runs() -> Iterator[Run]:
    for method, search in (SEARCHES | VECTOR_SEARCHES).items():
        for seed, corpus, draw, size, settings in product(
            search.seeds, search.corpora, REAL_DRAWS, search.sizes, search.settings
        ):
            yield Run("search", corpus, method, None, seed, settings=settings, draw=draw, per_class=size)


def load_search() -> pd.DataFrame:
    """The saved scores of every search: the columns of the results, and `settings`."""
    with (files("ssplsa_core.data") / "search.csv").open(encoding="utf-8") as file:
        return pd.read_csv(file, dtype={"per_class": "Int64", "n_aspects": "Int64"})


def mean_scores(rows: pd.DataFrame) -> pd.Series:
    """Each setting's mean micro-F1, best first, from one method's rows. A setting that missed a split is left out."""
    scores = rows.pivot(index="settings", columns=["corpus", "draw", "per_class", "seed"], values="micro_f1")
    return scores.dropna().mean(axis=1).sort_values(ascending=False, kind="stable")


@cache
def chosen_settings(method: str, draw: str = "random") -> str:
    """The setting with the best mean in the saved search, as JSON: one for all corpora and numbers of labels.

    Stratified labels get the setting of random ones, which they resemble.
    """
    searched_draw = "random" if draw == "stratified" else draw
    rows = load_search()
    means = mean_scores(rows[(rows["method"] == method) & (rows["draw"] == searched_draw)])
    if means.empty:
        raise ValueError(f"data/search.csv has no finished search for {method!r}. Run --only search first.")
    return means.index[0]
