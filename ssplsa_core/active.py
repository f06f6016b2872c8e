"""Active learning: the model chooses which documents get labeled.

A strategy is a plain function that gives each unlabeled document a score; the highest is asked first.
It receives P(y|x), with one row per document. If it is marked with `uses_votes`, or its argument is named `votes`,
it receives V(y,x) instead: how many EM iterations predicted each class for the document, from its words alone.
"""

import inspect
from collections.abc import Callable
from functools import cached_property, wraps
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import entr
from sklearn.base import BaseEstimator, clone

from ssplsa_core import any_classifier
from ssplsa_core.checks import check_number
from ssplsa_core.labels import as_labels, encode, is_labeled, labeled_accuracy, one_hot
from ssplsa_core.typical import typical_rows

__all__ = ["ActiveLearner", "Round", "class_entropy", "random", "top_two_margin", "uses_votes", "vote_entropy"]

Strategy = Callable[[NDArray], ArrayLike]

TYPICAL_PER_CLASS = 2  # by default, queries are typical documents until there are this many labels per class seen


def uses_votes(strategy: Strategy) -> Strategy:
    """Mark a strategy, so that it receives the votes: `uses_votes(lambda v: -v.max(axis=1))`."""
    marked = wraps(strategy)(lambda votes: strategy(votes))
    marked.needs_votes = True  # type: ignore[attr-defined]
    return marked


def _needs_votes(strategy: Strategy) -> bool:
    return hasattr(strategy, "needs_votes") or "votes" in inspect.signature(strategy).parameters


def class_entropy(probabilities: NDArray) -> NDArray:
    """How spread out P(y|x) is over all the classes. The talk calls this margin-based."""
    if not np.allclose(np.sum(probabilities, axis=1), 1, atol=0.01):
        raise ValueError("class_entropy needs rows that sum to 1. For votes, use vote_entropy.")
    return entr(probabilities).sum(axis=1)


def vote_entropy(votes: NDArray) -> NDArray:
    """How much each document's predicted label changed during EM: 0 if it never changed."""
    totals = np.sum(votes, axis=1, keepdims=True)
    if np.allclose(totals, 1) and np.any(np.mod(votes, 1)):
        raise ValueError("vote_entropy got probabilities, not votes. Wrap your strategy in uses_votes.")
    return class_entropy(votes / totals)


def top_two_margin(probabilities: NDArray) -> NDArray:
    """The second-highest P(y|x) minus the highest: 0 for a tie, -1 for certainty."""
    ranked = np.sort(probabilities, axis=1)
    return ranked[:, -2] - ranked[:, -1]


def random(probabilities: NDArray) -> NDArray:
    """Every document gets the same score, so the seed decides the order."""
    return np.zeros(len(probabilities))


STRATEGIES = {strategy.__name__: strategy for strategy in (class_entropy, vote_entropy, top_two_margin, random)}


class Round(NamedTuple):
    """One entry in the history of `ActiveLearner.run`."""

    n_queries: int  # so far in this run
    n_labeled: int
    score: float  # the accuracy on the validation documents; NaN without them, or without a model
    asked: NDArray  # the rows labeled in this batch


