"""JupyterLab in a real Chromium, driven as a student would drive it."""

import itertools
import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat

MINUTES = 60_000
CURRENT = "window.jupyterapp.shell.currentWidget"
OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--expose-app-in-browser",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def glance(seconds):
    """Code that sets for how long the labeling widget ignores clicks on a new document."""
    return f"import unittest.mock; _ = unittest.mock.patch('ssplsa_course.labeling.widget.GLANCE', {seconds}).start()"


@contextmanager
def launched(browser, home, *options):
    """JupyterLab as `ssplsa lab` starts it, for a user whose Jupyter folders are in `home`."""
    folder, log, token = home / "my course", home / "log", secrets.token_hex()
    places = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "ssplsa_course.cli", "lab", *OPTIONS, "--port", "0", *options, folder]
    with log.open("w") as output:
        environment = os.environ | places | {"JUPYTER_TOKEN": token}
        server = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 60
        while not (printed := re.search(r"running at (http://[^/]+)(\S+)\n", log.read_text())):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield Lab(browser, server, printed[1], printed[2], token, folder)
    finally:
        server.terminate()
        server.wait(30)


class Lab:
    def __init__(self, browser, server, address, first_page, token, folder):
        self.browser, self.server, self.address, self.token, self.folder = browser, server, address, token, folder
        self.first_page = first_page.replace("token=...", f"token={token}")  # Jupyter prints no token that it was given
        self.workspaces = itertools.count()
        self.page = None

    def write(self, name, *cells):
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=list(cells), metadata=kernel), self.folder / f"{name}.ipynb")

    def open(self, name):
        """Open the student's copy of a notebook in a workspace of its own."""
        return self.visit(f"/lab/workspaces/test{next(self.workspaces)}/tree/{name}.ipynb?token={self.token}")

    def visit(self, path):
        """Go to a notebook in a fresh page of a projector's size, and wait for its kernel."""
        self.close()
        self.page = self.browser.new_page(viewport={"width": 1280, "height": 720})
        self.page.goto(self.address + path)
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

    def restart_kernel(self):
        self.page.evaluate(f"async () => {{ await {CURRENT}.sessionContext.restartKernel() }}")
        self.wait_until_idle()

    def execute(self, code):
        """Run code in the notebook's kernel, outside any cell."""
        kernel = f"{CURRENT}.sessionContext.session.kernel"
        reply = self.page.evaluate(f"async code => (await {kernel}.requestExecute({{code}}).done).content", code)
        assert reply["status"] == "ok", reply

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
        if (text := cell.locator(".widget-text input:visible")).count():
            text.first.fill("what a dreadful, boring day")
            text.first.press("Enter")
        elif (handle := cell.locator(".noUi-handle:visible")).count():
            at_the_end = handle.first.get_attribute("aria-valuenow") == handle.first.get_attribute("aria-valuemax")
            handle.first.press("ArrowLeft" if at_the_end else "ArrowRight")
        else:
            menu = cell.locator("select:visible").first
            menu.select_option(index=0 if menu.evaluate("menu => menu.selectedIndex") else 1)
        if (run := cell.get_by_role("button", name="Run", exact=False).filter(has_text="Run")).count():
            run.click()
        cell.locator(f'img.widget-image:not([src="{source}"], .ssplsa-stale)').wait_for(timeout=2 * MINUTES)
        return before, image.screenshot()
