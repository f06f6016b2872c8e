"""The widgets under ipywidgets 7's own front end. Notebook 6 stands in for Colab's page, which cannot be run here."""

import json
import os
import secrets
import socket
import subprocess
import time
from pathlib import Path

import nbformat
import pytest
from browser.lab import MINUTES, glance
from nbformat.v4 import new_code_cell, new_notebook

from ssplsa_course.editions import sources
from ssplsa_course.editions.colab import for_colab

pytestmark = pytest.mark.slow

LABELING = """
from ssplsa_core import read_corpus
from ssplsa_core.corpora.answers import Answers
from ssplsa_course.lessons.your_own_texts import label_test_set, practice_file, review_labels

answers = Answers(practice_file(), read_corpus(practice_file()))
answers.draw_test_set(100)
label_test_set(answers)
"""


@pytest.fixture(scope="module")
def server(chromium, installed, tmp_path_factory):
    """Notebook 6's own account of itself: its address, token and folder."""
    folder, log = tmp_path_factory.mktemp("content"), installed.home / "log"
    with socket.create_server(("127.0.0.1", 0)) as free:  # given port 0, Notebook 6 would not say which it took
        port = free.getsockname()[1]
    command = [installed.python, "-m", "notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    with log.open("w") as output:
        environment = installed.environment | {"JUPYTER_TOKEN": secrets.token_hex()}
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 60
        while "Notebook 6.5.7 is running" not in log.read_text() or not list(installed.home.glob("RUNTIME/*.html")):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield json.loads(next(installed.home.glob("RUNTIME/nbserver-*.json")).read_text())
    finally:
        process.terminate()
        process.wait(30)


@pytest.fixture
def run_all(chromium, server, request):
    """Opens a notebook, runs all of it, and returns the page."""
    page = chromium.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(2 * MINUTES)

    def run_all(notebook):
        name = f"{request.node.name}.ipynb"
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, Path(server["notebook_dir"]) / name)
        # A new page asks the kernel which widgets it has, and redraws their cells, which loses a widget just shown.
        # It logs this warning as it asks, so a cell that is run afterwards queues behind the question.
        with page.expect_console_message(lambda message: "fetching individual model state" in message.text):
            page.goto(f"{server['url']}notebooks/{name}?token={server['token']}")
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        page.wait_for_function("Jupyter.notebook.get_cells().every(cell => cell.input_prompt_number !== '*')")
        assert page.locator(".output_error").all_inner_texts() == []
        return page

    yield run_all
    if folder := os.environ.get("SSPLSA_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{request.node.name}.png")
    page.close()


def test_a_dragged_slider_redraws_the_first_lessons_picture(run_all, wheel):
    page = run_all(for_colab(sources.notebooks()["00_start_here"], wheel.as_uri()))
    explorer = page.locator(".ssplsa-live")
    image = explorer.locator("img.widget-image")
    before, source = image.screenshot(), image.get_attribute("src")
    explorer.locator(".ui-slider-handle").first.drag_to(explorer.locator(".widget-readout").first)
    explorer.locator(f'img.widget-image:not([src="{source}"], .ssplsa-stale)').wait_for()
    assert image.screenshot() != before


def test_the_oracle_takes_an_answer(run_all):
    cell = new_code_cell("from ssplsa_course.lessons.active_learning import OracleGame\nOracleGame()")
    game = run_all(new_notebook(cells=[cell])).locator(".ssplsa-oracle")
    before = game.locator("img.widget-image").screenshot()
    game.get_by_role("button", name="food").click()
    game.get_by_text("You said food").wait_for()
    assert game.get_by_text("Question 2 of").is_visible() and game.locator("img.widget-image").screenshot() != before


def test_labels_are_given_by_click_and_by_enter_and_then_reviewed(run_all, expect):
    page = run_all(new_notebook(cells=list(map(new_code_cell, [glance(0), LABELING, "review_labels(answers)"]))))
    labeler, review = page.locator(".ssplsa-labeler"), page.locator(".ssplsa-review")
    labeler.get_by_role("button", name="canteen").click()
    labeler.get_by_text("97 of 100 labeled").wait_for()
    (box := labeler.get_by_placeholder("name of a new class")).press_sequentially("gardening")
    box.press("Enter")
    labeler.get_by_text("98 of 100 labeled").wait_for()

    review.locator("select").first.select_option("my answers")
    for shown in ("1 to 2 of 2", "answer: canteen", "answer: gardening"):  # the heading comes before its rows
        review.get_by_text(shown).wait_for()
    review.locator("select").nth(1).select_option("library")
    review.get_by_role("button", name="Change").first.click()
    review.get_by_text("Saved as “library”").wait_for()
    expect(review.get_by_text("answer: library")).to_have_count(1)
