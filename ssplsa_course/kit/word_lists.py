"""Lists of top words that stay inside their panel, whatever the words and the font."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.text import Text

from ssplsa_course.kit.plotting import as_typed


class _WordList(Text):
    """A line that drops its last words until it fits. The room is known only after layout, hence in `draw`."""

    def draw(self, renderer: RendererBase) -> None:
        assert self.axes is not None
        while " " in self.get_text() and self.get_window_extent(renderer).x1 > self.axes.bbox.x1:
            self.set_text(self.get_text().rsplit(maxsplit=1)[0])
        super().draw(renderer)


def plot_word_lists(axes: Axes, lines: Sequence[str], n_rows: int) -> None:
    """Fill a panel, which has room for `n_rows`, with lines that each put their weightiest words first."""
    for row, line in enumerate(lines):
        text = _WordList(0, 1 - (row + 0.5) / n_rows, as_typed(line.rstrip()), size=13, va="center_baseline")
        text.set(transform=axes.transAxes, in_layout=False, clip_on=False)
        axes.add_artist(text)
    axes.set_axis_off()
