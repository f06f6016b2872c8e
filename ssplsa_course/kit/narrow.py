"""Rearranging a finished figure for a phone: its panels stacked, and its title left to the page."""

import textwrap
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.category import StrCategoryLocator
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator, MaxNLocator

from ssplsa_course.kit.plotting import styled

WIDTH = 5  # inches. On a screen of 390 px, a point is then 1.08 px
FONT_SIZE = 11
LINE, SHORT_LINE, TICK_LINE = 44, 30, 22  # in characters
MOST_STACKED = 4  # more panels than this stand in two columns
MOST_WRAPPED = 12  # more rows than this have no room for a name on two lines
LEGEND_ROW, TEXT_ROW, PANEL_MARGINS = 0.26, 0.2, 0.9  # inches


@styled
def narrowed(figure: Figure) -> Figure:
    """The same figure, changed in place."""
    FigureCanvasAgg(figure)
    figure.suptitle("")
    figure.set_layout_engine("constrained", hspace=0.06)
    for axes in figure.axes:
        _wrap_row_names(axes)
    height = _stack_panels(figure)
    for axes in figure.axes:
        _wrap_labels(figure, axes)
    for text in figure.texts:
        _wrap(text, SHORT_LINE if text.get_rotation() else LINE)
    height += LEGEND_ROW * _lift_legends(figure)
    for text in figure.findobj(Text):
        text.set_fontsize(FONT_SIZE)
    figure.set_size_inches(WIDTH, height)
    figure.draw_without_rendering()
    for axes in figure.axes:
        _turn_crowded_ticks(figure, axes)
    return figure


def _row_names(axes: Axes) -> list[str]:
    is_named = axes.axison and isinstance(axes.yaxis.get_major_locator(), FixedLocator | StrCategoryLocator)
    return [label.get_text() for label in axes.get_yticklabels()] if is_named else []


def _wrap_row_names(axes: Axes) -> None:
    names = _row_names(axes)
    if _longest_line(names) > TICK_LINE and len(names) <= MOST_WRAPPED:
        axes.set_yticks(axes.get_yticks(), [_wrapped(name.replace("\n", " "), TICK_LINE) for name in names])


def _least_height(axes: Axes) -> float:
    names = _row_names(axes)
    return PANEL_MARGINS + len(names) * TEXT_ROW * max((name.count("\n") + 1 for name in names), default=0)


def _stack_panels(figure: Figure) -> float:
    """Returns the height that they need. Twin axes share a place, and a color bar follows its panel."""
    places: dict[SubplotSpec, list[Axes]] = {}
    for axes in figure.axes:
        if place := axes.get_subplotspec():
            places.setdefault(place, []).append(axes)
    old_rows, old_columns = next(iter(places)).get_gridspec().get_geometry()
    height, first = figure.get_figheight() - 0.3, figure.axes[0]
    if old_columns == 1:
        return max(height, sum(_least_height(panel[0]) for panel in places.values()))
    n_columns = 1 if len(places) <= MOST_STACKED else 2
    panels = list(places.values())
    for axes, *_ in panels[::n_columns]:
        if axes.get_shared_y_axes().joined(axes, first):
            axes.tick_params(labelleft=True)
            axes.set_ylabel(axes.get_ylabel() or first.get_ylabel(), visible=True)
    heights = [max(0.85 * height / old_rows, 1.5, _least_height(axes)) for axes, *_ in panels[::n_columns]]
    grid = figure.add_gridspec(len(heights), n_columns, height_ratios=[own - PANEL_MARGINS for own in heights])
    for position, panel in enumerate(panels):
        for axes in panel:
            axes.set_subplotspec(grid[position])
    return sum(heights)


def _room(figure: Figure, axes: Axes) -> int:
    """About how many characters fit across the panel."""
    place = axes.get_subplotspec()
    margin = max(_longest_line(_row_names(other)) for other in figure.axes)
    return (LINE + 6 - max(margin, 4)) // (place.get_gridspec().ncols if place else 1)


def _wrap_labels(figure: Figure, axes: Axes) -> None:
    room = min(_room(figure, axes), LINE)
    for side in ("left", "center", "right"):
        if title := axes.get_title(side):
            axes.set_title(_wrapped(title, room), loc=side)
    _wrap(axes.xaxis.label, room)
    _wrap(axes.yaxis.label, SHORT_LINE)
    axes.tick_params(which="both", labelsize=FONT_SIZE)


def _lift_legends(figure: Figure) -> int:
    """Put the legend above the panels, where it covers nothing. Returns its number of rows.

    If a later panel has a legend of its own, each legend stays with its panel.
    """
    own = [legend for axes in figure.axes if (legend := axes.get_legend())]
    legends: list[Legend] = figure.legends + (own if own == [figure.axes[0].get_legend()] else [])
    if not legends:
        return 0
    handles = [handle for legend in legends for handle in legend.legend_handles if handle is not None]
    labels = [_wrapped(text.get_text(), LINE) for legend in legends for text in legend.get_texts()]
    title = _wrapped(legends[0].get_title().get_text(), LINE)
    for legend in legends:
        legend.remove()
    n_columns = min(len(labels), max(1, (LINE + 12) // (max(map(len, labels)) + 7)))
    figure.legend(handles, labels, loc="outside upper center", ncols=n_columns, title=title, columnspacing=1)
    return -(-len(labels) // n_columns) + bool(title)


def _turn_crowded_ticks(figure: Figure, axes: Axes) -> None:
    labels = [label for label in axes.get_xticklabels() if label.get_text()]
    boxes = sorted((label.get_window_extent() for label in labels), key=lambda box: box.x0)
    if not axes.axison or not any(one.x1 + 2 > other.x0 for one, other in pairwise(boxes)):
        return
    if isinstance(axes.xaxis.get_major_locator(), MaxNLocator):
        axes.locator_params(axis="x", nbins=4)
        return
    is_dense = len(labels) > 12
    names = [label.get_text().replace("\n", " ") for label in axes.get_xticklabels()]
    limits = axes.get_xlim()
    alignment: dict[str, Any] = {"ha": "right", "va": "center", "rotation_mode": "anchor"}
    axes.set_xticks(axes.get_xticks(), names, rotation=90 if is_dense else 45, size=FONT_SIZE, **alignment)
    axes.set_xlim(limits)
    figure.set_figheight(figure.get_figheight() + (0.075 if is_dense else 0.04) * max(map(len, names)))


def _longest_line(texts: list[str]) -> int:
    return max((len(line) for text in texts for line in text.splitlines()), default=0)


def _wrap(text: Text, length: int) -> None:
    text.set_text(_wrapped(text.get_text(), length))


def _wrapped(words: str, length: int) -> str:
    if "$" in words:  # a formula cannot be cut
        return words
    return "\n".join(textwrap.fill(line, length, break_long_words=False) for line in words.splitlines())
