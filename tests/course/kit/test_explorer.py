from itertools import combinations

import ipywidgets
import pytest
from catalog import EXPLORERS
from matplotlib.legend import Legend

from ssplsa_course.kit import live
from ssplsa_course.kit.controls import Choice, Slider
from ssplsa_course.kit.explorer import STALE, Explorer, Panel
from ssplsa_course.kit.figure_data import series
from ssplsa_course.kit.plotting import new_figure, styled, to_png
from ssplsa_course.kit.png import DPI

CONTROLS = [(name, control) for name, explorer in EXPLORERS.items() for control in explorer.controls]
CHOICES = [(name, control) for name, control in CONTROLS if isinstance(EXPLORERS[name].controls[control], Choice)]


def long_if_it_has_a_run_button(name, *rest):
    """Such an explorer refits many times for one picture."""
    return pytest.param(name, *rest, marks=pytest.mark.long if EXPLORERS[name].run_button else ())


@pytest.mark.slow
@pytest.mark.parametrize(("name", "control"), [long_if_it_has_a_run_button(*pair) for pair in CONTROLS])
def test_a_control_changes_the_plotted_data_between_its_two_ends(name, control):
    explorer = EXPLORERS[name]
    stepped = dict.fromkeys({"iteration"} & explorer.controls.keys(), -1)  # before the first one, all variants agree
    first, last = (data_drawn(explorer, **stepped | {control: end}) for end in (0, -1))
    assert first and first != last


def data_drawn(explorer, **positions):
    """Without titles, axis labels and legends, which can follow a control that the data ignores."""
    extra = {"progress": lambda *_: None} if explorer.run_button else {}
    figure = explorer.draw(**explorer.settings(**positions), **extra)
    word_lists = [text.get_text() for axes in figure.axes if not axes.axison for text in axes.texts]
    return [values.tobytes() for values in series(figure).values()] + word_lists


@pytest.mark.slow
@pytest.mark.long  # the test above draws the first choice and the last
@pytest.mark.parametrize(("name", "control"), CHOICES)
def test_every_choice_draws(name, control):
    explorer = EXPLORERS[name]
    for position in range(len(explorer.controls[control].options(explorer.settings()))):
        assert explorer.png(**explorer.settings(**{control: position})).startswith(b"\x89PNG")


@pytest.mark.slow
@pytest.mark.parametrize("name", [long_if_it_has_a_run_button(name) for name in EXPLORERS])
def test_no_label_leaves_the_picture_or_reaches_the_next_panel_at_the_far_corners(name):
    explorer = EXPLORERS[name]
    extra = {"progress": lambda *_: None} if explorer.run_button else {}
    for positions in ({}, *(dict.fromkeys(explorer.controls, end) for end in (0, -1))):
        assert misplaced(explorer.draw(**explorer.settings(**positions), **extra)) == []


@styled
def misplaced(figure):
    """Measured in the picture's own style and resolution, on which the ticks and the texts' sizes depend."""
    figure.set_dpi(DPI)
    to_png(figure)
    boxes = [axes.get_tightbbox(bbox_extra_artists=[*axes.texts, *axes.findobj(Legend)]) for axes in figure.axes]
    boxes = [box.padded(-1) for box in (*boxes, *(part.get_tightbbox() for part in (*figure.legends, *figure.texts)))]
    outside = [box for box in boxes if figure.bbox.count_contains(box.corners()) < 4]
    return outside + [(one, other) for one, other in combinations(boxes, 2) if one.overlaps(other)]


def toy_panel(calls, **options):
    def draw(base, size, progress=None):
        calls.append((base, size))
        if size == 3:
            raise ValueError("<three> is unlucky")
        if size == 30:
            raise KeyboardInterrupt
        return new_figure(f"{base} {size}")[0]

    sizes = Slider("size", lambda settings: [settings["base"] * n for n in (1, 2, 3)], start=1)
    return Panel(Explorer(draw, "A toy.", base=Choice("base", (1, 10)), size=sizes, **options))


def is_dimmed(panel):
    return STALE in panel.image._dom_classes


