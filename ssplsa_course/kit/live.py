"""Showing a widget so that its output still makes sense when the kernel behind it is gone."""

from collections.abc import Mapping
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from ssplsa_course.kit.menus import RUN_ABOVE

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
CURE = f"run the cells above ({RUN_ABOVE}), then this one."
NOTE = f"<small>Controls need a running notebook. If they are missing or do nothing, {CURE}</small>"
BANNER = "padding: 6px 12px; background: #F0E442; color: #222222; font: 16px/1.4 var(--jp-ui-font-family, sans-serif)"

# JupyterLab gives a widget this class when its kernel restarts.
AFTER_A_RESTART = f"""
.ssplsa-live.jupyter-widgets-disconnected::before {{ content: "The kernel has restarted, so {CURE}"; {BANNER} }}
.ssplsa-live.jupyter-widgets-disconnected > * {{ opacity: 0.3; pointer-events: none }}
"""


def style_sheet(css: str) -> widgets.HTML:
    """An invisible widget that styles the page."""
    return widgets.HTML(f"<style>{css}</style>", layout={"display": "none"})


def display_live(widget: widgets.Widget, still: Mapping[str, Any], metadata: Mapping[str, Any] | None = None) -> None:
    """Display a widget, from an `_ipython_display_` method. A viewer with no kernel shows the output data `still`."""
    box = widgets.VBox([style_sheet(AFTER_A_RESTART), widget]).add_class("ssplsa-live")
    view = {"version_major": 2, "version_minor": 0, "model_id": box.model_id}  # ipywidgets 7 has no method for this
    display({**still, WIDGET_VIEW: view}, metadata=dict(metadata or {}), raw=True)
    # An output of its own, since a reopened notebook replaces the whole widget by "model not found".
    display({"text/html": NOTE}, raw=True)
