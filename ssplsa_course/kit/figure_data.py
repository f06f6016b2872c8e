"""Reading the numbers and titles back out of a finished figure, so that tests can compare it under any font."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch
from numpy.typing import ArrayLike, NDArray


def series(figure: Figure) -> dict[tuple[int, str], NDArray]:
    """The numbers drawn, by panel and legend label, as rows of (x, y), or as one column for a shaded table."""
    found: dict[tuple[int, str], list[NDArray]] = defaultdict(list)
    for panel, axes in enumerate(figure.axes):
        bars = {bar: str(group.get_label()) for group in axes.containers for bar in group if isinstance(bar, Artist)}
        for artist, points in _points(axes):
            label = bars.get(artist, str(artist.get_label()))
            values: NDArray = np.ma.filled(np.ma.array(points, float), np.nan)
            unnamed = f"{type(artist).__name__} {values.shape[1]}"
            found[panel, label if label and not label.startswith("_") else unnamed].append(values)
    return {key: np.concatenate(parts) for key, parts in found.items()}


def signature(figure: Figure) -> str:
    """A short summary that travels inside the PNG, so that a test can tell a stored picture from a fresh one."""
    titles = [figure.get_suptitle(), *(f"{a.get_title()}|{a.get_xlabel()}|{a.get_ylabel()}" for a in figure.axes)]
    numbers = {
        _without_digits(f"{label}") + f" in {panel}": _moments(v) for (panel, label), v in series(figure).items()
    }
    return json.dumps({"words": _without_digits(" / ".join(titles)), "numbers": numbers})


def _points(axes: Axes) -> Iterator[tuple[Artist, ArrayLike]]:
    for line in axes.lines:
        yield line, line.get_xydata()
    for patch in axes.patches:
        if not isinstance(patch, FancyArrowPatch):  # its outline is in pixels
            yield patch, patch.get_patch_transform().transform(patch.get_path().vertices)
    for collection in axes.collections:
        yield collection, collection.get_offsets()
        for path in collection.get_paths():
            yield collection, path.vertices
    for image in axes.images:
        yield image, np.reshape(np.ma.array(image.get_array()), (-1, 1))


def _moments(values: NDArray) -> list[list[float]]:
    """For x and for y: the largest size, the mean, the spread, and a mean that notices the order."""
    columns = np.nan_to_num(values, posinf=0, neginf=0).T if len(values) else []
    ramp = np.linspace(-2, 2, len(values))
    return [[float(f"{m:.4g}") for m in (abs(c).max(), c.mean(), c.std(), np.mean(c * ramp))] for c in columns]


def _without_digits(text: str) -> str:
    return re.sub(r"[-+−]?\d[\d.,]*", "#", text)
