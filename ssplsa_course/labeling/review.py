"""The review widget: find a label, change it, settle a disagreement, and rename or merge a class."""

import html
from collections.abc import Callable
from functools import partial

import ipywidgets as widgets
import numpy as np
import pandas as pd

from ssplsa_core import Corpus, NoisyLabelPLSA
from ssplsa_core.corpora.answers import Answers
from ssplsa_core.corpora.names import class_key
from ssplsa_core.labels import UNLABELED
from ssplsa_course.kit.live import display_live
from ssplsa_course.labeling.page import PAGE, page_wide
from ssplsa_course.labeling.questions import MAX_CLASSES, POOL_SIZE
from ssplsa_course.labeling.widget import tell_the_other_widgets

DOUBTED, DISPUTED, MINE, ALL = "most doubted first", "disagreements", "my answers", "all labels"
ON_A_PAGE = 4
STILL = "Review widget: labels to search and change, disagreements to settle, and classes to rename or merge."


def most_doubted(corpus: Corpus, train: np.ndarray) -> list[int]:
    """The labeled training rows. Test labels stay out: mending those that a model dislikes would flatter its grade."""
    labeled = train[corpus.labels[train] != UNLABELED]
    if not 1 < len(set(corpus.labels[labeled])) <= MAX_CLASSES:
        return labeled.tolist()
    rows = np.concatenate([labeled, train[corpus.labels[train] == UNLABELED][:POOL_SIZE]])
    model = NoisyLabelPLSA(random_state=0).fit(corpus.counts[rows], corpus.labels[rows])
    return labeled[np.argsort(-model.doubt_[: len(labeled)], kind="stable")].tolist()


def _label_of(row: int, corpus: Corpus) -> str | None:
    return None if corpus.labels[row] == UNLABELED else corpus.class_names[corpus.labels[row]]


