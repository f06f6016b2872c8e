import pytest

pytestmark = pytest.mark.slow

SHOWN_WIDTH = "image => Math.min(image.width, image.height * image.naturalWidth / image.naturalHeight)"
FONT_SIZES = "elements => elements.map(element => parseFloat(getComputedStyle(element).fontSize))"


def test_each_question_fits_a_projector_with_large_controls_and_its_picture(lab):
    page = lab.open("classroom_demo")
    lab.command("application:toggle-left-area")
    assert lab.run_all() == []
    screen = page.locator(".jp-NotebookPanel-notebook").bounding_box()
    explorers = [index for index, cell in enumerate(lab.cells()) if cell["source"].endswith("_explorer")]
    assert len(explorers) >= 4
    heights, pictures, labels = {}, {}, {}
    for index in explorers:
        cell = lab.scroll_to(index)
        (image := cell.locator("img.widget-image")).wait_for()
        question = cell.locator("xpath=preceding-sibling::*[1]").locator("h3")
        question.evaluate("question => question.scrollIntoView({block: 'start'})")
        lab.keep_screenshot(f"projector-{index:02}")
        top, picture = question.bounding_box()["y"], image.bounding_box()
        heights[index] = picture["y"] + picture["height"] - top
        pictures[index] = image.evaluate(SHOWN_WIDTH)
        labels[index] = min(cell.locator(".widget-label:visible, .widget-readout:visible").evaluate_all(FONT_SIZES))
        assert not cell.locator(".cm-editor").is_visible()

    lab.command("apputils:change-theme", {"theme": "JupyterLab Dark"})
    page.locator("body[data-jp-theme-name='JupyterLab Dark']").wait_for(state="attached")
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    before, after = lab.move_a_control(lab.scroll_to(explorers[1]))
    lab.keep_screenshot("projector-dark")
    print(f"{screen=} {heights=} {pictures=} {labels=}")
    assert before != after
    assert max(heights.values()) <= screen["height"] and min(pictures.values()) >= 950 and min(labels.values()) >= 20
