import pytest
from nbformat.v4 import new_code_cell

pytestmark = pytest.mark.slow


def test_an_answer_brings_the_next_question_and_extends_the_curve(lab):
    lab.write("oracle", new_code_cell("from ssplsa_course.lessons.active_learning import OracleGame\nOracleGame()"))
    lab.open("oracle")
    assert lab.run_all() == []
    game = lab.scroll_to(0)
    curve = game.locator("img.widget-image")
    before = curve.screenshot()
    game.get_by_role("button", name="food").click()
    game.get_by_text("You said food").wait_for()
    assert game.get_by_text("Question 2 of").is_visible()
    assert curve.screenshot() != before
    lab.keep_screenshot("oracle")
