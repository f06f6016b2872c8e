"""Playing the oracle: the model asks about a text, the student answers, and the curve grows. Nothing is saved."""

import html
from copy import copy
from functools import cache
from time import monotonic
from typing import NamedTuple

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ssplsa_core import ActiveLearner, Corpus, MislabelingPLSA
from ssplsa_core.active import Strategy
from ssplsa_core.experiments.protocol import cached_corpus
from ssplsa_core.splits import hide_labels, hold_out
from ssplsa_course.kit.live import display_live
from ssplsa_course.kit.plotting import BLUE, PIXELS_WIDE, new_figure, picture, plot_curves, styled, to_png
from ssplsa_course.labeling.page import GLANCE, PAGE, page_wide

N_QUESTIONS, RANDOM_BATCH, RANDOM_SEEDS = 30, 5, range(5)
ALT = "Test accuracy against the number of answers: your curve, which starts as one dot, and a band for random queries."
INTERRUPTED = "You interrupted the refit, so that answer was not counted. Please answer this text again."


class Turn(NamedTuple):
    """All that an answer changes. It is replaced as a whole, so an answer counts fully or not at all."""

    learner: ActiveLearner
    scores: tuple[float, ...]
    row: int  # of the text to ask about
    curve: bytes


class OracleGame:
    """A text from `snippets`, a button for each class, and the accuracy so far. Make it the last line of a cell.

    `strategy` chooses the texts, as in `ActiveLearner`. `seed` chooses the test texts and the first four labels.
    """

    def __init__(self, strategy: str | Strategy = "top_two_margin", seed: int = 0) -> None:
        self.seed, (self.train, self.test) = seed, _parts(seed)
        # Outside any `try`, so that a broken strategy fails the cell.
        self.turn = self._next_turn(_learner(strategy, seed, random_state=seed), ())
        self.progress, self.page, self.status = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.image = widgets.Image(format="png")
        self.image.layout = widgets.Layout(width=f"{PIXELS_WIDE}px", max_width="100%", object_fit="contain")
        self.buttons = {
            name: widgets.Button(description=name, button_style="primary") for name in self.train.class_names
        }
        for button in self.buttons.values():
            button.on_click(self._on_click)
        row = widgets.HBox(list(self.buttons.values()), layout={"flex_flow": "row wrap"})
        parts = [self.progress, self.page, row, self.image, self.status]
        self.box = page_wide(parts, "ssplsa-oracle")
        self._on_show: Turn | None = None
        self._show("")
        self._shown_at = -np.inf

    @property
    def row(self) -> int:
        """The row of `train` that the question is about."""
        return self.turn.row

    def figure(self) -> Figure:
        return _draw(self.turn.scores, _random_curves(self.seed))

    def _ipython_display_(self) -> None:
        display_live(self.box, *picture(bytes(self.image.value), ALT))

    def _on_click(self, button: widgets.Button) -> None:
        if monotonic() - self._shown_at < GLANCE:
            return
        before = self.turn
        try:
            if self._on_show is before:
                self.answer(button.description)
            else:  # a second interrupt left the page half written, so the click may be meant for another text
                self._show(INTERRUPTED)
        except KeyboardInterrupt:
            self.turn = before
            self._show(INTERRUPTED)
        except Exception as error:  # Jupyter would swallow it
            self._stop(f"The game has stopped: {error}")

    def answer(self, name: str) -> str:
        """Label the text on show, and return the class that the model had predicted."""
        names = self.train.class_names.tolist()
        learner = copy(self.turn.learner)  # `teach` replaces the copy's model and labels, and leaves the original's
        predicted = names[learner.model.predict(self.train.counts[[self.row]])[0]]
        in_corpus = names[self.train.labels[self.row]]
        self.status.value = "Refitting…"
        learner.teach([self.row], [names.index(name)])
        self.turn = self._next_turn(learner, self.turn.scores)
        self._show(f"You said <b>{name}</b>. The model had predicted {predicted}; the corpus says {in_corpus}.")
        return predicted

    def _next_turn(self, learner: ActiveLearner, earlier_scores: tuple[float, ...]) -> Turn:
        scores = (*earlier_scores, learner.model.score(self.test.counts, self.test.labels))
        curve = to_png(_draw(scores, _random_curves(self.seed)))
        return Turn(learner, scores, int(learner.query(1)[0]), curve)

    def _show(self, status: str) -> None:
        assert self.train.texts is not None
        self._on_show = None
        self.image.value = self.turn.curve
        number = len(self.turn.scores)
        if number > N_QUESTIONS:
            self._stop(f"That was the last of {N_QUESTIONS} questions.")
        else:
            self._put_up(f"Question {number} of {N_QUESTIONS}: what is this about?", self.train.texts[self.row])
            self._enable_buttons(True)
        self.status.value = status
        self._on_show = self.turn

    def _stop(self, reason: str) -> None:
        self._put_up(reason, "Run this cell again to start a new game.")
        self.status.value = ""
        self._enable_buttons(False)

    def _enable_buttons(self, enabled: bool) -> None:
        for button in self.buttons.values():
            button.disabled = not enabled

    def _put_up(self, heading: str, text: str) -> None:
        self.progress.value = f"<b>{html.escape(heading)}</b>"
        self.page.value = f'<div style="{PAGE}; height: 5em">{html.escape(text)}</div>'
        self._shown_at = monotonic()


def _parts(seed: int) -> tuple[Corpus, Corpus]:
    snippets = cached_corpus("snippets")
    train, test = hold_out(snippets.labels, 1 / 3, random_state=seed)
    return snippets.take(train), snippets.take(test)


def _learner(strategy: str | Strategy, seed: int, random_state: int) -> ActiveLearner:
    train, _ = _parts(seed)
    one_per_class = hide_labels(train.labels, 0, random_state=seed)
    return ActiveLearner(MislabelingPLSA(random_state=seed), train.counts, one_per_class, strategy, random_state)


@cache
def _random_curves(seed: int) -> NDArray:
    """From the same start, with random questions and the corpus's own answers."""
    train, test = _parts(seed)
    histories = [
        _learner("random", seed, order).run(
            train.labels.take, batch_size=RANDOM_BATCH, max_queries=N_QUESTIONS, validation=(test.counts, test.labels)
        )
        for order in RANDOM_SEEDS
    ]
    return np.array([[entry.score for entry in history] for history in histories])


@styled
def _draw(scores: tuple[float, ...], random_curves: NDArray) -> Figure:
    figure, axes = new_figure(f"Test accuracy: {scores[-1]:.0%}. Answers so far: {len(scores) - 1}", height=3.2)
    plot_curves(axes, range(0, N_QUESTIONS + 1, RANDOM_BATCH), {"random": random_curves})
    axes.plot(scores, "o-", color=BLUE, label="you")
    axes.set(xlabel="queries answered", ylim=(min(0.2, *scores), 1))
    figure.legend(loc="outside right center")
    return figure
