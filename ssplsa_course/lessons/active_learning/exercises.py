"""Exercises for the lesson on active learning."""

from typing import Any

import numpy as np
from scipy.special import entr

from ssplsa_core.active import top_two_margin, vote_entropy
from ssplsa_core.experiments.results import paired_difference
from ssplsa_course.kit.comparing import plain
from ssplsa_course.kit.exercise import Case, CheckResult, Exercise, Function
from ssplsa_course.kit.plotting import show, spread_figure
from ssplsa_course.kit.trials import Trial
from ssplsa_course.lessons.active_learning.explorers import BUDGET, learning_curve, small_task
from ssplsa_course.lessons.active_learning.figures import STRATEGY_NAMES


def my_varied_batch(scores: np.ndarray, similarity: np.ndarray, n: int, limit: float) -> np.ndarray:
    batch: list[int] = []
    for candidate in np.argsort(-scores, kind="stable"):
        if len(batch) < n and all(similarity[candidate, taken] <= limit for taken in batch):
            batch.append(candidate)
    return np.array(batch)


def _similarity(n_docs: int, *alike: tuple[int, int, float]) -> np.ndarray:
    table = np.where(np.eye(n_docs), 1, 0.1)
    for one, other, value in alike:
        table[one, other] = table[other, one] = value
    return table


def _varied_cases() -> list[Case]:
    return [
        (np.array([0.5, 0.9, 0.8]), _similarity(3, (1, 2, 0.9)), 2, 0.7),
        (np.array([-0.1, -0.2, -0.3]), _similarity(3, (0, 1, 0.9), (1, 2, 0.9), (0, 2, 0.75)), 3, 0.8),
        (np.array([0.5, 0.3, 0.9, 0.7, 0.2]), _similarity(5, (2, 0, 0.6)), 3, 0.5),
        (np.array([0.9, 0.8, 0.1]), _similarity(3, (0, 1, 0.5)), 2, 0.5),  # exactly on the limit
        (np.array([0.2, 0.7, 0.7]), _similarity(3, (1, 2, 1.0)), 2, 0.5),  # copies, so their scores tie
        (np.array([0.4]), _similarity(1), 2, 0.5),  # a pool smaller than the batch
        (np.array([0.3, 0.6]), _similarity(2), 1, 0.5),
    ]


def _ranked(scores: np.ndarray) -> np.ndarray:
    return np.argsort(-scores, kind="stable")


def _last_tie_first(scores: np.ndarray, similarity: np.ndarray, n: int, limit: float) -> np.ndarray:
    return len(scores) - 1 - my_varied_batch(scores[::-1], similarity[::-1, ::-1], n, limit)


def _against_the_last_only(scores: np.ndarray, similarity: np.ndarray, n: int, limit: float) -> np.ndarray:
    batch: list[int] = []
    for candidate in _ranked(scores):
        if not batch or similarity[candidate, batch[-1]] <= limit:
            batch.append(candidate)
    return np.array(batch[:n])


def _against_every_higher_score(scores: np.ndarray, similarity: np.ndarray, n: int, limit: float) -> np.ndarray:
    ranked = _ranked(scores)
    return np.array([row for i, row in enumerate(ranked) if not np.any(similarity[row, ranked[:i]] > limit)][:n])


def _among_the_top_only(scores: np.ndarray, similarity: np.ndarray, n: int, limit: float) -> np.ndarray:
    batch = my_varied_batch(scores, similarity, n, limit)
    return batch[np.isin(batch, _ranked(scores)[:n])]


