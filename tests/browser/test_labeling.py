import csv

import nbformat
import pytest

from ssplsa_course.lessons.your_own_texts.labeling import GLANCE

pytestmark = pytest.mark.slow

MARKUP = "<script>alert(1)</script> $x$ **bold** <b>tag</b>"
CLASS = "$y$ <i>é</i> *z*"
CODE = """
from ssplsa_core import MislabelingPLSA, read_corpus
from ssplsa_core.corpora.answers import Answers
from ssplsa_course.lessons.your_own_texts.labeling import label_training_set

answers = Answers("marked_up.csv", read_corpus("marked_up.csv"))
label_training_set(answers, MislabelingPLSA(), batch_size=2)
"""


def test_answers_appear_as_typed_and_outlive_the_kernel(lab):
    from playwright.sync_api import expect

    with (lab.folder / "marked_up.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(f"{MARKUP} document {n} about topic{n % 3}", "" if n else CLASS) for n in range(20)]
        csv.writer(file).writerows([("text", "label"), *rows])
    data = (lab.folder / "marked_up.csv").read_bytes()
    cells = [nbformat.v4.new_code_cell(CODE.strip()), nbformat.v4.new_markdown_cell("MathJax is awake: $x$")]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab.folder / "labeling.ipynb")
    page = lab.open("labeling")
    widget = page.locator(".ssplsa-labeler")
    document = widget.locator(".ssplsa-page")

    def press(name, n_labeled, click_count=1):
        page.wait_for_timeout(1000 * GLANCE + 100)
        widget.get_by_role("button", name=name, exact=True).click(click_count=click_count, delay=60)
        expect(widget).to_contain_text(f"{n_labeled} of 20 labeled", timeout=30_000)

    assert lab.run_all() == []
    expect(document).to_contain_text(MARKUP, timeout=30_000)
    press(CLASS, 2, click_count=2)
    widget.get_by_placeholder("name of a new class").press_sequentially("Ελλάδα")
    press("Add class and label", 3)
    press("Ελλάδα", 4)
    press(CLASS, 5)
    press("Undo", 4)
    page.locator("mjx-container").first.wait_for(state="attached")
    assert widget.locator("mjx-container, script, .ssplsa-page *").count() == 0
    lab.keep_screenshot("labeling")

    lab.command("notebook:clear-all-cell-outputs")
    page.evaluate("async () => { await window.jupyterapp.shell.currentWidget.sessionContext.restartKernel() }")
    lab.wait_until_idle()
    assert lab.run_all() == [] and lab.cells()[0]["execution_count"] == 1
    expect(widget).to_contain_text("4 of 20 labeled", timeout=30_000)
    press("Ελλάδα", 5)
    assert (lab.folder / "marked_up.csv").read_bytes() == data
