"""Exercises for the lesson on mixtures and EM."""

import numpy as np

from ssplsa_core.em import normalize
from ssplsa_course.kit.exercise import Case, Exercise


def my_responsibilities(heads: np.ndarray, tails: np.ndarray, prior: np.ndarray, chances: np.ndarray) -> np.ndarray:
    joint = prior * chances ** heads[:, None] * (1 - chances) ** tails[:, None]
    return joint / joint.sum(axis=1, keepdims=True)


def _coin_cases() -> list[Case]:
    rng = np.random.default_rng(0)
    return [
        (np.array([1]), np.array([0]), np.array([0.5, 0.5]), np.array([0.2, 0.6])),
        (np.array([3, 0, 1]), np.array([1, 0, 4]), np.array([0.9, 0.1]), np.array([0.5, 0.8])),
        (rng.integers(8, size=5), rng.integers(8, size=5), rng.dirichlet(np.ones(3)), rng.uniform(0.1, 0.9, 3)),
    ]


def _joint(heads: np.ndarray, tails: np.ndarray, prior: np.ndarray, chances: np.ndarray) -> np.ndarray:
    return prior * chances ** heads[:, None] * (1 - chances) ** tails[:, None]


responsibilities_exercise = Exercise(
    my_responsibilities,
    _coin_cases,
    "`heads[:, None]` is a column, so `chances ** heads[:, None]` has a row for each round and a column for each "
    "coin. Build P(x,y) from three factors, then apply Bayes' rule to each row.",
    {
        "That is the joint P(x,y). Each round's shares must sum to 1.": _joint,
        "Your columns sum to 1. It is each round that is shared out among the coins.": (
            lambda heads, tails, prior, chances: normalize(_joint(heads, tails, prior, chances).T).T
        ),
        "The prior is missing: a coin that is seldom picked should get less.": (
            lambda heads, tails, prior, chances: my_responsibilities(heads, tails, np.ones_like(prior), chances)
        ),
        "You used the heads alone. The tails are evidence too.": (
            lambda heads, tails, prior, chances: my_responsibilities(heads, 0 * tails, prior, chances)
        ),
    },
)


def my_gap(joint: np.ndarray, shares: np.ndarray) -> float:
    posterior = joint / joint.sum(axis=1, keepdims=True)
    used = shares > 0
    return np.sum(shares[used] * np.log(shares[used] / posterior[used]))


def _gap_cases() -> list[Case]:
    rng = np.random.default_rng(0)
    joint = rng.uniform(0.01, 0.1, (4, 3))
    return [
        (np.array([[0.1, 0.3]]), np.array([[0.5, 0.5]])),
        (joint, rng.dirichlet(np.ones(3), size=4)),
        (joint.copy(), normalize(joint)),
        (joint.copy(), np.eye(3)[[0, 2, 2, 1]]),
    ]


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
        "That is the bound itself. How far below the log-likelihood is it?": (
            lambda joint, shares: np.log(joint.sum(axis=1)).sum() - my_gap(joint, shares)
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
    rng = np.random.default_rng(0)
    return [
        (np.array([1, 9, 2]), np.array([1, 1, 6]), np.array([[1.0, 0.0], [1.0, 0.0], [0.0, 1.0]])),
        (np.array([4]), np.array([1]), np.array([[0.3, 0.7]])),
        (rng.integers(1, 30, 6), rng.integers(1, 30, 6), rng.dirichlet(np.ones(3), size=6)),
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
        "Your prior holds counts. It should sum to 1.": (
            lambda heads, tails, shares: (shares.sum(axis=0), my_m_step(heads, tails, shares)[1])
        ),
        "You divided by all the flips. Each coin made only its share of them.": (
            lambda heads, tails, shares: (shares.mean(axis=0), heads @ shares / np.sum(heads + tails))
        ),
    },
)
