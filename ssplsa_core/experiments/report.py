"""The tables of docs/results.md, from the saved results: python -m ssplsa_core.experiments.report"""

import numpy as np
import pandas as pd

from ssplsa_core.experiments.grid import TARGET_SEEDS
from ssplsa_core.experiments.peers import PEERS
from ssplsa_core.experiments.results import load_results, paired_difference, queries_to_reach

HEADLINE_RATIOS = (0.003, 0.01, 0.05)
DESIGN_CORPORA = ("newsgroups", "reuters", "webkb")


def tables() -> dict[str, str]:
    """Each table in Markdown, by name."""
    by_ratio = load_results("ratio")
    is_design = by_ratio["corpus"].isin(DESIGN_CORPORA)
    is_headline = by_ratio["ratio"].isin(HEADLINE_RATIOS)
    nine_cells = by_ratio[is_design & is_headline]
    return {
        "micro": _markdown(_scores(nine_cells, "micro_f1")),
        "macro": _markdown(_scores(nine_cells, "macro_f1")),
        "peers": _markdown(_against_best_peer(nine_cells)),
        "elsewhere": _markdown(_against_best_peer(by_ratio[(by_ratio["ratio"] > 0.05) | (~is_design & is_headline)])),
        "active": _markdown(_active(load_results("active"))),
        "target": _markdown(_active_target()),
    }


def _scores(rows: pd.DataFrame, score: str) -> pd.DataFrame:
    cells = rows.groupby(["method", "corpus", "ratio"], sort=False)[score]
    table = cells.agg(lambda s: f"{100 * s.mean():.1f} ±{100 * s.std():.1f}").unstack(["corpus", "ratio"])
    table.columns = [f"{corpus} {100 * ratio:g}%" for corpus, ratio in table.columns]
    return table.loc[rows["method"].unique()].reset_index()


def _against_best_peer(rows: pd.DataFrame) -> pd.DataFrame:
    lines = []
    for (corpus, ratio), cell in rows.groupby(["corpus", "ratio"]):
        line = {"corpus": corpus, "labeled": f"{100 * ratio:g}%"}
        for average in ("micro", "macro"):
            scores = 100 * cell.pivot(index="seed", columns="method", values=f"{average}_f1")
            best = scores[list(PEERS)].mean().idxmax()
            line[f"balanced, {average}"] = f"{scores['balanced'].mean():.1f}"
            line[f"best peer, {average}"] = f"{scores[best].mean():.1f} {best}"
            line[f"{average} difference"] = _difference(scores["balanced"], scores[best])
        lines.append(line)
    return pd.DataFrame(lines)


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
    print(*tables().values(), sep="\n\n")
