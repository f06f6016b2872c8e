"""Drawing figures: the course's colors, its type, and the few kinds of chart that many lessons draw.

`png.py` turns a finished figure into an image, and `figure_data.py` reads its numbers back.
"""

import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, ParamSpec

import matplotlib as mpl
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import NullLocator
from numpy.typing import ArrayLike

from ssplsa_course.kit.figure_data import signature
from ssplsa_course.kit.fonts import add_fallback_fonts
from ssplsa_course.kit.png import DPI, encode, pixels

# Okabe and Ito's palette, which stays distinct under the common kinds of color blindness.
BLUE, ORANGE, GREEN, PINK = "#0072B2", "#E69F00", "#009E73", "#CC79A7"
SKY, RED, YELLOW, BLACK = "#56B4E9", "#D55E00", "#F0E442", "#222222"
GREY, PALE = "#777777", "#DDDDDD"

CLASS_COLORS = (BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW, BLACK)  # by class or aspect number
TRAIN, TEST, VALIDATION, BASELINE = BLUE, ORANGE, GREEN, GREY
SERIES_COLORS = {
    "majority class": GREY,
    "naive Bayes": "#999933",
    "naive Bayes with EM": PINK,
    "supervised PLSA": BLACK,
    "fake label": ORANGE,
    "mislabeling, hard": BLUE,
    "mislabeling, soft": SKY,
    "hard, ỹ fixed": RED,
    "soft, ỹ fixed": "#882255",
    "balanced": GREEN,
    "naive model": "#AA4499",
    "self-training": "#AA4499",
    "linear SVM": "#661100",
    "LSA + logistic": "#6699CC",
    "LSA + label spreading": "#CC6677",
    "two views": "#882255",
    "nearest description": ORANGE,
    "random": GREY,
    "class entropy": RED,
    "vote entropy": "#332288",
    "top-two margin": "#44AA99",
}
MARKERS = "osD^vPX*"

PIXELS_WIDE = 880
STYLE: dict[Any, Any] = {
    "font.size": 14,
    "axes.titlesize": 15,
    "axes.titley": 1.0,  # where it would be put anyway, after measuring every tick
    "axes.labelsize": 14,
    "figure.titlesize": 16,
    "figure.titleweight": "bold",
    "xtick.labelsize": 13,
    "ytick.labelsize": 13,
    "legend.fontsize": 13,
    "legend.frameon": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=CLASS_COLORS),
    "lines.linewidth": 2.5,
    "image.cmap": "Blues",
    "figure.facecolor": "white",  # opaque, so that black type reads in the dark theme too
}

Arguments = ParamSpec("Arguments")
watchers: list[Callable[[Figure, str], None]] = []  # while there are any, they get what `show` would display


