import pytest
from catalog import NOTEBOOKS, cells
from nbformat.v4 import new_markdown_cell
from sweeps import sweep

pytestmark = pytest.mark.slow


def test_every_lessons_formulas_render(lab):
    sources = [cell.source for name in NOTEBOOKS for cell in cells(name, "markdown") if "$$" in cell.source]
    lab.write("formulas", *map(new_markdown_cell, sources))
    lab.open("formulas")
    assert sources
    for index, source in enumerate(sources):
        shown = lab.scroll_to(index)
        shown.locator("mjx-container").first.wait_for(state="attached")
        assert shown.locator("mjx-merror, mjx-mtext[style*='red']").count() == 0, source


# All explorers share their widgets. Lesson 1 has the text box, 9 the Run button, and the projector's test a slider.
@sweep(NOTEBOOKS, in_ci=["01_classification", "09_active_learning"])
def test_it_runs_and_its_explorers_respond(lab, name):
    lab.open(name)
    assert lab.run_all() == []
    explorers = 0
    for index, cell in enumerate(lab.cells()):
        if cell["cell_type"] == "code" and cell["source"].endswith("_explorer"):
            before, after = lab.move_a_control(lab.scroll_to(index))
            assert before != after
            explorers += 1
            lab.keep_screenshot(f"{name}-{explorers}")
    assert explorers > 0


def test_jupyterlab_refuses_a_visitor_without_the_token(lab):
    visitor = lab.browser.new_context()
    assert visitor.request.get(f"{lab.address}/api/contents").status == 403
    visitor.close()
