"""The exercises of the lesson on cheap labels."""

import re

import numpy as np
from scipy.stats import binom

from ssplsa_course.kit.exercise import Case, Exercise


def my_class_of(reply: str, class_names: list[str]) -> int:
    """The position of the only class that the reply names, or else -1."""
    import re  # here, so that the solution runs as shown

    words = re.findall("[a-z]+", reply.lower())
    named = [k for k, name in enumerate(class_names) if name in words]
    return named[0] if len(named) == 1 else -1


def _words(reply: str) -> list[str]:
    return re.findall("[a-z]+", reply.lower())


def _named(text: str | list[str], class_names: list[str]) -> list[int]:
    return [k for k, name in enumerate(class_names) if name in text]


def _the_only(named: list[int]) -> int:
    return named[0] if len(named) == 1 else -1


def _reply_cases() -> list[Case]:
    topics = ["food", "music", "sport", "travel"]
    replies = ["music", "food", "Sport", "travel.", "The topic is **music**", "food or travel", "transport", ""]
    return [
        *((reply, list(topics)) for reply in [*replies, "Sport, clearly sport!", "I cannot tell."]),
        ("unsafe", ["safe", "unsafe"]),
    ]


reply_exercise = Exercise(
    my_class_of,
    _reply_cases,
    '`re.findall("[a-z]+", reply.lower())` gives the words of the reply. List the classes whose names are among '
    "those words, and look at the length of that list.",
    {
        'Yours finds "sport" inside "transport". Compare whole words.': (
            lambda reply, names: _the_only(_named(reply.lower(), names))
        ),
        'Yours misses "travel." because of its period. `split()` leaves punctuation on the words.': (
            lambda reply, names: _the_only(_named(reply.lower().split(), names))
        ),
        'Yours misses "Sport" because of its capital letter. Make the reply lowercase first.': (
            lambda reply, names: _the_only(_named(re.findall("[A-Za-z]+", reply), names))
        ),
        "Where a reply names two classes, yours takes the first. Return -1 there.": (
            lambda reply, names: [*_named(_words(reply), names), -1][0]
        ),
        "A reply that names one class twice still names only one class. Count the classes, not the words.": (
            lambda reply, names: _the_only([names.index(word) for word in _words(reply) if word in names])
        ),
    },
)


def my_conflicts(votes: np.ndarray) -> np.ndarray:
    """For each rule, the fraction of its votes that another rule contradicts."""
    has_voted = votes != -1
    is_disputed = np.array([len(set(row[row != -1])) > 1 for row in votes])
    n_disputed = has_voted[is_disputed].sum(axis=0)
    return n_disputed / np.maximum(has_voted.sum(axis=0), 1)


def _per_vote(votes: np.ndarray, is_counted: np.ndarray) -> np.ndarray:
    return (votes != -1)[is_counted].sum(axis=0) / np.maximum((votes != -1).sum(axis=0), 1)


def _conflict_cases() -> list[Case]:
    return [
        (np.array([[0, 1], [0, -1], [1, 1], [0, -1], [-1, -1]]),),
        (np.array([[2, 2, 0], [2, 2, -1], [-1, 1, 0], [0, 1, 2], [2, -1, -1], [-1, -1, 0]]),),
        (np.array([[0, -1, 1], [0, -1, 0]]),),
        (np.array([[1], [-1], [0]]),),
        (np.array([[0, 1, -1]]),),
    ]


conflict_exercise = Exercise(
    my_conflicts,
    _conflict_cases,
    "First find the documents whose row holds two different classes, not counting -1. Every rule that votes on "
    "such a document is contradicted there.",
    {
        "Yours counts an abstention as a contradiction. Only a vote for another class contradicts a rule.": (
            lambda votes: _per_vote(votes, np.ptp(votes, axis=1) > 0)
        ),
        "Yours counts every document on which two rules vote, even if they agree.": (
            lambda votes: _per_vote(votes, (votes != -1).sum(axis=1) > 1)
        ),
        "Yours divides by the number of documents. Divide by the number of votes of that rule.": (
            lambda votes: my_conflicts(votes) * (votes != -1).mean(axis=0)
        ),
        "A rule that never votes gives 0/0 in yours. Return 0 for it.": (
            lambda votes: np.where((votes != -1).any(axis=0), my_conflicts(votes), np.nan)
        ),
    },
)


def my_majority_right(p: float, n: int) -> float:
    """The probability that the majority of n independent labelers is right."""
    from math import comb  # here, so that the solution runs as shown

    n_right = np.arange(n + 1)
    chances = np.array([comb(n, k) * p**k * (1 - p) ** (n - k) for k in n_right])
    return chances[n_right > n / 2].sum() + chances[n_right == n / 2].sum() / 2


def _tail(p: float, n: int, least: int) -> float:
    return binom.sf(least - 1, n, p)


majority_exercise = Exercise(
    my_majority_right,
    lambda: [(0.8, 3), (0.8, 2), (0.7, 1), (0.4, 5), (0.6, 10), (1.0, 4), (0.0, 3)],
    "Exactly $k$ of the $n$ are right with probability $\\binom{n}{k} p^k (1-p)^{n-k}$, and `math.comb(n, k)` is the "
    "first factor. Which $k$ win the vote, and which $k$ gives a tie?",
    {
        "A tie counts as wrong in yours. The coin gets half of the ties right.": lambda p, n: _tail(p, n, n // 2 + 1),
        "A tie counts as right in yours. The coin gets only half of the ties right.": (
            lambda p, n: _tail(p, n, (n + 1) // 2)
        ),
        "That is the probability that all are right. A majority is enough.": lambda p, n: p**n,
        "That is the probability that at least one is right. It takes more than half.": lambda p, n: 1 - (1 - p) ** n,
    },
)