def styled(draw: Callable[Arguments, Figure]) -> Callable[Arguments, Figure]:
    """Decorate a function that returns a figure, so that it draws in the course's style."""

    @wraps(draw)
    def draw_in_style(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Figure:
        with mpl.rc_context(STYLE):
            return draw(*args, **kwargs)

    return draw_in_style


def new_figure(title: str, columns: int = 1, rows: int = 1, height: float = 4.0, **grid: Any) -> tuple[Figure, Any]:
    """A page-wide figure and its axes. The title states the finding, in at most about 70 characters."""
    figure = Figure(figsize=(10, height), layout="constrained")
    figure.suptitle(title)
    return figure, figure.subplots(rows, columns, **grid)


def fix_margins(
    figure: Figure, left: float, right: float = 0.99, bottom: float = 0.145, top: float = 0.895, wspace: float = 0.2
) -> None:
    """For an explorer, whose labels vary little: working out a layout takes a third of the time of drawing."""
    figure.set_layout_engine(None)
    figure.subplots_adjust(left, bottom, right, top, wspace)


def to_png(figure: Figure, dpi: int = DPI) -> bytes:
    """The finished picture. Its text chunks hold the title and the signature."""
    texts = {"Title": figure.get_suptitle(), "Comment": signature(figure)}
    with mpl.rc_context(STYLE), warnings.catch_warnings():
        if missing := add_fallback_fonts(figure):
            print(
                f"No installed font has {missing[:10]}, so the figure shows boxes. Google's free Noto fonts have most."
            )
            warnings.simplefilter("ignore", UserWarning)  # matplotlib would say so again for each character
        return encode(pixels(figure, dpi), texts)


def picture(png: bytes, alt: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """A picture and its description, as Jupyter's output data and metadata."""
    return {"image/png": png, "text/plain": alt}, {"image/png": {"alt": alt, "width": PIXELS_WIDE}}


def show(figure: Figure, alt: str) -> None:
    """Display a figure. `alt` describes it for someone who cannot see it."""
    for watcher in watchers:
        watcher(figure, alt)
    if not watchers:
        data, metadata = picture(to_png(figure), alt)
        display(data, metadata=metadata, raw=True)


def as_typed(text: object) -> str:
    """Text that matplotlib will not read as a formula."""
    return str(text).replace("$", r"\$")


def shortened(text: str, length: int) -> str:
    """At most `length` characters. The middle goes, since long names often differ only at one end."""
    return text if len(text) <= length else text[: length // 2] + "…" + text[len(text) - (length - 1) // 2 :]


def series_color(name: str, position: int) -> str:
    """A model or a strategy keeps its color through the course; anything else goes by position."""
    return SERIES_COLORS.get(name.removesuffix(", tuned"), CLASS_COLORS[position % len(CLASS_COLORS)])


def plot_spread(axes: Axes, scores: Mapping[str, ArrayLike], xlabel: str = "test accuracy") -> None:
    """A row for each name: one dot a seed, and the mean as a tick and a number. Scores are shares."""
    for row, (name, values) in enumerate(scores.items()):
        dots, color = np.atleast_1d(np.asarray(values, dtype=float)), series_color(name, row)
        axes.plot(dots, np.full(len(dots), row), "o", color=color, alpha=0.55, markersize=9)
        axes.plot(dots.mean(), row, "|", color=color, markersize=26, markeredgewidth=3)
        axes.text(1.01, row, f"{dots.mean():.1%}", va="center", transform=axes.get_yaxis_transform())
    axes.set_yticks(range(len(scores)), [as_typed(name) for name in scores])
    axes.set(ylim=(len(scores) - 0.4, -0.6), xlabel=xlabel)
    axes.xaxis.set_major_formatter(lambda share, _: percent(share))
    axes.grid(axis="x", color=PALE)


def plot_curves(axes: Axes, x: ArrayLike, scores: Mapping[str, ArrayLike], ylabel: str = "test accuracy") -> None:
    """A line for each name from its (seeds, len(x)) shares: the mean, in a band of ± one standard deviation."""
    for position, (name, values) in enumerate(scores.items()):
        runs, color = np.atleast_2d(np.asarray(values, dtype=float)), series_color(name, position)
        mean, marker = runs.mean(axis=0), MARKERS[position % len(MARKERS)]
        axes.plot(x, mean, marker=marker, color=color, label=as_typed(name))
        if len(runs) > 1:
            spread = runs.std(axis=0, ddof=1)
            axes.fill_between(x, mean - spread, mean + spread, color=color, alpha=0.15, linewidth=0)
    axes.set_ylabel(ylabel)
    axes.yaxis.set_major_formatter(lambda share, _: percent(share))
    axes.grid(axis="y", color=PALE)


def percent(ratio: float) -> str:
    return f"{round(100 * ratio, 6):g}%"


def ratio_axis(axes: Axes, ratios: Sequence[float]) -> None:
    """Make x a logarithmic axis of labeled ratios, with a tick at each of `ratios`."""
    axes.set(xscale="log", xlabel="labeled ratio")
    axes.set_xticks(ratios, [percent(ratio) for ratio in ratios])
    axes.xaxis.set_minor_locator(NullLocator())


def plot_matrix(
    axes: Axes,
    matrix: ArrayLike,
    rows: Sequence[object],
    columns: Sequence[object],
    *,
    ylabel: str = "true class",
    xlabel: str = "predicted class",
    number_format: str = "{:.0f}",
    shade: ArrayLike | None = None,
) -> None:
    """A table of numbers, shaded by size or by `shade`. The true class always goes in the rows."""
    values = np.asarray(matrix)
    shades = values if shade is None else np.asarray(shade)
    darkest = shades.max() or 1
    axes.imshow(shades, vmin=0, vmax=darkest, aspect="auto")
    small = max(values.shape) > 12
    slant: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    crowded = len(columns) * max(len(str(name)) for name in columns) > 36
    axes.set_xticks(range(len(columns)), map(as_typed, columns), **(slant if crowded else {}))
    axes.set_yticks(range(len(rows)), map(as_typed, rows))
    axes.set(xlabel=xlabel, ylabel=ylabel)
    axes.tick_params(length=0, labelsize=9 if small else 13)
    axes.spines[:].set_visible(False)
    if small:
        return
    for (row, column), value in np.ndenumerate(values):
        color = "white" if shades[row, column] > 0.6 * darkest else BLACK
        text = axes.text(column, row, number_format.format(value), ha="center", va="center", color=color, size=12)
        text.set_in_layout(False)


@styled
def spread_figure(title: str, scores: Mapping[str, ArrayLike], xlabel: str = "test accuracy") -> Figure:
    """`plot_spread` as a whole figure."""
    figure, axes = new_figure(title, height=1.4 + 0.5 * len(scores))
    plot_spread(axes, scores, f"{xlabel} (a dot for each seed, a tick at the mean)")
    return figure


@styled
def ratio_figure(
    title: str, ratios: Sequence[float], scores: Mapping[str, ArrayLike], ylabel: str = "test accuracy"
) -> Figure:
    """`plot_curves` against the labeled ratio, as a whole figure."""
    figure, axes = new_figure(title)
    plot_curves(axes, ratios, scores, ylabel)
    ratio_axis(axes, ratios)
    figure.legend(loc="outside right center", title="mean ± sd over seeds")
    return figure


@styled
def matrix_figure(
    title: str, matrix: ArrayLike, rows: Sequence[object], columns: Sequence[object], **options: Any
) -> Figure:
    """`plot_matrix` as a whole figure."""
    figure, axes = new_figure(title, height=min(7.0, 2.0 + 0.4 * len(rows)))
    plot_matrix(axes, matrix, rows, columns, **options)
    return figure
