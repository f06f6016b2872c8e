"""Active learning: the model chooses which documents get labeled.

A strategy is a plain function that gives each unlabeled document a score; the highest is asked first.
It is handed P(y|x), a row a document. If its argument is named `votes`, it is handed V(y,x) instead:
how many EM iterations predicted each class for the document, from its words alone.
"""

import inspect
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import entr
from sklearn.base import clone

from ssplsa_core.balanced import BalancedPLSA, prior_weights
from ssplsa_core.base import EMClassifier
from ssplsa_core.checks import check_counts, check_number
from ssplsa_core.labels import as_labels, encode, is_labeled, one_hot

__all__ = ["ActiveLearner", "Round", "class_entropy", "random", "top_two_margin", "vote_entropy"]

Strategy = Callable[[NDArray], ArrayLike]


def class_entropy(probabilities: NDArray) -> NDArray:
    """How spread out P(y|x) is over all the classes. The talk calls this margin-based."""
    return entr(probabilities).sum(axis=1)


def vote_entropy(votes: NDArray) -> NDArray:
    """How much each document's label wavered during EM: 0 if it never changed."""
    return class_entropy(votes / np.sum(votes, axis=1, keepdims=True))


def top_two_margin(probabilities: NDArray) -> NDArray:
    """The second-highest P(y|x) minus the highest: 0 for a dead heat, -1 for certainty."""
    ranked = np.sort(probabilities, axis=1)
    return ranked[:, -2] - ranked[:, -1]


def random(probabilities: NDArray) -> NDArray:
    """Every document ties, so the seed decides."""
    return np.zeros(len(probabilities))


STRATEGIES = {strategy.__name__: strategy for strategy in (class_entropy, vote_entropy, top_two_margin, random)}


class Round(NamedTuple):
    """One entry in the history of `ActiveLearner.run`."""

    n_queries: int  # so far in this run
    n_labeled: int
    score: float  # the accuracy on the validation documents; NaN without them, or without a model
    asked: NDArray  # the rows labeled in this round


