"""The decision guide: which of the course's methods to try first."""

from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.transforms import ScaledTranslation, Transform, blended_transform_factory

from ssplsa_course.kit.plotting import BLUE, GREY, PALE, new_figure, styled


class Branch(NamedTuple):
    answer: str
    method: str
    lessons: str


GUIDE = {
    "May a language model see the texts?": [
        Branch("yes", "Prompting, then distillation", "lesson 13"),
        Branch("no, but I can write rules", "Weak supervision", "lesson 13"),
    ],
    "If you have a pretrained encoder:\nhow many labels per class?": [
        Branch("none", "Zero-shot classification", "lesson 12"),
        Branch("a few", "Embeddings + logistic regression", "lesson 12"),
        Branch("dozens or more", "SetFit or fine-tuning", "lesson 12"),
    ],
    "If you have no encoder:\nhow many labels per class?": [
        Branch("a few, or dozens", "Semi-supervised learning", "lessons 4–11"),
        Branch("hundreds", "Tf-idf + a linear classifier", "lessons 1, 11"),
    ],
    "Can you label more texts?": [Branch("yes", "Active learning", "lesson 9")],
    "What result do you need?": [
        Branch("a class for each text", "Calibration, conformal prediction", "lesson 14"),
        Branch("a class proportion", "Prediction-powered inference", "lesson 14"),
    ],
}
# In inches from the middle, so that the flow is the same on a page and on a phone.
LEFT, TRUNK, INDENT, RIGHT = -2.3, -2.15, -1.8, 2.3
ROW_INCHES = 0.66
HALF_BOX = 0.42  # in rows


@styled
def guide_figure() -> Figure:
    """The questions from top to bottom, each with an arrow to a method for each of its answers."""
    n_rows = sum(1 + len(branches) for branches in GUIDE.values())
    figure, axes = new_figure("Which method should I try first?", height=0.5 + ROW_INCHES * n_rows)
    axes.set(ylim=(n_rows - 0.5, -0.5))
    axes.set_axis_off()
    inches = figure.dpi_scale_trans + ScaledTranslation(0.5, 0, axes.transAxes)
    place = blended_transform_factory(inches, axes.transData)
    row = 0
    for number, (question, branches) in enumerate(GUIDE.items(), start=1):
        _question(axes, place, row, question)
        for below, branch in enumerate(branches, start=1):
            _branch(axes, place, row + below, branch)
        start, row = row + HALF_BOX, row + 1 + len(branches)
        if number < len(GUIDE):
            _arrow(axes, place, (TRUNK, start), (TRUNK, row - HALF_BOX))
        else:
            _arrow(axes, place, (TRUNK, start), (TRUNK, row - 1), style="-")
    return figure


def _question(axes: Axes, place: Transform, row: int, question: str) -> None:
    _box(axes, place, row, LEFT, PALE, PALE)
    axes.text(LEFT + 0.1, row, question, transform=place, va="center", size=13, weight="bold", in_layout=False)


def _branch(axes: Axes, place: Transform, row: int, branch: Branch) -> None:
    _arrow(axes, place, (TRUNK, row), (INDENT, row))
    _box(axes, place, row, INDENT, "white", BLUE)
    line = {"transform": place, "va": "center", "size": 12.5, "in_layout": False}
    axes.text(INDENT + 0.1, row - 0.19, branch.answer, line)
    axes.text(RIGHT - 0.1, row - 0.19, branch.lessons, line, ha="right")
    axes.text(INDENT + 0.1, row + 0.19, branch.method, line, weight="bold", color=BLUE)


def _box(axes: Axes, place: Transform, row: int, left: float, fill: str, edge: str) -> None:
    box = Rectangle((left, row - HALF_BOX), RIGHT - left, 2 * HALF_BOX, facecolor=fill, edgecolor=edge)
    box.set(transform=place, clip_on=False, in_layout=False)
    axes.add_artist(box)


def _arrow(
    axes: Axes, place: Transform, start: tuple[float, float], end: tuple[float, float], style: str = "-|>"
) -> None:
    look = {"arrowstyle": style, "color": GREY, "linewidth": 1.5, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", end, start, xycoords=place, arrowprops=look, in_layout=False)
