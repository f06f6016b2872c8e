"""The labeling widget: one document, a button for each class, and every answer on disk before the next."""

import html
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np
from scipy.sparse import csr_array

from ssplsa_core.active import Strategy
from ssplsa_core.balanced import BalancedPLSA
from ssplsa_core.base import EMClassifier
from ssplsa_core.corpora import Corpus
from ssplsa_core.corpora.answers import Answers
from ssplsa_core.corpora.answers.records import Record
from ssplsa_core.corpora.names import class_key
from ssplsa_core.labels import UNLABELED
from ssplsa_core.project import Project
from ssplsa_core.project.labels import Examples
from ssplsa_course.kit.live import display_live
from ssplsa_course.labeling.page import GLANCE, PAGE, page_wide
from ssplsa_course.labeling.questions import ActiveQuestions, Questions

AFTER_ENTER = 2.0  # seconds within which the typed name follows the key press
MAX_BUTTONS = 100  # any further class is reached by typing its name
STILL = "Labeling widget: a document, a button for each class, and Skip, Undo and Add class."


class _Step(NamedTuple):
    """What Undo takes back."""

    row: int
    receipt: Record


_newest: dict[tuple[Path, str], "Labeler"] = {}  # by answers file and set


def tell_the_other_widgets(answers: Answers, but: object = None) -> None:
    """A class added or renamed in one widget gets its button in the others at once."""
    for (path, _), labeler in _newest.items():
        if path == answers.path and labeler is not but:
            labeler.update(labeler.answers.labeled())


class Labeler:
    """Shows the documents that `questions` picks. Make it the last line of a cell."""

    def __init__(self, questions: Questions) -> None:
        self.questions, self.answers = questions, questions.answers
        self.row: int | None = None
        self._history: list[_Step] = []
        self._shown_at = -np.inf
        self.progress, self.page, self.status = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.class_buttons: dict[str, widgets.Button] = {}
        self.skip, self.undo = self._button("Skip", self._skip), self._button("Undo", self._undo)
        self.new_class = widgets.Text(placeholder="name of a new class", continuous_update=False)
        self.add_class = self._button("Add class and label", self._add_class)
        self.new_class.on_msg(self._on_enter)
        self.new_class.observe(self._on_typed, "value")
        self._entered, self._entered_at, self.notes = "", -np.inf, widgets.HTML()
        self._classes = widgets.HBox(layout={"flex_flow": "row wrap"})
        tools = widgets.HBox([self.skip, self.undo, self.new_class, self.add_class], layout={"flex_flow": "row wrap"})
        self.box = page_wide(
            [self.progress, self.page, self._classes, tools, self.status, self.notes], "ssplsa-labeler"
        )
        self._show()  # outside any `try`, so that a wrong setting fails the cell
        self._shown_at = -np.inf
        _newest[self.answers.path, questions.part] = self

    def _ipython_display_(self) -> None:
        display_live(self.box, {"text/plain": STILL})

    def _button(self, name: str, action: Callable[[], None], style: str = "") -> widgets.Button:
        layout = {"width": "auto", "min_width": "90px", "max_width": "98%"}
        button = widgets.Button(description=name, tooltip=name, button_style=style, layout=layout)
        button.on_click(lambda _: self._on_click(action))
        return button

    def _on_click(self, action: Callable[[], None]) -> None:
        if monotonic() - self._shown_at < GLANCE:
            return
        try:
            action()
        except Exception as error:  # Jupyter would swallow it
            reason = getattr(error, "strerror", None) or str(error)
            self.status.value = f"<b>Not saved.</b> {html.escape(reason)} Correct that problem, and click again."

    def _on_enter(self, _: object, message: dict[str, Any], __: object) -> None:
        """The browser sends the key press first and the text after it, so the name known here may be out of date."""
        if message.get("event") != "submit":
            return
        if self._entered == self.new_class.value != "":
            self._on_click(self._add_class)
            return
        self._entered, self._entered_at = self.new_class.value, monotonic()
        if self._entered:
            self.status.value = html.escape(f"Press Enter once more to label this document “{self._entered}”.")

    def _on_typed(self, _: object) -> None:
        follows_enter, self._entered, self._entered_at = monotonic() - self._entered_at < AFTER_ENTER, "", -np.inf
        if follows_enter and self.new_class.value:  # and not a mere click elsewhere, which sends the text too
            self._on_click(self._add_class)

    def _label(self, name: str) -> None:
        if self.row is not None:
            self._history.append(_Step(self.row, self.answers.add(self.row, name)))
            self._move_on(f"Saved as “{self.answers.class_of(name)}”.")

    def _add_class(self) -> None:
        if not class_key(self.new_class.value):
            self.status.value = "Type the name of the class first."
            return
        self._label(self.new_class.value.strip())
        self.new_class.value = ""

    def _skip(self) -> None:
        if self.row is not None:
            self._history.append(_Step(self.row, self.answers.add(self.row, None)))
            self.questions.passed.add(self.row)
            self._move_on("Skipped.")

    def _undo(self) -> None:
        if not self._history:
            return
        row, receipt = self._history[-1]
        is_withdrawn = self.answers.withdraw(receipt)
        self._history.pop()
        if not is_withdrawn:
            self.undo.disabled = not self._history
            self.status.value = "<b>Not undone.</b> That answer was changed later. Find it in the review widget."
            return
        shown = "the skip" if receipt.get("skipped") else f"the label “{self.answers.renamed(receipt['label'])}”"
        self.questions.passed.discard(row)
        self._move_on(f"Removed {shown}.", row)

    def _move_on(self, done: str, row: int | None = None) -> None:
        self.status.value = f"{html.escape(done)} Choosing the next document…"
        try:
            self._show(row)
            tell_the_other_widgets(self.answers, but=self)
            self.status.value = html.escape(done)
        except Exception as error:  # the answer is safe, so this must not read as "Not saved"
            self._display(None, "No document could be chosen. Correct the problem below, and run this cell again.")
            self.status.value = html.escape(f"{done} Then this went wrong: {error}")

    def _show(self, row: int | None = None) -> None:
        corpus, rows = self.answers.labeled(), self.questions.rows()
        assert corpus.texts is not None
        row = self.questions.next(corpus) if row is None else row
        self.update(corpus)
        if row is not None:
            self._display(row, corpus.texts[row])
        elif self.answers.waiting(corpus)[rows].any():
            self._display(None, "Only skipped documents are left. Run this cell again to see them.")
        elif np.any(corpus.labels[rows] == UNLABELED):
            self._display(
                None,
                "Your part is done. The other documents wait for a teammate's label, or have labels that disagree.",
            )
        else:
            self._display(None, "Every document here has a label." if len(rows) else "This set has no documents.")

    def update(self, corpus: Corpus) -> None:
        """Bring the count, the classes and the warnings up to date, and stay on the document."""
        rows = self.questions.rows()
        n_labeled = np.count_nonzero(corpus.labels[rows] != UNLABELED)
        self.progress.value = f"<b>{self.questions.part}:</b> {n_labeled:,} of {len(rows):,} labeled"
        self.notes.value = html.escape(" ".join(self.answers.warnings()))
        self._offer(corpus.class_names[:MAX_BUTTONS].tolist())

    def _offer(self, names: list[str]) -> None:
        for gone in self.class_buttons.keys() - set(names):
            self.class_buttons.pop(gone).close()
        for name in names:
            if name not in self.class_buttons:
                self.class_buttons[name] = self._button(name, partial(self._label, name), "primary")
                self.class_buttons[name].disabled = self.row is None
        self._classes.children = list(self.class_buttons.values())

    def _display(self, row: int | None, text: str) -> None:
        slant = "; font-style: italic" if row is None else ""
        self.page.value = f'<div class="ssplsa-page" dir="auto" style="{PAGE}{slant}">{html.escape(text)}</div>'
        for widget in (*self.class_buttons.values(), self.skip, self.new_class, self.add_class):
            widget.disabled = row is None
        self.undo.disabled = not self._history
        self.row, self._shown_at = row, monotonic()


