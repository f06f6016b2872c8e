"""The HTML that pages and slides share. `top` leads from the page to the site's top folder."""

import json
import re
from collections.abc import Mapping
from html import escape
from typing import Any

from ssplsa_course.editions.exhibits import Exhibit
from ssplsa_course.editions.site.gallery import Gallery, ImageFile, Picture
from ssplsa_course.kit import scenes
from ssplsa_course.kit.controls import Control, Slider, TextBox

PHONE = "(max-width: 46em)"  # as in pages.css


def image(picture: Picture, top: str) -> str:
    """A narrow screen gets the narrow version, under its title as text."""
    shown = f'<img {_file("src", picture.wide, top)} alt="{escape(picture.alt)}">'
    if picture.narrow:
        title = f'<p class="title" aria-hidden="true">{escape(picture.title)}</p>'
        shown = f'{title}<picture><source media="{PHONE}" {_file("srcset", picture.narrow, top)}>{shown}</picture>'
    return f'<div class="picture">{shown}</div>'


def _file(attribute: str, file: ImageFile, top: str) -> str:
    return f'{attribute}="{top}{file.address}" width="{file.width}" height="{file.height}"'


def playground(settings: Mapping[str, Any], gallery: Gallery, top: str, *, in_address: bool) -> str:
    png = scenes.still_file(settings).read_bytes()
    still = image(gallery.still(png, scenes.DESCRIPTIONS[settings["scene"]]), top)
    return scenes.element(settings, still, in_address=in_address)


def plain_table(pandas_html: str) -> str:
    """Without pandas' own style, and without empty headings, which puzzle a screen reader."""
    table = pandas_html[pandas_html.index("<table") : pandas_html.rindex("</table>")] + "</table>"
    table = re.sub(r"<th( [^>]*)?></th>", r"<td\1></td>", re.sub(r' (border|style)="[^"]*"', "", table))
    return f'<div class="table">{table}</div>'


def explorer(exhibit: Exhibit, gallery: Gallery, top: str, *, for_phones: bool = True) -> str:
    """Native controls over the starting picture, and the table from which explorer.js picks the others."""
    offered, controls = gallery.offered(exhibit), exhibit.explorer.controls
    pictures = [gallery.picture(exhibit, settings) for settings in offered]
    pictures = pictures if for_phones else [picture._replace(narrow=None) for picture in pictures]
    positions = [exhibit.positions(settings) for settings in offered]
    stops = {name: sorted({at[name] for at in positions}) for name in exhibit.shown}
    stops = {name: own for name, own in stops.items() if len(own) > 1}
    table = [
        {
            "at": [own.index(at[name]) for name, own in stops.items()],
            "texts": [controls[name].text(settings[name]) for name in stops],
            "wide": top + picture.wide.address,
            "narrow": top + (picture.narrow or picture.wide).address,
            "title": picture.title,
        }
        for settings, at, picture in zip(offered, positions, pictures, strict=True)
    ]
    inputs = []
    for name, own in stops.items():
        texts = {at[name]: controls[name].text(settings[name]) for settings, at in zip(offered, positions, strict=True)}
        inputs.append(_input(name, controls[name], [texts[stop] for stop in own]))
    script = json.dumps(table, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    return (
        f'<form class="explorer" data-name="{exhibit.name}" data-description="{escape(exhibit.explorer.alt)}" '
        f'autocomplete="off" data-prevent-swipe><div class="settings">{"".join(inputs)}</div>{image(pictures[0], top)}'
        '<p class="limits" hidden><span role="status"></span> <button type="reset">Reset</button></p>'
        f'<script type="application/json">{script}</script></form>'
    )


def _input(name: str, control: Control, texts: list[str]) -> str:
    label = "example text" if isinstance(control, TextBox) else control.label
    if isinstance(control, Slider):
        # As wide as the longest value, so that the slider keeps still under the finger.
        readout = f'<span class="value" aria-hidden="true" style="min-width: {max(map(len, texts)) + 1}ch"></span>'
        field = f'<input type="range" name="{name}" min="0" max="{len(texts) - 1}">{readout}'
    else:
        options = "".join(f'<option value="{stop}">{escape(text)}</option>' for stop, text in enumerate(texts))
        field = f'<select name="{name}">{options}</select>'
    return f'<label><span class="name">{escape(label)}</span>{field}</label>'
