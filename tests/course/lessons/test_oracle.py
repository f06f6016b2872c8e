import html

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
    assert game.learner.y[row] == lie and game.row != row
    assert len(game.scores) == 2 and bytes(game.image.value) != picture
    assert f"the corpus says {game.train.class_names[game.train.labels[row]]}" in game.status.value


def test_the_game_and_the_random_band_start_from_one_model_and_four_labels():
    game = OracleGame(seed=1)
    assert sorted(game.learner.y[game.learner.y >= 0]) == [0, 1, 2, 3]
    assert np.allclose(oracle._random_curves(1)[:, 0], game.scores[0])
    assert not set(game.train.texts) & set(game.test.texts)


def test_the_game_ends_and_writes_nothing(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    game = OracleGame()
    game.scores *= oracle.N_QUESTIONS
    game.buttons["food"].click()
    assert "last of 30" in game.progress.value and all(button.disabled for button in game.buttons.values())
    assert not list(tmp_path.iterdir())


def test_a_double_click_answers_once(monkeypatch):
    monkeypatch.setattr(oracle, "GLANCE", 60)
    game = OracleGame()
    game.buttons["food"].click()
    game.buttons["food"].click()
    assert len(game.scores) == 2


def test_a_strategy_that_fails_later_says_so():
    game = OracleGame()
    game.learner.strategy = lambda probabilities: 0
    game.buttons["food"].click()
    assert "one number" in game.progress.value and game.buttons["food"].disabled


def test_without_a_kernel_it_is_a_described_picture(monkeypatch):
    shown = []
    monkeypatch.setattr(live, "display", lambda data, metadata=None, raw=True: shown.append((data, metadata)))
    OracleGame()._ipython_display_()
    data, metadata = shown[0]
    assert "application/vnd.jupyter.widget-view+json" in data and data["image/png"].startswith(b"\x89PNG")
    assert data["text/plain"] == metadata["image/png"]["alt"]
