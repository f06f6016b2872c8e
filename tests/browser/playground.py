"""The playground by itself in a page, for its tests, its benchmark and its pictures."""

from ssplsa_course.kit.scenes import STATIC, checked, element

TAG = "few-labels-playground"
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Playground</title>
<meta name="viewport" content="width=device-width"><style>:root {{ color-scheme: light dark }}</style>
<body style="margin: 16px; font: 16px sans-serif"><main>{element}</main><script>{script}</script>"""


def open_playground(page, folder, scene="plane", controls=None, query="", **start):
    html = element(checked(scene, controls, start), "", in_address=True)
    file = folder / "playground.html"
    file.write_text(PAGE.format(element=html, script=(STATIC / "playground.js").read_text("utf-8")), "utf-8")
    page.goto(file.as_uri() + query)
    return page.locator(TAG)


def finish(playground):
    playground.evaluate("shown => { while (!shown.scene.isDone()) shown.step() }")


def bars(playground):
    return playground.evaluate("shown => Object.fromEntries(shown.scene.bars().map(bar => [bar.name, bar.fraction]))")


def on_screen(playground, place):
    box = playground.locator("canvas").bounding_box()
    return box["x"] + place["x"] * box["width"], box["y"] + place["y"] * box["width"]
