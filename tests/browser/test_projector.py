import pytest

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_each_question_fits_a_projector_with_its_controls_and_picture(lab, theme):
    page = lab.open("classroom_demo", width=1280, height=720)
    lab.command("apputils:change-theme", {"theme": f"JupyterLab {theme}"})
    page.locator(f"body[data-jp-theme-name='JupyterLab {theme}']").wait_for(state="attached")
    lab.command("application:toggle-left-area")
    assert lab.run_all() == []
    screen = page.locator(".jp-NotebookPanel-notebook").bounding_box()
    explorers = [index for index, cell in enumerate(lab.cells()) if cell["cell_type"] == "code"]
    assert len(explorers) >= 8
    for index in explorers:
        cell = lab.scroll_to(index)
        (image := cell.locator("img.widget-image")).wait_for()
        question = cell.locator("xpath=preceding-sibling::*[1]")
        question.evaluate("cell => cell.scrollIntoView({block: 'start'})")
        top, picture = question.bounding_box()["y"], image.bounding_box()
        assert picture["y"] + picture["height"] - top <= screen["height"] and picture["width"] >= 800
        assert not cell.locator(".cm-editor").is_visible()
        lab.keep_screenshot(f"projector-{theme}-{index:02}")
