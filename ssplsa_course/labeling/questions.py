"""Which document the labeling widget shows next."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from ssplsa_core.active import ActiveLearner, Strategy
from ssplsa_core.base import EMClassifier
from ssplsa_core.checks import check_number
from ssplsa_core.corpora import Corpus
from ssplsa_core.corpora.answers import Answers
from ssplsa_core.labels import UNLABELED
from ssplsa_core.project.labels import MAX_CLASSES, Examples

POOL_SIZE = 2000  # unlabeled documents in one refit, so that a click stays quick however large the file


class Questions:
    """The test documents that are yours to label, in their random order. Those skipped on an earlier day come last."""

    part = "Test set"

    def __init__(self, answers: Answers) -> None:
        self.answers = answers
        self.passed: set[int] = set()  # skipped in this widget, and not offered again by it

    def rows(self) -> NDArray:
        return self.answers.split()[1]

    def next(self, corpus: Corpus) -> int | None:
        rows = self.rows()
        waiting = rows[self.answers.waiting(corpus)[rows] & ~np.isin(rows, list(self.passed))]
        fresh = waiting[~np.isin(waiting, self.answers.skipped())]
        if len(fresh):
            return self._choose(fresh, corpus)
        return int(waiting[0]) if len(waiting) else None

    def _choose(self, candidates: NDArray, corpus: Corpus) -> int:
        return int(candidates[0])


class ActiveQuestions(Questions):
    """The training documents that a model asks for. It is refitted when its last batch is used up."""

    part = "Training set"

    def __init__(
        self,
        answers: Answers,
        model: EMClassifier,
        strategy: str | Strategy,
        batch_size: int,
        random_first: int = 0,
        X: csr_array | None = None,
        examples: Callable[[], Examples] | None = None,
    ) -> None:
        super().__init__(answers)
        self.X = answers.corpus.counts if X is None else X
        if self.X.shape[0] != len(answers.corpus):
            raise ValueError(f"X must have a row for each of the {len(answers.corpus):,} documents.")
        check_number("batch_size", batch_size, 1, whole=True)
        self.model, self.strategy, self.batch_size = model, strategy, batch_size
        check_number("random_first", random_first, 0, whole=True)
        self._drawn_at_random = self.rows()[:random_first]
        self._examples = examples
        self._batch: list[int] = []

    def rows(self) -> NDArray:
        return self.answers.split()[0]

    def _choose(self, candidates: NDArray, corpus: Corpus) -> int:
        labeled_by_others = candidates[corpus.labels[candidates] != UNLABELED]  # shared texts: kappa needs your answer
        first = np.concatenate([labeled_by_others, candidates[np.isin(candidates, self._drawn_at_random)]])
        if len(first):
            return int(first[0])
        self._batch = [row for row in self._batch if row in candidates] or self._ask(candidates, corpus)
        return self._batch[0]

    def _ask(self, candidates: NDArray, corpus: Corpus) -> list[int]:
        if len(corpus.class_names) > MAX_CLASSES:
            return candidates[: self.batch_size].tolist()
        train = self.rows()
        labeled = train[corpus.labels[train] != UNLABELED]
        rows = np.concatenate([labeled, np.random.default_rng(len(labeled)).permutation(candidates)[:POOL_SIZE]])
        X, y = self.X[rows], corpus.labels[rows]
        if self._examples:
            written = self._examples()
            X, y = vstack([X, written.X], format="csr"), np.concatenate([y, written.y])
        learner = ActiveLearner(self.model, X, y, self.strategy, random_state=0)
        return rows[learner.query(self.batch_size)].tolist()
