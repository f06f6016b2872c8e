"""JupyterLab in a real Chromium, driven as a student would drive it."""

import itertools
import os
import shutil
from pathlib import Path

from catalog import NOTEBOOKS

MINUTES = 60_000
CURRENT = "window.jupyterapp.shell.currentWidget"


class Lab:
    def __init__(self, browser, address, token, folder):
        self.browser, self.address, self.token, self.folder = browser, address, token, folder
        self.workspaces = itertools.count()
        self.page = None

    def open(self, name, width=1280, height=900):
        """Open the student's copy of a notebook in a fresh page, and wait for its kernel."""
        self.close()
        if not (self.folder / f"{name}.ipynb").exists():
            shutil.copy(NOTEBOOKS[name], self.folder)
        self.page = self.browser.new_page(viewport={"width": width, "height": height})
        workspace = f"test{next(self.workspaces)}"
        self.page.goto(f"{self.address}/lab/workspaces/{workspace}/tree/{name}.ipynb?token={self.token}")
        self.wait_until_idle()
        return self.page

    def close(self):
        if self.page:
            self.page.evaluate("window.jupyterapp.serviceManager.sessions.shutdownAll()")
            self.page.close()
            self.page = None

    def command(self, name, arguments=None):
        self.page.evaluate(
            "async ([n, a]) => { await window.jupyterapp.commands.execute(n, a) }", [name, arguments or {}]
        )

    def wait_until_idle(self):
        status = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
        self.page.wait_for_function(f"{status} === 'idle'", timeout=3 * MINUTES)

    def run_all(self):
        """Run every cell, and return the errors that cells raised."""
        self.command("notebook:run-all-cells")
        self.wait_until_idle()
        code = [cell for cell in self.cells() if cell["cell_type"] == "code"]
        errors = [out["evalue"] for cell in code for out in cell["outputs"] if out["output_type"] == "error"]
        return errors or [f"not run: {cell['source']}" for cell in code if cell["execution_count"] is None]

    def cells(self):
        return self.page.evaluate(f"{CURRENT}.content.model.toJSON().cells")

    def scroll_to(self, index):
        """Bring a cell on screen, since JupyterLab draws only those that are, and return it."""
        self.page.evaluate(
            f"""async (index) => {{
                const notebook = {CURRENT}.content;
                notebook.activeCellIndex = index;
                await notebook.scrollToItem(index, 'start');
            }}""",
            index,
        )
        return self.page.locator(".jp-Notebook .jp-Cell.jp-mod-active")

    def keep_screenshot(self, name):
        """Save a picture of the page, if SSPLSA_SCREENSHOTS names a folder for it."""
        if folder := os.environ.get("SSPLSA_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png")

    def move_a_control(self, cell):
        """Nudge an explorer's first slider, or else its text or dropdown, and wait for a new picture."""
        image = cell.locator("img.widget-image")
        image.wait_for()
        before = image.screenshot()
        source = image.get_attribute("src")
        if (text := cell.locator(".widget-text input")).count():
            text.first.fill("what a dreadful, boring day")
            text.first.press("Enter")
        elif (handle := cell.locator(".noUi-handle")).count():
            at_the_end = handle.first.get_attribute("aria-valuenow") == handle.first.get_attribute("aria-valuemax")
            handle.first.press("ArrowLeft" if at_the_end else "ArrowRight")
        else:
            cell.locator("select").first.select_option(index=1)
        if (run := cell.get_by_role("button", name="Run", exact=False).filter(has_text="Run")).count():
            run.click()
        cell.locator(f'img.widget-image:not([src="{source}"])').wait_for(timeout=2 * MINUTES)
        return before, image.screenshot()