class Review:
    """Make it the last line of a cell. A list stays as it is while you work through it, until you press Refresh."""

    def __init__(self, answers: Answers) -> None:
        self.answers, self._first, self._found = answers, 0, list[int]()
        self.view = widgets.Dropdown(options=(DOUBTED, DISPUTED, MINE, ALL), layout={"width": "180px"})
        self.view.value = DISPUTED if answers.disagreements() else DOUBTED
        self.search = widgets.Text(placeholder="search texts, classes, labelers", continuous_update=False)
        self.refresh = self._button("Refresh", self._list)
        self.back, self.on = (self._button(name, partial(self._turn, by)) for name, by in (("Back", -1), ("Next", 1)))
        self.old_name, self.new_name = widgets.Dropdown(description="Class"), widgets.Text(placeholder="its new name")
        self.rename = self._button("Rename or merge", self._rename)
        self._unsaved: dict[int, str] = {}  # chosen in a row's list, and kept while other rows are saved
        self.heading, self.status, self.page = widgets.HTML(), widgets.HTML(), widgets.VBox()
        self.choices: dict[int, tuple[widgets.Dropdown, widgets.Button]] = {}
        tools = [self.view, self.search, self.refresh, self.back, self.on], [self.old_name, self.new_name, self.rename]
        top, bottom = (widgets.HBox(row, layout={"flex_flow": "row wrap"}) for row in tools)
        self.box = page_wide([top, self.heading, self.page, bottom, self.status], "ssplsa-review")
        self._list()  # outside any `try`, so that a fault fails the cell
        self.view.observe(lambda _: self._attempt(self._list), "value")
        self.search.observe(lambda _: self._attempt(self._find), "value")

    def _ipython_display_(self) -> None:
        display_live(self.box, {"text/plain": STILL})

    def _button(self, name: str, action: Callable[[], None]) -> widgets.Button:
        button = widgets.Button(description=name, layout={"width": "auto", "min_width": "70px"})
        button.on_click(lambda _: self._attempt(action))
        return button

    def _attempt(self, action: Callable[[], None]) -> None:
        self.status.value = ""
        try:
            action()
        except Exception as error:  # Jupyter would swallow it
            self.status.value = f"<b>Not done.</b> {html.escape(getattr(error, 'strerror', None) or str(error))}"

    def _list(self) -> None:
        corpus, (train, test), disputed = self.answers.labeled(), self.answers.split(), self.answers.disagreements()
        everything = np.sort(np.concatenate([train, test]))
        lists: dict[str, Callable[[], list[int]]] = {
            DOUBTED: lambda: most_doubted(corpus, train),
            DISPUTED: lambda: disputed,
            MINE: self.answers.answered,
            ALL: lambda: sorted({*everything[corpus.labels[everything] != UNLABELED].tolist(), *disputed}),
        }
        self._listed, self._unsaved = lists[self.view.value](), {}
        self._find()

    def _find(self) -> None:
        self._first, self._found = 0, self._listed
        if words := class_key(self.search.value):
            corpus, said = (
                self.answers.labeled(),
                self.answers.table().groupby("row")[["labeler", "label"]].agg(" ".join),
            )
            assert corpus.texts is not None
            names, notes = [*corpus.class_names, ""], (said["labeler"] + " " + said["label"]).to_dict()
            places = (
                (row, f"{corpus.texts[row]} {names[corpus.labels[row]]} {notes.get(row) or ''}") for row in self._listed
            )
            self._found = [row for row, text in places if words in class_key(text)]
        self._show()

    def _turn(self, pages: int) -> None:
        self._first += pages * ON_A_PAGE
        self._show()

    def _show(self) -> None:
        corpus, table, disputed = self.answers.labeled(), self.answers.table(), self.answers.disagreements()
        rows = self._found[self._first : self._first + ON_A_PAGE]
        place = f"{self._first + 1:,} to {self._first + len(rows):,} of {len(self._found):,}" if rows else "None."
        self.heading.value = f"<b>{place}</b> {html.escape(' '.join(self.answers.warnings()))}"
        self.back.disabled, self.on.disabled = self._first == 0, self._first + ON_A_PAGE >= len(self._found)
        self.old_name.options, self.choices = corpus.class_names.tolist(), {}
        self.page.children = [self._entry(row, corpus, table[table["row"] == row], row in disputed) for row in rows]

    def _entry(self, row: int, corpus: Corpus, said: pd.DataFrame, is_disputed: bool) -> widgets.Widget:
        assert corpus.texts is not None
        voices = [
            f"{labeler or 'answer'}: {label}" for labeler, label in zip(said["labeler"], said["label"], strict=True)
        ]
        voices += [f"your data: {name}" for name in self.answers.in_data(row)]
        names, chosen = sorted({*corpus.class_names, *said["label"]}), self._unsaved.get(row)
        choice = widgets.Dropdown(options=names, value=chosen if chosen in names else _label_of(row, corpus))
        choice.observe(lambda change: self._unsaved.update({row: change["new"]}), "value")
        button = self._button("Settle" if is_disputed else "Change", lambda: self._change(row, choice.value))
        self.choices[row] = choice, button
        style = f"{PAGE}; height: auto; max-height: 7em; font-size: 14px"
        text = widgets.HTML(f'<div dir="auto" style="{style}">{html.escape(corpus.texts[row])}</div>')
        line = [choice, button, widgets.HTML(html.escape(" · ".join(voices)))]
        return widgets.VBox([text, widgets.HBox(line, layout={"flex_flow": "row wrap"})])

    def _change(self, row: int, label: str | None) -> None:
        if label is None:
            raise ValueError("Choose a class first.")
        table = self.answers.table()
        if (table["row"] == row).sum() == 1 and row in self.answers.answered():
            self.answers.save(row, label)
        corpus = self.answers.labeled()
        if row in self.answers.disagreements() or _label_of(row, corpus) != label:
            self.answers.settle(row, label)
        self._unsaved.pop(row, None)
        self._done(f"Saved as “{label}”.")

    def _rename(self) -> None:
        old, new = self.old_name.value, self.new_name.value.strip()
        if old is None or not class_key(new):
            raise ValueError("Choose a class, and type its new name, or that of the class to merge it into.")
        self.answers.rename(old, new)
        self.new_name.value = ""
        self._done(f"“{old}” is now “{new}”. To undo that, run answers.rename({old!r}, {old!r}).")

    def _done(self, message: str) -> None:
        self._show()
        tell_the_other_widgets(self.answers)
        self.status.value = html.escape(message)


def review_labels(answers: Answers) -> Review:
    """A widget for searching and changing labels, settling disagreements, and renaming or merging classes."""
    return Review(answers)
