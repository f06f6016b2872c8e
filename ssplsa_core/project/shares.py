"""The class proportions of a project's rows, from a test sample of its distinct texts."""

import numpy as np
import pandas as pd

from ssplsa_core.corpora.answers import text_key
from ssplsa_core.labels import UNLABELED
from ssplsa_core.project.labels import Labels
from ssplsa_core.shares import class_shares


def shares_of_rows(labels: Labels) -> pd.DataFrame:
    """The largest class comes first. Rows with no text do not count."""
    corpus, distinct = labels.corpus, labels.everything
    keys = pd.Index([text_key(text) for text in np.asarray(corpus.texts)])
    text_of_row = keys[distinct].get_indexer(keys)  # a position in `distinct`, or -1 for an empty text
    n_copies = np.bincount(text_of_row[text_of_row >= 0])

    # The further copies of a labeled text need no estimate.
    is_labeled = corpus.labels[distinct] != UNLABELED
    n_known = np.bincount(corpus.labels[distinct][is_labeled], n_copies[is_labeled] - 1, len(corpus.class_names))
    others = np.repeat(np.arange(len(distinct)), np.where(is_labeled, 1, n_copies))

    y = np.where(np.isin(distinct, labels.sample), corpus.labels[distinct], UNLABELED)
    estimate = class_shares(_as_if_unlabeled(labels)[others], None, y[others], groups=others)
    table = (len(others) * estimate).add(n_known, axis=0) / n_copies.sum()
    return table.set_axis(pd.Index(corpus.class_names, name="class")).sort_values("share", ascending=False)


def _as_if_unlabeled(labels: Labels) -> np.ndarray:
    """Each distinct text's probabilities, from a model that knew neither its label nor any test label.

    The test sample measures the mistakes on such texts. On its own training texts a model would make fewer.
    """
    n_classes, taught = len(labels.corpus.class_names), labels.labeled(labels.train)
    table = np.zeros((len(labels.corpus), n_classes))
    if labels.n_classes(taught) > 1:
        table[labels.everything] = labels.probabilities(labels.fit(labels.everything, taught), labels.everything)
        table[taught] = labels.cross_fitted(taught, taught)
    table[~table.any(axis=1)] = 1 / n_classes  # with no model, the test labels alone give the proportions
    return table[labels.everything]
