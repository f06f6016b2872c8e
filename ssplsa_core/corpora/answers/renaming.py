"""What the classes are called after renaming.

Answers and the data keep the names with which they were written, and each renaming leads from such a name to another.
A class may take a name that another class has given up. That renaming is marked `reused`, and ends the chain:
after staff → people and app → staff, an answer written as "staff" is people, and a new one for staff is written "app".
"""

from ssplsa_core.corpora.answers.records import NEWEST_FORMAT, Record, Records, new_record
from ssplsa_core.corpora.names import class_key


class Names:
    """The current renamings in `records`. `in_conflict` lists the classes that were renamed in two ways."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._steps: dict[str, tuple[str, bool]] = {}
        self.in_conflict: list[str] = []
        for key in sorted(records.keys("renamed")):
            steps = {(record["renamed"], record.get("reused") is True) for record in records.standing(key, "renamed")}
            if len({class_key(name) for name, _ in steps}) > 1:
                self.in_conflict.append(key)
            else:
                self._steps[key] = min(steps)

    def current(self, written: str) -> str:
        """The current name of the class that was written with this name."""
        name, visited = written, []
        while name not in visited:
            visited.append(name)
            name, is_reused = self._steps.get(class_key(name), (name, False))
            if is_reused:
                return name
        return min(visited[visited.index(name) :])  # two laptops may have renamed two classes into each other

    def written(self, current: str) -> str:
        """How to write the class that has this name today."""
        takers = (
            key for key, (name, reused) in self._steps.items() if reused and class_key(name) == class_key(current)
        )
        return next(takers, current)

    def renaming(self, old: str, new: str, by: str) -> list[Record]:
        """The records that rename `old`, or merge it into the class `new`."""

        def step(source: str, name: str, **fields: object) -> Record:
            key = class_key(source)
            return new_record(by, key, self._records.standing(key, "renamed"), renamed=name, **fields)

        source, target = self.written(old), self.written(new)
        if class_key(source) == class_key(target):  # another spelling, or an undoing
            return [step(source, new) if target == new else step(source, new, reused=True, format=NEWEST_FORMAT)]
        if target != new:
            return [step(source, target)]
        if class_key(self.current(new)) in map(class_key, (new, self.current(source))):
            return [step(new, new), step(source, new)]
        return [step(source, new, reused=True, format=NEWEST_FORMAT)]
