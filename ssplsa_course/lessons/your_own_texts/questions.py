"""Which document the labeling widget shows next."""

import numpy as np
from numpy.typing import NDArray

from ssplsa_core.active import ActiveLearner, Strategy
from ssplsa_core.base import EMClassifier
from ssplsa_core.checks import MAX_ASPECTS, check_number
from ssplsa_core.corpora import Corpus
from ssplsa_core.corpora.answers import Answers
from ssplsa_core.labels import UNLABELED

MAX_CLASSES = MAX_ASPECTS // 2  # a model gives each class two aspects
POOL_SIZE = 3000  # unlabeled documents in one refit, so that a click stays quick however large the file


class Questions:
    """The unlabeled test documents, in their random order. Those skipped on an earlier day come last."""

    part = "Test set"

    def __init__(self, answers: Answers) -> None:
        self.answers = answers
        self.passed: set[int] = set()  # skipped in this widget, and not offered again by it

    def rows(self) -> NDArray:
        return self.answers.split()[1]

    def next(self, corpus: Corpus) -> int | None:
        rows = self.rows()
        waiting = rows[(corpus.labels[rows] == UNLABELED) & ~np.isin(rows, list(self.passed))]
        fresh = waiting[~np.isin(waiting, self.answers.skipped())]
        if len(fresh):
            return self._choose(fresh, corpus)
        return int(waiting[0]) if len(waiting) else None

    def _choose(self, candidates: NDArray, corpus: Corpus) -> int:
        return int(candidates[0])


class ActiveQuestions(Questions):
    """The training documents that a model asks for. It is refitted when its last batch is used up."""

    part = "Training set"

    def __init__(self, answers: Answers, model: EMClassifier, strategy: str | Strategy, batch_size: int) -> None:
        super().__init__(answers)
        check_number("batch_size", batch_size, 1, whole=True)
        self.model, self.strategy, self.batch_size = model, strategy, batch_size
        self._batch: list[int] = []

    def rows(self) -> NDArray:
        return self.answers.split()[0]

    def _choose(self, candidates: NDArray, corpus: Corpus) -> int:
        self._batch = [row for row in self._batch if row in candidates] or self._ask(candidates, corpus)
        return self._batch[0]

    def _ask(self, candidates: NDArray, corpus: Corpus) -> list[int]:
        # A document with no known word always looks like a dead heat, and its label teaches nothing.
        pool = candidates[np.diff(corpus.counts.indptr)[candidates] > 0]
        if len(pool) == 0 or len(corpus.class_names) > MAX_CLASSES:
            return candidates[: self.batch_size].tolist()
        train = self.rows()
        labeled = train[corpus.labels[train] != UNLABELED]
        rows = np.concatenate([labeled, np.random.default_rng(len(labeled)).permutation(pool)[:POOL_SIZE]])
        learner = ActiveLearner(self.model, corpus.counts[rows], corpus.labels[rows], self.strategy, random_state=0)
        return rows[learner.query(self.batch_size)].tolist()
