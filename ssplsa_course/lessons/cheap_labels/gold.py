"""The uses of a few gold labels that the explorer compares, computed as the notebook computes them."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ssplsa_core import Corpus, load_corpus
from ssplsa_core.corpora.prompts import load_prompt_scores
from ssplsa_core.corpora.vectors import load_vectors
from ssplsa_core.em import normalize
from ssplsa_core.logistic import Logistic
from ssplsa_core.splits import hold_out


@cache
def scored_corpus(name: str) -> tuple[Corpus, NDArray, dict[str, NDArray]]:
    """The documents that the language model saw, their embeddings, and its class probabilities by prompt."""
    asked = load_prompt_scores(name)
    by_prompt = {prompt: normalize(np.exp(scores)) for prompt, scores in asked.scores.items()}
    return load_corpus(name).take(asked.rows), load_vectors(name)[asked.rows], by_prompt


def fit_weights(class_given_doc: NDArray, gold_labels: NDArray) -> NDArray:
    """One weight per class, under which the mean probabilities equal the smoothed class proportions."""
    counts = np.bincount(gold_labels, minlength=class_given_doc.shape[1]) + 1
    weights = np.ones(len(counts))
    for _ in range(100):
        weights *= counts / counts.sum() / normalize(class_given_doc * weights).mean(axis=0)
    return weights


def predictions(name: str, prompt: str, n_gold: int, seed: int) -> tuple[NDArray, dict[str, NDArray]]:
    """The true classes of one test set, and each method's predictions for it."""
    corpus, vectors, by_prompt = scored_corpus(name)
    truth, class_given_doc = corpus.labels, by_prompt[prompt]
    train, test = hold_out(truth, 0.3, groups=corpus.text_ids, random_state=seed)
    gold = np.random.default_rng(seed).permutation(train)[:n_gold]
    weights = fit_weights(class_given_doc[gold], truth[gold])
    regression = Logistic(C=10, class_weight="balanced").fit(vectors[gold], truth[gold])
    return truth[test], {
        "language model, raw": class_given_doc[test].argmax(axis=1),
        "language model, corrected": (class_given_doc[test] * weights).argmax(axis=1),
        "embeddings + gold labels": regression.predict(vectors[test]),
        "majority class": np.full(len(test), np.bincount(truth[train]).argmax()),
    }


def accuracies(name: str, prompt: str, n_gold: int, seeds: range = range(5)) -> dict[str, NDArray]:
    """Each method's test accuracy, with one entry per seed."""
    trials = [predictions(name, prompt, n_gold, seed) for seed in seeds]
    methods = trials[0][1]
    return {method: np.array([np.mean(found[method] == truth) for truth, found in trials]) for method in methods}
