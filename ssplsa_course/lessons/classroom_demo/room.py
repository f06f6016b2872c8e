"""A lesson's explorer as a room sees it: only the controls that the question needs, and everything larger."""

from typing import Any

import ipywidgets as widgets

from ssplsa_course.kit.explorer import Explorer, Panel
from ssplsa_course.kit.live import style_sheet

# The picture takes the height that JupyterLab's bars, the question and one row of controls leave.
CSS = """
.ssplsa-room {
  --jp-widgets-font-size: 22px; --jp-widgets-inline-height: 38px; --jp-widgets-inline-width-short: 9em;
  --jp-widgets-slider-handle-size: 24px
}
.ssplsa-room .widget-label, .ssplsa-room .widget-readout, .ssplsa-room .ssplsa-status > .widget-html-content:not(:empty)
  { font-size: 22px }
.ssplsa-room .widget-slider .noUi-handle { background: #0072B2 }
.ssplsa-room img.widget-image { max-height: calc(100vh - 275px) }
.jp-Notebook:has(.ssplsa-room) few-labels-playground { --picture: 560px; font-size: 22px }
.jp-Notebook:has(.ssplsa-room) .jp-RenderedMarkdown :is(h3, details) { font-size: 24px; line-height: 1.3 }
"""


class Projected:
    """`explorer` with only the controls named in `shown`. Those named in `starts` open on the given values."""

    def __init__(self, explorer: Explorer, *shown: str, **starts: Any) -> None:
        self.explorer, self.shown, self.starts = explorer, shown, starts

    def panel(self) -> Panel:
        controls, usual = self.explorer.controls, self.explorer.settings()
        positions = {name: controls[name].options(usual).index(value) for name, value in self.starts.items()}
        panel = Panel(self.explorer, **positions)
        for widget in panel.inputs.values():
            widget.layout = widgets.Layout(display="none")
        for name in self.shown:
            panel.inputs[name].layout = widgets.Layout(flex="1 1 400px", margin="2px 20px 2px 2px")
            panel.inputs[name].style.description_width = "initial"
        panel.box.children += (style_sheet(CSS),)
        panel.box.add_class("ssplsa-room").layout.max_width = None
        return panel

    def _ipython_display_(self) -> None:
        self.panel().display()
