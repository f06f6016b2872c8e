"""The records of an answers file that still count. See `docs/answers-file.md`.

A record has an id, and names the records that it replaces. So the order of the lines does not matter,
nor does a repeated line, and two files merge as the union of their records.
"""

import hashlib
import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Any
from uuid import uuid4

from ssplsa_core.corpora.answers import json_lines
from ssplsa_core.corpora.names import class_key

FORMAT = 2
NEWEST_FORMAT = 3  # only for a line that a reader of format 2 would misread: see renaming.py
UNNAMED = ""  # the labeler of format 1, and of whoever gives no name
KINDS = ("label", "skipped", "settled", "renamed")

Record = dict[str, Any]


def new_record(by: str, key: str, replaces: list[Record], **fields: object) -> Record:
    ids = sorted(record["id"] for record in replaces)
    return {"format": FORMAT, "id": uuid4().hex[:16], "by": by, "key": key, **fields, "replaces": ids}


def draw_record(size: int, up_to: str) -> Record:
    return {"format": FORMAT, "id": f"{up_to}-{size}", "test_size": size, "test_up_to": up_to}


class Records:
    """The records of one file. Call `catch_up` before looking at them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._start_over()

    def _start_over(self) -> None:
        self.by_id: dict[str, Record] = {}
        self.test_size, self.test_up_to = 0, ""
        self._standing: dict[str, dict[str, dict[str, Record]]] = {kind: defaultdict(dict) for kind in KINDS}
        self._replaced: set[str] = set()
        self._last_of_format_1: dict[str, list[str]] = {}
        self._damaged: list[int] = []
        self._reader = json_lines.Reader(self.path)

    def catch_up(self) -> "Records":
        while (lines := self._reader.news()) is None:
            self._start_over()
        for number, line in lines:
            version = line.get("format") if isinstance(line, dict) else None
            if isinstance(version, int | float) and version > NEWEST_FORMAT:
                self._start_over()
                raise ValueError(
                    f"{self.path} has format {version}, and this release reads formats up to {NEWEST_FORMAT}. "
                    "Upgrade ssplsa-core to open it. The file was not changed."
                )
            is_known = version in (1, FORMAT, NEWEST_FORMAT)
            if not (is_known and self.add(self._from_format_1(line) if version == 1 else line)):
                self._damaged.append(number)
        return self

    @property
    def damaged_lines(self) -> list[int]:
        return self._damaged + ([self._reader.torn_line] if self._reader.torn_line else [])

    def keys(self, *kinds: str) -> set[str]:
        """The keys that have a current record of one of these kinds."""
        return {key for kind in kinds for key, records in self._standing[kind].items() if records}

    def standing(self, key: str, *kinds: str) -> list[Record]:
        """The records about `key` that nothing has replaced, in an order that merging does not change."""
        found = [record for kind in kinds for record in self._standing[kind].get(key, {}).values()]
        return sorted(found, key=lambda record: (record["by"], record["id"]))

    def add(self, record: Record) -> bool:
        """Add a record, if it is valid."""
        if not _is_sound(record):
            return False
        if self.by_id.setdefault(record["id"], record) is not record:
            return True
        if "test_up_to" in record:
            self.test_size = max(self.test_size, record["test_size"])
            self.test_up_to = max(self.test_up_to, record["test_up_to"])
            return True
        self._replaced.update(record["replaces"])
        for kind, by_key in self._standing.items():
            for old in record["replaces"]:
                by_key.get(record["key"], {}).pop(old, None)
            if record.get(kind) and record["id"] not in self._replaced:
                by_key[record["key"]][record["id"]] = record
        return True

    def _from_format_1(self, line: Record) -> Record:
        """In format 1, the last line about a text counts. The id depends only on those lines, so copies agree."""
        if not isinstance(key := line.get("key"), str):
            return line | draw_record(line.get("test_size"), line.get("test_up_to"))  # type: ignore[arg-type]
        before = self._last_of_format_1.get(key, [])
        said = {"label": line["label"]} if "label" in line else {"skipped": line.get("skipped")}
        name = hashlib.sha256(json.dumps([key, said, before]).encode()).hexdigest()[:16]
        record = {"format": FORMAT, "id": name, "by": UNNAMED, "key": key, **said, "text": line.get("text")}
        record["replaces"] = before if "label" in said else []
        if _is_sound(record):
            self._last_of_format_1[key] = [name] if "label" in said else [*before, name]
        return record


def _is_sound(record: Record) -> bool:
    def are_texts(values: object) -> bool:
        return isinstance(values, list) and all(isinstance(value, str) for value in values)

    if "test_up_to" in record:
        is_key = are_texts([record.get("id"), key := record["test_up_to"]]) and re.fullmatch("[0-9a-f]{16}", key)
        return bool(is_key) and isinstance(record.get("test_size"), int)
    if not (are_texts([record.get(name) for name in ("id", "by", "key")]) and are_texts(record.get("replaces"))):
        return False
    match {kind: record[kind] for kind in KINDS if kind in record}:
        case said if len(said) != 1:
            return False
        case {"label": None} | {"skipped": True}:
            return True
        case {"label": str(name)} | {"renamed": str(name)}:
            return bool(class_key(name))
        case {"settled": str(name)}:
            return bool(class_key(name)) and are_texts(record.get("over")) and are_texts(record.get("over_data"))
    return False