varied_batch_exercise = Exercise(
    my_varied_batch,
    _varied_cases,
    'Loop over `np.argsort(-scores, kind="stable")`, which keeps equal scores in their order. '
    "Keep a list of the documents taken, and compare each candidate with all of them.",
    {
        "Those are simply the highest scores, near copies included.": (
            lambda scores, similarity, n, limit: _ranked(scores)[:n]
        ),
        "You skip a document whose similarity equals the limit. Skip it only above the limit.": (
            lambda scores, similarity, n, limit: my_varied_batch(scores, similarity, n, np.nextafter(limit, 0))
        ),
        "Of two equal scores, the earlier position goes first. Reversing a sort reverses the ties.": _last_tie_first,
        "You start from the lowest score. The highest goes first.": (
            lambda scores, similarity, n, limit: my_varied_batch(-scores, similarity, n, limit)
        ),
        "You compare with the last document taken. A candidate must differ from all of them.": _against_the_last_only,
        "A document that you skipped blocks others. Only those in the batch should.": _against_every_higher_score,
        "You looked at only n candidates. After a skip, go on down the list to fill the batch.": _among_the_top_only,
        "Your batch is too long. Stop when it holds n documents.": (
            lambda scores, similarity, n, limit: my_varied_batch(scores, similarity, len(scores), limit)
        ),
        "These are the right documents, but not in the order in which they were taken.": (
            lambda scores, similarity, n, limit: np.sort(my_varied_batch(scores, similarity, n, limit))
        ),
    },
)


def my_late_entropy(predictions: np.ndarray, n_classes: int, last: int) -> np.ndarray:
    fractions = (predictions[-last:, :, None] == np.arange(n_classes)).mean(axis=0)
    return -(fractions * np.log(np.where(fractions > 0, fractions, 1))).sum(axis=1)


def _vote_cases() -> list[Case]:
    return [
        (np.array([[1, 0], [1, 1], [0, 0], [0, 1]]), 2, 2),  # one document settles, and one keeps changing
        (np.array([[2, 0, 1], [0, 0, 2], [1, 0, 2], [2, 1, 0], [2, 0, 1]]), 4, 3),
        (np.array([[0, 2], [1, 2], [1, 0]]), 3, 5),
        (np.array([[0, 1], [1, 1], [1, 0]]), 2, 3),  # exactly `last` iterations
        (np.array([[0], [1]]), 2, 1),  # one document, and one vote
    ]


def _tally(predictions: np.ndarray, n_classes: int) -> np.ndarray:
    return np.eye(n_classes)[predictions].sum(axis=0)


def _with_every_iteration(predictions: np.ndarray, n_classes: int, last: int) -> np.ndarray:
    return vote_entropy(_tally(predictions, n_classes))


def _divided_by_last(predictions: np.ndarray, n_classes: int, last: int) -> np.ndarray:
    return entr(_tally(predictions[-last:], n_classes) / last).sum(axis=1)


def _with_log_of_zero(predictions: np.ndarray, n_classes: int, last: int) -> np.ndarray:
    fractions = np.eye(n_classes)[predictions[-last:]].mean(axis=0)
    return -(fractions * np.log(fractions)).sum(axis=1)


late_entropy_exercise = Exercise(
    my_late_entropy,
    _vote_cases,
    "Slice off the late rows, and find each class's fraction of the votes. Never take the logarithm of 0.",
    {
        "You counted every iteration. Only the last ones vote.": _with_every_iteration,
        "You counted the first iterations. The last ones vote.": (
            lambda predictions, n_classes, last: my_late_entropy(predictions[:last], n_classes, last)
        ),
        "A class with no votes gave you NaN. It should add 0 to the sum.": _with_log_of_zero,
        "You divided by `last`, but there may have been fewer iterations than that.": _divided_by_last,
        "The sign is wrong. Entropy is minus the sum, and never negative.": (
            lambda predictions, n_classes, last: -my_late_entropy(predictions, n_classes, last)
        ),
        "You took the entropy of the counts. Divide them by the number of votes first.": (
            lambda predictions, n_classes, last: entr(_tally(predictions[-last:], n_classes)).sum(axis=1)
        ),
        "That is in bits. Use the natural logarithm.": (
            lambda predictions, n_classes, last: my_late_entropy(predictions, n_classes, last) / np.log(2)
        ),
    },
)


