import subprocess
import sys

import pytest
from catalog import NOTEBOOKS, ROOT, cells

pytestmark = pytest.mark.slow


def test_the_site_shows_every_lesson_with_its_formulas_and_figures(chromium, tmp_path):
    pytest.importorskip("myst_nb", reason="It is in the site extra.")
    site = tmp_path / "site"
    subprocess.run([sys.executable, "-m", "sphinx", "-q", "-W", "-c", ROOT / "docs", ROOT, site], check=True)
    page = chromium.new_page(offline=True)
    for name in NOTEBOOKS:
        page.goto((site / "notebooks" / f"{name}.html").as_uri())
        pictures = [out for cell in cells(name, "code") for out in cell.outputs if "image/png" in out.get("data", {})]
        shown = page.locator("article img").evaluate_all("images => images.map(i => [i.naturalWidth, i.alt])")
        assert len(shown) == len(pictures) and all(width and ".png" not in alt for width, alt in shown)
        assert page.locator(".sidebar-tree a").count() > len(NOTEBOOKS)
        page.wait_for_function("[...document.querySelectorAll('.math')].every(m => m.querySelector('mjx-container'))")
        assert page.locator("mjx-merror").count() == 0
    page.close()
