"""From a figure to a PNG: the pixels that `savefig` gives, without its second drawing and its slow compression."""

import struct
import threading
import zlib
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from numpy.typing import NDArray

DPI = 110

# Matplotlib remembers the sizes of texts for as long as their renderer lives, so figures of one size share one.
_renderer = lru_cache(maxsize=4)(RendererAgg)
_renderer_in_use = threading.Lock()


class _Canvas(FigureCanvasAgg):
    def get_renderer(self) -> RendererAgg:
        return _renderer(*self.get_width_height(physical=True), DPI)


def pixels(figure: Figure) -> NDArray[np.uint8]:
    """The figure laid out and drawn, as (height, width, RGBA)."""
    own_canvas, own_dpi = figure.canvas, figure.dpi
    try:
        canvas = _Canvas(figure)
        figure.set_dpi(DPI)
        with _renderer_in_use:
            canvas.draw()
            return np.array(canvas.buffer_rgba())
    finally:
        figure.set_dpi(own_dpi)
        figure.set_canvas(own_canvas)


def encode(image: NDArray[np.uint8], texts: Mapping[str, str]) -> bytes:
    """A PNG with these text chunks. Pillow tries filters on every row, which takes longest and gains a chart nothing."""
    height, width, _ = image.shape
    rows = np.zeros((height, 1 + 4 * width), np.uint8)  # a row begins with its filter, and 0 is none
    rows[:, 1:] = image.reshape(height, -1)
    per_meter = round(DPI / 0.0254)
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0),
        *(_text_chunk(key, text) for key, text in texts.items()),
        b"pHYs" + struct.pack(">IIB", per_meter, per_meter, 1),
        b"IDAT" + zlib.compress(rows.data, 3),
        b"IEND",
    ]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def _text_chunk(key: str, text: str) -> bytes:
    try:
        return f"tEXt{key}\0{text}".encode("latin-1")
    except UnicodeEncodeError:
        return f"iTXt{key}\0\0\0\0\0{text}".encode()
