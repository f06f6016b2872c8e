import io

import matplotlib as mpl
import numpy as np
from PIL import Image

from ssplsa_course.kit.plotting import STYLE, spread_figure, to_png
from ssplsa_course.kit.png import DPI


def chart(title="A finding"):
    return spread_figure(title, {"naive Bayes": [0.5, 0.6], "balanced": [0.7, 0.9]})


def opened(png):
    return Image.open(io.BytesIO(png))


def test_the_pixels_are_those_of_savefig_whatever_was_drawn_before():
    saved = io.BytesIO()
    with mpl.rc_context(STYLE):
        chart().savefig(saved, format="png", dpi=DPI)
    to_png(chart("Another picture of the same size, with a longer title"))
    np.testing.assert_array_equal(opened(to_png(chart())), opened(saved.getvalue()).convert("RGB"))


def test_the_figure_keeps_its_canvas_and_its_resolution():
    figure = chart()
    before = figure.canvas, figure.dpi
    to_png(figure)
    assert (figure.canvas, figure.dpi) == before


def test_a_title_in_any_alphabet_travels_in_the_png():
    assert opened(to_png(chart("β and ỹ"))).info["Title"] == "β and ỹ"
