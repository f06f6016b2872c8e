"""Two problems small enough to fit a hundred times in one lesson."""

import numpy as np

from ssplsa_core.experiments.protocol import Task, cached_corpus
from ssplsa_core.splits import hide_labels, hold_out

N_DOCUMENTS = 1000  # to train on, and as many again to test on
MIN_DOCUMENTS_A_WORD = 3
PROBLEMS = {"Reuters": ("reuters", ""), "computers": ("newsgroups", "comp.")}  # corpus, and how its classes begin


def small_problem(name: str, ratio: float, seed: int) -> Task:
    """1,000 training and 1,000 test documents of "Reuters", or of "computers", the five comp.* newsgroups.

    The seed draws the documents, and the share `ratio` of the training labels that is kept.
    """
    if name not in PROBLEMS:
        raise ValueError(f"No small problem is called {name!r}. Choose from {', '.join(PROBLEMS)}.")
    corpus_name, prefix = PROBLEMS[name]
    corpus = cached_corpus(corpus_name)
    classes = np.flatnonzero([class_name.startswith(prefix) for class_name in corpus.class_names])
    rows = np.flatnonzero(np.isin(corpus.labels, classes))
    rows = rows[hold_out(corpus.labels[rows], 2 * N_DOCUMENTS / len(rows), random_state=seed).test]
    counts, labels = corpus.counts[rows], np.searchsorted(classes, corpus.labels[rows])
    train, test = hold_out(labels, 0.5, random_state=seed)
    counts = counts[:, np.flatnonzero((counts[train] > 0).sum(axis=0) >= MIN_DOCUMENTS_A_WORD)]
    y_train = hide_labels(labels[train], ratio, random_state=seed)
    return Task(counts[train], y_train, counts[test], labels[test], labels[train])
