"""The labeling widget: one document, a button for each class, and every answer on disk before the next."""

import html
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np

from ssplsa_core.active import Strategy
from ssplsa_core.base import EMClassifier
from ssplsa_core.corpora.answers import Answers
from ssplsa_core.corpora.names import class_key
from ssplsa_core.labels import UNLABELED
from ssplsa_course.kit.plotting import PIXELS_WIDE
from ssplsa_course.lessons.your_own_texts.questions import ActiveQuestions, Questions

__all__ = ["label_test_set", "label_training_set"]

GLANCE = 0.5  # seconds. A click this soon after a document appears was meant for the one before.
MAX_BUTTONS = 100  # any further class is reached by typing its name
STILL = (
    "Labeling widget: a document, a button for each class, and Skip, Undo and Add class.\n"
    "It needs a running notebook: choose Run > Run All Cells."
)
# A fixed height keeps the buttons from moving under the pointer.
PAGE = (
    "height: 11em; overflow-y: auto; padding: 0.6em 0.9em; white-space: pre-wrap; overflow-wrap: anywhere; "
    "font-size: 16px; line-height: 1.45; border: 1px solid #999; border-radius: 4px"
)


class _Step(NamedTuple):
    """What Undo takes back."""

    row: int
    label: str | None  # None for a skip
    before: str | None  # another notebook may have labeled the document while it was on show here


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
        self._classes = widgets.HBox(layout={"flex_flow": "row wrap"})
        tools = widgets.HBox([self.skip, self.undo, self.new_class, self.add_class], layout={"flex_flow": "row wrap"})
        parts = [self.progress, self.page, self._classes, tools, self.status]
        self.box = widgets.VBox(parts, layout={"max_width": f"{PIXELS_WIDE}px"})
        self.box.add_class("ssplsa-labeler").add_class("mathjax_ignore").add_class("tex2jax_ignore")
        self._show()  # outside any `try`, so that a wrong setting fails the cell
        self._shown_at = -np.inf

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """The live widget, and a still text for any viewer that has no kernel."""
        return {**self.box._repr_mimebundle_(), "text/plain": STILL}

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
            self.status.value = f"<b>Not saved.</b> {html.escape(reason)} Mend that, then click again."

    def _label(self, name: str) -> None:
        if self.row is not None:
            before = self._label_of(self.row)
            self.answers.save(self.row, name)
            self._history.append(_Step(self.row, name, before))
            self._move_on(f"Saved as “{name}”.")

    def _add_class(self) -> None:
        if not class_key(self.new_class.value):
            self.status.value = "Type the name of the class first."
            return
        self._label(self.new_class.value.strip())
        self.new_class.value = ""

    def _skip(self) -> None:
        if self.row is not None:
            self.answers.skip(self.row)
            self.questions.passed.add(self.row)
            self._history.append(_Step(self.row, None, None))
            self._move_on("Skipped.")

    def _undo(self) -> None:
        if not self._history:
            return
        row, name, before = self._history[-1]
        if class_key(self._label_of(row) or "") == class_key(name or ""):  # else another notebook has answered since
            self.answers.save(row, before)
        self._history.pop()
        self.questions.passed.discard(row)
        self._move_on("Took back the skip." if name is None else f"Took back “{name}”.", row)

    def _label_of(self, row: int) -> str | None:
        corpus = self.answers.labeled()
        return None if corpus.labels[row] == UNLABELED else corpus.class_names[corpus.labels[row]]

    def _move_on(self, done: str, row: int | None = None) -> None:
        self.status.value = f"{html.escape(done)} Choosing the next document…"
        try:
            self._show(row)
            self.status.value = html.escape(done)
        except Exception as error:  # the answer is safe, so this must not read as "Not saved"
            self._put_up(None, "No document could be chosen. Mend the cause below, and run this cell again.")
            self.status.value = html.escape(f"{done} Then this went wrong: {error}")

    def _show(self, row: int | None = None) -> None:
        corpus, rows = self.answers.labeled(), self.questions.rows()
        assert corpus.texts is not None
        row = self.questions.next(corpus) if row is None else row
        n_labeled = np.count_nonzero(corpus.labels[rows] != UNLABELED)
        self.progress.value = f"<b>{self.questions.part}:</b> {n_labeled:,} of {len(rows):,} labeled"
        self._offer(corpus.class_names[:MAX_BUTTONS].tolist())
        if row is not None:
            self._put_up(row, corpus.texts[row])
        elif n_labeled < len(rows):
            self._put_up(None, "Only skipped documents are left. Run this cell again to see them.")
        else:
            self._put_up(None, "Every document here has a label." if len(rows) else "This set has no documents.")

    def _offer(self, names: list[str]) -> None:
        for gone in self.class_buttons.keys() - set(names):
            self.class_buttons.pop(gone).close()
        for name in names:
            if name not in self.class_buttons:
                self.class_buttons[name] = self._button(name, partial(self._label, name), "primary")
        self._classes.children = list(self.class_buttons.values())

    def _put_up(self, row: int | None, text: str) -> None:
        slant = "; font-style: italic" if row is None else ""
        self.page.value = f'<div class="ssplsa-page" dir="auto" style="{PAGE}{slant}">{html.escape(text)}</div>'
        for widget in (*self.class_buttons.values(), self.skip, self.new_class, self.add_class):
            widget.disabled = row is None
        self.undo.disabled = not self._history
        self.row, self._shown_at = row, monotonic()


def label_test_set(answers: Answers) -> Labeler:
    """A widget for labeling the documents that `answers.draw_test_set` set aside."""
    return Labeler(Questions(answers))


def label_training_set(
    answers: Answers, model: EMClassifier, strategy: str | Strategy = "top_two_margin", batch_size: int = 10
) -> Labeler:
    """A widget for labeling the documents that `model` asks for, as in `ActiveLearner`. No test document is used.

    The model is refitted after every `batch_size` documents. Until two classes have labels, the choice is random.
    """
    return Labeler(ActiveQuestions(answers, model, strategy, batch_size))
