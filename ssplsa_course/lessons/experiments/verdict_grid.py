"""A grid that shows, for each labeled ratio, whether one method is ahead of another, behind it, or too close to say."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from ssplsa_core.experiments.results import Difference
from ssplsa_course.kit.plotting import ORANGE, SKY, new_figure, percent, styled

VERDICT_COLORS = {"▼ behind": ORANGE, "unclear": "#EEEEEE", "▲ ahead": SKY}


def plot_verdicts(axes: Axes, differences: pd.DataFrame) -> None:
    """A grid of mean differences, from a table indexed by (row, ratio) with the columns of `Difference`."""
    rows = differences.index.unique(0)
    mean, low, high = (differences[part].unstack().loc[rows].sort_index(axis=1) for part in Difference._fields)
    signs = ((low > 0).astype(int) - (high < 0)).where(mean.notna()).to_numpy()
    colors = ListedColormap(list(VERDICT_COLORS.values()))
    axes.pcolormesh(signs, cmap=colors, vmin=-1, vmax=1, edgecolors="white", linewidth=2)
    for row, column in np.argwhere(~np.isnan(signs)):
        text = {-1: "▼", 0: "", 1: "▲"}[signs[row, column]] + f"{mean.iat[row, column]:+.1f}".replace("-", "−")
        axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", size=13, in_layout=False)
    axes.set_xticks(np.arange(mean.shape[1]) + 0.5, map(percent, mean.columns))
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


@styled
def verdict_figure(title: str, panels: Mapping[str, pd.DataFrame]) -> Figure:
    """`plot_verdicts` of each table, one above another."""
    height = 1.3 + sum(0.4 + 0.34 * len(table.index.unique(0)) for table in panels.values())
    figure, grid = new_figure(title, rows=len(panels), height=height, sharex=True, squeeze=False)
    for axes, (name, differences) in zip(grid.flat, panels.items(), strict=True):
        plot_verdicts(axes, differences)
        axes.set_title(name)
    axes.set_xlabel("labeled ratio")
    key = [Patch(color=color, label=name) for name, color in VERDICT_COLORS.items()]
    figure.legend(handles=key[::-1], loc="outside right center", title="mean gain in\npoints, and\nits verdict")
    return figure
