"""`Answers`: what a notebook or a widget can do with the labels that people give."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ssplsa_core.corpora.answers import held_out, messages
from ssplsa_core.corpora.answers.consensus import Consensus
from ssplsa_core.corpora.answers.records import UNNAMED, Record, new_record
from ssplsa_core.corpora.answers.renaming import Names
from ssplsa_core.corpora.answers.storage import AnswersFile, read_copy
from ssplsa_core.corpora.answers.team import Team, agreement
from ssplsa_core.corpora.answers.texts import TextIndex
from ssplsa_core.corpora.corpus import Corpus
from ssplsa_core.corpora.names import class_key, tidy
from ssplsa_core.labels import UNLABELED


class Answers:
    """Your own or your team's labels for the texts of a corpus, and its test set.

    An answer belongs to a text, not to a row, so the data may be sorted or grow. Every method reads
    the new lines of the file, and so sees what another notebook has saved.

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
        The fraction of the texts that the whole team labels, to measure its agreement.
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
        self._texts = TextIndex(corpus)
        self._known = [*corpus.class_names.tolist(), *map(_class_name, classes)]
        self._team = Team(labeler, team, shared, self._texts)
        self._file = AnswersFile(Path(data_path).expanduser().resolve())
        self.path = self._file.path
        self.corpus = corpus

    def save(self, row: int, label: str | None) -> None:
        """Give the text in `row` a class in place of your earlier answer, or withdraw that with None.

        Raises OSError if the answer could not be written to the disk.
        """
        name = None if label is None else self._written(label)
        key = self._texts.key_of(row)
        earlier = self._team.own(self._file.read(), key, "label", "skipped", "settled")
        self._write_about(key, earlier, label=name)

    def skip(self, row: int) -> None:
        """Note that you could not label the text in `row`, so that it is asked last from now on."""
        self.add(row, None)

    def add(self, row: int, label: str | None) -> Record:
        """Record a click: an answer, or a skip for None. It replaces no answer. Returns a receipt for undoing it."""
        key = self._texts.key_of(row)
        if label is None:
            return self._write_about(key, [], skipped=True)
        skips = self._team.own(self._file.read(), key, "skipped")
        return self._write_about(key, skips, label=self._written(label))

    def withdraw(self, receipt: Record) -> bool:
        """Undo what `add` did, unless it has been changed or settled since. Returns whether it did."""
        standing = self._file.read().standing(receipt["key"], "label", "skipped", "settled")
        is_settled = any(receipt["id"] in record.get("over", ()) for record in standing)
        if is_settled or receipt["id"] not in (record["id"] for record in standing):
            return False
        self._write_about(receipt["key"], [receipt], label=None)
        return True

    def settle(self, row: int, label: str, *, overrule: bool = False) -> None:
        """Decide the class of the text in `row`. This overrules the data and all answers, but deletes none.

        To replace what a teammate has settled, pass `overrule=True`.
        """
        key = self._texts.key_of(row)
        for labeler, settled in self.settlements(row):
            is_another = not self._team.is_me(labeler) and class_key(settled) != class_key(self.class_of(label))
            if is_another and not overrule and row not in self._rows_of(self._consensus().disputed()):
                raise ValueError(f"{labeler} has settled this text as {settled!r}. To replace that, say overrule=True.")
        records = self._file.read()
        over = [record["id"] for record in records.standing(key, "label")]
        over_data = [class_key(name) for name in self._texts.labels_in_data(key)]
        earlier = records.standing(key, "settled")
        self._write_about(key, earlier, settled=self._written(label), over=over, over_data=over_data)

    def settlements(self, row: int) -> list[tuple[str, str]]:
        """Who has settled the text in `row`, and as which class."""
        standing = self._file.read().standing(self._texts.key_of(row), "settled")
        return [(record["by"], self.renamed(record["settled"])) for record in standing]

    def renamed(self, name: str) -> str:
        """The current name of the class that first had this name."""
        return self._consensus().name(name)

    def class_of(self, label: str) -> str:
        """The class that a new answer with this label joins."""
        return self.renamed(self._written(label))

    def rename(self, old: str, new: str) -> None:
        """Rename a class for everyone, or merge it into the class `new`. `rename(old, old)` undoes that."""
        old, new = _class_name(old), _class_name(new)
        records = self._file.read()
        names = self.labeled().class_names.tolist()
        if class_key(old) not in {*map(class_key, names), *records.keys("renamed")}:
            raise ValueError(f"No class is called {old!r}. The classes are {names}.")
        self._file.write(Names(records).renaming(old, new, self._team.labeler))

    def merge(self, *paths: str | os.PathLike[str]) -> None:
        """Add the answers from copies of the answers file, which are only read. Order and repeats do not matter."""
        copies = [read_copy(Path(path).expanduser(), self._file, self._texts) for path in paths]
        further = self._file.missing_from(copies)
        with self._telling_of_growth():
            self._file.write(further)
            notes = [note for copy in copies for note in messages.damage(copy)]
            print(f"Entries added to {self.path.name}: {len(further):,}.", *notes, sep="\n")

    def skipped(self) -> list[int]:
        """The rows whose text you skipped, and have not answered since."""
        keys = self._team.own_keys(self._file.read(), "skipped")
        return sorted(row for key in keys for row in self._texts.rows[key])

    def answered(self) -> list[int]:
        """A row for each text that you have labeled."""
        return sorted(map(self._texts.first_row, self._team.own_keys(self._file.read(), "label")))

    def in_data(self, row: int) -> list[str]:
        """The labels that the data gives to the text in `row` and its copies."""
        return self._texts.labels_in_data(self._texts.key_of(row))

    def waiting(self, corpus: Corpus) -> NDArray[np.bool_]:
        """For each row, whether you still have to answer: it is shared, or it is yours and has no answer."""
        return self._team.waiting(self._file.read(), corpus.labels)

    def labeled(self) -> Corpus:
        """The corpus with the answers filled in. A text on which the labelers disagree has no label.

        A label in the data itself has priority over an answer, unless you `settle` the text.
        """
        return self._consensus().corpus()

    def table(self) -> pd.DataFrame:
        """Everyone's answers, one per row: `row`, `text`, `labeler` and `label`."""
        return self._consensus().table()

    def orphans(self) -> pd.DataFrame:
        """The answers whose text was later edited or removed: the start of that `text`, `labeler` and `label`."""
        return self._consensus().orphans()

    def disagreements(self) -> list[int]:
        """A row for each text on which labelers, or the data, differ and nobody has settled it."""
        return sorted(map(self._texts.first_row, self._consensus().disputed()))

    def agreement(self) -> pd.DataFrame:
        """For each pair of labelers: the texts that both answered, the fraction they agree on, and Cohen's kappa."""
        return agreement(self.table())

    def draw_test_set(self, size: int) -> None:
        """Set `size` random texts aside, but at most a third. Later calls matter only with a larger `size`.

        When the data grows, every text stays in its set. New texts join the test set by the same rule as old ones.
        If the file cannot be written, `summary` says so, and the draw is saved with the next answer.
        """
        with self._telling_of_growth():
            held_out.draw(size, self._texts, self._file)

    def split(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The training rows and the test rows, each in a random order that sorting the data does not change.

        A text that occurs several times has one row here, and an empty text has none.
        """
        return held_out.split(self._texts, self._file)

    def test_sample(self) -> NDArray[np.intp]:
        """The labeled test rows that are a random sample: those before the first that nobody has answered or skipped.

        Later labels are not random: the text may have been easy, or a model may have asked for it.
        """
        test, labels = self.split()[1], self.labeled().labels
        dealt_with = self._rows_of(self._file.read().keys("label", "skipped"))
        is_open = (labels[test] == UNLABELED) & ~np.isin(test, dealt_with)
        reached = test[np.cumsum(is_open) == 0]
        return reached[labels[reached] != UNLABELED]

    def summary(self) -> str:
        """The progress of the labeling, and anything unusual about the answers."""
        return "\n".join(messages.summary(self._consensus(), self._team, self._file))

    def warnings(self) -> Iterator[str]:
        """The messages that a labeler should see immediately."""
        return messages.warnings(self._consensus(), self._team)

    def _consensus(self) -> Consensus:
        return Consensus(self._file.read(), self._texts, self._known)

    def _written(self, label: str) -> str:
        return Names(self._file.read()).written(_class_name(label))

    def _rows_of(self, keys: Iterable[str]) -> list[int]:
        return [row for key in self._texts.present(keys) for row in self._texts.rows[key]]

    @contextmanager
    def _telling_of_growth(self) -> Iterator[None]:
        before, answered = self.split()[1], self._rows_of(self._file.read().keys("label"))
        yield
        after = self.split()[1]
        for line in messages.growth(len(before), len(after), len(np.intersect1d(after[len(before) :], answered))):
            print(line)

    def _write_about(self, key: str, replaces: list[Record], **fields: object) -> Record:
        record = new_record(self._team.labeler, key, replaces, **fields, text=self._texts.excerpt(key))
        self._file.write([record])
        return record


def _class_name(label: object) -> str:
    if not (isinstance(label, str) and class_key(label)):
        raise ValueError(f"A label is the name of a class, or None to withdraw an answer, not {label!r}.")
    return tidy(label)
