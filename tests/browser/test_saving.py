"""A student's last edit, when every save is slow."""

import signal

import nbformat
import pytest
from browser.lab import launched
from nbformat.v4 import new_code_cell

pytestmark = pytest.mark.slow

# Jupyter's configuration. The server writes each save at once, and replies three seconds later.
SLOW_REPLIES = """
import asyncio

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager


class Slow(AsyncLargeFileManager):
    async def save(self, model, path=""):
        saved = await super().save(model, path)
        await asyncio.sleep(3)
        return saved


c.ServerApp.contents_manager_class = Slow
"""
ANSWER = "an_answer_that_is_typed_slowly_while_several_saves_come_and_go"


@pytest.mark.parametrize("way", ["Shut Down", "Ctrl+C"])
def test_all_that_was_typed_is_saved_and_no_dialog_interrupts(way, chromium, tmp_path):
    (tmp_path / "CONFIG").mkdir()
    (tmp_path / "CONFIG/jupyter_server_config.py").write_text(SLOW_REPLIES)
    with launched(chromium, tmp_path) as lab:
        lab.write("work", new_code_cell())
        page = lab.open("work")
        page.locator(".jp-CodeCell .cm-content").click()
        page.keyboard.type(ANSWER[:30], delay=150)
        page.keyboard.press("Control+s")
        page.keyboard.type(ANSWER[30:], delay=150)
        assert page.locator(".jp-Dialog").count() == 0
        if way == "Shut Down":
            page.get_by_role("menuitem", name="File", exact=True).click()
            page.locator(".lm-Menu").get_by_text("Shut Down", exact=True).click()
            page.get_by_role("button", name="Shut Down", exact=True).click()
        else:
            lab.server.send_signal(signal.SIGTERM)  # Jupyter gives a terminal's second Ctrl+C the same handler
        assert lab.server.wait(60) == 0
        page.close()
    assert nbformat.read(lab.folder / "work.ipynb", as_version=4).cells[0].source == ANSWER
    assert "Traceback" not in (tmp_path / "log").read_text() and "not saved" not in (tmp_path / "log").read_text()
