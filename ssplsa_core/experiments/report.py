"""The tables of docs/results.md, from the saved results: python -m ssplsa_core.experiments.report"""

import json
import sys
from collections.abc import Sequence
from itertools import groupby

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from ssplsa_core.experiments.baselines import BASELINES
from ssplsa_core.experiments.grid import DRAWN_MODELS, MAIN_CORPORA, TUNED_BASELINES
from ssplsa_core.experiments.results import (
    CELL,
    LABELS_ONLY,
    TUNED,
    best_of,
    load_comparison,
    load_results,
    load_vector_comparison,
    paired_difference,
    queries_to_reach,
)
from ssplsa_core.experiments.runs import MODELS, TWO_VIEWS, WITHOUT_LABELS
from ssplsa_core.experiments.search import REAL_DRAWS, chosen_settings, load_search, mean_scores
from ssplsa_core.experiments.vector_baselines import VECTOR_BASELINES

DRAW_ORDER = [*REAL_DRAWS, "stratified"]


def tables() -> dict[str, str]:
    """Each table in Markdown, by name. The one named "readme" stands in the README."""
    draws, vectors = load_results("draws"), load_vector_comparison()
    five = draws[draws["per_class"] == 5]
    talk = load_comparison().query("corpus in ('newsgroups', 'reuters', 'webkb') and ratio in (0.003, 0.01, 0.05)")
    talk = talk.assign(corpus=talk["corpus"] + talk["ratio"].map(lambda ratio: f" {100 * ratio:g}%"))
    found = {
        "readme": _headline(five),
        "leads": _leads(draws, "balanced", list(BASELINES), "micro_f1"),
        "macro leads": _leads(draws, "balanced", list(BASELINES), "macro_f1"),
        **{draw: _scores(five[five["draw"] == draw], [*DRAWN_MODELS, *BASELINES]) for draw in REAL_DRAWS},
        "first labels": _first_labels(load_results("first labels")),
        "talk": _scores(talk, [*MODELS, *(name + TUNED for name in TUNED_BASELINES)]),
        "active": _active(load_results("active")),
        "vectors": _leads(vectors, TWO_VIEWS, ["balanced", *VECTOR_BASELINES], "micro_f1"),
        "no labels": _scores(load_results("no labels"), WITHOUT_LABELS),
        "settings": _settings(),
        "search": _searches(),
    }
    return {name: _markdown(table) for name, table in found.items()}


def _by_seed(rows: pd.DataFrame, score: str = "micro_f1") -> pd.DataFrame:
    """One cell's scores in percent: one row per seed, and one column per method."""
    return 100 * rows.pivot(index="seed", columns="method", values=score)


def _headline(rows: pd.DataFrame) -> pd.DataFrame:
    groups = {
        "the best method on the labels alone": LABELS_ONLY,
        "the mislabeling model": ["mislabeling, hard"],
        "the best of six tuned baselines": list(BASELINES),
        "**`BalancedPLSA`**": ["balanced"],
    }
    lines = []
    for draw in REAL_DRAWS:
        cells = {corpus: _by_seed(cell) for corpus, cell in rows[rows["draw"] == draw].groupby("corpus")}
        for name, methods in groups.items():
            scores = {corpus: f"{best_of(cells[corpus], methods).mean():.1f}" for corpus in MAIN_CORPORA}
            lines.append({"labels": draw, "method": name} | scores)
    return pd.DataFrame(lines)


def _leads(rows: pd.DataFrame, method: str, rivals: Sequence[str], score: str) -> pd.DataFrame:
    """In each cell, the method's mean and its lead over the best baseline."""
    entries = {}
    for key, cell in rows.groupby(CELL):
        scores = _by_seed(cell, score)
        lead = paired_difference(scores[method], best_of(scores, rivals))
        mark = "▲" if lead.low > 0 else "▼" if lead.high < 0 else ""
        entries[key] = f"{scores[method].mean():.1f} ({mark}{lead.mean:+.1f})"
    table = pd.Series(entries).unstack(0)
    table = table.loc[sorted(table.index, key=lambda key: (DRAW_ORDER.index(key[0]), key[1]))]
    return table.rename_axis(["labels", "per class"]).reset_index()


