"""A reduced site, built as an instructor would: by the installed wheel, far from the repository."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from catalog import NOTEBOOKS, ROOT

COLAB = "https://github.com/OWNER/REPOSITORY/tree/main/colab"
TYPESET = "[...document.querySelectorAll('.math')].every(formula => formula.querySelector('mjx-container'))"
ONE_STEP_AWAY = """form => {
    const pictures = JSON.parse(form.querySelector('script').textContent);
    const steps = picture => picture.at.reduce((sum, stop, i) => sum + Math.abs(stop - pictures[0].at[i]), 0);
    return pictures.filter(picture => steps(picture) === 1).map(picture => new URL(picture.wide, location).href);
}"""


def built_from_a_wheel(folder):
    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(folder / "installed")}
        done = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stderr

    litter = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__", "my_course")
    shutil.copytree(ROOT, folder / "copy", ignore=litter)
    python("-m", "pip", "install", "--no-deps", "--target", "installed", "./copy")
    assert not list(folder.glob("installed/**/hw*.ipynb"))
    assert (folder / "installed/ssplsa_course/manual/conf.py").exists()
    complaints = python("-m", "ssplsa_course.cli", "site", "site", "--quick", "--colab", COLAB)
    assert b"WARNING" not in complaints and b"ERROR" not in complaints, complaints
    shutil.rmtree(folder / "copy")  # the hand-out was made from it
    assert sorted(path.name for path in folder.iterdir()) == ["installed", "site"]
    python("-m", "ssplsa_course.cli", "lab", "--copy-only")
    assert sorted(path.stem for path in (folder / "my_course").glob("*.ipynb")) == list(NOTEBOOKS)


def file_at(address):
    assert address.startswith("file:"), f"{address} needs a network"
    return Path(url2pathname(urlsplit(address).path))


def visit(page, file, suffix=""):
    """Open a page, wait for its formulas, and scroll to its explorers. Returns the bytes that it loaded."""
    loaded, errors = set(), []
    listeners = {"request": lambda request: loaded.add(request.url), "pageerror": lambda error: errors.append(error)}
    for event, listener in listeners.items():
        page.on(event, listener)
    page.goto(file.as_uri() + suffix)
    page.wait_for_function(TYPESET)
    page.evaluate("document.fonts.ready")
    for explorer in page.locator("article form.explorer").all():
        explorer.scroll_into_view_if_needed()
        fetched_ahead = set(explorer.evaluate(ONE_STEP_AWAY))
        while not fetched_ahead <= loaded:
            page.wait_for_event("request")
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert not errors and page.locator("mjx-merror").count() == 0
    return sum(file_at(address).stat().st_size for address in loaded)


def serious_findings(page):
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page).response["violations"]
    serious = (fault for fault in found if fault["impact"] in ("serious", "critical"))
    return [(fault["id"], fault["nodes"][0]["html"][:200], fault["nodes"][0]["failureSummary"]) for fault in serious]
