"""`Answers`: what a notebook or a widget can do with the labels that people give."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ssplsa_core.corpora.answers import held_out, messages
from ssplsa_core.corpora.answers.consensus import Consensus
from ssplsa_core.corpora.answers.records import UNNAMED, Record, new_record
from ssplsa_core.corpora.answers.storage import AnswersFile, read_copy
from ssplsa_core.corpora.answers.team import Team, agreement
from ssplsa_core.corpora.answers.texts import TextIndex
from ssplsa_core.corpora.corpus import Corpus
from ssplsa_core.corpora.names import class_key, tidy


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
        self._texts = TextIndex(corpus)
        self._known = [*corpus.class_names.tolist(), *map(_class_name, classes)]
        self._team = Team(labeler, team, shared, self._texts)
        self._file = AnswersFile(Path(data_path).expanduser().resolve())
        self.path = self._file.path
        self.corpus = corpus

    def save(self, row: int, label: str | None) -> None:
        """Give the text in `row` a class in place of your earlier answer, or withdraw that with None.

        Raises OSError unless it is on disk.
        """
        name = None if label is None else _class_name(label)
        key = self._texts.key_of(row)
        earlier = self._team.own(self._file.read(), key, "label", "skipped", "settled")
        self._write_about(key, earlier, label=name)

    def skip(self, row: int) -> None:
        """Note that you could not label the text in `row`, so that it is asked last from now on."""
        self.add(row, None)

    def add(self, row: int, label: str | None) -> Record:
        """An answer, or a skip for None, that replaces no other answer: what a click means. Returns a receipt."""
        key = self._texts.key_of(row)
        if label is None:
            return self._write_about(key, [], skipped=True)
        skips = self._team.own(self._file.read(), key, "skipped")
        return self._write_about(key, skips, label=_class_name(label))

    def withdraw(self, receipt: Record) -> None:
        self._write_about(receipt["key"], [receipt], label=None)

    def settle(self, row: int, label: str) -> None:
        """Decide the class of the text in `row`, over every answer so far and the data. The answers stay on record."""
        key = self._texts.key_of(row)
        records = self._file.read()
        over = [record["id"] for record in records.standing(key, "label")]
        over_data = [class_key(name) for name in self._texts.labels_in_data(key)]
        earlier = records.standing(key, "settled")
        self._write_about(key, earlier, settled=_class_name(label), over=over, over_data=over_data)

    def rename(self, old: str, new: str) -> None:
        """Rename a class for everyone, or merge it into the class `new`. `rename(old, old)` undoes that."""
        old, new = _class_name(old), _class_name(new)
        records = self._file.read()
        names = self.labeled().class_names.tolist()
        if class_key(old) not in {*map(class_key, names), *records.keys("renamed")}:
            raise ValueError(f"No class is called {old!r}. The classes are {names}.")
        keys = dict.fromkeys(map(class_key, (new, old)))  # `new` too, in case it was itself renamed away
        self._file.write(
            [new_record(self._team.labeler, key, records.standing(key, "renamed"), renamed=new) for key in keys]
        )

    def merge(self, *paths: str | os.PathLike[str]) -> None:
        """Add the answers from copies of the answers file, which are only read. Order and repeats do not matter."""
        copies = [read_copy(Path(path).expanduser(), self._file, self._texts) for path in paths]
        further = self._file.missing_from(copies)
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
        """For each row, whether you have yet to answer: it is shared, or it is yours and nobody has."""
        return self._team.waiting(self._file.read(), corpus.labels)

    def labeled(self) -> Corpus:
        """The corpus with the answers filled in. A text on which the labelers disagree has no label.

        A label in the data itself wins over an answer, unless you `settle` otherwise.
        """
        return self._consensus().corpus()

    def table(self) -> pd.DataFrame:
        """Everyone's answers, one a line: `row`, `text`, `labeler` and `label`."""
        return self._consensus().table()

    def disagreements(self) -> list[int]:
        """A row for each text on which labelers, or the data, differ and nobody has settled it."""
        return sorted(map(self._texts.first_row, self._consensus().disputed()))

    def agreement(self) -> pd.DataFrame:
        """For each pair of labelers: the texts that both answered, the share on which they agree, and Cohen's kappa."""
        return agreement(self.table())

    def draw_test_set(self, size: int) -> None:
        """Set `size` random texts aside, but at most a third. Later calls matter only with a larger `size`.

        No text changes sides when the data grows, and new texts join the test set by the same rule as the old ones.
        If the file cannot be written, `summary` says so, and the draw is saved with the next answer.
        """
        held_out.draw(size, self._texts, self._file)

    def split(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The training rows and the test rows, each in a random order that sorting the data does not change.

        A text that occurs several times has one row here, and an empty text has none.
        """
        return held_out.split(self._texts, self._file)

    def summary(self) -> str:
        """How far the labeling has come, and anything odd about the answers."""
        return "\n".join(messages.summary(self._consensus(), self._team, self._file))

    def warnings(self) -> Iterator[str]:
        """What a labeler should hear at once."""
        return messages.warnings(self._consensus(), self._team)

    def _consensus(self) -> Consensus:
        return Consensus(self._file.read(), self._texts, self._known)

    def _write_about(self, key: str, replaces: list[Record], **fields: object) -> Record:
        record = new_record(self._team.labeler, key, replaces, **fields, text=self._texts.excerpt(key))
        self._file.write([record])
        return record


def _class_name(label: object) -> str:
    if not (isinstance(label, str) and class_key(label)):
        raise ValueError(f"A label is the name of a class, or None to withdraw an answer, not {label!r}.")
    return tidy(label)
