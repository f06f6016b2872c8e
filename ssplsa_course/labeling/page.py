"""How a document is shown to someone who labels it, in the labeling widgets and in the oracle game."""

import ipywidgets as widgets

from ssplsa_course.kit.plotting import PIXELS_WIDE

GLANCE = 0.5  # seconds. A click this soon after a document appears was meant for the one before.
# A fixed height keeps the buttons from moving under the pointer.
PAGE = (
    "height: 11em; overflow-y: auto; padding: 0.6em 0.9em; white-space: pre-wrap; overflow-wrap: anywhere; "
    "font-size: 16px; line-height: 1.45; border: 1px solid #999; border-radius: 4px"
)


def page_wide(parts: list[widgets.Widget], css_class: str) -> widgets.VBox:
    """A column of widgets in which no text is read as a formula."""
    box = widgets.VBox(parts, layout={"max_width": f"{PIXELS_WIDE}px"})
    return box.add_class(css_class).add_class("mathjax_ignore").add_class("tex2jax_ignore")
