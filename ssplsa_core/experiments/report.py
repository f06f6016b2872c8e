"""The tables of docs/results.md, from the saved results: python -m ssplsa_core.experiments.report"""

import json
import sys
from collections.abc import Callable
from itertools import groupby

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from ssplsa_core.experiments.grid import TARGET_SEEDS
from ssplsa_core.experiments.peers import PEERS, Peer
from ssplsa_core.experiments.results import (
    EVERY_PEER,
    TUNED,
    load_comparison,
    load_results,
    load_vector_comparison,
    paired_difference,
    queries_to_reach,
)
from ssplsa_core.experiments.runs import MODELS, TWO_VIEWS, WITHOUT_LABELS
from ssplsa_core.experiments.search import DESIGN_CORPORA, HEADLINE_RATIOS, chosen_settings, load_search, mean_scores
from ssplsa_core.experiments.vector_peers import VECTOR_PEERS

ROW_ORDER = [*MODELS, *(name + suffix for name in PEERS for suffix in ("", TUNED))]


def tables() -> dict[str, str]:
    """Each table in Markdown, by name. The one named "readme" stands in the README."""
    by_ratio = load_comparison()
    is_design = by_ratio["corpus"].isin(DESIGN_CORPORA)
    is_headline = by_ratio["ratio"].isin(HEADLINE_RATIOS)
    nine_cells = by_ratio[is_design & is_headline]
    other_cells = by_ratio[(by_ratio["ratio"] > 0.05) | (~is_design & is_headline)]
    return {
        "settings": _markdown(_settings()),
        "search": _markdown(_searches()),
        "micro": _markdown(_scores(nine_cells, "micro_f1", ROW_ORDER)),
        "macro": _markdown(_scores(nine_cells, "macro_f1", ROW_ORDER)),
        "peers": _markdown(_by_cell(nine_cells, _against_best_peer)),
        "elsewhere": _markdown(_by_cell(other_cells, _against_best_peer)),
        "active": _markdown(_active(load_results("active"))),
        "target": _markdown(_active_target()),
        "vector settings": _markdown(_vector_settings()),
        "vectors": _markdown(_scores(load_vector_comparison(), "micro_f1", [TWO_VIEWS, "balanced", *VECTOR_PEERS])),
        "rivals": _markdown(_by_cell(load_vector_comparison(), _against_best_rival)),
        "no labels": _markdown(_scores(load_results("no labels"), "micro_f1", list(WITHOUT_LABELS))),
        "readme": _markdown(_one_percent(nine_cells)),
    }


def _settings() -> pd.DataFrame:
    lines = []
    for name, model in MODELS.items():
        call = _call(model() if name == "balanced" else model("A")).replace("'A'", "A")
        lines.append((name, call, "counts"))
    for name, peer in PEERS.items():
        tuned = peer.with_settings(**json.loads(chosen_settings(name)))
        lines += [(name, *_described(peer)), (name + TUNED, *_described(tuned))]
    return pd.DataFrame(lines, columns=["method", "call", "fitted to"])


def _vector_settings() -> pd.DataFrame:
    tuned = {name: peer.with_settings(**json.loads(chosen_settings(name))) for name, peer in VECTOR_PEERS.items()}
    lines = [(name, *_described(peer)) for name, peer in tuned.items()]
    return pd.DataFrame(lines, columns=["method", "call", "fitted to"])


def _described(peer: Peer) -> tuple[str, str]:
    return _call(peer.model), peer.features + (", labeled only" if peer.labeled_only else "")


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
                "method": method,
                "values tried": "; ".join(values),
                "settings": len(means),
                "seeds": f"{rows['seed'].min()}–{rows['seed'].max()}",
                "mean micro-F1, worst to best": f"{means.min():.1f} to {means.max():.1f}",
            }
        )
    return pd.DataFrame(lines)


def _scores(rows: pd.DataFrame, score: str, methods: list[str]) -> pd.DataFrame:
    cells = rows.groupby(["method", "corpus", "ratio"])[score]
    table = cells.agg(lambda s: f"{100 * s.mean():.1f} ±{100 * s.std():.1f}").unstack(["corpus", "ratio"])
    table.columns = [f"{corpus} {100 * ratio:g}%" for corpus, ratio in table.columns]
    return table.loc[methods].reset_index()


