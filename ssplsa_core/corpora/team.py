"""Who labels which text, and how well the labelers agree."""

import hashlib
from collections.abc import Sequence
from itertools import combinations

import pandas as pd

from ssplsa_core.checks import check_number
from ssplsa_core.corpora.names import class_key, tidy
from ssplsa_core.metrics import cohen_kappa

__all__: list[str] = []


class Team:
    """One labeler among others. A text's owner follows from hashes alone, so laptops agree on it with no contact."""

    def __init__(self, labeler: str, members: Sequence[str], shared: float) -> None:
        if isinstance(members, str) or not all(isinstance(name, str) for name in (labeler, *members)):
            raise ValueError('labeler is your name, and team a list of names, as in team=["Anna", "Ben"].')
        check_number("shared (a share: 0.2 is 20%)", shared, 0, 1)
        self.labeler, self.shared, self._me = tidy(labeler), shared, class_key(labeler)
        self.members = sorted(set(map(class_key, members))) or [self._me]
        if self._me not in self.members:
            raise ValueError(f"labeler must be one of the team, {list(members)}, not {labeler!r}.")

    def is_me(self, name: str) -> bool:
        return class_key(name) == self._me

    def is_shared(self, key: str) -> bool:
        return len(self.members) > 1 and _ticket(key) < self.shared

    def is_mine(self, key: str) -> bool:
        """The highest ticket wins, so a new member takes texts from the others and moves none between them."""
        return len(self.members) == 1 or max(self.members, key=lambda name: _ticket(f"{key} {name}")) == self._me


def _ticket(text: str) -> float:
    return int(hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:12], 16) / 16**12


def agreement(answers: pd.DataFrame) -> pd.DataFrame:
    """From a table of `row`, `labeler` and `label`: a line for each pair of labelers with a text in common."""
    distinct = answers[["row", "labeler", "label"]].drop_duplicates()
    clear = distinct.drop_duplicates(["row", "labeler"], keep=False)  # not where someone disagrees with themselves
    by_labeler, lines = clear.pivot(index="row", columns="labeler", values="label"), []
    for pair in combinations(by_labeler.columns, 2):
        first, second = by_labeler[list(pair)].dropna().to_numpy().T
        if len(first):
            lines.append((*pair, len(first), (first == second).mean(), cohen_kappa(first, second)))
    return pd.DataFrame(lines, columns=["first", "second", "texts", "agreed", "kappa"])
