"""Exercises on what a random sample of labels can tell."""

import numpy as np

from ssplsa_course.kit.exercise import Case, Exercise


def corrected_share(predicted: np.ndarray, y: np.ndarray, wanted: int) -> float:
    checked = y != -1
    correction = np.mean(y[checked] == wanted) - np.mean(predicted[checked] == wanted)
    return np.mean(predicted == wanted) + correction


def _share_cases() -> list[Case]:
    cases: list[Case] = [(np.array([1, 0, 0, 0, 1, 1, 0, 0]), np.array([1, 1, 0, 0, -1, -1, -1, -1]), 1)]
    for seed, wanted in enumerate([0, 2]):
        rng = np.random.default_rng(seed)
        truth = rng.integers(3, size=60)
        predicted = np.where(rng.random(60) < 0.4, 1, truth)
        cases.append((predicted, np.where(rng.random(60) < 0.4, truth, -1), wanted))
    return cases


share_exercise = Exercise(
    corrected_share,
    _share_cases,
    "You need three shares of the wanted class: among all the predictions, among the labels, and among the "
    "predictions for the labeled documents.",
    {
        "That counts the predictions, with no correction.": lambda predicted, y, wanted: np.mean(predicted == wanted),
        "That is the share among the labels alone. Start from the predictions for all the documents.": (
            lambda predicted, y, wanted: np.mean(y[y != -1] == wanted)
        ),
        "The correction has the wrong sign. If the model finds too few, the share must go up.": (
            lambda predicted, y, wanted: 2 * np.mean(predicted == wanted) - corrected_share(predicted, y, wanted)
        ),
        "The correction is a mean over the labeled documents only.": lambda predicted, y, wanted: np.mean(
            np.where(y != -1, y, predicted) == wanted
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