def _scores(rows: pd.DataFrame, methods: Sequence[str]) -> pd.DataFrame:
    cells = rows.groupby(["method", "corpus"])["micro_f1"]
    table = cells.agg(lambda scores: f"{100 * scores.mean():.1f} ±{100 * scores.std():.1f}").unstack("corpus")
    return table.loc[list(methods)].reset_index()


def _first_labels(rows: pd.DataFrame) -> pd.DataFrame:
    lines = []
    for corpus, runs in rows.groupby("corpus"):
        at_random = 100 * runs[runs["strategy"].isna()].pivot(index="seed", columns="per_class", values="micro_f1")
        budget = runs["n_queries"].max()
        chosen = 100 * runs[runs["n_queries"] == budget].set_index("seed")["micro_f1"].sort_index()
        as_many, twice_as_many = (at_random[size] for size in sorted(at_random))
        lines.append(
            {
                "corpus": corpus,
                "labels": budget,
                "chosen": f"{chosen.mean():.1f}",
                "as many at random": f"{as_many.mean():.1f}",
                "twice as many at random": f"{twice_as_many.mean():.1f}",
                "chosen minus twice as many": _difference(chosen, twice_as_many),
            }
        )
    return pd.DataFrame(lines)


def _active(rows: pd.DataFrame) -> pd.DataFrame:
    lines = []
    for corpus, runs in rows.groupby("corpus", sort=False):
        budget = runs.groupby("strategy")["n_queries"].max().min()
        final = 100 * runs[runs["n_queries"] == budget].pivot(index="seed", columns="strategy", values="micro_f1")
        curves = 100 * runs.pivot_table(index="n_queries", columns="strategy", values="micro_f1")
        for strategy in final.columns.drop("random"):
            matches = queries_to_reach(curves["random"], curves[strategy][budget])
            lines.append(
                {
                    "corpus": corpus,
                    "queries": budget,
                    "strategy": f"`{strategy}`",
                    "accuracy": f"{final[strategy].mean():.1f}",
                    "minus random's": _difference(final[strategy], final["random"]),
                    "random queries to reach it": f"{matches:.0f}" if matches < np.inf else f"over {curves.index[-1]}",
                }
            )
    return pd.DataFrame(lines)


def _settings() -> pd.DataFrame:
    lines = []
    for name, baseline in (BASELINES | VECTOR_BASELINES).items():
        chosen = {draw: chosen_settings(name, draw) for draw in REAL_DRAWS}
        for settings, draws in groupby(chosen, key=chosen.__getitem__):
            tuned = baseline.with_settings(**json.loads(settings))
            fitted_to = tuned.features + (", labeled only" if tuned.labeled_only else "")
            lines.append((name, ", ".join(draws), _call(tuned.model), fitted_to))
    return pd.DataFrame(lines, columns=["baseline", "labels", "call", "fitted to"])


def _call(model: BaseEstimator) -> str:
    return f"`{' '.join(repr(model).split())}`"


def _searches() -> pd.DataFrame:
    lines = []
    for method, rows in load_search().groupby("method", sort=False):
        means = 100 * mean_scores(rows)
        tried = [pair for settings in means.index for pair in json.loads(settings).items()]
        in_order = dict.fromkeys(sorted(tried, key=lambda pair: (pair[0], pair[1] is None, pair[1])))
        values = [
            f"`{name}` {', '.join(str(value) for _, value in pairs)}"
            for name, pairs in groupby(in_order, key=lambda pair: pair[0])
        ]
        lines.append(
            {
                "baseline": method,
                "values tried": "; ".join(values),
                "seeds": f"{rows['seed'].min()}–{rows['seed'].max()}",
                "mean accuracy, worst to best": f"{means.min():.1f} to {means.max():.1f}",
            }
        )
    return pd.DataFrame(lines)


def _difference(first: pd.Series, second: pd.Series) -> str:
    mean, low, high = paired_difference(first, second)
    return f"{mean:+.1f} ({low:+.1f} to {high:+.1f})"


def _markdown(table: pd.DataFrame) -> str:
    lines = [table.columns, ["---"] * table.shape[1], *table.astype(str).to_numpy()]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    print(*tables().values(), sep="\n\n")