def _one_percent(rows: pd.DataFrame) -> pd.DataFrame:
    means = 100 * rows[rows["ratio"] == 0.01].pivot_table("micro_f1", "corpus", "method")
    lines = {
        "Supervised PLSA: the labels alone": means["supervised PLSA"],
        "The mislabeling model": means["mislabeling, hard"],
        "The best of six standard methods, tuned": means[[name + TUNED for name in PEERS]].max(axis=1),
        "`BalancedPLSA`, the course's own": means["balanced"],
    }
    table = pd.DataFrame(lines).T.map("{:.1f}".format).reset_index(names="")
    return table.rename(columns={"newsgroups": "20 Newsgroups", "reuters": "Reuters", "webkb": "WebKB"})


def _by_cell(rows: pd.DataFrame, compare: Callable[[pd.DataFrame, str], dict[str, str]]) -> pd.DataFrame:
    """A line for each corpus and ratio. `compare` gets the scores by seed and method, for micro and for macro."""
    lines = []
    for (corpus, ratio), cell in rows.groupby(["corpus", "ratio"]):
        line = {"corpus": corpus, "labeled": f"{100 * ratio:g}%"}
        for average in ("micro", "macro"):
            line |= compare(100 * cell.pivot(index="seed", columns="method", values=f"{average}_f1"), average)
        lines.append(line)
    return pd.DataFrame(lines)


def _against_best_peer(scores: pd.DataFrame, average: str) -> dict[str, str]:
    best = scores[EVERY_PEER].mean().idxmax()
    return {
        f"balanced, {average}": f"{scores['balanced'].mean():.1f}",
        f"best peer, {average}": f"{scores[best].mean():.1f} {best}",
        f"{average} difference": _difference(scores["balanced"], scores[best]),
    }


def _against_best_rival(scores: pd.DataFrame, average: str) -> dict[str, str]:
    best = scores.drop(columns=TWO_VIEWS).mean().idxmax()
    return {f"best rival, {average}": best, f"{average} difference": _difference(scores[TWO_VIEWS], scores[best])}


def _active(rows: pd.DataFrame) -> pd.DataFrame:
    lines = []
    for corpus, runs in rows.groupby("corpus", sort=False):
        budget = runs.groupby("strategy")["n_queries"].max().min()
        final = 100 * runs[runs["n_queries"] == budget].pivot(index="seed", columns="strategy", values="micro_f1")
        curves = 100 * runs.pivot_table(index="n_queries", columns="strategy", values="micro_f1")
        for strategy in final.columns.drop("random"):
            needs = queries_to_reach(curves[strategy].dropna(), curves["random"][budget])
            matches = queries_to_reach(curves["random"], curves[strategy][budget])
            lines.append(
                {
                    "corpus": corpus,
                    "queries": budget,
                    "strategy": f"`{strategy}`",
                    "micro-F1": f"{final[strategy].mean():.1f}",
                    "random's": f"{final['random'].mean():.1f}",
                    "difference": _difference(final[strategy], final["random"]),
                    "queries to reach random's": f"{needs:.0f}" if np.isfinite(needs) else f"over {budget}",
                    "random queries to reach it": f"{matches:.0f}" if matches < np.inf else f"over {curves.index[-1]}",
                }
            )
    return pd.DataFrame(lines)


def _active_target() -> pd.DataFrame:
    rows = load_results()
    rows = rows[(rows["corpus"] == "newsgroups") & (rows["n_queries"] == 150) & (rows["seed"] < TARGET_SEEDS)]
    lines = []
    for method, runs in rows.groupby("method", sort=False):
        final = 100 * runs.pivot(index="seed", columns="strategy", values="micro_f1")
        gains = {f"`{name}`": _difference(final[name], final["random"]) for name in ("vote_entropy", "top_two_margin")}
        lines.append({"model": method, "random": f"{final['random'].mean():.1f}"} | gains)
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
