"""Exercises for the lesson on mixtures and EM."""

import numpy as np

from ssplsa_core.em import normalize
from ssplsa_course.kit.exercise import Case, Exercise


def my_new_means(values: np.ndarray, prior: np.ndarray, means: np.ndarray, sds: np.ndarray) -> np.ndarray:
    distance = (values[:, None] - means) / sds  # [x, y], in sds
    joint = prior * np.exp(-(distance**2) / 2) / sds  # the factor √(2π) would cancel in Bayes' rule
    responsibilities = joint / joint.sum(axis=1, keepdims=True)
    return values @ responsibilities / responsibilities.sum(axis=0)


def _gaussian_cases() -> list[Case]:
    return [
        (np.array([0.0, 1.5, 3.0]), np.array([0.5, 0.5]), np.array([0.0, 2.0]), np.array([1.0, 1.0])),
        (np.array([1.0, 2.0, 4.0, 7.0]), np.array([0.8, 0.2]), np.array([2.0, 5.0]), np.array([1.0, 2.0])),
        (np.array([-2.0, 0, 1, 3, 6]), np.array([0.2, 0.3, 0.5]), np.array([-1.0, 1, 4]), np.array([0.5, 1, 3])),
        (np.array([1.0, 0.0]), np.array([0.5, 0.5]), np.array([0.0, 2.0]), np.array([1.0, 1.0])),  # 1.0 is a tie
        (np.array([3.0]), np.array([0.4, 0.6]), np.array([1.0, 2.0]), np.array([1.0, 2.0])),
        (np.array([1.0, 4.0]), np.array([1.0]), np.array([0.0]), np.array([2.0])),
    ]


def _joint(values: np.ndarray, prior: np.ndarray, means: np.ndarray, sds: np.ndarray) -> np.ndarray:
    """P(x,y), up to a constant factor."""
    return prior * np.exp(-(((values[:, None] - means) / sds) ** 2) / 2) / sds