class ActiveLearner:
    """Asks for labels, and refits a model on the answers.

    Parameters
    ----------
    model : one of this package's classifiers
        Copied, never changed. It gets more aspects if the answers bring more classes than it has aspects.
        A `BalancedPLSA` with no `class_prior` gets one from the labels that no strategy chose.
    X : counts of shape (documents, words)
    y : labels of shape (documents,)
        -1, None or NaN where unlabeled, which may be everywhere.
    strategy : str or function
        "vote_entropy", "top_two_margin" (about as good, and faster), "class_entropy", "random", or your own.
    random_state : int, optional
        Breaks ties, and seeds a model that has no seed.

    Attributes
    ----------
    model
        Fitted to the labels so far. Until two classes have labels it is unfitted, and queries are random.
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
        model: EMClassifier,
        X: ArrayLike,
        y: ArrayLike,
        strategy: str | Strategy = "vote_entropy",
        random_state: int | None = None,
    ) -> None:
        if not isinstance(model, EMClassifier):
            raise TypeError(f"model must be one of ssplsa_core's classifiers, like MislabelingPLSA(), not {model!r}.")
        if not callable(strategy) and strategy not in STRATEGIES:
            raise ValueError(f"No strategy is called {strategy!r}. Give a function or one of {', '.join(STRATEGIES)}.")
        self.strategy: Strategy = strategy if callable(strategy) else STRATEGIES[strategy]
        self._template = clone(model)
        if model.get_params().get("random_state", 0) is None:
            self._template.set_params(random_state=random_state)
        self.X, labels = check_counts(clone(model), X, fitting=True), as_labels(y).copy()
        if len(labels) != self.X.shape[0]:
            raise ValueError(f"X has {self.X.shape[0]} documents but y has {len(labels)} labels. Give one each.")
        self._tie_break = np.random.default_rng(random_state).permutation(len(labels))
        self._unbiased = is_labeled(labels)
        self._refit(labels, self._unbiased)

    @property
    def pool(self) -> NDArray[np.intp]:
        """The rows that are still unlabeled."""
        return np.flatnonzero(~is_labeled(self.y))

    def query(self, n: int = 1) -> NDArray[np.intp]:
        """The rows of `X` of the `n` unlabeled documents that score highest, or all that are left."""
        check_number("n", n, 0, whole=True)
        pool = self.pool
        scores = self._scores(pool) if self._is_fitted and len(pool) else np.zeros(len(pool))
        return pool[np.lexsort((self._tie_break[pool], -scores))[:n]]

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
        y, unbiased = self.y.astype(object), self._unbiased.copy()
        y[rows] = answers
        unbiased[rows] |= self.strategy is random or not self._is_fitted
        self._refit(y if any(isinstance(label, str | None) for label in y) else np.array(y.tolist()), unbiased)

    def run(
        self,
        oracle: Callable[[NDArray], ArrayLike],
        *,
        batch_size: int = 10,
        max_queries: int | None = None,
        validation: tuple[ArrayLike, ArrayLike] | None = None,
        target_score: float | None = None,
    ) -> list[Round]:
        """Ask `oracle`, a function from rows to their labels, batch by batch. Returns the history, start included.

        Stops after `max_queries`, at `target_score` on `validation` = (X, y), or when the pool is empty.
        """
        check_number("batch_size", batch_size, 1, whole=True)
        budget = len(self.y) if max_queries is None else max_queries
        check_number("max_queries", budget, 0, whole=True)
        if target_score is not None:
            check_number("target_score (a share: 0.9 is 90%)", target_score, 0, 1)
            if validation is None:
                raise ValueError("target_score needs documents to score on: pass validation=(X, y).")
        history: list[Round] = []
        asked, n_queries = np.empty(0, np.intp), 0
        while True:
            score = self.model.score(*validation) if validation is not None and self._is_fitted else np.nan
            history.append(Round(n_queries, len(self.y) - len(self.pool), score, asked))
            if n_queries == budget or len(self.pool) == 0 or (target_score is not None and score >= target_score):
                return history
            asked = self.query(min(batch_size, budget - n_queries))
            self.teach(asked, oracle(asked))
            n_queries += len(asked)

    def _refit(self, y: NDArray, unbiased: NDArray) -> None:
        classes, codes = encode(y)
        model, settings = clone(self._template), self._template.get_params()
        if settings.get("n_aspects") is not None:
            model.set_params(n_aspects=max(settings["n_aspects"], len(classes)))
        if isinstance(model, BalancedPLSA) and model.class_prior is None:
            # Queries favor hard classes, so only the labels that no strategy chose say how common a class is.
            model.set_params(class_prior=prior_weights(codes[unbiased], len(classes)))
        elif isinstance(model, BalancedPLSA) and isinstance(given := model.class_prior, Mapping):
            model.set_params(class_prior={name: given.get(name, min(given.values())) for name in classes.tolist()})
        votes = None
        if len(classes) > 1 and "votes" in inspect.signature(self.strategy).parameters:
            guesses = [snapshot.predict_proba(self.X).argmax(axis=1) for snapshot in model.iterate(self.X, y)]
            voters = guesses[1:] or guesses  # the start is no iteration
            votes = np.sum([one_hot(guess, len(classes)) for guess in voters], axis=0)
        elif len(classes) > 1:
            model.fit(self.X, y)
        self.model, self.y, self._unbiased, self._votes, self._is_fitted = model, y, unbiased, votes, len(classes) > 1

    def _scores(self, pool: NDArray) -> NDArray:
        evidence = self.model.predict_proba(self.X[pool]) if self._votes is None else self._votes[pool]
        scores = np.asarray(self.strategy(evidence), dtype=float)
        if scores.shape != pool.shape or np.isnan(scores).any():
            raise ValueError(f"A strategy must return one number, never NaN, for each of its {len(pool)} rows.")
        return scores
