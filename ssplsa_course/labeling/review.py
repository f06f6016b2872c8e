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
from ssplsa_core.project import Project
from ssplsa_course.kit.live import display_live
from ssplsa_course.labeling.page import PAGE, page_wide
from ssplsa_course.labeling.questions import MAX_CLASSES, POOL_SIZE
from ssplsa_course.labeling.widget import answers_of, tell_the_other_widgets

DOUBTED, DISPUTED, MINE, ALL = "likely mistakes first", "disagreements", "my answers", "all labels"
ORPHANS = "edited or removed texts"
ON_A_PAGE = 4
STILL = "Review widget: labels to search and change, disagreements to settle, and classes to rename or merge."


def most_doubted(corpus: Corpus, train: np.ndarray) -> list[int]:
    """The labeled training rows, likely mistakes first.

    Test labels are left out: correcting only those that a model disagrees with would raise its measured accuracy.
    """
    labeled = train[corpus.labels[train] != UNLABELED]
    if not 1 < len(set(corpus.labels[labeled])) <= MAX_CLASSES:
        return labeled.tolist()
    rows = np.concatenate([labeled, train[corpus.labels[train] == UNLABELED][:POOL_SIZE]])
    model = NoisyLabelPLSA(random_state=0).fit(corpus.counts[rows], corpus.labels[rows])
    return labeled[np.argsort(-model.doubt_[: len(labeled)], kind="stable")].tolist()


def _label_of(row: int, corpus: Corpus) -> str | None:
    return None if corpus.labels[row] == UNLABELED else corpus.class_names[corpus.labels[row]]


def _answer_note(labeler: str, label: str) -> str:
    return f"{labeler or 'answer'}: {label}"


def _text(text: str) -> widgets.HTML:
    style = f"{PAGE}; height: auto; max-height: 7em; font-size: 14px"
    return widgets.HTML(f'<div dir="auto" style="{style}">{html.escape(text)}</div>')


def _orphan(start: str, labeler: str, label: str) -> widgets.Widget:
    note = f"{_answer_note(labeler, label)} · This answer is not used, because your data no longer has this text."
    return widgets.VBox([_text(start), widgets.HTML(html.escape(note))])


