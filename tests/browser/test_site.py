import io
import json
import os
import re
import subprocess
import sys
import zipfile
from html import unescape

import numpy as np
import pytest
from browser.site import file_at, serious_findings, visit
from catalog import LESSONS, NOTEBOOKS, ROOT, cells
from homework.sets import SETS, SOLUTION, source
from PIL import Image
from sweeps import sweep

from ssplsa_course import cli
from ssplsa_course.editions.exhibits import exhibit_of
from ssplsa_course.editions.site.gallery import NARROW_DPI
from ssplsa_course.editions.student import appears_in
from ssplsa_course.kit.narrow import FONT_SIZE, WIDTH

pytestmark = pytest.mark.slow
every_notebook = pytest.mark.parametrize("name", NOTEBOOKS)
PAGES = ["index", "data/README", "search"]
PAGES += [f"docs/{page.stem}" for page in sorted((ROOT / "docs").glob("*.md"))]
PAGES += [f"notebooks/{name}" for name in NOTEBOOKS]
READOUTS = """form => [...form.querySelectorAll('input, select')].map(
    field => [field.name, field.selectedOptions?.[0].text ?? field.nextElementSibling.textContent])"""


def settings_shown(form, view):
    """Read off the controls, as a student would."""
    texts, settings = dict(form.evaluate(READOUTS)), {}
    assert set(texts) == set(view.shown)
    for name, control in view.explorer.controls.items():
        by_text = {control.text(value): value for value in control.options(settings)}
        settings[name] = by_text[texts[name]] if name in texts else view.start[name]
    return settings


# One script moves every explorer. These have dropdowns, sliders that follow another, and two explorers on a page.
@sweep(NOTEBOOKS, in_ci=["00_start_here", "05_plsa_em"])
def test_every_control_brings_the_picture_that_the_explorer_draws(site, page, name):
    visit(page, site / "notebooks" / f"{name}.html")
    forms = page.locator("form.explorer").all()
    assert len(forms) == sum(cell.source.endswith("_explorer") for cell in cells(name, "code"))
    for form in forms:
        view = exhibit_of(name, form.get_attribute("data-name"))
        assert settings_shown(form, view) == view.start
        for field in form.locator("input, select").all():
            before = settings_shown(form, view)
            field.press("End" if field.input_value() == "0" else "Home")
            after, control = settings_shown(form, view), field.get_attribute("name")
            moved = [name for name, at in view.positions(after).items() if at != view.positions(before)[name]]
            assert moved == [control]

            address, alt = form.locator("img").evaluate("image => image.decode().then(() => [image.src, image.alt])")
            drawn = Image.open(io.BytesIO(view.explorer.png(**after)))
            gaps = abs(np.array(Image.open(file_at(address)), int) - np.array(drawn.convert("RGB")))
            assert gaps.max() < 40 and gaps.mean() < 1, after  # the site's pictures have 256 colors
            assert alt.startswith(" ".join(drawn.info["Title"].split()).rstrip(".")) and view.explorer.alt in alt
            if (reset := form.get_by_role("button", name="Reset")).is_visible():
                reset.click()
                assert settings_shown(form, view) == view.start


def test_a_control_skips_what_was_not_drawn_and_never_moves_another(site, page, tmp_path):
    drawn = [[0, 0], [1, 0], [2, 0], [3, 0], [0, 1], [2, 1]]
    table = [{"at": at, "texts": list(map(str, at)), "wide": "data:,", "title": str(at)} for at in drawn]
    (file := tmp_path / "explorer.html").write_text(f"""<form class="explorer">
        <label><span class="name">step</span><input type="range" max="3"><span></span></label>
        <label><span class="name">start</span><select><option value="0">a<option value="1">b</select></label>
        <img><p class="limits"><span></span></p><script type="application/json">{json.dumps(table)}</script></form>
        <script src="{(site / "_static/course/explorer.js").as_uri()}"></script>""")
    page.goto(file.as_uri())
    slider, menu = page.locator("input"), page.locator("select")
    slider.press("ArrowRight")
    assert page.locator("option").last.is_disabled()
    slider.press("Home")
    menu.select_option("1")
    for key, stop in ("ArrowRight", "2"), ("ArrowRight", "2"), ("ArrowLeft", "0"), ("End", "2"):
        slider.press(key)
        assert (slider.input_value(), menu.input_value()) == (stop, "1")
    assert "step" in page.locator(".limits").inner_text()


@every_notebook
def test_a_lesson_has_its_figures_folds_and_links(site, page, name):
    visit(page, site / "notebooks" / f"{name}.html")
    on_site = [cell for cell in cells(name, "code") if appears_in(cell, "site")]
    pictures = [out for cell in on_site for out in cell.outputs if "image/png" in out.get("data", {})]
    shown = page.locator("article img").evaluate_all("images => images.map(i => [i.naturalWidth, i.alt])")
    assert len(shown) == len(pictures) and all(width and ". " in alt for width, alt in shown)
    assert page.locator("details.right").count() == len(cells(name, tag="quiz"))
    assert page.locator("summary:text-is('Solution')").count() == len(cells(name, tag="exercise"))
    for fold in page.locator("details:has(summary:text-matches('^(Hint|Solution|.a. .*)$'))").all()[-5:]:
        assert not fold.locator("> :not(summary)").first.is_visible()
        fold.locator("summary").press("Enter")
        assert fold.locator("> :not(summary)").first.is_visible()
    assert page.locator("a.prev-page").count() == page.locator("a.next-page").count() == 1

    assert not re.search(r"^(from \S+ )?import |^show\(", page.locator("article").inner_text(), flags=re.MULTILINE)
    assert "▸" not in page.locator("article").inner_text()
    assert page.get_by_role("link", name="Download the course").get_attribute("href") == "../few-labels.zip"
    if "SSPLSA_SITE" not in os.environ:
        in_colab = f"https://colab.research.google.com/github/OWNER/REPOSITORY/blob/main/colab/{name}.ipynb"
        assert page.get_by_text("Open in Colab", exact=True).get_attribute("href") == in_colab


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_light_has_no_dead_link_and_fits_a_laptop_and_a_phone(site, page, name):
    assert visit(page, site / f"{name}.html") < 1_500_000
    links = page.locator("article a[href]:not([href^=http])").evaluate_all("links => links.map(link => link.href)")
    assert [link for link in links if not file_at(link).exists()] == []
    page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
    for width in 1280, 390:
        page.set_viewport_size({"width": width, "height": 720})
        page.wait_for_function(f"document.documentElement.scrollWidth <= {width}")
    code = page.locator(".cell_input pre")
    assert code.evaluate_all("blocks => blocks.filter(block => block.scrollWidth > block.clientWidth).length") == 0


