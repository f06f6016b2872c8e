import pytest

pytestmark = pytest.mark.slow


def test_an_answer_brings_the_next_question_and_extends_the_curve(lab):
    lab.open("09_active_learning")
    assert lab.run_all() == []
    game = lab.scroll_to(next(index for index, cell in enumerate(lab.cells()) if "OracleGame(" in cell["source"]))
    curve = game.locator("img.widget-image")
    before = curve.screenshot()
    game.get_by_role("button", name="food").click()
    game.get_by_text("You said food").wait_for()
    assert game.get_by_text("Question 2 of").is_visible()
    assert curve.screenshot() != before
    lab.keep_screenshot("oracle")
