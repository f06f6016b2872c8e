"""The front page: the playground, a Start button, and the map of the course, which is read from lesson 0."""

import re
from html import escape
from importlib.resources import files

from ssplsa_course.editions import sources
from ssplsa_course.editions.site import elements
from ssplsa_course.editions.site.gallery import Gallery
from ssplsa_course.editions.site.pages import handout_link, raw
from ssplsa_course.kit.scenes import checked

PART_ROW = re.compile(r"^\| \*\*(.+?)\*\* \|.*", flags=re.MULTILINE)
LESSON_ROW = re.compile(r"^\| \[(.+?)\]\((\w+)\.ipynb\) \| (.+?) \|", flags=re.MULTILINE)


def front_page(gallery: Gallery) -> str:
    page = files("ssplsa_course.editions.site").joinpath("front.md").read_text(encoding="utf-8")
    playground = elements.playground(checked("plane", None, {}), gallery, "", in_address=True)
    return page.format(playground=raw(playground), map=raw(_map()), handout=handout_link(gallery.site, ""))


def _map() -> str:
    opening = "\n".join(cell.source for cell in sources.notebooks()["00_start_here"].cells)
    _, *pieces = PART_ROW.split(opening)
    cards = []
    for part, rows in zip(pieces[::2], pieces[1::2], strict=True):
        lessons = "".join(_entry(*row) for row in LESSON_ROW.findall(rows))
        cards.append(f"<div><h3>{escape(part)}</h3><ul>{lessons}</ul></div>")
    return f'<div class="map">{"".join(cards)}</div>'


def _entry(title: str, name: str, question: str) -> str:
    slides = f'<a class="deck" href="slides/{name}.html" aria-label="Slides for {escape(title)}">slides</a>'
    return f'<li><a href="notebooks/{name}.html">{escape(title)}</a> {slides}<br>{escape(question)}</li>'
