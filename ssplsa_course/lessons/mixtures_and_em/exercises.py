"""Exercises for the lesson on mixtures and EM."""

import numpy as np

from ssplsa_core.em import normalize
from ssplsa_course.kit.exercise import Case, Exercise


def my_new_means(values: np.ndarray, prior: np.ndarray, means: np.ndarray, sds: np.ndarray) -> np.ndarray:
    distance = (values[:, None] - means) / sds  # [x, y], in sds
    joint = prior * np.exp(-(distance**2) / 2) / sds  # the factor √(2π) would cancel in Bayes' rule
    shares = joint / joint.sum(axis=1, keepdims=True)
    return values @ shares / shares.sum(axis=0)


def _gaussian_cases() -> list[Case]:
    return [
        (np.array([0.0, 1.5, 3.0]), np.array([0.5, 0.5]), np.array([0.0, 2.0]), np.array([1.0, 1.0])),
        (np.array([1.0, 2.0, 4.0, 7.0]), np.array([0.8, 0.2]), np.array([2.0, 5.0]), np.array([1.0, 2.0])),
        (np.array([-2.0, 0, 1, 3, 6]), np.array([0.2, 0.3, 0.5]), np.array([-1.0, 1, 4]), np.array([0.5, 1, 3])),
    ]


def _bells(values: np.ndarray, prior: np.ndarray, means: np.ndarray, sds: np.ndarray) -> np.ndarray:
    """P(x,y), but for a constant factor."""
    return prior * np.exp(-(((values[:, None] - means) / sds) ** 2) / 2) / sds


def _averages(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return values @ weights / weights.sum(axis=0)


gaussian_exercise = Exercise(
    my_new_means,
    _gaussian_cases,
    "`values[:, None] - means` has a row for each measurement and a column for each group. Build P(x,y) in that shape, "
    "and make each row sum to 1. Each column then holds one group's weights for its average.",
    {
        "You weighted by P(x,y). Bayes' rule comes first: each measurement's shares must sum to 1.": (
            lambda values, prior, means, sds: _averages(values, _bells(values, prior, means, sds))
        ),
        "You divided by the number of measurements. A group holds only the sum of its shares.": (
            lambda values, prior, means, sds: values @ normalize(_bells(values, prior, means, sds)) / len(values)
        ),
        "Those are weighted sums. Divide each by the sum of the group's shares.": (
            lambda values, prior, means, sds: values @ normalize(_bells(values, prior, means, sds))
        ),
        "You gave each measurement wholly to its likeliest group, as k-means does. EM shares it out.": (
            lambda values, prior, means, sds: _averages(
                values, np.eye(len(prior))[_bells(values, prior, means, sds).argmax(axis=1)]
            )
        ),
        "The prior is missing: a rare group should get less of every measurement.": (
            lambda values, prior, means, sds: my_new_means(values, np.ones_like(prior), means, sds)
        ),
        "The factor 1/sd is missing. It differs between the groups, so it does not cancel: a wide bell is lower.": (
            lambda values, prior, means, sds: my_new_means(values, prior * sds, means, sds)
        ),
        "The exponent divides by the sd, where it needs the sd squared.": (
            lambda values, prior, means, sds: my_new_means(values, prior / np.sqrt(sds), means, np.sqrt(sds))
        ),
        "Those are the responsibilities, so the E step is right. Now take the M step.": (
            lambda values, prior, means, sds: normalize(_bells(values, prior, means, sds))
        ),
    },
)


def my_gap(joint: np.ndarray, shares: np.ndarray) -> float:
    posterior = joint / joint.sum(axis=1, keepdims=True)
    used = shares > 0
    return np.sum(shares[used] * np.log(shares[used] / posterior[used]))


def _gap_cases() -> list[Case]:
    return [
        (np.array([[0.1, 0.3]]), np.array([[0.5, 0.5]])),
        (np.array([[0.1, 0.3], [0.04, 0.01]]), np.array([[0.25, 0.75], [0.8, 0.2]])),  # the responsibilities
        (np.array([[0.1, 0.1, 0.2], [0.05, 0.2, 0.15]]), np.array([[0.6, 0.3, 0.1], [0.2, 0.2, 0.6]])),
        (np.array([[0.1, 0.3], [0.04, 0.01]]), np.array([[1.0, 0.0], [0.5, 0.5]])),
    ]


def _bound(joint: np.ndarray, shares: np.ndarray) -> float:
    return np.log(joint.sum(axis=1)).sum() - my_gap(joint, shares)


gap_exercise = Exercise(
    my_gap,
    _gap_cases,
    "Subtract the bound from the log-likelihood, or use the gap's own formula. A mask such as `shares > 0` "
    "picks the terms that count.",
    {
        "Nearly: a share of 0 gave NaN. Such a term should add nothing.": (
            lambda joint, shares: np.sum(shares * np.log(shares / normalize(joint)))
        ),
        "The sign is wrong. The bound lies below, so the gap is never negative.": (
            lambda joint, shares: -my_gap(joint, shares)
        ),
        "That is the bound itself. How far below the log-likelihood is it?": _bound,
        "That is minus the bound: you compared the shares with P(x,y), where the gap has P(y|x).": (
            lambda joint, shares: -_bound(joint, shares)
        ),
        "The divergence is the wrong way round. The shares are the weights, and go on top of the fraction.": (
            lambda joint, shares: np.sum(normalize(joint) * np.log(normalize(joint) / shares))
        ),
        "You averaged over the rounds. A log-likelihood adds them up.": (
            lambda joint, shares: my_gap(joint, shares) / len(joint)
        ),
    },
)


def my_m_step(heads: np.ndarray, tails: np.ndarray, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    prior = shares.mean(axis=0)  # a coin is picked once a round, however long the round
    chances = (heads @ shares) / ((heads + tails) @ shares)
    return prior, chances


def _m_step_cases() -> list[Case]:
    return [
        (np.array([1, 9, 2]), np.array([1, 1, 6]), np.array([[1.0, 0.0], [1.0, 0.0], [0.0, 1.0]])),
        (np.array([4]), np.array([1]), np.array([[0.3, 0.7]])),
        (np.array([2, 15]), np.array([3, 5]), np.array([[0.5, 0.3, 0.2], [0.1, 0.1, 0.8]])),
    ]


m_step_exercise = Exercise(
    my_m_step,
    _m_step_cases,
    "Write log P(x,y) = log P(y) + heads · log p + tails · log(1 − p), multiply by the share and sum over the rounds. "
    "What multiplies each logarithm is its count. Then use the counting rule.",
    {
        "You averaged the rounds' own rates of heads. A long round holds more evidence than a short one.": (
            lambda heads, tails, shares: (shares.mean(axis=0), heads / (heads + tails) @ shares / shares.sum(axis=0))
        ),
        "Your prior counts flips. How many times is a coin picked in one round?": (
            lambda heads, tails, shares: (
                (heads + tails) @ shares / np.sum(heads + tails),
                my_m_step(heads, tails, shares)[1],
            )
        ),
        "Both are right, but in the wrong order. Return the prior first.": (
            lambda heads, tails, shares: my_m_step(heads, tails, shares)[::-1]
        ),
        "Your prior holds counts. It should sum to 1.": (
            lambda heads, tails, shares: (shares.sum(axis=0), my_m_step(heads, tails, shares)[1])
        ),
        "You divided by all the flips. Each coin made only its share of them.": (
            lambda heads, tails, shares: (shares.mean(axis=0), heads @ shares / np.sum(heads + tails))
        ),
    },
)
