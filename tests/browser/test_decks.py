import re
from pathlib import Path

import pytest
from browser.site import serious_findings, visit
from catalog import NOTEBOOKS
from sweeps import sweep

pytestmark = pytest.mark.slow
FAULTS = Path(__file__).with_name("fit.js").read_text(encoding="utf-8")
ANSWERS_ON_SHOW = (
    "[...document.querySelectorAll('.present .answer')].map(a => getComputedStyle(a).visibility == 'visible')"
)


def open_deck(page, site, name, suffix=""):
    size = visit(page, site / "slides" / f"{name}.html", suffix)
    page.wait_for_function("Reveal.isReady()")
    return size


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_slide_fits_and_keeps_its_answers_for_a_key(site, page, name):
    assert open_deck(page, site, name) < 1_500_000
    faults = {}
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        assert page.evaluate("Reveal.getIndices().h") == number
        for shown in range(len(page.evaluate(ANSWERS_ON_SHOW))):
            assert sum(page.evaluate(ANSWERS_ON_SHOW)) == shown
            page.keyboard.press("Space")
        assert all(page.evaluate(ANSWERS_ON_SHOW))
        if found := page.evaluate(f"document.fonts.ready.then({FAULTS})"):
            faults[number + 1] = found
        for field in page.locator(".present :is(input, select)").all():
            before = page.locator(".present .explorer img").get_attribute("src")
            field.press("ArrowRight" if field.input_value() == "0" else "ArrowLeft")
            assert page.locator(".present .explorer img").get_attribute("src") != before
        page.keyboard.press("PageDown")  # a presenter's clicker, even from a control
    assert faults == {}


# One style sheet prints every deck, and the test above shows that each slide fits its page.
@sweep(NOTEBOOKS, in_ci=["07_fake_labels"])
def test_a_deck_prints_one_page_a_slide(site, page, name):
    open_deck(page, site, name)
    n_slides = page.evaluate("Reveal.getTotalSlides()")
    open_deck(page, site, name, "?print-pdf")
    page.wait_for_selector(".pdf-page")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == n_slides


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_kind_of_slide_passes_axe(site, page, scheme):
    page.emulate_media(color_scheme=scheme)
    open_deck(page, site, "07_fake_labels")
    kinds = page.locator(".sheet").evaluate_all("sheets => sheets.map(sheet => sheet.className)")
    for kind in set(kinds):
        page.evaluate(f"Reveal.slide({kinds.index(kind)}, 0, 9)")
        assert serious_findings(page) == [], kind


def test_the_speakers_window_shows_the_notes(site, page):
    open_deck(page, site, "classroom_demo", "#/1")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    opened.value.get_by_text("Raise the labeled ratio").wait_for()
    assert not page.get_by_text("Raise the labeled ratio").first.is_visible()