@every_notebook
def test_on_a_phone_a_figure_is_its_narrow_version_under_a_title_in_text(site, page, name):
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto((site / "notebooks" / f"{name}.html").as_uri())
    is_full_build = "SSPLSA_SITE" in os.environ  # a quick one does not run the lessons
    frames = page.locator(
        "article .cell_output .picture:visible, " * is_full_build + ":is(.explorer, .examples) .picture"
    ).all()
    assert frames
    for frame in frames:
        natural, shown = frame.locator("img").evaluate("i => i.decode().then(() => [i.naturalWidth, i.width])")
        assert natural == WIDTH * NARROW_DPI and FONT_SIZE / 72 * shown / WIDTH >= 11
        assert frame.locator(".title").inner_text().rstrip(".") in frame.locator("img").get_attribute("alt")


def test_on_a_phone_a_printed_table_keeps_each_row_on_one_line(site, page):
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto((site / "notebooks" / "03_confusion_matrix_metrics.html").as_uri())
    rows = page.locator(".stream", has_text="money-fx").first.locator(".line")
    heights = rows.evaluate_all("rows => rows.map(row => row.offsetHeight)")
    assert len(heights) == 9 and max(heights) < 20


def test_the_front_page_plays_starts_the_course_and_hands_it_out(site, page):
    page.set_viewport_size({"width": 390, "height": 720})
    visit(page, site / "index.html")
    assert page.get_by_role("button", name="Play").bounding_box()["y"] < 660
    page.get_by_role("button", name="Step").click()
    page.wait_for_url("**plane.step=1")
    assert page.locator(".map li").count() == len(LESSONS)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the course").click()
    with zipfile.ZipFile(download.value.path()) as handout:
        assert {"few-labels/run.py", "few-labels/colab/00_start_here.ipynb"} <= set(handout.namelist())
    page.get_by_role("link", name="Start the course").click()
    page.wait_for_url("**/00_start_here.html")


# axe finds faults of the templates, so one page of each kind will do.
@sweep(PAGES, in_ci=["index", "search", "docs/api", "docs/results", "notebooks/07_fake_labels"])
def test_a_page_is_readable_on_a_laptop_and_in_the_dark_on_a_phone(site, page, name):
    visit(page, site / f"{name}.html")
    page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
    for width, scheme in (1280, "light"), (390, "dark"):
        page.set_viewport_size({"width": width, "height": 720})
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert serious_findings(page) == []


def test_the_search_finds_a_lesson_with_no_error_and_no_tex(site, page):
    visit(page, site / "index.html")
    page.get_by_placeholder("Search").fill("fake label")
    complaints = []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.keyboard.press("Enter")
    page.get_by_text("Search finished").wait_for()
    assert complaints == [] and not re.search(r"[\\$]", page.locator("#search-results").inner_text())
    page.locator("#search-results a", has_text="Fake labels").first.click()
    page.wait_for_url(re.compile("07_fake_labels"))
    assert "Fake labels" in page.title()


def test_no_homework_solution_is_in_it(site):
    texts = [file.read_text(encoding="utf-8") for file in site.rglob("*.html")]
    with zipfile.ZipFile(site / "few-labels.zip") as handout:
        assert not [name for name in handout.namelist() if re.search("/hw|/tests/|notebooks/homework", name)]
    plain = unescape(re.sub("<[^>]*>", "", "".join(texts)))
    solutions = [found[0] for name in SETS for cell in source(name).cells if (found := SOLUTION.search(cell.source))]
    longest_lines = [max(solution.splitlines(), key=len).strip() for solution in solutions]
    assert longest_lines and [line for line in longest_lines if line in plain or json.dumps(line)[1:-1] in plain] == []
    assert not list(site.rglob("hw*"))


@pytest.mark.parametrize(
    ("option", "message"), [([], "holds other files"), (["--colab", "https://example.org/x"], "folder on GitHub")]
)
def test_a_slip_is_refused_and_nothing_is_written(tmp_path, option, message):
    pytest.importorskip("sphinx_revealjs", reason="It is in the site extra.")
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match=message):
        cli.main(["site", str(tmp_path), *option])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.long  # a second build of the same pages
def test_sphinx_alone_builds_it_with_still_pictures(page, tmp_path):
    pytest.importorskip("sphinx_revealjs", reason="It is in the site extra.")
    subprocess.run([sys.executable, "-m", "sphinx", "-q", "-W", "-c", "docs", ".", tmp_path], cwd=ROOT, check=True)
    visit(page, tmp_path / "notebooks" / "07_fake_labels.html")
    assert page.locator(".explorer img").evaluate("image => image.naturalWidth") > 0
    assert page.locator(".explorer input").count() == 0 and page.locator("mjx-container").count() > 0
