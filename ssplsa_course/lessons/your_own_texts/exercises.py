"""Exercises on planning and reading an honest grade."""

import numpy as np

from ssplsa_course.kit.exercise import Case, Exercise


def cost_of_growing(tickets: np.ndarray, y: np.ndarray, cutoff: float, size: int) -> tuple[int, int]:
    new_cutoff = np.sort(tickets)[size - 1]
    joins = (tickets > cutoff) & (tickets <= new_cutoff)
    return np.sum(joins & (y == -1)), np.sum(joins & (y != -1))


def _growing_cases() -> list[Case]:
    cases: list[Case] = [(np.array([0.7, 0.1, 0.4, 0.9, 0.2, 0.3]), np.array([-1, 1, 0, -1, 0, -1]), 0.2, 4)]
    for seed, (old_size, size) in enumerate([(5, 20), (8, 8)]):
        rng = np.random.default_rng(seed)
        tickets = rng.random(60)
        cases.append((tickets, rng.choice([-1, -1, 0, 1], 60), np.sort(tickets)[old_size - 1], size))
    return cases


def _without_and_with_label(y: np.ndarray) -> tuple:
    return np.sum(y == -1), np.sum(y != -1)


growing_exercise = Exercise(
    cost_of_growing,
    _growing_cases,
    "Find the new cutoff as in step 2. The newcomers have their tickets between the two cutoffs: mind both ends.",
    {
        "You counted the whole test set. Those under the old cutoff were in it already.": lambda u, y, c, size: (
            _without_and_with_label(y[u <= np.sort(u)[size - 1]])
        ),
        "A ticket equal to the old cutoff was in the test set already.": lambda u, y, c, size: _without_and_with_label(
            y[(u >= c) & (u <= np.sort(u)[size - 1])]
        ),
        "Your test set has one document too many. Positions count from 0.": lambda u, y, c, size: (
            _without_and_with_label(y[(u > c) & (u <= np.sort(u)[size])])
        ),
        "The two counts are swapped. Those without a label come first.": (
            lambda u, y, c, size: cost_of_growing(u, y, c, size)[::-1]
        ),
        "You missed the documents of class 0. Only -1 means unlabeled.": lambda u, y, c, size: (
            cost_of_growing(u, y, c, size)[0],
            cost_of_growing(u, np.where(y > 0, y, -1), c, size)[1],
        ),
    },
)


def hand_over(probabilities: np.ndarray, y: np.ndarray, threshold: float) -> tuple[float, float]:
    is_sure = probabilities.max(axis=1) >= threshold
    is_right = probabilities.argmax(axis=1) == y
    return is_sure.mean(), is_right[is_sure & (y != -1)].mean()


def _hand_over_cases() -> list[Case]:
    small = np.array([[0.75, 0.25], [0.1, 0.9], [0.5, 0.5], [0.2, 0.8], [0.4, 0.6]])
    cases: list[Case] = [(small, np.array([0, 0, -1, -1, 1]), 0.75)]
    for seed, (n_classes, threshold) in enumerate([(3, 0.6), (4, 0.0)]):
        rng = np.random.default_rng(seed)
        cases.append((rng.dirichlet(np.ones(n_classes), 30), rng.integers(-1, n_classes, 30), threshold))
    return cases


def _hand_over_on(probabilities: np.ndarray, y: np.ndarray, shared: np.ndarray, scored: np.ndarray) -> tuple:
    return shared.mean(), (probabilities.argmax(axis=1) == y)[scored].mean()


hand_over_exercise = Exercise(
    hand_over,
    _hand_over_cases,
    "Make two masks: confident enough, and labeled. The share needs only the first, the accuracy both.",
    {
        "Unlabeled documents were scored as mistakes. They have no right answer.": lambda p, y, t: _hand_over_on(
            p, y, p.max(axis=1) >= t, p.max(axis=1) >= t
        ),
        "The accuracy includes documents that the model would not file.": lambda p, y, t: _hand_over_on(
            p, y, p.max(axis=1) >= t, y != -1
        ),
        "The share needs no labels, so take it over all the documents.": lambda p, y, t: _hand_over_on(
            p, y, p.max(axis=1)[y != -1] >= t, (p.max(axis=1) >= t) & (y != -1)
        ),
        "A confidence equal to the threshold is enough.": lambda p, y, t: _hand_over_on(
            p, y, p.max(axis=1) > t, (p.max(axis=1) > t) & (y != -1)
        ),
    },
)


def fair_accuracy(group: np.ndarray, y: np.ndarray, predicted: np.ndarray) -> float:
    total = 0.0
    for name in np.unique(group):
        checked = (group == name) & (y != -1)
        total += np.mean(group == name) * np.mean(predicted[checked] == y[checked])
    return total


def _fair_cases() -> list[Case]:
    cases: list[Case] = [(np.array([0, 0, 0, 0, 1, 1]), np.array([1, -1, -1, -1, 0, 1]), np.array([1, 1, 0, 0, 0, 0]))]
    for seed, sizes in enumerate([(30, 12, 6), (9,)]):
        rng = np.random.default_rng(seed)
        group = np.repeat(np.arange(len(sizes)), sizes)
        is_checked = np.concatenate([np.arange(size) < 5 for size in sizes])
        y, order = np.where(is_checked, rng.integers(2, size=len(group)), -1), rng.permutation(len(group))
        cases.append((group[order], y[order], rng.integers(2, size=len(group))))
    return cases


def _plain_mean_of_groups(group: np.ndarray, y: np.ndarray, predicted: np.ndarray) -> float:
    return float(np.mean([(predicted == y)[(group == name) & (y != -1)].mean() for name in np.unique(group)]))


fair_exercise = Exercise(
    fair_accuracy,
    _fair_cases,
    "Inside one group the labeled documents are a fair sample. How many of that group's documents, labeled "
    "or not, do you expect to be right? Add that up over the groups.",
    {
        "That is the accuracy on the labeled documents, where the groups with many labels count too much.": (
            lambda group, y, predicted: (predicted == y)[y != -1].mean()
        ),
        "Every group got the same weight, but the groups differ in size.": _plain_mean_of_groups,
        "Unlabeled documents were scored as mistakes.": lambda group, y, predicted: (predicted == y).mean(),
    },
)