def answers_of(source: Project | Answers) -> Answers:
    return source.answers if isinstance(source, Project) else source


def label_test_set(answers: Project | Answers) -> Labeler:
    """A widget for labeling the documents that a project, or `answers.draw_test_set`, set aside."""
    return Labeler(Questions(answers_of(answers)))


def label_training_set(
    answers: Project | Answers,
    model: EMClassifier | None = None,
    strategy: str | Strategy = "top_two_margin",
    batch_size: int = 10,
    *,
    random_first: int = 0,
    X: csr_array | None = None,
) -> Labeler:
    """A widget for labeling the documents that `model` asks for, as in `ActiveLearner`. No test document is used.

    The model is refitted after every `batch_size` documents. Until two classes have labels, they are typical ones.
    The first `random_first` training rows of `answers.split()`, a random sample, come before any that it chooses.
    `X` is what the model reads of each document; by default, the word counts. A project brings its own `model` and
    `X`, and its written examples.
    """
    if isinstance(answers, Answers):
        return Labeler(ActiveQuestions(answers, model or BalancedPLSA(), strategy, batch_size, random_first, X))
    if model is not None or X is not None:
        raise ValueError("A project brings its own model and X. For others, pass project.answers in its place.")
    project, shown, labels = answers, answers.answers, answers.labels()

    def examples() -> Examples:
        if project.answers is not shown:
            raise ValueError("Your data file has changed.")
        return project.examples()

    X = labels.corpus.counts
    return Labeler(ActiveQuestions(shown, labels.model, strategy, batch_size, random_first, X, examples))
