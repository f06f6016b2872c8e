"""Record the playground's still pictures and the README's animation: python tests/browser/animation.py"""

import io
import json
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image

from ssplsa_course.kit.png import encode

ROOT = Path(__file__).parents[2]
STILLS = {
    "blobs": ("plane", {"data": "blobs"}),
    "moons": ("plane", {"data": "moons", "model": "spreading"}),
    "uneven": ("plane", {"data": "uneven"}),
    "misleading": ("plane", {"data": "misleading"}),
    "triangle": ("triangle", {}),
    "line": ("line", {}),
}
TITLE = "The playground"


def screenshot(playground):
    return Image.open(io.BytesIO(playground.screenshot())).convert("RGB")


def record_stills(page, folder):
    for name, (scene, start) in STILLS.items():
        playground = open_playground(page, folder, scene, [], **start)
        if scene == "line":
            playground.evaluate("shown => [0, 1, 2].forEach(() => shown.tap(shown.scene.query()))")
        finish(playground)
        texts = {"Title": TITLE, "Comment": json.dumps({"words": name, "numbers": {}})}
        picture = screenshot(playground).quantize(dither=Image.Dither.NONE)
        (ROOT / "ssplsa_course/static" / f"{name}.png").write_bytes(encode(picture, texts))


def record_animation(page, folder):
    frames, durations = [], []
    for scene, start, stride in (*STILLS["blobs"], 1), (*STILLS["moons"], 2):
        playground = open_playground(page, folder, scene, **start)
        for frame in range(14):
            frames.append(screenshot(playground))
            durations.append(1600 if frame in (0, 13) else 250)
            playground.evaluate("(shown, n) => { while (n-- && !shown.scene.isDone()) shown.step() }", stride)
    frames[0].save(ROOT / "docs/playground.gif", save_all=True, append_images=frames[1:], duration=durations, loop=0)


if __name__ == "__main__":
    sys.path[0] = str(ROOT / "tests")  # in place of this folder, whose site.py would hide Python's
    from browser.playground import finish, open_playground
    from playwright.sync_api import sync_playwright  # pytest imports this file, with or without the dev extra

    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 872, "height": 600})
        record_stills(page, Path(scratch))
        record_animation(page, Path(scratch))
