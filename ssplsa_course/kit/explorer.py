"""The one widget behind every explorer: controls above a picture, and a line of status."""

import html
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure

from ssplsa_course.kit.controls import Control, Settings, Slider, TextBox
from ssplsa_course.kit.plotting import PIXELS_WIDE, picture, styled, to_png


class Explorer:
    """A function from settings to a figure, with a control for each of its arguments.

    Make it the last line of a cell to show it. With `run_button`, nothing is drawn until Run is
    pressed, and `draw` also gets `progress`, a function to call with the share of the work done.
    """

    def __init__(self, draw: Callable[..., Figure], alt: str, *, run_button: bool = False, **controls: Control):
        self.draw, self.alt, self.run_button, self.controls = styled(draw), alt, run_button, controls
        self.progress: Callable[[float], None] = lambda share: None
        self.png = lru_cache(maxsize=256)(self._png)

    def settings(self, **positions: int) -> dict[str, Any]:
        """The starting settings, with the named controls moved to the given positions."""
        settings: dict[str, Any] = {}
        for name, control in self.controls.items():
            settings[name] = control.options(settings)[positions.get(name, control.start)]
        return settings

    def _png(self, **settings: Any) -> bytes:
        extra = {"progress": self.progress} if self.run_button else {}
        return to_png(self.draw(**settings, **extra))

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and a still picture for any viewer that has no kernel."""
        panel = Panel(self)
        data, metadata = picture(bytes(panel.image.value), self.alt)
        return {**panel.box._repr_mimebundle_(), **data}, metadata


class Panel:
    """One live copy of an explorer."""

    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        settings = explorer.settings()
        self.inputs = {name: _widget(control, settings, settings[name]) for name, control in explorer.controls.items()}
        # Outside any `try`, so that a broken explorer fails the notebook's test.
        self.image = widgets.Image(value=explorer.png(**settings), format="png")
        self.image.layout = widgets.Layout(width=f"{PIXELS_WIDE}px", max_width="100%", object_fit="contain")
        self.status = widgets.HTML(layout={"min_height": "28px"})
        self.run = widgets.Button(description="Run", button_style="primary", icon="play")
        self.bar = widgets.FloatProgress(max=1)
        self.run.on_click(lambda _: self.redraw())
        self._adjusting = False
        for widget in self.inputs.values():
            widget.observe(self._on_change, "value")
        buttons = [self.run, self.bar] if explorer.run_button else []
        row = widgets.HBox([*self.inputs.values(), *buttons], layout={"flex_flow": "row wrap"})
        self.box = widgets.VBox([row, self.image, self.status], layout={"max_width": f"{PIXELS_WIDE + 30}px"})

    def settings(self) -> dict[str, Any]:
        return {name: widget.value for name, widget in self.inputs.items()}

    def redraw(self) -> None:
        self.status.value = "Refitting…"
        self.explorer.progress = lambda share: setattr(self.bar, "value", share)
        self.bar.value = 0
        try:
            self.image.value = self.explorer.png(**self.settings())
            self.status.value, self.bar.value = "", 1
        except Exception as error:  # Jupyter would swallow it and leave the old picture up
            self.status.value = f"<b>The picture is out of date.</b> {html.escape(str(error))}"

    def _on_change(self, _: object) -> None:
        if self._adjusting:
            return
        self._adjusting = True
        for name, control in self.explorer.controls.items():
            if callable(control.values):
                _replace_options(self.inputs[name], _options(control, self.settings()))
        self._adjusting = False
        if self.explorer.run_button:
            self.status.value = "The settings have changed. Press Run."
        else:
            self.redraw()


def _options(control: Control, settings: Settings) -> tuple[tuple[str, Any], ...]:
    return tuple((control.text(value), value) for value in control.options(settings))


def _replace_options(widget: Any, options: tuple[tuple[str, Any], ...]) -> None:
    if options != tuple(widget.options):
        position = min(widget.index, len(options) - 1)
        widget.options = options
        widget.index = position


def _widget(control: Control, settings: Settings, value: Any) -> Any:
    shared = {"description": control.label, "value": value, "style": {"description_width": "110px"}}
    if isinstance(control, TextBox):
        return widgets.Text(**shared, continuous_update=False, layout={"width": f"{PIXELS_WIDE}px"})
    shared |= {"options": _options(control, settings), "layout": {"width": "400px", "max_width": "100%"}}
    if isinstance(control, Slider):
        return widgets.SelectionSlider(**shared, continuous_update=False)
    return widgets.Dropdown(**shared)
