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
        for field in page.locator(".present .explorer :is(input, select)").all():
            before = page.locator(".present .explorer img").get_attribute("src")
            field.press("ArrowRight" if field.input_value() == "0" else "ArrowLeft")
            assert page.locator(".present .explorer img").get_attribute("src") != before
            page.locator(".present form").evaluate("form => form.reset()")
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


def slide_with(page, part):
    return page.evaluate("part => Reveal.getIndices(document.querySelector(part).closest('section')).h", part)


def speakers_window(page, site, part):
    """The speaker's window and its copy of the slide, at the demo's first slide with this part."""
    open_deck(page, site, "classroom_demo")
    page.evaluate("number => Reveal.slide(number)", slide_with(page, part))
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    opened.value.locator(".speaker-controls-notes .value p").first.wait_for()
    copy = opened.value.frame_locator("#current-slide iframe").locator(f".present {part}")
    copy.wait_for()  # the notes come before the slide
    return opened.value, copy


def test_the_speakers_window_has_the_notes_and_takes_a_clicker(site, page):
    window, _ = speakers_window(page, site, ".explorer")
    number, notes = slide_with(page, ".explorer"), page.locator(".present .notes p").first
    assert notes.text_content() in window.locator(".speaker-controls-notes").text_content() and not notes.is_visible()
    is_at = "([h, f]) => Reveal.getIndices().h === h && (Reveal.getIndices().f ?? -1) === f"
    frame = window.query_selector("#current-slide iframe").content_frame()
    for key, place in ("PageDown", [number, 0]), ("PageDown", [number + 1, -1]), ("PageUp", [number, 0]):
        window.keyboard.press(key)
        for deck in frame, page:
            deck.wait_for_function(is_at, arg=place)


def test_an_explorer_moves_in_both_windows_and_the_clicker_still_works(site, page, expect):
    window, copy = speakers_window(page, site, ".explorer")
    projected = page.locator(".present .explorer")
    for moved, follows in (copy, projected), (projected, copy):
        before, slider = moved.locator("img").get_attribute("src"), moved.locator("input").first
        slider.press("End" if slider.input_value() == "0" else "Home")
        assert (after := moved.locator("img").get_attribute("src")) != before
        expect(follows.locator("img")).to_have_attribute("src", after)
    copy.locator("input").first.press("PageDown")
    expect(page.locator(".present .answer").first).to_be_visible()


def test_the_playground_moves_in_both_windows(site, page, expect):
    _, copy = speakers_window(page, site, "few-labels-playground")
    copy.get_by_role("button", name="Step").press("Enter")
    page.wait_for_function("document.querySelector('.present few-labels-playground').state.step === 1")
    copy.get_by_role("button", name="Step").press("PageDown")
    expect(page.locator(".present .answer").first).to_be_visible()


def test_tab_reaches_the_controls_of_the_slide_on_show_and_no_others(site, page):
    open_deck(page, site, "classroom_demo")
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate("number => Reveal.slide(number)", number)
        reached = set()
        for _ in range(12):
            page.keyboard.press("Tab")
            reached.add(page.evaluate("(s => s && Reveal.getIndices(s).h)(document.activeElement.closest('section'))"))
        has_controls = page.locator(".present :is(a, input, select, button)").count() > 0
        assert reached - {None} == ({number} if has_controls else set())
