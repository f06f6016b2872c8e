"""Exercises for the lesson on active learning."""

import numpy as np

from ssplsa_core.active import class_entropy, top_two_margin, vote_entropy
from ssplsa_core.experiments.results import paired_difference
from ssplsa_course.kit.exercise import Case, Exercise, Function, Verdict
from ssplsa_course.kit.plotting import show, spread_figure
from ssplsa_course.lessons.active_learning.explorers import BUDGET, learning_curve, small_task


def my_batch(scores: np.ndarray, labels: np.ndarray, n: int) -> np.ndarray:
    pool = np.flatnonzero(labels == -1)
    return pool[np.argsort(-scores[pool])[:n]]


def _batch_cases() -> list[Case]:
    rng = np.random.default_rng(0)
    return [
        (np.array([0.9, 0.2, 0.7, 0.8, 0.4]), np.array([1, -1, -1, 0, -1]), 2),
        (-rng.random(12), np.array([-1, 0, -1, -1, 2, -1, 1, -1, -1, 0, -1, -1]), 4),
        (rng.random(4), np.array([0, -1, 1, -1]), 3),
    ]


batch_exercise = Exercise(
    my_batch,
    _batch_cases,
    "List the rows of the pool first. Sorting their scores gives positions in that list, which are not yet rows.",
    {
        "Those are positions within the pool. The oracle needs rows of the whole collection.": (
            lambda scores, labels, n: np.argsort(-scores[labels == -1])[:n]
        ),
        "You ask about documents that already have a label.": lambda scores, labels, n: np.argsort(-scores)[:n],
        "You ask about the lowest scores. The highest go first.": lambda scores, labels, n: my_batch(
            -scores, labels, n
        ),
        "A score of 0 does not rule a labeled document out: scores may be negative, and the pool may run short.": (
            lambda scores, labels, n: np.argsort(-scores * (labels == -1))[:n]
        ),
        "When the pool runs short, you fill the batch with labeled documents. Return fewer rows.": (
            lambda scores, labels, n: np.argsort(-np.where(labels == -1, scores, -np.inf))[:n]
        ),
        "The right documents, in the wrong order. The highest goes first.": (
            lambda scores, labels, n: my_batch(scores, labels, n)[::-1]
        ),
    },
)


def my_late_entropy(guesses: np.ndarray, n_classes: int, last: int) -> np.ndarray:
    shares = (guesses[-last:, :, None] == np.arange(n_classes)).mean(axis=0)
    return -(shares * np.log(np.where(shares > 0, shares, 1))).sum(axis=1)


def _vote_cases() -> list[Case]:
    rng = np.random.default_rng(0)
    settles_and_wavers = np.array([[1, 0], [1, 1], [0, 0], [0, 1]])
    return [(settles_and_wavers, 2, 2), (rng.integers(3, size=(7, 5)), 4, 4), (rng.integers(3, size=(3, 6)), 3, 5)]


def _tally(guesses: np.ndarray, n_classes: int) -> np.ndarray:
    return np.eye(n_classes)[guesses].sum(axis=0)


def _with_every_iteration(guesses: np.ndarray, n_classes: int, last: int) -> np.ndarray:
    return vote_entropy(_tally(guesses, n_classes))


def _divided_by_last(guesses: np.ndarray, n_classes: int, last: int) -> np.ndarray:
    return class_entropy(_tally(guesses[-last:], n_classes) / last)


def _with_log_of_zero(guesses: np.ndarray, n_classes: int, last: int) -> np.ndarray:
    shares = np.eye(n_classes)[guesses[-last:]].mean(axis=0)
    return -(shares * np.log(shares)).sum(axis=1)


late_entropy_exercise = Exercise(
    my_late_entropy,
    _vote_cases,
    "Slice off the late rows, and find each class's share of their votes. Keep the zeros away from the logarithm.",
    {
        "You counted every iteration. Only the last ones vote.": _with_every_iteration,
        "You counted the first iterations. The last ones vote.": (
            lambda guesses, n_classes, last: my_late_entropy(guesses[:last], n_classes, last)
        ),
        "A class with no votes gave you NaN. It should add 0 to the sum.": _with_log_of_zero,
        "You divided by `last`, but there may have been fewer iterations than that.": _divided_by_last,
        "That is in bits. Use the natural logarithm.": (
            lambda guesses, n_classes, last: my_late_entropy(guesses, n_classes, last) / np.log(2)
        ),
    },
)