class Review:
    """Make it the last line of a cell. A list stays as it is while you work through it, until you press Refresh."""

    def __init__(self, source: Project | Answers) -> None:
        self.answers = answers = answers_of(source)
        self._called = "project.answers" if isinstance(source, Project) else "answers"
        self._first = 0
        self._found: list[int] = []  # rows of the corpus or, in the view ORPHANS, of `_orphans`
        self.view = widgets.Dropdown(options=(DOUBTED, DISPUTED, MINE, ALL, ORPHANS), layout={"width": "190px"})
        self.view.value = DISPUTED if answers.disagreements() else DOUBTED
        self.search = widgets.Text(placeholder="search all texts, classes, labelers", continuous_update=False)
        self.refresh = self._button("Refresh", self._list)
        self.back, self.on = (self._button(name, partial(self._turn, by)) for name, by in (("Back", -1), ("Next", 1)))
        self.old_name, self.new_name = (
            widgets.Dropdown(description="Class"),
            widgets.Text(placeholder="new name of the class"),
        )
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
        self._orphans = self.answers.orphans()
        lists: dict[str, Callable[[], list[int]]] = {
            DOUBTED: lambda: most_doubted(self.answers.labeled(), self.answers.split()[0]),
            DISPUTED: self.answers.disagreements,
            MINE: self.answers.answered,
            ALL: self._all_labels,
            ORPHANS: self._orphans.index.tolist,
        }
        self._listed, self._unsaved = lists[self.view.value](), {}
        self._find()

    def _all_labels(self) -> list[int]:
        rows = np.concatenate(self.answers.split())
        labeled = rows[self.answers.labeled().labels[rows] != UNLABELED]
        return sorted({*labeled.tolist(), *self.answers.disagreements()})

    def _find(self) -> None:
        """A search looks at all the labels as they are now, whichever list is open."""
        self._first, self._found = 0, self._listed
        if words := class_key(self.search.value):
            self._found = [row for row, text in self._searchable().items() if words in class_key(text)]
        self._show()

    def _searchable(self) -> dict[int, str]:
        if self.view.value == ORPHANS:
            return dict(enumerate(map(" ".join, self._orphans.to_numpy())))
        corpus = self.answers.labeled()
        assert corpus.texts is not None
        texts = {row: f"{corpus.texts[row]} {_label_of(row, corpus) or ''}" for row in self._all_labels()}
        for row, labeler, label in self.answers.table()[["row", "labeler", "label"]].to_numpy():
            texts[row] = f"{texts.get(row, corpus.texts[row])} {labeler} {label}"
        return texts

    def _turn(self, pages: int) -> None:
        self._first += pages * ON_A_PAGE
        self._show()

    def _show(self) -> None:
        corpus, table, disputed = self.answers.labeled(), self.answers.table(), self.answers.disagreements()
        rows = self._found[self._first : self._first + ON_A_PAGE]
        place = f"{self._first + 1:,} to {self._first + len(rows):,} of {len(self._found):,}" if rows else "No texts."
        self.heading.value = f"<b>{place}</b> {html.escape(' '.join(self.answers.warnings()))}"
        self.back.disabled, self.on.disabled = self._first == 0, self._first + ON_A_PAGE >= len(self._found)
        self.old_name.options, self.choices = corpus.class_names.tolist(), {}
        if self.view.value == ORPHANS:
            self.page.children = [_orphan(*self._orphans.loc[row]) for row in rows]
        else:
            self.page.children = [self._entry(row, corpus, table[table["row"] == row], row in disputed) for row in rows]

    def _entry(self, row: int, corpus: Corpus, said: pd.DataFrame, is_disputed: bool) -> widgets.Widget:
        assert corpus.texts is not None
        settlements = self.answers.settlements(row)
        notes = [_answer_note(labeler, label) for labeler, label in zip(said["labeler"], said["label"], strict=True)]
        notes += [f"your data: {name}" for name in self.answers.in_data(row)]
        notes += [f"settled{' by ' + labeler if labeler else ''}: {label}" for labeler, label in settlements]
        names, chosen = sorted({*corpus.class_names, *said["label"]}), self._unsaved.get(row)
        choice = widgets.Dropdown(options=names, value=chosen if chosen in names else _label_of(row, corpus))
        choice.observe(lambda change: self._unsaved.update({row: change["new"]}), "value")
        action = "Settle" if is_disputed else "Overrule" if settlements else "Change"
        button = self._button(action, lambda: self._change(row, choice.value, settlements))
        self.choices[row] = choice, button
        line = [choice, button, widgets.HTML(html.escape(" · ".join(notes)))]
        return widgets.VBox([_text(corpus.texts[row]), widgets.HBox(line, layout={"flex_flow": "row wrap"})])

    def _change(self, row: int, label: str | None, seen: list[tuple[str, str]]) -> None:
        """`seen` are the settlements that the page showed."""
        if label is None:
            raise ValueError("Choose a class first.")
        if unseen := [settlement for settlement in self.answers.settlements(row) if settlement not in seen]:
            self._show()
            labeler, settled = unseen[0]
            raise ValueError(
                f"{labeler or 'Someone'} has just settled this as “{settled}”. To replace that label, click Overrule."
            )
        table = self.answers.table()
        if (table["row"] == row).sum() == 1 and row in self.answers.answered():
            self.answers.save(row, label)
        corpus = self.answers.labeled()
        if row in self.answers.disagreements() or _label_of(row, corpus) != label:
            self.answers.settle(row, label, overrule=True)
        self._unsaved.pop(row, None)
        self._done(f"Saved as “{label}”.")

    def _rename(self) -> None:
        old, new = self.old_name.value, self.new_name.value.strip()
        if old is None or not class_key(new):
            raise ValueError("Choose a class, and type its new name. To merge two classes, type the other's name.")
        self.answers.rename(old, new)
        self.new_name.value = ""
        self._done(f"“{old}” is now “{new}”. To undo that, run {self._called}.rename({old!r}, {old!r}).")

    def _done(self, message: str) -> None:
        self._show()
        tell_the_other_widgets(self.answers)
        self.status.value = html.escape(message)


def review_labels(answers: Project | Answers) -> Review:
    """A widget for searching and changing labels, settling disagreements, and renaming or merging classes."""
    return Review(answers)
