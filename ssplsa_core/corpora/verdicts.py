"""Which label a text has, given its labelers' answers, the data's own label, and what was settled or renamed."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ssplsa_core.corpora.ledger import Ledger
from ssplsa_core.corpora.names import class_key, shown_names

__all__: list[str] = []


class Verdict(NamedTuple):
    label: str | None  # None if there is no answer, or no agreement
    is_disputed: bool


class Judge:
    """The ledger at one moment. `known` are the classes that exist without any answer, in their order."""

    def __init__(self, ledger: Ledger, known: Iterable[str]) -> None:
        self.ledger, self._key = ledger, cache(class_key)
        renamings = {key: {r["renamed"] for r in ledger.standing(key, "renamed")} for key in ledger.keys("renamed")}
        self.renamed_twice = sorted(key for key, names in renamings.items() if len(set(map(class_key, names))) > 1)
        self._new_name = {key: min(names) for key, names in renamings.items() if key not in self.renamed_twice}
        self._renamed = cache(self._follow)
        given = [
            record[kind]
            for kind in ("label", "settled")
            for key in ledger.keys(kind)
            for record in ledger.standing(key, kind)
        ]
        self._spelling = shown_names(map(self._renamed, given))
        self._spelling |= {self._key(name): name for name in map(self._renamed, known)}

    def name(self, typed: str) -> str:
        """What a class is called, after any renaming and in its one spelling."""
        renamed = self._renamed(typed)
        return self._spelling.get(self._key(renamed), renamed)

    def verdict(self, key: str, in_data: list[str]) -> Verdict:
        """A settlement holds over what it saw, and the data over any answer. Anything else must agree."""
        answers, settlements = (self.ledger.standing(key, kind) for kind in ("label", "settled"))
        seen = {entry for record in settlements for entry in record["over"]}
        seen_in_data = {entry for record in settlements for entry in record["over_data"]}
        by_people = {self.name(record["settled"]) for record in settlements}
        by_people |= {self.name(record["label"]) for record in answers if record["id"] not in seen}
        by_data = {self.name(name) for name in in_data if self._key(name) not in seen_in_data}
        deciding = by_data or by_people
        return Verdict(min(deciding) if len(deciding) == 1 else None, len(by_people | by_data) > 1)

    def _follow(self, name: str) -> str:
        visited: list[str] = []
        while name not in visited:
            visited.append(name)
            name = self._new_name.get(self._key(name), name)
        return min(visited[visited.index(name) :])  # two laptops may have renamed two classes into each other
