"""The saved test accuracies of our models on the whole corpora, with a column for each method."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.feature_extraction.text import TfidfTransformer

from ssplsa_core.balanced import START_SHARPNESS
from ssplsa_core.corpora.vectors import load_class_vectors, load_descriptions, load_vectors
from ssplsa_core.em import normalize
from ssplsa_core.experiments.protocol import TEST_RATIO, cached_corpus
from ssplsa_core.experiments.results import best_of, load_results, load_vector_comparison
from ssplsa_core.experiments.runs import ESTIMATED_PROPORTIONS, NEAREST
from ssplsa_core.experiments.vector_baselines import VECTOR_BASELINES
from ssplsa_core.representations import centered, level_counts
from ssplsa_core.splits import hold_out
from ssplsa_core.two_view import VECTOR_SHARPNESS, TwoViewPLSA


def saved_with_labels() -> pd.DataFrame:
    """With random labels, a row for each corpus, per_class and seed. The best baseline has the best mean of seeds."""
    runs = load_vector_comparison().query("draw == 'random'").astype({"per_class": int})
    scores = runs.pivot(index=["corpus", "per_class", "seed"], columns="method", values="micro_f1")
    best = pd.concat(best_of(cell, VECTOR_BASELINES) for _, cell in scores.groupby(["corpus", "per_class"]))
    corpora = scores.index.get_level_values("corpus")
    largest_class = {name: _largest_proportion(cached_corpus(name).labels) for name in corpora.unique()}
    columns = {
        "best embedding baseline": best,
        "balanced": scores["balanced"],
        "two views": scores["two views"],
        "majority class": corpora.map(largest_class),
    }
    return pd.DataFrame(columns, index=scores.index)


def _largest_proportion(labels: NDArray) -> float:
    return float(np.bincount(labels).max() / len(labels))


def saved_without_labels() -> pd.DataFrame:
    """A row for each corpus and seed. The majority class and the controls are computed here, on the same splits."""
    saved = load_results("no labels").pivot(index=["corpus", "seed"], columns="method", values="micro_f1")
    rows = [row for name in saved.index.unique("corpus") for row in _controls(name, saved.loc[name].index)]
    scores = pd.DataFrame(rows, index=saved.index)
    scores.insert(1, NEAREST, saved[NEAREST])
    return scores.assign(**{"two views": saved[ESTIMATED_PROPORTIONS]})


def _controls(name: str, seeds: pd.Index) -> Iterator[dict[str, float]]:
    """For each seed, the test accuracies of the majority class, and of `TwoViewPLSA` before it learns any words."""
    corpus, vectors, class_vectors = cached_corpus(name), load_vectors(name), load_class_vectors(name)
    counts = level_counts(corpus.counts.astype(float))
    class_words = level_counts(corpus.count(load_descriptions(name).values()).astype(float))
    class_directions = centered(class_vectors, class_vectors.mean(axis=0))
    for seed in seeds:
        train, test = hold_out(corpus.labels, TEST_RATIO, groups=corpus.text_ids, random_state=seed)
        tf_idf = TfidfTransformer().fit(counts[train]).transform
        by_words = tf_idf(counts) @ tf_idf(class_words).T.toarray()
        by_vectors = centered(vectors, vectors[train].mean(axis=0)) @ class_directions.T
        start = softmax(START_SHARPNESS * by_words + VECTOR_SHARPNESS * by_vectors, axis=1)
        predictions = {
            "majority class": np.bincount(corpus.labels[train]).argmax(),
            "initial prediction": start[test].argmax(axis=1),
            "initial + proportions": (start[test] * _estimated_proportions(start[train])).argmax(axis=1),
        }
        yield {method: float(np.mean(classes == corpus.labels[test])) for method, classes in predictions.items()}


def _estimated_proportions(evidence: NDArray) -> NDArray:
    """EM for the class proportions alone, for as many iterations as the model takes."""
    proportions = np.ones(evidence.shape[1])
    for _ in range(TwoViewPLSA().max_iter):
        proportions = normalize(evidence * proportions).mean(axis=0)
    return proportions
