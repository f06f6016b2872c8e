"""Record the playground's still pictures and the README's animation: python tests/browser/animation.py"""

import io
import json
import shutil
import sys
import tempfile
from itertools import product
from pathlib import Path

from PIL import Image

from ssplsa_course.kit.png import encode
from ssplsa_course.kit.scenes import SCENES, STILL_SETTINGS, checked, still_file

ROOT = Path(__file__).parents[2]
TITLE = "The playground"


def screenshot(playground):
    return Image.open(io.BytesIO(playground.screenshot())).convert("RGB")


def record_stills(page, folder):
    for scene, options in SCENES.items():
        menus = {name: options[name] for name in STILL_SETTINGS[scene]}
        for values in product(*menus.values()):
            start = dict(zip(menus, values, strict=True))
            playground = open_playground(page, folder, scene, [], **start)
            if scene == "line":
                playground.evaluate("shown => { while (shown.scene.query()) shown.tap(shown.scene.query()) }")
            finish(playground)
            file = still_file(checked(scene, [], start))
            texts = {"Title": TITLE, "Comment": json.dumps({"words": file.name, "numbers": {}})}
            file.write_bytes(encode(screenshot(playground).quantize(dither=Image.Dither.NONE), texts))


def record_animation(page, folder):
    frames, durations = [], []
    for start, stride in ({"data": "blobs"}, 1), ({"data": "moons", "model": "spreading"}, 2):
        playground = open_playground(page, folder, **start)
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
