import os
import shutil

import pytest
from browser.lab import launched


def unavailable(reason):
    (pytest.fail if os.environ.get("SSPLSA_REQUIRE_BROWSER") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def chromium():
    names = (os.environ.get("SSPLSA_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        unavailable("No Chromium on the PATH; SSPLSA_CHROMIUM can name one.")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        unavailable("Playwright is missing; it is in the dev extra.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def lab_server(chromium, tmp_path_factory):
    with launched(chromium, tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(lab_server):
    yield lab_server
    lab_server.close()
