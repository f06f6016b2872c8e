import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager

from ssplsa_course.kit import fonts
from ssplsa_course.kit.plotting import spread_figure, to_png
from ssplsa_course.kit.png import pixels

pytestmark = pytest.mark.filterwarnings("error")


def save_font_of_black_squares(path, letters):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 1000), (1000, 1000), (1000, 0)):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()}
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(dict.fromkeys(map(ord, letters), "square"))
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=1000, descent=0)
    font.setupNameTable({"familyName": "Squares", "styleName": "Regular"})
    font.setupOS2(usWeightClass=400)
    font.setupPost()
    font.save(path)


@pytest.fixture(autouse=True)
def one_installed_font(tmp_path_factory, monkeypatch):
    save_font_of_black_squares(path := tmp_path_factory.getbasetemp() / "squares.ttf", "北京कमल")
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(path)])
    monkeypatch.setattr(fonts, "_installed", fonts._installed.__wrapped__)
    monkeypatch.setattr(fonts, "_family_with", fonts._family_with.__wrapped__)


@pytest.mark.parametrize("name", ["北京", "कमल"])
def test_an_installed_font_draws_what_the_default_lacks(name, capsys, caplog):
    to_png(figure := spread_figure(f"About {name}", {name: [0.5]}))
    label = figure.axes[0].get_yticklabels()[0]
    box = (label.get_window_extent().extents / np.tile(figure.bbox.size, 2)).reshape(2, 2)
    image = pixels(figure).convert("L")
    x, y = box.mean(axis=0)
    assert image.getpixel((x * image.width + 3, (1 - y) * image.height)) < 10
    assert capsys.readouterr().out == "" and not caplog.records


def test_without_a_font_there_is_one_plain_line(capsys):
    to_png(spread_figure("About กขค", {"กขค": [0.5]}))
    assert capsys.readouterr().out.count("No installed font has กขค") == 1
