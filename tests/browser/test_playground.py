"""The playground under a mouse, a finger and a keyboard, by itself and in JupyterLab."""

import pytest
from browser.playground import TAG, bars, finish, on_screen, open_playground
from browser.site import serious_findings
from nbformat.v4 import new_code_cell

from ssplsa_course.kit.scenes import SCENES

pytestmark = pytest.mark.slow
EMPTY_PLACE = {"x": 0.93, "y": 0.07}


@pytest.fixture
def phone(chromium):
    with chromium.new_context(viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True) as context:
        yield context.new_page()


def state(playground):
    return playground.evaluate("shown => shown.state")


def point(playground, row):
    return playground.evaluate("(shown, row) => shown.scene.points[row]", row)


def picture(playground):
    return playground.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    places = [[a + (b - a) * part / 8 for a, b in zip(start, end, strict=True)] for part in range(9)]
    for position, (x, y) in enumerate(places):
        kind = "touchMove" if position else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_play_moves_the_boundary_and_stops_and_reset_takes_it_back(page, tmp_path, expect):
    playground = open_playground(page, tmp_path)
    first, before = picture(playground), bars(playground)
    assert before["labels alone"] == before["Gaussian mixture"]
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Step")).to_be_disabled()
    expect(page.get_by_role("button", name="Play")).to_be_enabled()
    assert bars(playground)["Gaussian mixture"] > bars(playground)["labels alone"] == before["labels alone"]
    page.get_by_role("button", name="Reset").click()
    assert picture(playground) == first


def test_a_mouse_shows_and_hides_labels_and_drags_and_adds_points(page, tmp_path):
    playground = open_playground(page, tmp_path)
    for is_known in True, False:
        page.mouse.click(*on_screen(playground, point(playground, 40)))
        assert point(playground, 40)["known"] is is_known
    page.mouse.click(*on_screen(playground, point(playground, 0)))
    assert point(playground, 0)["known"], "the last label of a class stays"

    page.mouse.click(*on_screen(playground, EMPTY_PLACE))
    added = point(playground, 200)
    page.mouse.down()
    page.mouse.move(*on_screen(playground, {"x": 0.1, "y": 0.7}), steps=5)
    page.mouse.up()
    assert point(playground, 200) == pytest.approx(added | {"x": 0.1, "y": 0.7}, abs=0.005)
    assert point(playground, 201) is None and len(state(playground)["placed"]) == 2


def test_a_finger_taps_and_drags_a_point_and_elsewhere_scrolls_the_page(phone, tmp_path):
    playground = open_playground(phone, tmp_path)
    assert phone.get_by_role("button", name="Play").bounding_box()["y"] < 450
    phone.evaluate("document.body.style.height = '3000px'")
    phone.touchscreen.tap(*on_screen(playground, point(playground, 40)))
    assert point(playground, 40)["known"]
    swipe(phone, on_screen(playground, point(playground, 40)), on_screen(playground, EMPTY_PLACE))
    assert point(playground, 40)["y"] == pytest.approx(EMPTY_PLACE["y"], abs=0.01) and phone.evaluate("scrollY") == 0
    before = state(playground)
    swipe(phone, on_screen(playground, {"x": 0.05, "y": 0.75}), on_screen(playground, {"x": 0.05, "y": 0.3}))
    phone.wait_for_function("scrollY > 50")
    assert state(playground) == before


def test_a_keyboard_does_the_same(page, tmp_path):
    playground = open_playground(page, tmp_path)
    page.get_by_role("button", name="Ask the model").press("Enter")
    asked = playground.evaluate("shown => shown.scene.points.indexOf(shown.scene.query())")
    playground.locator("canvas").press("Enter")
    assert state(playground)["tapped"] == [asked]
    before = point(playground, asked)
    page.keyboard.press("Shift+ArrowUp")
    assert point(playground, asked)["y"] == pytest.approx(before["y"] - 0.025, abs=0.001)


@pytest.mark.parametrize("model", SCENES["plane"]["model"])
def test_a_reader_who_follows_the_model_ties_the_race(page, tmp_path, model):
    playground = open_playground(page, tmp_path, data="moons", model=model)
    for _ in range(3):
        finish(playground)
        page.get_by_role("button", name="Ask the model").click()
        page.mouse.click(*on_screen(playground, playground.evaluate("shown => shown.scene.query()")))
    finish(playground)
    *_, own, rival = bars(playground).items()
    assert rival == ("if the model had chosen the 3 labels", own[1])


@pytest.mark.parametrize("scene", SCENES)
def test_the_address_brings_the_same_picture_back(page, tmp_path, scene):
    playground = open_playground(page, tmp_path, scene)
    page.get_by_role("button", name="New points").click()
    for field in playground.locator("select, input").all():
        field.press("End")
    page.mouse.click(*on_screen(playground, point(playground, 40)))
    page.mouse.click(*on_screen(playground, EMPTY_PLACE))
    for _ in range(2):
        page.get_by_role("button", name="Step").click()
    page.wait_for_url(f"**{scene}.step=2*")
    before = state(playground), picture(playground)
    page.reload()
    assert (state(playground), picture(playground)) == before and before[0]["tapped"]


@pytest.mark.parametrize("scene", SCENES)
def test_nonsense_in_the_address_is_ignored(page, tmp_path, scene):
    fresh = picture(open_playground(page, tmp_path, scene))
    nonsense = {
        "model": "<b>",
        "data": "constructor",
        "seed": "-1",
        "tapped": "9999_1.5",
        "placed": "1_x_2",
        "ratio": 7,
    }
    query = "&".join(f"{scene}.{name}={value}" for name, value in nonsense.items())
    assert picture(open_playground(page, tmp_path, scene, query=f"?{query}")) == fresh


def test_only_the_chosen_controls_show(page, tmp_path):
    playground = open_playground(page, tmp_path, "triangle", ["aspects"], model="plsa")
    assert [field.get_attribute("name") for field in playground.locator("select, input").all()] == ["aspects"]
    assert not page.get_by_role("button", name="Ask the model").is_visible()


def test_it_redraws_for_the_dark_and_passes_axe_in_both(phone, tmp_path):
    playground = open_playground(phone, tmp_path, "triangle")
    light = picture(playground)
    assert serious_findings(phone) == [] and phone.evaluate("document.documentElement.scrollWidth") <= 390
    phone.emulate_media(color_scheme="dark")
    phone.wait_for_function(f"light => document.querySelector('{TAG}').canvas.toDataURL() !== light", arg=light)
    phone.evaluate("document.body.style.background = '#121212'")
    assert serious_findings(phone) == []


def test_in_jupyterlab_it_keeps_its_keys_and_outlives_the_kernel(lab):
    code = "from ssplsa_course.kit import playground\nplayground('line')"
    lab.write("playgrounds", new_code_cell(code), new_code_cell("playground(data='moons')"))
    page = lab.open("playgrounds")
    assert lab.run_all() == []
    lab.restart_kernel()
    playground = lab.scroll_to(1).locator(TAG)
    playground.locator("canvas").click(position={"x": 5, "y": 5})
    for key in "ArrowUp", "a", "d", "d":
        page.keyboard.press(key)
    playground.get_by_role("button", name="Step").click()
    assert (len(lab.cells()), state(playground)["step"], len(state(playground)["placed"])) == (2, 1, 1)
    lab.keep_screenshot("playground")
