import io
import json
import os
import re
import subprocess
import sys
from html import unescape

import nbformat
import numpy as np
import pytest
from browser.site import file_at, serious_findings, visit
from catalog import NOTEBOOKS, ROOT, cells
from homework.sets import SETS, SOLUTION, source
from PIL import Image
from sweeps import sweep

from ssplsa_course import cli
from ssplsa_course.editions.exhibits import exhibit_of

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
            followed = [other for other in after if other != control and after[other] != before[other]]
            said = form.locator(".moved").inner_text()
            assert after[control] != before[control]
            if after.get("corpus") == before.get("corpus"):  # another corpus has other values at the same stops
                assert all(f"is now {view.explorer.controls[other].text(after[other])}" in said for other in followed)

            address, alt = form.locator("img").evaluate("image => image.decode().then(() => [image.src, image.alt])")
            drawn = Image.open(io.BytesIO(view.explorer.png(**after)))
            assert np.array_equal(Image.open(file_at(address)), drawn.convert("RGB")), after
            assert alt.startswith(" ".join(drawn.info["Title"].split()).rstrip(".")) and view.explorer.alt in alt


@every_notebook
def test_a_lesson_has_its_figures_folds_and_links(site, page, name):
    visit(page, site / "notebooks" / f"{name}.html")
    pictures = [out for cell in cells(name, "code") for out in cell.outputs if "image/png" in out.get("data", {})]
    shown = page.locator("article img").evaluate_all("images => images.map(i => [i.naturalWidth, i.alt])")
    assert len(shown) == len(pictures) and all(width and ". " in alt for width, alt in shown)
    assert page.locator("details.right").count() == len(cells(name, tag="quiz"))
    assert page.locator("summary:text-is('Solution')").count() == len(cells(name, tag="exercise"))
    for fold in page.locator("details:has(summary:text-matches('^(Hint|Solution|.a. .*)$'))").all()[-5:]:
        assert not fold.locator("> :not(summary)").first.is_visible()
        fold.locator("summary").press("Enter")
        assert fold.locator("> :not(summary)").first.is_visible()
    assert page.locator("a.prev-page").count() == page.locator("a.next-page").count() == 1

    with page.expect_download() as download:
        page.get_by_text("Download the notebook", exact=True).click()
    copy = nbformat.read(download.value.path(), as_version=4)
    assert download.value.suggested_filename == f"{name}.ipynb"
    assert copy == nbformat.read(site / "notebooks" / f"{name}.ipynb", as_version=4)
    assert len(copy.cells) == len(cells(name)) - len(cells(name, tag="guard"))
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


# axe finds faults of the templates, so one page of each kind will do.
@sweep(PAGES, in_ci=["index", "search", "docs/api", "docs/results", "notebooks/07_fake_labels"])
def test_a_page_is_readable_on_a_laptop_and_in_the_dark_on_a_phone(site, page, name):
    visit(page, site / f"{name}.html")
    page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
    for width, scheme in (1280, "light"), (390, "dark"):
        page.set_viewport_size({"width": width, "height": 720})
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert serious_findings(page) == []


def test_the_search_finds_a_lesson(site, page):
    visit(page, site / "index.html")
    page.get_by_placeholder("Search").fill("orphan")
    page.keyboard.press("Enter")
    page.locator("#search-results a", has_text="Fake labels").first.click()
    page.wait_for_url(re.compile("07_fake_labels"))
    assert "Fake labels" in page.title()


def test_no_homework_solution_is_in_it(site):
    texts = [file.read_text(encoding="utf-8") for file in site.rglob("*") if file.suffix in (".html", ".ipynb", ".md")]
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
