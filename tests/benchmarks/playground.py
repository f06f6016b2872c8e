"""A step of the playground with its redraw, at 500 points. Run it on an idle machine.

The peer is a frame that only draws 500 dots on the same canvas. Reading a pixel back makes the browser finish painting.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

sys.path[0] = str(Path(__file__).parents[1])
from browser.playground import open_playground  # noqa: E402

from ssplsa_course.kit.scenes import SCENES  # noqa: E402

MILLISECONDS = """(shown, isPeer) => {
    const context = shown.canvas.getContext("2d"), times = [];
    const dots = () => {
        context.clearRect(0, 0, 1, 1);
        for (let i = 0; i < 500; i++) {
            context.beginPath();
            context.arc((i * 0.618) % 1, i / 625, 0.009, 0, 7);
            context.fill();
        }
    };
    for (let seed = 0; seed < 5; seed++) {
        shown.show({ ...shown.start, size: 500, seed });
        while (!shown.scene.isDone()) {
            const started = performance.now();
            if (isPeer) (shown.scene.step(), dots());
            else shown.step();
            context.getImageData(0, 0, 1, 1);
            shown.offsetHeight;
            times.push(performance.now() - started);
        }
    }
    return times;
}"""
CASES = [("plane", {"model": model}) for model in SCENES["plane"]["model"][1:]] + [("triangle", {"aspects": 6})]

with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 390, "height": 700}, device_scale_factor=2)
    for slowdown in 1, 4:
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        peer = np.median(open_playground(page, Path(folder), "line").evaluate(MILLISECONDS, True))
        print(f"CPU slowed {slowdown} times: 500 bare dots take {peer:.1f} ms")
        for scene, start in CASES:
            times = open_playground(page, Path(folder), scene, **start).evaluate(MILLISECONDS, False)
            median, high = np.percentile(times, [50, 95])
            print(f"  {scene} {start}: median {median:.1f} ms ({median / peer:.1f} times), 95% under {high:.1f} ms")