def my_strategy(probabilities: np.ndarray) -> np.ndarray:
    # One idea among many: small margins first, with a bonus for classes that are seldom predicted.
    ranked, predicted = np.sort(probabilities, axis=1), probabilities.argmax(axis=1)
    closeness = 1 - (ranked[:, -1] - ranked[:, -2])
    return closeness / np.bincount(predicted)[predicted] ** 0.1


def _pool_cases() -> list[Case]:
    """Pools whose first document is certain, and whose second is a tie."""
    pools = [
        [[1, 0], [0.5, 0.5], [0.2, 0.8]],
        [[1, 0, 0], [0.5, 0.5, 0], [0.2, 0.1, 0.7], [0.3, 0.4, 0.3]],
        [[0, 0, 0, 1], [0, 0.5, 0, 0.5], [0.7, 0.1, 0.1, 0.1], [0.25, 0.25, 0.25, 0.25], [0.1, 0.6, 0.3, 0]],
        [[0, 0, 1], [0.5, 0, 0.5]],  # fewer documents than classes, and a class that none can have
    ]
    return [(np.array(pool),) for pool in pools]


NOT_ONE_EACH = "Return one number for each row: an array of shape (documents,)."
NOT_FINITE = "A score is NaN or infinite. Some probabilities are exactly 0, and some are exactly equal."
BACKWARD = "A tie must score higher than a certain prediction, since the highest score is asked first."
KEPT = "Your strategy meets both conditions. The comparison will show how good it is."


class StrategyExercise(Exercise):
    """An exercise with many right answers: any function that keeps the contract passes."""

    def judge(self, attempt: Function) -> CheckResult:
        verdict = super().judge(attempt)
        return verdict._replace(message=KEPT) if verdict.outcome == "correct" else verdict

    def _fault(self, attempt: Function, trials: list[Trial], expected: list[Any]) -> str | None:
        if any(trial.error is not None for trial in trials):
            return super()._fault(attempt, trials, expected)
        for trial, (probabilities,) in zip(trials, self.cases(), strict=True):
            if breach := _breach(trial.result, len(probabilities)):
                return breach
        return None


def _breach(result: Any, n_docs: int) -> str | None:
    try:
        scores = np.asarray(plain(result), dtype=float)
    except Exception:  # a result can be any object
        return NOT_ONE_EACH
    if scores.shape != (n_docs,):
        return NOT_ONE_EACH
    if not np.isfinite(scores).all():
        return NOT_FINITE
    certain, tie = scores[:2]
    return BACKWARD if tie <= certain else None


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
    """Race a strategy on the explorer's problem: on its validation articles, or on its test articles if `final`."""
    if strategy_exercise.judge(strategy).outcome != "correct":
        print("The comparison starts once the check passes.")
        return
    tasks = [small_task(0.01, seed, final) for seed in range(n_seeds)]
    baselines = {STRATEGY_NAMES[name]: name for name in ("random", "top_two_margin")}
    runners: dict[str, str | Function] = {**baselines, "yours": strategy}
    scores = {
        name: [learning_curve(task, runner, 16, 20, seed)[-1] for seed, task in enumerate(tasks)]
        for name, runner in runners.items()
    }
    for baseline in baselines:
        mean, low, high = 100 * np.array(paired_difference(scores["yours"], scores[baseline]))
        verdict = "yours is better" if low > 0 else "yours is worse" if high < 0 else "no clear difference"
        print(f"against {baseline}: {mean:+.1f} points (95% interval {low:+.1f} to {high:+.1f}), {verdict}")
    xlabel = "test accuracy" if final else "validation accuracy"
    figure = spread_figure(f"Accuracy after {BUDGET} queries", scores, xlabel)
    show(
        figure, alt="The accuracy reached by random queries, by the top-two margin and by your strategy, seed by seed."
    )
