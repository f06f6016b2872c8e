"""The figures of the lesson on classification."""

from collections.abc import Mapping

from matplotlib.figure import Figure
from numpy.typing import NDArray

from ssplsa_course.kit.plotting import BLACK, new_figure, plot_matrix, styled


@styled
def word_tables_figure(title: str, tables: Mapping[str, NDArray], class_names: NDArray, vocabulary: NDArray) -> Figure:
    """Versions of P(w|y), side by side."""
    figure, panels = new_figure(title, columns=len(tables), height=2.9)
    darkest = max(table.max() for table in tables.values())
    for axes, (name, table) in zip(panels, tables.items(), strict=True):
        plot_matrix(
            axes, table, list(class_names), list(vocabulary), ylabel="class y", xlabel="word w", number_format="{:.2f}"
        )
        # One scale for all the panels, or a probability that shrank would look darker.
        axes.images[0].set_clim(0, darkest)
        for text, value in zip(axes.texts, table.flat, strict=True):
            text.set_color("white" if value > 0.6 * darkest else BLACK)
        axes.set_title(name)
    return figure
