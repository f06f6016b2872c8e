"""The labels that you give in a notebook, kept in a file beside your data. See `docs/answers-file.md`."""

import hashlib
import os
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ssplsa_core.checks import check_number
from ssplsa_core.corpora import journal
from ssplsa_core.corpora.corpus import Corpus
from ssplsa_core.corpora.ledger import UNNAMED, Ledger, Record, draw_record, new_record
from ssplsa_core.corpora.names import class_key, shown_names, tidy
from ssplsa_core.corpora.odd_classes import odd_classes
from ssplsa_core.corpora.team import Team, agreement
from ssplsa_core.corpora.verdicts import Judge, Verdict
from ssplsa_core.labels import UNLABELED

__all__ = ["Answers"]

SUFFIX = ".answers.jsonl"
EXCERPT_LENGTH = 60


def _plain(text: str) -> str:
    """A text without what saving a spreadsheet may change: its spacing, line ends and kind of accents."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def text_key(text: str) -> str:
    """Sixteen hexadecimal digits that name a text. Part of the file format, so it can never change.

    >>> text_key("red wine") == text_key(" red\\r\\nwine ")
    True
    """
    return hashlib.sha256(_plain(text).encode("utf-8", "surrogatepass")).hexdigest()[:16]


class Answers:
    """Your own or your team's labels for the texts of a corpus, and its test set.

    An answer belongs to a text, not to a row, so the data may be sorted or grow. Every method catches
    up with the file, and so sees what another notebook has saved.

    Parameters
    ----------
    data_path : path
        The file or folder that `corpus` was read from. It is never opened.
    corpus : Corpus
    labeler : str, optional
        Your name.
    team : list of str, optional
        Everyone's name, yours too. Each is asked about different texts.
    shared : float
        The share of the texts that the whole team labels, to measure its agreement.
    classes : list of str, optional
        Classes to offer before any text has them.

    Attributes
    ----------
    path : Path
        The answers file: `texts.csv.answers.jsonl` for `texts.csv`. The first write creates it.
    corpus : Corpus
        As given, without the answers.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> corpus = Corpus.from_texts(["red wine", "blue notes"], ["food", None])
    >>> with TemporaryDirectory() as folder:
    ...     Answers(f"{folder}/texts.csv", corpus).save(1, "music")
    ...     labeled = Answers(f"{folder}/texts.csv", corpus).labeled()
    >>> labeled.class_names[labeled.labels].tolist()
    ['food', 'music']
    """

    def __init__(
        self,
        data_path: str | os.PathLike[str],
        corpus: Corpus,
        *,
        labeler: str = UNNAMED,
        team: Sequence[str] = (),
        shared: float = 0.2,
        classes: Sequence[str] = (),
    ) -> None:
        if isinstance(classes, str):
            raise ValueError('classes is a list of names, as in classes=["food", "music"].')
        if corpus.texts is None:
            raise ValueError("This corpus has word counts but no texts to label. read_corpus reads your own.")
        data = Path(data_path).expanduser().resolve()
        self.path, self.corpus, self._texts = data.parent / (data.name + SUFFIX), corpus, corpus.texts
        self._keys = [text_key(text) for text in corpus.texts]
        self._rows: dict[str, list[int]] = {}  # in the order of the keys; a labeled copy comes first
        for row in np.lexsort((corpus.labels == UNLABELED, self._keys)).tolist():
            self._rows.setdefault(self._keys[row], []).append(row)
        self._rows.pop(text_key(""), None)
        self._sorted_keys = np.array(list(self._rows), dtype="U16")
        self._first_rows = np.array([copies[0] for copies in self._rows.values()], dtype=np.intp)
        self._copied = {key for key, rows in self._rows.items() if len(rows) > 1 and len(self._in_data(key)) > 1}
        self._known = [*corpus.class_names.tolist(), *map(_class_name, classes)]
        self._team, self._ledger = Team(labeler, team, shared), Ledger(self.path).catch_up()
        self._unsaved_draw: list[Record] = []

    def save(self, row: int, label: str | None) -> None:
        """Give the text in `row` a class in place of your earlier answer, or withdraw that with None.

        Raises OSError unless it is on disk.
        """
        name = None if label is None else _class_name(label)
        self._write_about(row, self._mine(self._key_of(row), "label", "skipped", "settled"), label=name)

    def skip(self, row: int) -> None:
        """Note that you could not label the text in `row`, so that it is asked last from now on."""
        self.add(row, None)

    def add(self, row: int, label: str | None) -> Record:
        """An answer, or a skip for None, that replaces no other answer: what a click means. Returns a receipt."""
        if label is None:
            return self._write_about(row, [], skipped=True)
        return self._write_about(row, self._mine(self._key_of(row), "skipped"), label=_class_name(label))

    def withdraw(self, receipt: Record) -> None:
        self._write_about(self._rows[receipt["key"]][0], [receipt], label=None)

    def settle(self, row: int, label: str) -> None:
        """Decide the class of the text in `row`, over every answer so far and the data. The answers stay on record."""
        key, ledger = self._key_of(row), self._read()
        over = [record["id"] for record in ledger.standing(key, "label")]
        over_data = [class_key(name) for name in self._in_data(key)]
        self._write_about(
            row, ledger.standing(key, "settled"), settled=_class_name(label), over=over, over_data=over_data
        )

    def rename(self, old: str, new: str) -> None:
        """Rename a class for everyone, or merge it into the class `new`. `rename(old, old)` undoes that."""
        old, new, ledger = _class_name(old), _class_name(new), self._read()
        names = self.labeled().class_names.tolist()
        if class_key(old) not in {*map(class_key, names), *ledger.keys("renamed")}:
            raise ValueError(f"No class is called {old!r}. The classes are {names}.")
        keys = dict.fromkeys(map(class_key, (new, old)))  # `new` too, in case it was itself renamed away
        self._write([new_record(self._team.labeler, key, ledger.standing(key, "renamed"), renamed=new) for key in keys])

    def merge(self, *paths: str | os.PathLike[str]) -> None:
        """Add the answers from copies of the answers file, which are only read. Order and repeats do not matter."""
        news: dict[str, Record] = {}
        mine, notes = self._read().records, []
        for path in (Path(path).expanduser() for path in paths):
            if not path.is_file():
                raise FileNotFoundError(f"There is no file {path}. Name a copy of {self.path.name}.")
            other = Ledger(path).catch_up()
            if (keys := other.keys("label", "settled")) and keys.isdisjoint(self._rows) or not other.records:
                raise ValueError(f"{path} holds no answers about these texts. Nothing was merged.")
            news |= {name: record for name, record in other.records.items() if name not in mine}
            notes += _damage(other)
        self._write(list(news.values()))
        print(f"Entries added to {self.path.name}: {len(news):,}.", *notes, sep="\n")

    def skipped(self) -> list[int]:
        """The rows whose text you skipped, and have not answered since."""
        return sorted(row for key in self._my_keys("skipped") for row in self._rows[key])

    def answered(self) -> list[int]:
        """A row for each text that you have labeled."""
        return sorted(self._rows[key][0] for key in self._my_keys("label"))

    def in_data(self, row: int) -> list[str]:
        """The labels that the data gives to the text in `row` and its copies."""
        return self._in_data(self._key_of(row))

    def labeled(self) -> Corpus:
        """The corpus with the answers filled in. A text on which the labelers disagree has no label.

        A label in the data itself wins over an answer, unless you `settle` otherwise.
        """
        judge = self._judge()
        verdicts = self._verdicts(judge)
        in_use = {verdict.label for verdict in verdicts.values() if verdict.label}
        names = list(dict.fromkeys([*map(judge.name, self._known), *sorted(in_use)]))
        code_of = {name: code for code, name in enumerate(names)}
        labels = np.array([*(code_of[judge.name(name)] for name in self.corpus.class_names), UNLABELED], np.intp)
        labels = labels[self.corpus.labels]  # -1 picks the last entry, and so stays -1
        for key, (label, _) in verdicts.items():
            if label is not None:
                labels[self._rows[key]] = code_of[label]
        return replace(self.corpus, labels=labels, class_names=np.array(names, dtype=object))

    def table(self) -> pd.DataFrame:
        """Everyone's answers, one a line: `row`, `text`, `labeler` and `label`."""
        judge, ledger = self._judge(), self._ledger
        keys = sorted(ledger.keys("label") & self._rows.keys())
        records = [(self._rows[key][0], record) for key in keys for record in ledger.standing(key, "label")]
        people = shown_names(record["by"] for _, record in records)
        lines = [
            (row, self._texts[row], people.get(class_key(record["by"]), UNNAMED), judge.name(record["label"]))
            for row, record in records
        ]
        return pd.DataFrame(lines, columns=["row", "text", "labeler", "label"])

    def disagreements(self) -> list[int]:
        """A row for each text on which labelers, or the data, differ and nobody has settled it."""
        return sorted(
            self._rows[key][0] for key, verdict in self._verdicts(self._judge()).items() if verdict.is_disputed
        )

    def agreement(self) -> pd.DataFrame:
        """For each pair of labelers: the texts that both answered, the share on which they agree, and Cohen's kappa."""
        return agreement(self.table())

    def draw_test_set(self, size: int) -> None:
        """Set `size` random texts aside, but at most a third. Later calls matter only with a larger `size`.

        The texts with the lowest keys are drawn, and the highest of those keys is saved. So no text changes
        sides when the data grows, and new texts join the test set by the same rule as the old ones.
        If the file cannot be written, `summary` says so, and the draw is saved with the next answer.
        """
        check_number("size", size, 1, whole=True)
        n_drawn = min(size, len(self._rows) // 3)
        if n_drawn and size > self._read().test_size:
            last = list(self._rows)[n_drawn - 1]
            self._unsaved_draw = [draw_record(int(size), last)]
            with suppress(OSError):
                self._write([])

    def split(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The training rows and the test rows, each in a random order that sorting the data does not change.

        A text that occurs several times has one row here, and an empty text has none.
        """
        n_test = np.searchsorted(self._sorted_keys, self._read().test_up_to, side="right")
        return self._first_rows[n_test:].copy(), self._first_rows[:n_test].copy()

    def summary(self) -> str:
        """How far the labeling has come, and anything odd about the answers."""
        corpus, (train, test) = self.labeled(), self.split()
        lines = [
            f"{name}: {np.count_nonzero(corpus.labels[rows] != UNLABELED):,} of {len(rows):,} labeled."
            for name, rows in (("Test set", test), ("Training set", train))
        ]
        return "\n".join([*lines, *self.warnings(), *self._overruled(), *self._about_the_files()])

    def warnings(self) -> Iterator[str]:
        """What a labeler should hear at once."""
        corpus, judge = self.labeled(), self._judge()
        if n_disputed := sum(verdict.is_disputed for verdict in self._verdicts(judge).values()):
            yield f"Disagreements to settle: {n_disputed:,}."
        labels = corpus.labels[self._first_rows]
        sizes = np.bincount(labels[labels != UNLABELED], minlength=len(corpus.class_names))
        yield from odd_classes(dict(zip(corpus.class_names, sizes.tolist(), strict=True)))
        if judge.renamed_twice:
            yield f"Renamed in two ways, so left as it was: {judge.renamed_twice[0]!r}. Rename it once more."
        people = shown_names({record.get("by", UNNAMED) for record in self._ledger.records.values()})
        if strangers := [name for key, name in people.items() if key not in self._team.members]:
            yield f"Not in your team, so you may be shown the same texts: {', '.join(strangers)}."

    def _overruled(self) -> Iterator[str]:
        judge = self._judge()
        overruled = [
            f"{self._excerpt(self._rows[key][0])!r} is {label!r}, not {record['label']!r}"
            for key, (label, is_disputed) in self._verdicts(judge).items()
            for record in self._ledger.standing(key, "label")
            if label and is_disputed and judge.name(record["label"]) != label
        ]
        if overruled:
            yield f"Answers overruled by your data: {len(overruled):,}. For example, {overruled[0]}."

    def _about_the_files(self) -> Iterator[str]:
        ledger = self._read()
        if n_lost := len(ledger.keys("label", "settled") - self._rows.keys()):
            yield f"Answers to texts that were since edited or removed: {n_lost:,}. They are kept, but unused."
        yield from _damage(ledger)
        if self._unsaved_draw:
            yield f"{self.path.name} cannot be written. Copy your data to a folder of your own."
        for path in sorted(set(self.path.parent.glob("*.jsonl")) - {self.path}):
            with suppress(OSError, ValueError):  # a neighbor that cannot be read is not ours to worry about
                news = [r for name, r in Ledger(path).catch_up().records.items() if name not in ledger.records]
                if n_texts := len({record.get("key") for record in news} & self._rows.keys()):
                    yield (
                        f"{path.name}, beside your data, has further answers about {n_texts:,} of these texts. "
                        f"To add them: answers.merge(answers.path.with_name({path.name!r}))"
                    )

    def waiting(self, corpus: Corpus) -> NDArray[np.bool_]:
        """For each row, whether you have yet to answer: it is shared, or it is yours and nobody has."""
        is_shared, is_mine = self._assigned
        waiting = (is_shared & (self.corpus.labels == UNLABELED)) | (is_mine & (corpus.labels == UNLABELED))
        by_others = [key for key in self._read().keys("label") & self._rows.keys() if not self._team.is_shared(key)]
        for key in {*by_others, *self._my_keys("label"), *self._ledger.keys("settled")}:
            waiting[self._rows.get(key, [])] = False
        return waiting

    @cached_property
    def _assigned(self) -> tuple[NDArray[np.bool_], ...]:
        return tuple(np.array(list(map(test, self._keys))) for test in (self._team.is_shared, self._team.is_mine))

    def _judge(self) -> Judge:
        return Judge(self._read(), self._known)

    def _verdicts(self, judge: Judge) -> dict[str, Verdict]:
        keys = (self._ledger.keys("label", "settled") & self._rows.keys()) | self._copied
        return {key: judge.verdict(key, self._in_data(key)) for key in sorted(keys)}

    def _in_data(self, key: str) -> list[str]:
        codes = {self.corpus.labels[row] for row in self._rows[key]} - {UNLABELED}
        return [self.corpus.class_names[code] for code in sorted(codes)]

    def _my_keys(self, kind: str) -> list[str]:
        ledger, is_me = self._read(), self._team.is_me
        keys = ledger.keys(kind) & self._rows.keys()
        return [key for key in keys if any(is_me(record["by"]) for record in ledger.standing(key, kind))]

    def _mine(self, key: str, *kinds: str) -> list[Record]:
        return [record for record in self._read().standing(key, *kinds) if self._team.is_me(record["by"])]

    def _read(self) -> Ledger:
        self._ledger.catch_up()
        for record in self._unsaved_draw:
            self._ledger.add(record)
        return self._ledger

    def _key_of(self, row: int) -> str:
        check_number("row", row, 0, len(self._keys) - 1, whole=True)
        if self._keys[row] not in self._rows:
            raise ValueError(f"Row {row} has no text, so there is nothing to label.")
        return self._keys[row]

    def _write_about(self, row: int, replaces: list[Record], **fields: object) -> Record:
        record = new_record(self._team.labeler, self._key_of(row), replaces, **fields, text=self._excerpt(row))
        self._write([record])
        return record

    def _write(self, records: list[Record]) -> None:
        try:
            self._read()  # never add to a file that a newer release has taken over
            journal.append(self.path, self._unsaved_draw + records)
        except OSError as error:
            raise OSError(error.errno, f"Cannot write {self.path}: {error.strerror}.") from None
        self._unsaved_draw = []

    def _excerpt(self, row: int) -> str:
        return _plain(self._texts[row])[:EXCERPT_LENGTH]


def _class_name(label: object) -> str:
    if not (isinstance(label, str) and class_key(label)):
        raise ValueError(f"A label is the name of a class, or None to withdraw an answer, not {label!r}.")
    return tidy(label)


def _damage(ledger: Ledger) -> list[str]:
    lines = ledger.damaged_lines
    return [f"Damaged lines in {ledger.path.name}, ignored: {len(lines):,}, from line {lines[0]}."] if lines else []