def _averages(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return values @ weights / weights.sum(axis=0)


gaussian_exercise = Exercise(
    my_new_means,
    _gaussian_cases,
    "`values[:, None] - means` has a row for each measurement and a column for each group. Build P(x,y) in that shape, "
    "and make each row sum to 1. Each column then holds one group's weights for its average.",
    {
        "You weighted by P(x,y). Apply Bayes' rule first: each measurement's responsibilities must sum to 1.": (
            lambda values, prior, means, sds: _averages(values, _joint(values, prior, means, sds))
        ),
        "You divided by the number of measurements. Divide by the sum of the group's responsibilities.": (
            lambda values, prior, means, sds: values @ normalize(_joint(values, prior, means, sds)) / len(values)
        ),
        "Those are weighted sums. Divide each by the sum of the group's responsibilities.": (
            lambda values, prior, means, sds: values @ normalize(_joint(values, prior, means, sds))
        ),
        "You gave each measurement to its most probable group, as k-means does. EM splits it between the groups.": (
            lambda values, prior, means, sds: _averages(
                values, np.eye(len(prior))[_joint(values, prior, means, sds).argmax(axis=1)]
            )
        ),
        "The prior is missing: a rare group should get a smaller responsibility for every measurement.": (
            lambda values, prior, means, sds: my_new_means(values, np.ones_like(prior), means, sds)
        ),
        "The factor 1/sd is missing. It differs between the groups, so it does not cancel in Bayes' rule.": (
            lambda values, prior, means, sds: my_new_means(values, prior * sds, means, sds)
        ),
        "The exponent divides by the sd, where it needs the sd squared.": (
            lambda values, prior, means, sds: my_new_means(values, prior / np.sqrt(sds), means, np.sqrt(sds))
        ),
        "Those are the responsibilities, so the E step is right. Now take the M step.": (
            lambda values, prior, means, sds: normalize(_joint(values, prior, means, sds))
        ),
    },
)


def my_gap(joint: np.ndarray, q: np.ndarray) -> float:
    posterior = joint / joint.sum(axis=1, keepdims=True)
    used = q > 0
    return np.sum(q[used] * np.log(q[used] / posterior[used]))


def _gap_cases() -> list[Case]:
    return [
        (np.array([[0.1, 0.3]]), np.array([[0.5, 0.5]])),
        (np.array([[0.1, 0.3], [0.04, 0.01]]), np.array([[0.25, 0.75], [0.8, 0.2]])),  # the responsibilities
        (np.array([[0.1, 0.1, 0.2], [0.05, 0.2, 0.15]]), np.array([[0.6, 0.3, 0.1], [0.2, 0.2, 0.6]])),
        (np.array([[0.1, 0.3], [0.04, 0.01]]), np.array([[1.0, 0.0], [0.5, 0.5]])),
    ]


def _bound(joint: np.ndarray, q: np.ndarray) -> float:
    return np.log(joint.sum(axis=1)).sum() - my_gap(joint, q)


gap_exercise = Exercise(
    my_gap,
    _gap_cases,
    "Subtract the bound from the log-likelihood, or use the gap's own formula. A mask such as `q > 0` "
    "picks the terms that count.",
    {
        "Nearly: a responsibility of 0 gave NaN. Such a term should add nothing.": (
            lambda joint, q: np.sum(q * np.log(q / normalize(joint)))
        ),
        "The sign is wrong. The bound lies below the log-likelihood, so the gap is never negative.": (
            lambda joint, q: -my_gap(joint, q)
        ),
        "That is the bound itself. How far below the log-likelihood is it?": _bound,
        "That is minus the bound: you compared q with P(x,y), where the gap has P(y|x).": (
            lambda joint, q: -_bound(joint, q)
        ),
        "You swapped the two distributions. The gap has q as the weight, and q in the numerator.": (
            lambda joint, q: np.sum(normalize(joint) * np.log(normalize(joint) / q))
        ),
        "You averaged over the trials. A log-likelihood adds them up.": (
            lambda joint, q: my_gap(joint, q) / len(joint)
        ),
    },
)


def my_m_step(heads: np.ndarray, tails: np.ndarray, q: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    prior = q.mean(axis=0)  # one pick of a coin per trial, however long the trial
    p_heads = (heads @ q) / ((heads + tails) @ q)
    return prior, p_heads


def _m_step_cases() -> list[Case]:
    return [
        (np.array([1, 9, 2]), np.array([1, 1, 6]), np.array([[1.0, 0.0], [1.0, 0.0], [0.0, 1.0]])),
        (np.array([4]), np.array([1]), np.array([[0.3, 0.7]])),
        (np.array([2, 15]), np.array([3, 5]), np.array([[0.5, 0.3, 0.2], [0.1, 0.1, 0.8]])),
        (np.array([0, 3, 0]), np.array([4, 0, 2]), np.array([[1.0, 0.0], [0.0, 1.0], [0.5, 0.5]])),
        (np.array([1, 6]), np.array([3, 2]), np.array([[1.0], [1.0]])),
    ]


m_step_exercise = Exercise(
    my_m_step,
    _m_step_cases,
    "Write log P(x,y) = log P(y) + heads · log p + tails · log(1 − p), multiply by q and sum over the trials. "
    "The factor in front of each logarithm is its count. Then use the counting rule.",
    {
        "You averaged each trial's fraction of heads. A long trial must count for more than a short one.": (
            lambda heads, tails, q: (q.mean(axis=0), heads / (heads + tails) @ q / q.sum(axis=0))
        ),
        "Your prior counts flips. How many times is a coin picked in one trial?": (
            lambda heads, tails, q: (
                (heads + tails) @ q / np.sum(heads + tails),
                my_m_step(heads, tails, q)[1],
            )
        ),
        "Both are right, but in the wrong order. Return the prior first.": (
            lambda heads, tails, q: my_m_step(heads, tails, q)[::-1]
        ),
        "Your prior holds counts. It should sum to 1.": (
            lambda heads, tails, q: (q.sum(axis=0), my_m_step(heads, tails, q)[1])
        ),
        "You divided by all the flips. Divide by the expected number of flips of each coin.": (
            lambda heads, tails, q: (q.mean(axis=0), heads @ q / np.sum(heads + tails))
        ),
    },
)
