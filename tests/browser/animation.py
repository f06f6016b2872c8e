"""Record the README's animation from the front page of a full build: python tests/browser/animation.py site"""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image

MOVES = [("ratio", "ArrowRight", 5), ("ratio", "ArrowLeft", 7), ("ratio", "ArrowRight", 2)]
MOVES += [("n_aspects", "ArrowRight", 2), ("n_aspects", "ArrowLeft", 2)]

if __name__ == "__main__":
    from playwright.sync_api import sync_playwright  # pytest imports this file, with or without the dev extra

    frames = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(Path(sys.argv[1], "index.html").resolve().as_uri())
        form = page.locator("form.explorer")
        for name, key, times in MOVES:
            for _ in range(times):
                form.locator("img").evaluate("image => image.decode()")
                frames.append(Image.open(io.BytesIO(form.screenshot())).convert("RGB"))
                form.locator(f"[name={name}]").press(key)
    frames[0].save(
        Path(__file__).parents[2] / "docs" / "explorer.gif",
        save_all=True,
        append_images=frames[1:],
        duration=700,
        loop=0,
    )
