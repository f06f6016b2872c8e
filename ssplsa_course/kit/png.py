"""From a figure to a PNG: the pixels that `savefig` gives, without its second drawing and its slow compression."""

import io
import threading
from collections.abc import Mapping
from functools import lru_cache

from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from PIL import Image
from PIL.PngImagePlugin import PngInfo

DPI = 110

# Matplotlib remembers the sizes of texts for as long as their renderer lives, so figures of one size share one.
_renderer = lru_cache(maxsize=4)(RendererAgg)
_renderer_in_use = threading.Lock()


class _Canvas(FigureCanvasAgg):
    def get_renderer(self) -> RendererAgg:
        return _renderer(*self.get_width_height(physical=True), DPI)


def pixels(figure: Figure) -> Image.Image:
    """The figure laid out and drawn. It keeps its own canvas and resolution."""
    own_canvas, own_dpi = figure.canvas, figure.dpi
    try:
        canvas = _Canvas(figure)
        figure.set_dpi(DPI)
        with _renderer_in_use:
            canvas.draw()
            return Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba()).convert("RGB")
    finally:
        figure.set_dpi(own_dpi)
        figure.set_canvas(own_canvas)


def encode(image: Image.Image, texts: Mapping[str, str]) -> bytes:
    """A PNG with these text chunks. Harder compression takes half as long again, and saves a chart 2%."""
    buffer, chunks = io.BytesIO(), PngInfo()
    for key, text in texts.items():
        chunks.add_text(key, text)
    image.save(buffer, "png", pnginfo=chunks, dpi=(DPI, DPI), compress_level=3)
    return buffer.getvalue()
