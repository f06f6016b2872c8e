"""The answers file: reading it again, adding to it, and merging other copies into it."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ssplsa_core.corpora.answers import json_lines
from ssplsa_core.corpora.answers.records import Record, Records
from ssplsa_core.corpora.answers.texts import TextIndex

SUFFIX = ".answers.jsonl"


class AnswersFile:
    """The file beside `data_path`. `unsaved` holds the records that count already, and wait to be written."""

    def __init__(self, data_path: Path) -> None:
        self.path = data_path.parent / (data_path.name + SUFFIX)
        self.unsaved: list[Record] = []
        self._records = Records(self.path).catch_up()

    def read(self) -> Records:
        self._records.catch_up()
        for record in self.unsaved:
            self._records.add(record)
        return self._records

    def write(self, records: list[Record]) -> None:
        """Raises OSError if the records could not be written to the disk."""
        try:
            self.read()  # never add to a file that a newer release has written to
            json_lines.append(self.path, self.unsaved + records)
        except OSError as error:
            raise OSError(error.errno, f"Cannot write {self.path}: {error.strerror}.") from None
        self.unsaved = []

    def write_when_possible(self, record: Record) -> None:
        """If the file cannot be written now, the record is saved with the next write."""
        self.unsaved = [record]
        with suppress(OSError):
            self.write([])

    def missing_from(self, others: Iterable[Records]) -> list[Record]:
        """The records that `others` have and this file lacks, each once."""
        own = self.read().by_id
        found = {name: record for other in others for name, record in other.by_id.items() if name not in own}
        return list(found.values())


def read_copy(path: Path, original: AnswersFile, texts: TextIndex) -> Records:
    """The records of someone's copy of the answers file, unless it is about other texts."""
    if not path.is_file():
        raise FileNotFoundError(f"There is no file {path}. Name a copy of {original.path.name}.")
    records = Records(path).catch_up()
    answered = records.keys("label", "settled")
    if not records.by_id or (answered and not texts.present(answered)):
        raise ValueError(f"{path} holds no answers about these texts. Nothing was merged.")
    # A test set never shrinks, and a short text such as "ok" occurs in any data. So enlarging it needs more evidence.
    own = original.read()
    mentioned = records.keys("label", "settled", "skipped") | {records.test_up_to}  # the last text that it drew
    is_larger = records.test_up_to > own.test_up_to or records.test_size > own.test_size
    if is_larger and len(texts.present(mentioned)) < len(mentioned) / 2:
        raise ValueError(
            f"{path} would enlarge your test set, but is mostly about other texts. Nothing was merged. "
            "Check that everyone works on the same data."
        )
    return records
