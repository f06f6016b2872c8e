"""Exercises on planning a budget of labels."""

import numpy as np

from ssplsa_course.kit.exercise import Case, Exercise


def my_labels_needed(proportion: float, probability: float) -> int:
    n_labels = 1
    while 1 - (1 - proportion) ** n_labels < probability:
        n_labels += 1
    return n_labels


def _exact_need(proportion: float, probability: float) -> float:
    return np.log2(1 - probability) / np.log2(1 - proportion)


rare_class_exercise = Exercise(
    my_labels_needed,
    lambda: [(0.2, 0.5), (0.5, 0.75), (0.02, 0.95), (0.1, 0.5), (0.9, 0.5), (0.5, 0.5)],
    "One label misses the class with probability `1 - proportion`. What is the probability that `n` labels all do?",
    {
        "That is when you expect one example on average. You may still get none.": lambda p, _: np.ceil(1 / p),
        "The probabilities of different labels do not add. Multiply the probabilities of missing the class.": (
            lambda p, wanted: np.ceil(wanted / p)
        ),
        "The number of labels must be whole. Round up.": _exact_need,
        "You rounded down, which leaves the probability too low.": lambda p, wanted: int(_exact_need(p, wanted)),
        "Reaching the probability exactly is enough.": lambda p, wanted: int(_exact_need(p, wanted)) + 1,
    },
)


def my_best_split(n_train: np.ndarray, accuracy: np.ndarray, budget: int) -> int:
    n_test = budget - n_train
    can_test = n_test > 0
    n_train, n_test, accuracy = n_train[can_test], n_test[can_test], accuracy[can_test]
    lower_ends = accuracy - 2 * np.sqrt(accuracy * (1 - accuracy) / n_test)
    return int(n_train[lower_ends.argmax()])


def _split_cases() -> list[Case]:
    curves = [
        ([50, 100, 150, 190], [0.7, 0.8, 0.82, 0.86], 200),
        ([20, 60, 100], [0.6, 0.9, 1.0], 100),
        ([10, 20, 30], [0.9, 1.0, 1.0], 50),
        ([40, 80, 400], [0.7, 0.75, 0.9], 300),
        ([30], [0.5], 31),
    ]
    return [(np.array(n_train), np.array(accuracy), budget) for n_train, accuracy, budget in curves]


def _best_by(n_train: np.ndarray, accuracy: np.ndarray, budget: int, n_test: np.ndarray, n_errors: int = 2) -> int:
    lower_ends = accuracy - n_errors * np.sqrt(accuracy * (1 - accuracy) / n_test)
    return n_train[np.where(n_train < budget, lower_ends, -np.inf).argmax()]


split_exercise = Exercise(
    my_best_split,
    _split_cases,
    "First remove the options that leave no test label. Then compute every lower end at once, and use `argmax`.",
    {
        "The width of the interval depends on the number of test labels, `budget - n_train`.": (
            lambda n, accuracy, budget: _best_by(n, accuracy, budget, n)
        ),
        "Subtract two standard errors, not one.": (
            lambda n, accuracy, budget: _best_by(n, accuracy, budget, budget - n, n_errors=1)
        ),
        "An option that leaves no test label gives NaN, which `argmax` picks. Skip such options.": (
            lambda n, a, budget: n[np.argmax(a - 2 * np.sqrt(a * (1 - a) / (budget - n)))]
        ),
        "In a tie, return the smaller number of training labels.": (
            lambda n, accuracy, budget: my_best_split(n[::-1], accuracy[::-1], budget)
        ),
        "That is the position of the best option. Return its number of training labels.": (
            lambda n, accuracy, budget: list(n).index(my_best_split(n, accuracy, budget))
        ),
    },
)


def my_stratified_accuracy(group: np.ndarray, y: np.ndarray, predicted: np.ndarray) -> float:
    total = 0.0
    for name in np.unique(group):
        checked = (group == name) & (y != -1)
        total += np.mean(group == name) * np.mean(predicted[checked] == y[checked])
    return total


def _stratified_cases() -> list[Case]:
    cases: list[Case] = [(np.array([0, 0, 0, 0, 1, 1]), np.array([1, -1, -1, -1, 0, 1]), np.array([1, 1, 0, 0, 0, 0]))]
    cases.append((np.array([5, 2, 2, 5, 5]), np.array([0, 1, -1, -1, -1]), np.array([0, 0, 0, 1, 1])))
    for seed, sizes in enumerate([(30, 12, 6), (9,)]):
        rng = np.random.default_rng(seed)
        group = np.repeat(np.arange(len(sizes)), sizes)
        is_checked = np.concatenate([np.arange(size) < 5 for size in sizes])
        y, order = np.where(is_checked, rng.integers(2, size=len(group)), -1), rng.permutation(len(group))
        cases.append((group[order], y[order], rng.integers(2, size=len(group))))
    return cases


def _plain_mean_of_groups(group: np.ndarray, y: np.ndarray, predicted: np.ndarray) -> float:
    return float(np.mean([(predicted == y)[(group == name) & (y != -1)].mean() for name in np.unique(group)]))


stratified_exercise = Exercise(
    my_stratified_accuracy,
    _stratified_cases,
    "Inside one group the labeled documents are a random sample. How many of that group's documents, labeled "
    "or not, do you expect to be right? Add that up over the groups.",
    {
        "That is the accuracy on the labeled documents, where the groups with many labels count too much.": (
            lambda group, y, predicted: (predicted == y)[y != -1].mean()
        ),
        "Every group got the same weight, but the groups differ in size.": _plain_mean_of_groups,
        "Unlabeled documents were scored as mistakes.": lambda group, y, predicted: (predicted == y).mean(),
    },
)
