"""Which label a text has, given its labelers' answers, the data's own label, and what was settled or renamed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from ssplsa_core.corpora.answers.records import UNNAMED, Records
from ssplsa_core.corpora.answers.renaming import Names
from ssplsa_core.corpora.answers.texts import TextIndex
from ssplsa_core.corpora.corpus import Corpus
from ssplsa_core.corpora.names import class_key, shown_names
from ssplsa_core.labels import UNLABELED


class AgreedLabel(NamedTuple):
    label: str | None  # None if there is no answer, or no agreement
    is_disputed: bool


class Consensus:
    """What the records say at one moment. `known` are the classes that exist without any answer, in their order."""

    def __init__(self, records: Records, texts: TextIndex, known: Sequence[str]) -> None:
        self.records = records
        self.texts = texts
        self._known = known
        self._key = cache(class_key)
        self.names = Names(records)
        self._renamed = cache(self.names.current)
        given = [
            record[kind]
            for kind in ("label", "settled")
            for key in records.keys(kind)
            for record in records.standing(key, kind)
        ]
        self._spelling = shown_names(map(self._renamed, given))
        self._spelling |= {self._key(name): name for name in map(self._renamed, known)}

    def name(self, typed: str) -> str:
        """What a class is called, after any renaming and in its one spelling."""
        renamed = self._renamed(typed)
        return self._spelling.get(self._key(renamed), renamed)

    @cached_property
    def labels(self) -> dict[str, AgreedLabel]:
        """By key, for each text that has an answer, or whose copies differ in the data."""
        keys = self.texts.present(self.records.keys("label", "settled")) | self.texts.conflicting
        return {key: self._decide(key) for key in sorted(keys)}

    def disputed(self) -> list[str]:
        return [key for key, agreed in self.labels.items() if agreed.is_disputed]

    def corpus(self) -> Corpus:
        """The corpus with the agreed labels filled in."""
        given = self.texts.corpus
        in_use = {agreed.label for agreed in self.labels.values() if agreed.label}
        names = list(dict.fromkeys([*map(self.name, self._known), *sorted(in_use)]))
        code_of = {name: code for code, name in enumerate(names)}
        new_codes = np.array([*(code_of[self.name(name)] for name in given.class_names), UNLABELED], np.intp)
        labels = new_codes[given.labels]  # -1 picks the last entry, and so stays -1
        for key, agreed in self.labels.items():
            if agreed.label is not None:
                labels[self.texts.rows[key]] = code_of[agreed.label]
        return replace(given, labels=labels, class_names=np.array(names, dtype=object))

    def table(self) -> pd.DataFrame:
        """A line for each answer."""
        keys = sorted(self.texts.present(self.records.keys("label")))
        answers = [record for key in keys for record in self.records.standing(key, "label")]
        people = shown_names(record["by"] for record in answers)
        lines = []
        for record in answers:
            row = self.texts.first_row(record["key"])
            labeler = people.get(class_key(record["by"]), UNNAMED)
            lines.append((row, self.texts.texts[row], labeler, self.name(record["label"])))
        return pd.DataFrame(lines, columns=["row", "text", "labeler", "label"])

    def orphans(self) -> pd.DataFrame:
        """A line for each answer or settlement whose text is no longer in the corpus."""
        keys = self.records.keys("label", "settled")
        lines = [
            (str(record.get("text") or ""), record["by"], self.name(record.get("label") or record["settled"]))
            for key in keys - self.texts.present(keys)
            for record in self.records.standing(key, "label", "settled")
        ]
        return pd.DataFrame(sorted(lines), columns=["text", "labeler", "label"])

    def _decide(self, key: str) -> AgreedLabel:
        """A settlement overrules the labels that it lists, and the data overrules answers. The rest must agree."""
        answers = self.records.standing(key, "label")
        settlements = self.records.standing(key, "settled")
        seen = {entry for record in settlements for entry in record["over"]}
        seen_in_data = {entry for record in settlements for entry in record["over_data"]}
        by_people = {self.name(record["settled"]) for record in settlements}
        by_people |= {self.name(record["label"]) for record in answers if record["id"] not in seen}
        by_data = {self.name(name) for name in self.texts.labels_in_data(key) if self._key(name) not in seen_in_data}
        deciding = by_data or by_people
        return AgreedLabel(min(deciding) if len(deciding) == 1 else None, len(by_people | by_data) > 1)
