"""The saved test accuracies of the experiments with vectors, with a column for each method."""

import pandas as pd

from ssplsa_core.experiments.results import load_results, load_vector_comparison
from ssplsa_core.experiments.vector_peers import VECTOR_PEERS


def saved_with_labels() -> pd.DataFrame:
    """A row for each corpus, ratio and seed. The best vector peer is the one with the best mean at that ratio."""
    scores = load_vector_comparison().pivot(index=["corpus", "ratio", "seed"], columns="method", values="micro_f1")
    cells = scores[list(VECTOR_PEERS)].groupby(["corpus", "ratio"])
    scores["best vector peer"] = pd.concat(cell[cell.mean().idxmax()] for _, cell in cells)
    return scores


def saved_without_labels() -> pd.DataFrame:
    """A row for each corpus and seed."""
    return load_results("no labels").pivot(index=["corpus", "seed"], columns="method", values="micro_f1")