def test_a_setting_seen_before_is_not_drawn_again():
    panel = toy_panel(calls := [])
    first = bytes(panel.image.value)
    panel.inputs["size"].value = 1
    assert bytes(panel.image.value) != first
    panel.inputs["size"].value = 2
    assert bytes(panel.image.value) == first and calls == [(1, 2), (1, 1)]


def test_a_dependent_slider_keeps_its_position_and_causes_one_redraw():
    panel = toy_panel(calls := [])
    panel.inputs["base"].value = 10
    assert calls == [(1, 2), (10, 20)]
    panel.inputs["size"].index = 0
    panel.inputs["base"].value = 1
    assert calls[2:] == [(10, 10), (1, 1)]


def test_a_failure_shows_in_the_status_until_the_next_success():
    panel = toy_panel([])
    panel.inputs["size"].value = 3
    assert "&lt;three&gt; is unlucky" in panel.status.value and is_dimmed(panel)
    panel.inputs["size"].value = 1
    assert panel.status.value == "" and not is_dimmed(panel)


def test_after_an_interrupt_the_status_says_so_and_the_controls_still_work():
    panel = toy_panel(calls := [])
    panel.inputs["base"].value = 10
    panel.inputs["size"].value = 30
    assert "interrupted" in panel.status.value and "Refitting" not in panel.status.value and is_dimmed(panel)
    panel.inputs["size"].value = 10
    assert calls[-1] == (10, 10) and not is_dimmed(panel)


def test_with_a_run_button_nothing_is_drawn_until_it_is_pressed():
    panel = toy_panel(calls := [], run_button=True)
    panel.inputs["size"].value = 1
    assert len(calls) == 1 and "Press Run" in panel.status.value and is_dimmed(panel)
    panel.run.click()
    assert calls[-1] == (1, 1) and panel.bar.value == 1 and not is_dimmed(panel)


def test_results_so_far_are_shown_only_to_a_watcher_and_are_never_taken_for_the_finished_picture():
    seen = []

    def draw(size, progress):
        progress(0.5, lambda: seen.append("sketched") or new_figure("so far")[0])
        if size == 2:
            seen.append((b"so far" in bytes(panel.image.value), panel.bar.value, is_dimmed(panel)))
            raise KeyboardInterrupt
        return new_figure("finished")[0]

    panel = Panel(Explorer(draw, "A toy.", run_button=True, size=Slider("size", (1, 2, 3))))
    panel.inputs["size"].value = 2
    panel.run.click()
    panel.explorer.png(size=3)
    assert seen == ["sketched", (True, 0.5, False)] and is_dimmed(panel)
    panel.inputs["size"].value = 1
    assert "Press Run" in panel.status.value
    panel.run.click()
    assert b"finished" in bytes(panel.image.value) and not is_dimmed(panel)


def test_going_back_to_the_pictures_settings_needs_no_run():
    panel = toy_panel([], run_button=True)
    panel.inputs["size"].value = 1
    panel.inputs["size"].value = 2
    assert panel.status.value == "" and not is_dimmed(panel)


def test_it_shows_a_widget_a_still_picture_and_the_cure_without_what_ipywidgets_7_lacks(monkeypatch):
    outputs = []
    monkeypatch.delattr(ipywidgets.Widget, "_repr_mimebundle_", raising=False)
    monkeypatch.setattr(live, "display", lambda data, **_: outputs.append(data))
    toy_panel([]).explorer._ipython_display_()
    widget, note = outputs
    assert widget[live.WIDGET_VIEW]["model_id"] and widget["image/png"].startswith(b"\x89PNG")
    assert widget["text/plain"] == "A toy." and "Run All Above" in note["text/html"]


def test_a_teachers_pyplot_figure_is_not_left_open_to_be_shown_again():
    from matplotlib import pyplot

    explorer = Explorer(lambda n: pyplot.figure(), "Blank.", n=Slider("n", (1, 2)))
    before = pyplot.get_fignums()
    assert explorer.png(n=1).startswith(b"\x89PNG") and pyplot.get_fignums() == before


def test_a_function_that_forgets_to_return_its_figure_is_told_so():
    with pytest.raises(TypeError, match="must return a matplotlib figure"):
        Panel(Explorer(lambda n: None, "Blank.", n=Slider("n", (1, 2))))
