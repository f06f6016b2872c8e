"""Turning a finished figure into a PNG: the pixels of `savefig`, without its second drawing and slow compression."""

import io
from collections.abc import Mapping

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image
from PIL.PngImagePlugin import PngInfo

DPI = 110


def pixels(figure: Figure, dpi: int = DPI) -> Image.Image:
    """The figure laid out and drawn. It keeps its own canvas and resolution."""
    own_canvas, own_dpi = figure.canvas, figure.dpi
    try:
        canvas = FigureCanvasAgg(figure)
        figure.set_dpi(dpi)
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