class ActiveLearner:
    """Asks for labels, and refits a model on the answers.

    Parameters
    ----------
    model : a classifier or Pipeline with `predict_proba`
        Copied, never changed. This package's models and scikit-learn's semi-supervised ones are fitted to all
        the documents, and any other model only to the labeled ones.
    X : whatever the model takes, with one row per document
    y : labels of shape (documents,)
        -1, None or NaN where unlabeled. All the documents may be unlabeled.
    strategy : str or function, optional
        "vote_entropy", "top_two_margin" (about as good, and faster), "class_entropy", "random", or your own.
        The default is "vote_entropy", or "top_two_margin" if the model has no `iterate`. You may change it later.
        Until two classes have labels, every strategy but "random" asks for typical documents, one per cluster.
        The default goes on doing so until there are two labels per class seen, since that finds the other classes.
    random_state : int, optional
        Breaks ties, and seeds a model that has no seed.

    Attributes
    ----------
    model
        Fitted to the labels so far. Until two classes have labels it is unfitted.
    y : ndarray
        The labels so far.

    Examples
    --------
    >>> from ssplsa_core import MislabelingPLSA
    >>> counts = [[4, 0], [0, 4], [5, 0], [3, 3]]
    >>> learner = ActiveLearner(MislabelingPLSA(), counts, [0, 1, -1, -1], "top_two_margin", random_state=0)
    >>> learner.query(1).tolist()
    [3]
    >>> learner.teach([3], [1])
    >>> learner.pool.tolist()
    [2]
    """

    def __init__(
        self,
        model: BaseEstimator,
        X: ArrayLike,
        y: ArrayLike,
        strategy: str | Strategy | None = None,
        random_state: int | None = None,
    ) -> None:
        self._template = any_classifier.seeded_copy(model, random_state)
        self._can_vote = hasattr(any_classifier.last_step(model), "iterate")
        self._random_state = random_state
        self.strategy = strategy
        self.X, labels = any_classifier.as_rows(model, X), as_labels(y).copy()
        if len(labels) != self.X.shape[0]:
            raise ValueError(f"X has {self.X.shape[0]} documents but y has {len(labels)} labels. Give one label each.")
        self._tie_break = np.random.default_rng(random_state).permutation(len(labels))
        self._refit(labels)

    @property
    def strategy(self) -> Strategy:
        """The function that scores the pool."""
        return self._strategy

    @strategy.setter
    def strategy(self, given: str | Strategy | None) -> None:
        is_default = given is None
        if given is None:
            given = "vote_entropy" if self._can_vote else "top_two_margin"
        if not callable(given) and given not in STRATEGIES:
            raise ValueError(f"No strategy is called {given!r}. Give a function or one of {', '.join(STRATEGIES)}.")
        strategy = given if callable(given) else STRATEGIES[given]
        if _needs_votes(strategy) and not self._can_vote:
            raise ValueError('Votes need a model with `iterate`, and this one has none. Use "top_two_margin".')
        self._strategy = strategy
        self._has_default_strategy = is_default

    @property
    def pool(self) -> NDArray[np.intp]:
        """The rows that are still unlabeled."""
        return np.flatnonzero(~is_labeled(self.y))

    def query(self, n: int = 1) -> NDArray[np.intp]:
        """The row numbers of the `n` unlabeled documents that score highest, or of all if fewer are left.

        An empty document, or a copy of one that is labeled or in the batch, teaches nothing and is asked last.
        """
        check_number("n", n, 0, whole=True)
        pool = self.pool
        scores = self._scores(pool, n) if n and len(pool) else np.zeros(len(pool))
        ranked = pool[np.lexsort((self._tie_break[pool], -scores))]
        seen = {b"", *(any_classifier.content(self._features, row) for row in np.flatnonzero(is_labeled(self.y)))}
        batch: list[np.intp] = []
        for row in ranked:
            if len(batch) == n:
                break
            if (content := any_classifier.content(self._features, row)) not in seen:
                seen.add(content)
                batch.append(row)
        return np.r_[np.array(batch, np.intp), ranked[~np.isin(ranked, batch)]][:n]

    def teach(self, indices: ArrayLike, labels: ArrayLike) -> None:
        """Label these rows of `X`, or correct their labels, and refit. After an error, nothing has changed."""
        rows, answers = np.atleast_1d(indices), np.atleast_1d(np.asarray(labels, dtype=object))
        if rows.ndim != 1 or rows.shape != answers.shape:
            raise ValueError(f"Got {rows.size} indices and {answers.size} labels. Give one label for each index.")
        if len(rows) == 0:
            return
        if rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= len(self.y) or len(set(rows)) < len(rows):
            raise ValueError(f"The indices must be distinct rows of X, from 0 to {len(self.y) - 1}, as query gives.")
        if not is_labeled(answers).all():
            raise ValueError("An answer is -1, None or NaN, which means unlabeled. Leave that document out.")
        y = self.y.astype(object)
        y[rows] = answers
        self._refit(y if any(isinstance(label, str | None) for label in y) else np.array(y.tolist()))

    def run(
        self,
        oracle: Callable[[NDArray], ArrayLike],
        *,
        batch_size: int = 10,
        max_queries: int | None = None,
        validation: tuple[ArrayLike, ArrayLike] | None = None,
        target_score: float | None = None,
    ) -> list[Round]:
        """Ask `oracle`, a function from rows to labels, batch by batch. Returns the history, including the start.

        Stops after `max_queries`, at `target_score` on `validation` = (X, y), or when the pool is empty.
        """
        check_number("batch_size", batch_size, 1, whole=True)
        budget = len(self.y) if max_queries is None else max_queries
        check_number("max_queries", budget, 0, whole=True)
        if target_score is not None:
            check_number("target_score (a fraction: 0.9 is 90%)", target_score, 0, 1)
            if validation is None:
                raise ValueError("target_score needs documents to score on: pass validation=(X, y).")
        history: list[Round] = []
        asked, n_queries = np.empty(0, np.intp), 0
        while True:
            score = np.nan
            if validation is not None and self._n_classes > 1:
                score = labeled_accuracy(validation[1], self.model.predict(validation[0]))
            history.append(Round(n_queries, len(self.y) - len(self.pool), score, asked))
            if n_queries == budget or len(self.pool) == 0 or (target_score is not None and score >= target_score):
                return history
            asked = self.query(min(batch_size, budget - n_queries))
            self.teach(asked, oracle(asked))
            n_queries += len(asked)

    def _refit(self, y: NDArray) -> None:
        classes, codes = encode(y)
        model, features, votes = clone(self._template), self.X, None
        if len(classes) > 1:
            last = any_classifier.last_step(model)
            if hasattr(last, "settings_for_classes"):
                last.set_params(**last.settings_for_classes(classes.tolist()))
            features = any_classifier.fit_transformers(model, self.X, classes, codes)
            if _needs_votes(self.strategy):
                predictions = [snapshot.predict_proba(features).argmax(1) for snapshot in last.iterate(features, y)]
                voters = predictions[1:] or predictions  # the initial model does not vote
                votes = np.sum([one_hot(predicted, len(last.classes_)) for predicted in voters], axis=0)
            else:
                any_classifier.fit_last(last, features, classes, codes)
        self.model = model
        self.y = y
        self._votes = votes
        self._n_classes = len(classes)
        self._features = features if features is self.X else any_classifier.as_rows(last, features)

    def _scores(self, pool: NDArray, n: int) -> NDArray:
        if self.strategy is random:
            return np.zeros(len(pool))
        n_labeled = len(self.y) - len(pool)
        has_few_labels = self._has_default_strategy and n_labeled < TYPICAL_PER_CLASS * self._n_classes
        if self._n_classes < 2 or has_few_labels:
            return self._typicality(n)[pool]
        return self._uncertainty(pool)

    @cached_property
    def _points(self) -> NDArray:
        return any_classifier.as_points(self.X, self._random_state)

    def _typicality(self, n: int) -> NDArray:
        """Above 0 for up to `n` typical documents, and highest for the one from the largest cluster."""
        scores = np.zeros(len(self.y))
        placed = np.flatnonzero(self._points.any(axis=1))
        if len(placed):
            rows = placed[typical_rows(self._points[placed], is_labeled(self.y)[placed], n, self._random_state)]
            scores[rows] = np.arange(len(rows), 0, -1)
        return scores

    def _uncertainty(self, pool: NDArray) -> NDArray:
        if not _needs_votes(self.strategy):
            evidence = self.model.predict_proba(any_classifier.take(self.X, pool))
        else:
            if self._votes is None:  # the strategy was assigned after the last fit
                self._refit(self.y)
            evidence = np.asarray(self._votes)[pool]
        scores = np.asarray(self.strategy(evidence), dtype=float)
        if scores.shape != pool.shape or np.isnan(scores).any():
            raise ValueError(f"A strategy must return one number, never NaN, for each of its {len(pool)} rows.")
        return scores
