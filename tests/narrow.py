"""What makes a figure hard to read on a phone."""

from itertools import combinations

from matplotlib.text import Text

from ssplsa_course.kit.narrow import FONT_SIZE, narrowed
from ssplsa_course.kit.plotting import styled, to_png


def drawn_texts(figure):
    """Matplotlib keeps labels for ticks that it does not draw, so this watches what is drawn."""
    drawn, draw = [], Text.draw
    Text.draw = lambda text, renderer: (drawn.append(text), draw(text, renderer))
    try:
        figure.canvas.draw()
    finally:
        Text.draw = draw
    return [text for text in dict.fromkeys(drawn) if text.get_visible() and text.get_text().strip()]


@styled
def faults_when_narrow(figure):
    """Texts that are small, cut off or on top of each other, and panels with no room left."""
    to_png(narrowed(figure))
    texts = drawn_texts(figure)
    boxes = {text: Text.get_window_extent(text).padded(-1.5) for text in texts}
    faults = [f"small: {text.get_text()}" for text in texts if text.get_fontsize() < FONT_SIZE]
    faults += [f"cut off: {t.get_text()}" for t, box in boxes.items() if figure.bbox.count_contains(box.corners()) < 4]
    upright = [text for text in texts if text.get_rotation() % 90 == 0]  # a slanted text's box is mostly empty
    pairs = [(one, other) for one, other in combinations(upright, 2) if boxes[one].overlaps(boxes[other])]
    faults += [f"overlap: {one.get_text()} and {other.get_text()}" for one, other in pairs]
    panels = [axes.bbox for axes in figure.axes if axes.get_subplotspec() and axes.get_aspect() == "auto"]
    return faults + ["a tiny panel" for box in panels if box.width < 1.4 * figure.dpi or box.height < 0.5 * figure.dpi]
