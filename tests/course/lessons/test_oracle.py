import html
import sys
from contextlib import suppress
from itertools import count

import numpy as np
import pytest

from ssplsa_course.kit import live
from ssplsa_course.lessons.active_learning import oracle
from ssplsa_course.lessons.active_learning.oracle import OracleGame


@pytest.fixture(autouse=True)
def quick_reader(monkeypatch):
    monkeypatch.setattr(oracle, "GLANCE", 0)


def test_a_click_teaches_the_students_answer_and_the_curve_grows():
    game = OracleGame()
    row, picture = game.row, bytes(game.image.value)
    assert html.escape(game.train.texts[row]) in game.page.value
    lie = (game.train.labels[row] + 1) % 4
    game.buttons[game.train.class_names[lie]].click()
    assert game.turn.learner.y[row] == lie and game.row != row
    assert len(game.turn.scores) == 2 and bytes(game.image.value) != picture
    assert f"the corpus says {game.train.class_names[game.train.labels[row]]}" in game.status.value


def test_the_game_and_the_random_band_start_from_one_model_and_four_labels():
    game = OracleGame(seed=1)
    assert sorted(game.turn.learner.y[game.turn.learner.y >= 0]) == [0, 1, 2, 3]
    assert np.allclose(oracle._random_curves(1)[:, 0], game.turn.scores[0])
    assert not set(game.train.texts) & set(game.test.texts)


def test_the_game_ends_and_writes_nothing(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    game = OracleGame()
    game.turn = game.turn._replace(scores=game.turn.scores * oracle.N_QUESTIONS)
    game._show("")
    game.buttons["food"].click()
    assert "last of 30" in game.progress.value and all(button.disabled for button in game.buttons.values())
    assert not list(tmp_path.iterdir())


def test_a_double_click_answers_once(monkeypatch):
    monkeypatch.setattr(oracle, "GLANCE", 60)
    game = OracleGame()
    game.buttons["food"].click()
    game.buttons["food"].click()
    assert len(game.turn.scores) == 2


def test_a_strategy_that_fails_later_says_so():
    game = OracleGame()
    game.turn.learner.strategy = lambda probabilities: 0
    game.buttons["food"].click()
    assert "one number" in game.progress.value and game.buttons["food"].disabled


def everything_but_the_status(game):
    disabled = [button.disabled for button in game.buttons.values()]
    page = game.progress.value, game.page.value, bytes(game.image.value), disabled
    return game.turn.learner.y.tolist(), game.turn.scores, game.row, page


def interrupt(*_):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("owner", "name"),
    [(oracle.MislabelingPLSA, "_update_errors"), (oracle.ActiveLearner, "query"), (oracle, "to_png")],
)
def test_an_interrupted_answer_is_not_counted_and_can_be_given_again(monkeypatch, owner, name):
    game, undisturbed = OracleGame(), OracleGame()
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, interrupt)
        game.buttons["music"].click()
    assert "not counted" in game.status.value
    assert everything_but_the_status(game) == everything_but_the_status(undisturbed)
    game.buttons["food"].click()
    undisturbed.buttons["food"].click()
    assert everything_but_the_status(game) == everything_but_the_status(undisturbed)
    assert "You said <b>food</b>" in game.status.value and "Question 2 of" in game.progress.value


def click_with_an_interrupt_at_line(game, n):
    """Whether the click got as far as the n-th line that it runs in the game's file."""
    lines, earlier = count(), sys.gettrace()

    def trace(frame, event, _):
        if event == "line" and next(lines) == n:
            interrupt()
        return trace if frame.f_code.co_filename == oracle.__file__ else None

    sys.settrace(trace)
    try:
        with suppress(KeyboardInterrupt):  # before the click is handled at all
            game.buttons["food"].click()
    finally:
        sys.settrace(earlier)
    return next(lines) > n


@pytest.mark.parametrize("question", [1, oracle.N_QUESTIONS])
def test_an_interrupt_at_any_line_leaves_the_game_as_it_was(monkeypatch, question):
    monkeypatch.setattr(oracle, "_draw", lambda scores, _: scores)
    monkeypatch.setattr(oracle, "to_png", lambda scores: repr(scores).encode())
    game = OracleGame()
    game.turn = game.turn._replace(scores=game.turn.scores * question)
    game._show("")
    before, n = everything_but_the_status(game), 0
    while click_with_an_interrupt_at_line(game, n):
        assert everything_but_the_status(game) == before and game.status.value in ("", oracle.INTERRUPTED)
        n += 1
    assert n > 20 and len(game.turn.scores) == question + 1 and np.sum(game.turn.learner.y >= 0) == 5


def test_after_two_interrupts_a_click_repairs_the_page_and_labels_nothing(monkeypatch):
    game = OracleGame()
    before = everything_but_the_status(game)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(game, "_put_up", interrupt)
        game.buttons["food"].click()
    game.buttons["food"].click()
    assert everything_but_the_status(game) == before and "not counted" in game.status.value


def test_without_a_kernel_it_is_a_described_picture(monkeypatch):
    shown = []
    monkeypatch.setattr(live, "display", lambda data, metadata=None, raw=True: shown.append((data, metadata)))
    OracleGame()._ipython_display_()
    data, metadata = shown[0]
    assert "application/vnd.jupyter.widget-view+json" in data and data["image/png"].startswith(b"\x89PNG")
    assert data["text/plain"] == metadata["image/png"]["alt"]