def my_strategy(probabilities: np.ndarray) -> np.ndarray:
    # One idea among many: close calls first, with a head start for classes that are seldom predicted.
    ranked, predicted = np.sort(probabilities, axis=1), probabilities.argmax(axis=1)
    closeness = 1 - (ranked[:, -1] - ranked[:, -2])
    return closeness / np.bincount(predicted)[predicted] ** 0.1


def _pool_cases() -> list[Case]:
    """Pools whose first document is certain, and whose second is a dead heat."""
    rng, cases = np.random.default_rng(0), []
    for n_docs, n_classes in [(5, 3), (7, 2), (40, 8)]:
        probabilities = rng.dirichlet(np.ones(n_classes), n_docs)
        probabilities[:2] = 0
        probabilities[0, 0], probabilities[1, :2] = 1, 0.5
        cases.append((probabilities,))
    return cases


NOT_ONE_EACH = "Return one number for each row: an array of shape (documents,)."
NOT_FINITE = "A score is NaN or infinite. Some probabilities are exactly 0, and some are exactly equal."
BACKWARD = "A dead heat must score higher than a certainty, since the highest score is asked first."


class StrategyExercise(Exercise):
    """An exercise with many right answers: any function that keeps the contract passes."""

    def judge(self, attempt: Function) -> Verdict:
        try:
            results = self._run(attempt)
            scores = [np.asarray(result, dtype=float) for result in results]
        except Exception:  # the ordinary check explains an error or an untouched stub
            return super().judge(attempt)
        if all(result is None for result in results):
            return super().judge(attempt)
        for score, (probabilities,) in zip(scores, self.cases(), strict=True):
            if score.shape != (len(probabilities),):
                return Verdict("not yet", NOT_ONE_EACH)
            if not np.isfinite(score).all():
                return Verdict("not yet", NOT_FINITE)
            if score[1] <= score[0]:
                return Verdict("not yet", BACKWARD)
        return Verdict("correct", "Your strategy keeps the contract. Only a race can say whether it is any good.")


strategy_exercise = StrategyExercise(
    my_strategy,
    _pool_cases,
    "Start with 1 minus the highest probability. Then use the whole pool: which classes are seldom predicted?",
    {
        NOT_ONE_EACH: lambda probabilities: 1 - probabilities.max(axis=0),
        NOT_FINITE: lambda probabilities: -(probabilities * np.log(probabilities)).sum(axis=1),
        BACKWARD: lambda probabilities: -top_two_margin(probabilities),
    },
)


def race(strategy: Function, final: bool = False, n_seeds: int = 5) -> None:
    """Race a strategy on the explorer's problem: on its validation stories, or on its test stories if `final`."""
    if strategy_exercise.judge(strategy).outcome != "correct":
        print("The race starts once the check passes.")
        return
    tasks = [small_task(0.01, seed, final) for seed in range(n_seeds)]
    rivals = ("random", "top_two_margin")
    runners: dict[str, str | Function] = {name: name for name in rivals}
    runners["yours"] = strategy
    scores = {
        name: [learning_curve(task, runner, 16, 20, seed)[-1] for seed, task in enumerate(tasks)]
        for name, runner in runners.items()
    }
    for rival in rivals:
        mean, low, high = 100 * np.array(paired_difference(scores["yours"], scores[rival]))
        verdict = "you win" if low > 0 else "you lose" if high < 0 else "too close to call"
        print(f"against {rival}: {mean:+.1f} points (95% interval {low:+.1f} to {high:+.1f}), {verdict}")
    xlabel = "test accuracy" if final else "validation accuracy"
    figure = spread_figure(f"The race, after {BUDGET} queries", scores, xlabel)
    show(
        figure, alt="The accuracy reached by random queries, by the top-two margin and by your strategy, seed by seed."
    )
