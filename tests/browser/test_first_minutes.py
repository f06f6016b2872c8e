"""The first ten minutes, and the next day."""

import json
from contextlib import closing
from http.client import HTTPConnection

import nbformat
import pytest
from browser.lab import CURRENT, MINUTES, launched
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

pytestmark = pytest.mark.slow

EXPLORER = """
import time

from ssplsa_course.kit import Explorer, Slider
from ssplsa_course.kit.plotting import new_figure

def draw(n):
    time.sleep(60 * (n == 2))
    figure, axes = new_figure(f"The power is {n}")
    axes.plot([x**n for x in range(9)])
    return figure

Explorer(draw, "A power of x.", n=Slider("n", range(1, 5)))
""".strip()
# Jupyter's configuration. The user chooses File > Shut Down while a slow disk is busy with a save.
STOPPED_WHILE_SAVING = """
import time

import nbformat
from jupyter_server.serverapp import ServerApp

import ssplsa_course.saving

ssplsa_course.saving.SECONDS_TO_FINISH_WRITING = {patience}

def write_slowly(*arguments, write=nbformat.write, **options):
    ServerApp.instance().stop()
    time.sleep(3)
    write(*arguments, **options)

nbformat.write = write_slowly
"""
OPACITY = "e => { let o = 1; for (; e; e = e.parentElement) o *= getComputedStyle(e).opacity; return o }"
REDRAWN = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def test_a_first_launch_opens_lesson_0_and_saves_unasked_whatever_the_users_configuration(chromium, expect, tmp_path):
    (configuration := tmp_path / "CONFIG").mkdir()
    elsewhere = {"root_dir": str(configuration), "preferred_dir": str(configuration), "default_url": "/lab"}
    (configuration / "jupyter_server_config.json").write_text(json.dumps({"ServerApp": elsewhere}))
    (configuration / "jupyter_lab_config.py").write_text(f"c.ServerApp.root_dir = {str(configuration)!r}")
    with launched(chromium, tmp_path, "--ip=localhost", "--browser", "firefox") as lab:
        page = lab.visit(lab.first_page)
        expect(page.get_by_role("heading", name="Start here")).to_be_in_viewport()
        lab.keep_screenshot("first-screen")
        assert lab.address.startswith("http://localhost:") and page.get_by_text("Jupyter news").count() == 0

        lab.command("notebook:insert-cell-below")
        file = lab.folder / "00_start_here.ipynb"
        # The wait ends well before JupyterLab's own interval of two minutes.
        with page.expect_response(lambda _: b"my_answer" in file.read_bytes(), timeout=MINUTES):
            page.locator(".jp-CodeCell.jp-mod-active .cm-content").fill("my_answer")
        assert any(cell.source == "my_answer" for cell in nbformat.read(file, as_version=4).cells)
        lab.close()
    assert "To stop" in (tmp_path / "log").read_text()
    assert not list(configuration.rglob("*.jupyterlab-settings")) and not (configuration / "labconfig").exists()


@pytest.mark.parametrize(("patience", "kept"), [(20, "my_answer"), (0, "Start here")])
def test_stopping_during_an_autosave_keeps_it_or_the_one_before_and_frees_the_terminal(patience, kept, tmp_path):
    (tmp_path / "CONFIG").mkdir()
    (tmp_path / "CONFIG/jupyter_server_config.py").write_text(STOPPED_WHILE_SAVING.format(patience=patience))
    save = json.dumps({"type": "notebook", "content": new_notebook(cells=[new_code_cell("my_answer")])})
    with launched(None, tmp_path) as lab, closing(HTTPConnection(lab.address.removeprefix("http://"))) as connection:
        connection.request("PUT", f"/api/contents/00_start_here.ipynb?token={lab.token}", save)
        assert lab.server.wait(30) == 0
    assert kept in nbformat.read(lab.folder / "00_start_here.ipynb", as_version=4).cells[0].source
    assert "Traceback" not in (tmp_path / "log").read_text()


def test_run_all_leaves_the_reader_in_place(lab, expect):
    lab.write("long", *(new_code_cell(f"print('line {n}')") for n in range(30)), new_markdown_cell("The answer"))
    page = lab.open("long")
    (reading := page.locator(".jp-Cell").nth(2)).click()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    page.wait_for_function(f"{CURRENT}.content.model.cells.get(29).executionCount === 30")
    expect(reading).to_be_in_viewport()
    assert page.evaluate(f"{CURRENT}.content.activeCellIndex") == 2


def test_a_double_click_on_a_quiz_option_shows_no_other_answer(lab, expect):
    page = lab.open("01_classification")
    quiz = lab.scroll_to(next(n for n, cell in enumerate(lab.cells()) if "quiz" in cell["metadata"].get("tags", [])))
    quiz.locator("summary").first.dblclick()
    page.evaluate(REDRAWN)
    quiz.locator("summary").last.click()
    expect(quiz.locator("details[open]")).to_have_count(1)
    assert not quiz.locator(".cm-editor").is_visible()
    lab.keep_screenshot("quiz")


def test_an_explorer_says_when_it_is_stale_or_dead_and_what_to_do(lab, expect):
    lab.write("explorer", new_code_cell(EXPLORER, metadata={"jupyter": {"source_hidden": True}}))
    page = lab.open("explorer")
    handle, image = page.locator(".noUi-handle"), page.locator("img.widget-image")
    status = page.locator(".ssplsa-status .widget-html-content")
    assert lab.run_all() == []

    handle.press("ArrowRight")
    expect(status).to_have_text("Refitting…")
    expect(image).to_have_css("opacity", "0.25")
    assert 0 < status.bounding_box()["y"] - handle.bounding_box()["y"] < 50
    lab.command("notebook:interrupt-kernel")
    expect(status).to_contain_text("interrupted")
    lab.keep_screenshot("interrupted")
    handle.press("ArrowRight")
    expect(image).to_have_css("opacity", "1")
    expect(status).to_be_empty()
    lab.keep_screenshot("live")

    lab.restart_kernel()
    lab.keep_screenshot("restarted")
    box = page.locator(".ssplsa-live.jupyter-widgets-disconnected")
    assert "Run All Above" in box.evaluate("box => getComputedStyle(box, '::before').content")
    assert image.evaluate(OPACITY) < 0.5

    lab.command("docmanager:save")
    page = lab.open("explorer")
    expect(page.get_by_text("model not found")).to_be_in_viewport()
    expect(page.get_by_text("Controls need a running notebook")).to_be_in_viewport()
    lab.keep_screenshot("reopened")
    assert lab.run_all() == []
    expect(page.locator("img.widget-image")).to_have_css("opacity", "1")
