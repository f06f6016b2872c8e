"""The saved test accuracies of the experiments with vectors, with a column for each method."""

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfTransformer

from ssplsa_core.balanced import START_SHARPNESS
from ssplsa_core.corpora.vectors import load_class_vectors, load_descriptions, load_vectors
from ssplsa_core.experiments.protocol import TEST_RATIO, cached_corpus
from ssplsa_core.experiments.results import best_of, load_results, load_vector_comparison
from ssplsa_core.experiments.runs import NEAREST, NO_SHARES, TRUE_SHARES
from ssplsa_core.experiments.vector_baselines import VECTOR_BASELINES
from ssplsa_core.representations import centered, level_counts
from ssplsa_core.splits import hold_out
from ssplsa_core.two_view import VECTOR_SHARPNESS


def saved_with_labels() -> pd.DataFrame:
    """With random labels, a row for each corpus, per_class and seed. The best baseline has the best mean of seeds."""
    runs = load_vector_comparison().query("draw == 'random'").astype({"per_class": int})
    scores = runs.pivot(index=["corpus", "per_class", "seed"], columns="method", values="micro_f1")
    cells = scores.groupby(["corpus", "per_class"])
    scores["best vector baseline"] = pd.concat(best_of(cell, VECTOR_BASELINES) for _, cell in cells)
    return scores


def saved_without_labels() -> pd.DataFrame:
    """A row for each corpus and seed, with two controls that are computed here on the same splits."""
    saved = load_results("no labels").pivot(index=["corpus", "seed"], columns="method", values="micro_f1")
    controls = pd.concat({name: _controls(name, saved.loc[name].index) for name in saved.index.unique("corpus")})
    columns = {
        "majority class": controls["majority"],
        "nearest description": saved[NEAREST],
        "the start alone": controls["start"],
        "after EM": saved[NO_SHARES],
        "after EM, true proportions": saved[TRUE_SHARES],
    }
    return pd.DataFrame(columns, index=saved.index)


def _controls(name: str, seeds: pd.Index) -> pd.DataFrame:
    """For each seed, the test accuracy of the majority class, and of `TwoViewPLSA`'s first pseudo-labels."""
    corpus, vectors, class_vectors = cached_corpus(name), load_vectors(name), load_class_vectors(name)
    counts = level_counts(corpus.counts.astype(float))
    class_words = level_counts(corpus.count(load_descriptions(name).values()).astype(float))
    class_directions = centered(class_vectors, class_vectors.mean(axis=0))
    rows = []
    for seed in seeds:
        train, test = hold_out(corpus.labels, TEST_RATIO, groups=corpus.text_ids, random_state=seed)
        tf_idf = TfidfTransformer().fit(counts[train]).transform
        by_words = (tf_idf(counts[test]) @ tf_idf(class_words).T).toarray()
        by_vectors = centered(vectors[test], vectors[train].mean(axis=0)) @ class_directions.T
        start = (START_SHARPNESS * by_words + VECTOR_SHARPNESS * by_vectors).argmax(axis=1)
        majority, truth = np.bincount(corpus.labels[train]).argmax(), corpus.labels[test]
        rows.append({"majority": np.mean(majority == truth), "start": np.mean(start == truth)})
    return pd.DataFrame(rows, index=seeds)
