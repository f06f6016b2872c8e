import csv

import pytest
from browser.lab import glance
from nbformat.v4 import new_code_cell, new_markdown_cell

from ssplsa_core import read_corpus
from ssplsa_core.corpora.answers import Answers

pytestmark = pytest.mark.slow

MARKUP = "<script>alert(1)</script> $x$ **bold** <b>tag</b>"
CLASS = "$y$ <i>é</i> *z*"
CODE = """
from ssplsa_core import MislabelingPLSA, read_corpus
from ssplsa_core.corpora.answers import Answers
from ssplsa_course.labeling.widget import label_training_set

answers = Answers("marked_up.csv", read_corpus("marked_up.csv"))
label_training_set(answers, MislabelingPLSA(), batch_size=2)
"""


def test_answers_appear_as_typed_and_outlive_the_kernel(lab, expect):
    with (lab.folder / "marked_up.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(f"{MARKUP} document {n} about topic{n % 3}", "" if n else CLASS) for n in range(20)]
        csv.writer(file).writerows([("text", "label"), *rows])
    data = (lab.folder / "marked_up.csv").read_bytes()
    lab.write("labeling", new_code_cell(CODE.strip()), new_markdown_cell("MathJax is awake: $x$"))
    page = lab.open("labeling")
    widget = page.locator(".ssplsa-labeler")
    document = widget.locator(".ssplsa-page")

    def press(name, n_labeled, click_count=1):
        widget.get_by_role("button", name=name, exact=True).click(click_count=click_count, delay=60)
        expect(widget).to_contain_text(f"{n_labeled} of 20 labeled")

    assert lab.run_all() == []
    expect(document).to_contain_text(MARKUP)
    lab.execute(glance(60))
    press(CLASS, 2, click_count=2)
    lab.execute(glance(0))
    widget.get_by_placeholder("name of a new class").press_sequentially("Ελλάδα")
    press("Add class and label", 3)
    press("Ελλάδα", 4)
    press(CLASS, 5)
    press("Undo", 4)
    page.locator("mjx-container").first.wait_for(state="attached")
    assert widget.locator("mjx-container, script, .ssplsa-page *").count() == 0
    lab.keep_screenshot("labeling")

    lab.command("notebook:clear-all-cell-outputs")
    lab.restart_kernel()
    assert lab.run_all() == [] and lab.cells()[0]["execution_count"] == 1
    expect(widget).to_contain_text("4 of 20 labeled")
    press("Ελλάδα", 5)
    assert (lab.folder / "marked_up.csv").read_bytes() == data


TEAM = """
from ssplsa_core import read_corpus
from ssplsa_core.corpora.answers import Answers
from ssplsa_course.lessons.your_own_texts import label_test_set, review_labels

corpus = read_corpus("team.csv")
answers = Answers("team.csv", corpus, labeler="{}", team=["A", "B"], shared=0.5, classes=["food"])
answers.draw_test_set(10)
label_test_set(answers)
"""


def test_two_labelers_share_a_file_and_settle_their_disagreements(lab, expect):
    texts = [f"{MARKUP} document {n} about topic{n % 3}" for n in range(30)]
    (lab.folder / "team.csv").write_text("\n".join(["text", *texts]), encoding="utf-8")
    pages, seen = {}, {"A": [], "B": []}
    for name in seen:
        lab.write(name, new_code_cell(TEAM.format(name).strip()))
        lab.page = None  # so that the first labeler's page stays open
        pages[name] = lab.open(name)
        assert lab.run_all() == []
        lab.execute(glance(0))
    for _ in range(10):
        for name, page in pages.items():
            document = page.locator(".ssplsa-page")
            if MARKUP in (text := document.inner_text()):
                seen[name].append(text)
                if name == "A":
                    page.get_by_role("button", name="food", exact=True).click()
                else:
                    (box := page.get_by_placeholder("name of a new class")).press_sequentially("music")
                    box.press("Enter")
                expect(document).not_to_have_text(text)
    both = set(seen["A"]) & set(seen["B"])
    assert len({*seen["A"], *seen["B"]}) == 10 and 0 < len(both) < 10
    answers = Answers(lab.folder / "team.csv", read_corpus(lab.folder / "team.csv"))
    assert answers.table().groupby(["labeler", "label"]).size().to_dict() == {
        ("A", "food"): len(seen["A"]),
        ("B", "music"): len(seen["B"]),
    }

    pages["A"].close()
    lab.command("notebook:insert-cell-below")
    lab.page.locator(".jp-mod-active .cm-content").fill("review_labels(answers)")
    lab.command("notebook:run-cell")
    review = lab.page.locator(".ssplsa-review")
    expect(review).to_contain_text(f"Disagreements to settle: {len(both)}")
    review.locator("select").nth(1).select_option("music")
    review.get_by_role("button", name="Settle").first.click()
    expect(review).to_contain_text("Saved as “music”", timeout=5_000)
    assert len(answers.disagreements()) == len(both) - 1 and review.locator("mjx-container, script").count() == 0
    lab.keep_screenshot("review")
