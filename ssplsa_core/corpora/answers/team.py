"""Who labels which text, and how well the labelers agree."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ssplsa_core.checks import check_number
from ssplsa_core.corpora.answers.records import Record, Records
from ssplsa_core.corpora.answers.texts import TextIndex
from ssplsa_core.corpora.names import class_key, tidy
from ssplsa_core.labels import UNLABELED
from ssplsa_core.metrics import cohen_kappa


class Team:
    """One labeler in a team. Hashes decide who labels a text, so all laptops agree without a connection."""

    def __init__(self, labeler: str, members: Sequence[str], shared: float, texts: TextIndex) -> None:
        if isinstance(members, str) or not all(isinstance(name, str) for name in (labeler, *members)):
            raise ValueError('labeler is your name, and team a list of names, as in team=["Anna", "Ben"].')
        check_number("shared (a fraction: 0.2 is 20%)", shared, 0, 1)
        self.labeler = tidy(labeler)
        self.shared = shared
        self._me = class_key(labeler)
        self._texts = texts
        self.members = sorted(set(map(class_key, members))) or [self._me]
        if self._me not in self.members:
            raise ValueError(f"labeler must be one of the team, {list(members)}, not {labeler!r}.")

    def is_me(self, name: str) -> bool:
        return class_key(name) == self._me

    def own(self, records: Records, key: str, *kinds: str) -> list[Record]:
        """This labeler's current records about a text."""
        return [record for record in records.standing(key, *kinds) if self.is_me(record["by"])]

    def own_keys(self, records: Records, kind: str) -> list[str]:
        """The texts of the corpus about which this labeler has a current record of this kind."""
        return [key for key in self._texts.present(records.keys(kind)) if self.own(records, key, kind)]

    def waiting(self, records: Records, labels: NDArray) -> NDArray[np.bool_]:
        """For each row, whether this labeler still has to answer. `labels` includes everyone's answers."""
        unlabeled_in_data = self._texts.corpus.labels == UNLABELED
        waiting = (self._shared_rows & unlabeled_in_data) | (self._own_rows & (labels == UNLABELED))
        needs_one_answer = [key for key in self._texts.present(records.keys("label")) if not self.is_shared(key)]
        for key in {*needs_one_answer, *self.own_keys(records, "label"), *records.keys("settled")}:
            waiting[self._texts.rows.get(key, [])] = False
        return waiting

    @cached_property
    def _shared_rows(self) -> NDArray[np.bool_]:
        return np.array([self.is_shared(key) for key in self._texts.keys])

    @cached_property
    def _own_rows(self) -> NDArray[np.bool_]:
        return np.array([self.is_mine(key) for key in self._texts.keys])

    def is_shared(self, key: str) -> bool:
        return len(self.members) > 1 and _hash_fraction(key) < self.shared

    def is_mine(self, key: str) -> bool:
        """The member with the highest hash. So adding a member moves no text between the other members."""
        return len(self.members) == 1 or max(self.members, key=lambda name: _hash_fraction(f"{key} {name}")) == self._me


def _hash_fraction(text: str) -> float:
    return int(hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:12], 16) / 16**12


def agreement(answers: pd.DataFrame) -> pd.DataFrame:
    """From a table of `row`, `labeler` and `label`: a line for each pair of labelers with a text in common."""
    distinct = answers[["row", "labeler", "label"]].drop_duplicates()
    clear = distinct.drop_duplicates(["row", "labeler"], keep=False)  # not where someone disagrees with themselves
    numbered = clear.assign(label=pd.factorize(clear["label"])[0])  # a class may be called "None", or "-1"
    by_labeler = numbered.pivot(index="row", columns="labeler", values="label")
    lines = []
    for pair in combinations(by_labeler.columns, 2):
        first, second = by_labeler[list(pair)].dropna().to_numpy().T
        if len(first):
            lines.append((*pair, len(first), (first == second).mean(), cohen_kappa(first, second)))
    return pd.DataFrame(lines, columns=["first", "second", "texts", "agreed", "kappa"])
