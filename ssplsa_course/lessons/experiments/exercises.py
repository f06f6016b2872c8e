"""Exercises for the lesson on the experiments."""

import numpy as np

from ssplsa_course.kit.exercise import Case, Exercise


def my_paired_gain(seeds_a: np.ndarray, scores_a: np.ndarray, seeds_b: np.ndarray, scores_b: np.ndarray) -> float:
    _, in_a, in_b = np.intersect1d(seeds_a, seeds_b, return_indices=True)
    return float(np.mean(scores_a[in_a] - scores_b[in_b]))


def _gain_cases() -> list[Case]:
    runs = [
        ([0, 1, 2], [80.0, 70, 90], [0, 1], [78.0, 69]),
        ([3, 0, 2, 5], [61.0, 75, 68, 90], [2, 4, 3], [70.0, 50, 62]),
        ([1, 0], [55.0, 65], [0, 1], [60.0, 52]),
        ([7], [50.0], [2, 7], [90.0, 54]),
    ]
    return [tuple(map(np.array, case)) for case in runs]


gain_exercise = Exercise(
    my_paired_gain,
    _gain_cases,
    "Find the seeds that both have, and where each one sits in either array. A dict from seed to score will do.",
    {
        "You used every score. Leave out the seeds that only one method has finished.": (
            lambda seeds_a, a, seeds_b, b: a.mean() - b.mean()
        ),
        "You paired by position, which lets in seeds that only one method has. Match them by their numbers.": (
            lambda seeds_a, a, seeds_b, b: np.mean([x - y for x, y in zip(a, b, strict=False)])
        ),
        "The sign is wrong: the gain is A minus B.": lambda sa, a, sb, b: my_paired_gain(sb, b, sa, a),
    },
)


def my_p_value(differences: np.ndarray) -> float:
    sums = np.zeros(1)
    for difference in differences:  # each seed doubles the list of sign patterns
        sums = np.concatenate([sums + difference, sums - difference])
    # The observed pattern and its mirror image always count, so five seeds cannot go below 2/32.
    return float(np.mean(np.abs(sums) >= abs(differences.sum())))


def _signed_sums(differences: np.ndarray) -> np.ndarray:
    bits = (np.arange(2 ** len(differences))[:, None] >> np.arange(len(differences))) & 1
    return (1 - 2 * bits) @ differences


p_value_exercise = Exercise(
    my_p_value,
    lambda: [(np.array(d),) for d in ([1, 2, 3], [4, -1, 2, 3, 1], [-3, -5, 1, -2, -2, 0, -4], [2, -2], [5], [0, 0])],
    "Comparing sums is the same as comparing means. `itertools.product([1, -1], repeat=n)` lists the patterns.",
    {
        "You left out the ties. The observed pattern is itself at least as far from zero.": (
            lambda d: np.mean(np.abs(_signed_sums(d)) > abs(d.sum()))
        ),
        "You counted one direction only. Noise could just as well have favored the other method.": (
            lambda d: np.mean(_signed_sums(d) >= abs(d.sum()))
        ),
        "You counted the means above ours. Count those as far from zero, on either side.": (
            lambda d: np.mean(_signed_sums(d) >= d.sum())
        ),
        "The observed mean may be negative: compare distances from zero on both sides.": (
            lambda d: np.mean(np.abs(_signed_sums(d)) >= d.sum())
        ),
    },
)


def my_holm(p_values: np.ndarray, level: float) -> np.ndarray:
    is_significant = np.zeros(len(p_values), dtype=bool)
    for done, comparison in enumerate(np.argsort(p_values)):
        if p_values[comparison] > level / (len(p_values) - done):
            break
        is_significant[comparison] = True
    return is_significant


def _holm_thresholds(p_values: np.ndarray, level: float) -> np.ndarray:
    """The threshold that each p-value must meet, in the order given."""
    return level / (len(p_values) - np.argsort(np.argsort(p_values, kind="stable")))


def _holm_cases() -> list[Case]:
    studies = [
        ([0.2, 0.01, 0.02], 0.05),
        ([0.04, 0.03], 0.05),
        ([0.04, 0.001, 0.02], 0.05),
        ([0.06, 0.5, 0.004, 0.03], 0.1),
        ([0.08, 0.04], 0.1),
        ([0.25, 0.125], 0.25),
        ([0.02, 0.02, 0.02], 0.05),
        ([0.02, 0.001, 0.02], 0.05),
        ([0.05], 0.05),
    ]
    return [(np.array(p_values), level) for p_values, level in studies]


holm_exercise = Exercise(
    my_holm,
    _holm_cases,
    "`np.argsort(p_values)` lists the comparisons from the smallest p-value up. Walk along it, and `break`.",
    {
        "You compared every p-value with `level` itself, which ignores the number of comparisons.": (
            lambda p_values, level: p_values <= level
        ),
        "That is Bonferroni's correction, with one threshold for all. Holm's divisor falls by one each time.": (
            lambda p_values, level: p_values <= level / len(p_values)
        ),
        "You went on after a failure. Once a p-value is above its threshold, all the larger ones fail too.": (
            lambda p_values, level: p_values <= _holm_thresholds(p_values, level)
        ),
        "A p-value that is exactly on its threshold passes.": (
            lambda p_values, level: my_holm(np.nextafter(p_values, 1), level)
        ),
        "Your answers are in sorted order. Put each one back at its own p-value's position.": (
            lambda p_values, level: my_holm(np.sort(p_values), level)
        ),
        "You took the p-values in the order given. Start from the smallest.": (
            lambda p_values, level: np.logical_and.accumulate(p_values <= level / np.arange(len(p_values), 0, -1))
        ),
    },
)
