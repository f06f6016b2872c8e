import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
from browser.lab import launched
from browser.site import built_from_a_wheel
from filelock import FileLock


@pytest.fixture(scope="module")
def chromium():
    """For one file at a time: Playwright holds the thread's event loop, which other tests need."""
    names = (os.environ.get("SSPLSA_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("No Chromium on the PATH; SSPLSA_CHROMIUM can name one.")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        pytest.skip("Playwright is missing; it is in the dev extra.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def expect(chromium):
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect


@pytest.fixture(scope="module")
def lab_server(chromium, tmp_path_factory):
    with launched(chromium, tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(lab_server):
    yield lab_server
    lab_server.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """SSPLSA_SITE can name a full build, to check that instead."""
    if "SSPLSA_SITE" in os.environ:
        return Path(os.environ["SSPLSA_SITE"]).resolve()
    if not find_spec("sphinx_revealjs"):
        pytest.skip("The site extra is missing.")
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "wheel-site"
    with FileLock(folder.with_suffix(".lock")):  # the workers share one build
        if not (built := folder.with_suffix(".built")).exists():
            shutil.rmtree(folder, ignore_errors=True)
            built_from_a_wheel(folder)
            built.touch()
    return folder / "site"


@pytest.fixture
def page(chromium):
    with chromium.new_context(offline=True, viewport={"width": 1280, "height": 720}) as context:
        yield context.new_page()
