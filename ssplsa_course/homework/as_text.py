"""A student's Markdown and outputs, made safe to show: HTML and scripts stay text, and nothing is fetched."""

import html
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from mistune import HTMLRenderer
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from nbformat.v4 import new_output

PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")  # SVG can hold scripts


def markdown_as_html(cell: NotebookNode) -> str:
    return MarkdownWithMath(_Renderer(cell.get("attachments", {}))).render(cell.source)


def plain_output(output: NotebookNode) -> NotebookNode:
    """Of a rich output, only its text and its picture."""
    if "data" not in output:
        return output
    data = {"text/plain": str(output.data.get("text/plain", ""))}
    if picture := _picture_in(output.data):
        data.update([picture])
    return new_output("display_data", data)


def picture_as_html(bundle: Mapping[str, Any], alt: str = "") -> str:
    picture = _picture_in(bundle)
    return '<img src="data:{};base64,{}" alt="{}">'.format(*picture, html.escape(alt)) if picture else ""


def _picture_in(bundle: Mapping[str, Any]) -> tuple[str, str] | None:
    kind = next((kind for kind in PICTURES if kind in bundle), None)
    return (kind, re.sub(r"[^A-Za-z0-9+/=]", "", str(bundle[kind]))) if kind else None


class _Renderer(HTMLRenderer):
    """mistune's own, which escapes HTML, with Jupyter's formulas and attachments."""

    def __init__(self, attachments: Mapping[str, Any]) -> None:
        super().__init__(escape=True)
        self._attachments = attachments
        jupyters = IPythonRenderer()
        self.block_math = jupyters.block_math
        self.multiline_math = jupyters.multiline_math
        self.latex_environment = jupyters.latex_environment
        self.inline_math = jupyters.inline_math

    def image(self, text: str, url: str, title: str | None = None) -> str:
        name = unquote(url.removeprefix("attachment:"))
        shown = picture_as_html(self._attachments.get(name, {}), html.unescape(text))
        return shown or f"<em>[A picture that is not in the notebook: {html.escape(name[:100])}]</em>"
