"""A project's labels at one moment, and the models that are fitted to them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack
from sklearn.base import clone

from ssplsa_core.base import EMClassifier
from ssplsa_core.checks import MAX_ASPECTS
from ssplsa_core.corpora import Corpus
from ssplsa_core.labels import UNLABELED

MAX_CLASSES = MAX_ASPECTS // 2  # by default, a model gives each class at most two aspects
MOST_UNLABELED = 20_000  # in one fit, so that a large file takes only seconds
N_FOLDS = 5


class TooFewLabels(ValueError):
    """There is no result yet. The message says what to label."""


class Examples(NamedTuple):
    """The texts that the user wrote for the classes. They train the model, and are not part of the data."""

    X: csr_array
    y: NDArray[np.intp]


@dataclass(frozen=True)
class Labels:
    """`corpus` holds the answers, and has what the model reads for its counts. The other arrays hold rows of it."""

    corpus: Corpus
    train: NDArray[np.intp]
    test: NDArray[np.intp]
    sample: NDArray[np.intp]  # the labeled test rows that are a random sample
    examples: Examples
    model: EMClassifier

    @property
    def everything(self) -> NDArray[np.intp]:
        """A row for each distinct text."""
        return np.concatenate([self.test, self.train])

    def labeled(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        return rows[self.corpus.labels[rows] != UNLABELED]

    def training_data(self, texts: NDArray[np.intp], taught: NDArray[np.intp]) -> tuple[csr_array, NDArray[np.intp]]:
        """X and y: the rows `taught` and the examples with their labels, and the other `texts` without."""
        unlabeled = texts[~np.isin(texts, taught)][:MOST_UNLABELED]
        X = vstack([self.corpus.counts[np.concatenate([unlabeled, taught])], self.examples.X], format="csr")
        return X, np.concatenate([np.full(len(unlabeled), UNLABELED), self.corpus.labels[taught], self.examples.y])

    def n_classes(self, taught: NDArray[np.intp]) -> int:
        return len({*self.corpus.labels[taught], *self.examples.y})

    def fit(self, texts: NDArray[np.intp], taught: NDArray[np.intp]) -> EMClassifier:
        if (n_classes := self.n_classes(taught)) > MAX_CLASSES:
            raise ValueError(f"{n_classes:,} classes are more than the {MAX_CLASSES} allowed. Check the label column.")
        if n_classes < 2:
            raise TooFewLabels(
                f"No model yet: it needs training labels of two classes, and has them of {n_classes}. "
                "Label more training texts, or write examples."
            )
        return clone(self.model).fit(*self.training_data(texts, taught))

    def probabilities(self, model: EMClassifier, rows: NDArray[np.intp]) -> NDArray:
        """With a column for every class, also for one that the model never learned."""
        table = np.zeros((len(rows), len(self.corpus.class_names)))
        table[:, model.classes_] = model.predict_proba(self.corpus.counts[rows])
        return table

    def cross_fitted(self, taught: NDArray[np.intp], rows: NDArray[np.intp]) -> NDArray:
        """The probabilities of `rows`, each from a model that had all of `taught` but the labels of that row's fold.

        Every model reads all the texts. Where a fold holds all the labels of one of only two classes, it gets zeros.
        """
        table = np.zeros((len(rows), len(self.corpus.class_names)))
        by_class = np.argsort(self.corpus.labels[rows], kind="stable")
        for fold in (by_class[first::N_FOLDS] for first in range(min(N_FOLDS, len(rows)))):
            others = taught[~np.isin(taught, rows[fold])]
            if self.n_classes(others) > 1:
                table[fold] = self.probabilities(self.fit(self.everything, others), rows[fold])
        return table
