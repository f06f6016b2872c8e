import pytest
from catalog import NOTEBOOKS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_it_runs_its_formulas_render_and_its_explorers_respond(lab, name):
    lab.open(name)
    assert lab.run_all() == []
    explorers = 0
    for index, cell in enumerate(lab.cells()):
        if cell["cell_type"] == "markdown" and "$$" in cell["source"]:
            shown = lab.scroll_to(index)
            shown.locator("mjx-container").first.wait_for(state="attached")
            assert shown.locator("mjx-merror, mjx-mtext[style*='red']").count() == 0, cell["source"]
        elif cell["cell_type"] == "code" and cell["source"].endswith("_explorer"):
            before, after = lab.move_a_control(lab.scroll_to(index))
            assert before != after
            explorers += 1
            lab.keep_screenshot(f"{name}-{explorers}")
    assert explorers > 0


def test_jupyterlab_refuses_a_visitor_without_the_token(lab):
    visitor = lab.browser.new_context()
    assert visitor.request.get(f"{lab.address}/api/contents").status == 403
    visitor.close()
