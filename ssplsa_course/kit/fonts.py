"""Fonts for users' own words. Matplotlib's default has no Hindi or Chinese, and it does not look for another."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text
from numpy.typing import NDArray


class _Font(NamedTuple):
    path: str
    family: str
    is_regular: bool
    letters: NDArray[np.int32]


def add_fallback_fonts(figure: Figure) -> str:
    """Give each text the installed fonts that it needs. Returns the characters that no font has."""
    missing: set[str] = set()
    for text in figure.findobj(Text):
        if text.get_text().isascii():
            continue
        default = font_manager.get_font(font_manager.findfont(text.get_fontproperties()))
        needed = {letter for letter in text.get_text() if letter.isprintable() and not _has(default, letter)}
        families = {letter: _family_with(letter) for letter in sorted(needed)}
        missing |= {letter for letter, family in families.items() if family is None}
        if found := list(dict.fromkeys(filter(None, families.values()))):
            text.set_fontfamily([*text.get_fontfamily(), *found])
            text.set_fontweight("normal")  # many such fonts have no bold
    return "".join(sorted(missing))


def _has(font: FT2Font, letter: str) -> bool:
    return font.get_char_index(ord(letter)) != 0


@cache
def _family_with(letter: str) -> str | None:
    for font in _installed():
        if ord(letter) in font.letters:
            _register(font.path)
            return font.family
    return None


@cache
def _register(path: str) -> None:
    """Matplotlib lists the fonts once, and so misses those that were installed later."""
    font_manager.fontManager.addfont(path)


@cache
def _installed() -> list[_Font]:
    """The plain sans-serif fonts come first. A "last resort" font has a box for every character."""
    fonts = []
    for path in sorted(font_manager.findSystemFonts()):
        with suppress(OSError, RuntimeError):
            font = FT2Font(path)
            if font.scalable and not any(part in Path(path).stem.lower() for part in ("lastresort", "coloremoji")):
                letters = np.fromiter(font.get_charmap(), np.int32)  # kept instead of an open file for each font
                fonts.append(_Font(path, font.family_name, font.style_name == "Regular", letters))
    return sorted(fonts, key=lambda font: (not font.is_regular, "Sans" not in font.family))
