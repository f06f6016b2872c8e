"""A lesson's Markdown as HTML, with its formulas between the brackets that MathJax looks for."""

import re

import mistune

_render = mistune.create_markdown(escape=False, plugins=["math", "table"])


def to_html(markdown: str) -> str:
    return str(_render(markdown)).strip()


def inline_html(markdown: str) -> str:
    """One paragraph, without the element around it."""
    return to_html(markdown).removeprefix("<p>").removesuffix("</p>")


def unlinked(markdown: str) -> str:
    """With the bare text of each link to a notebook, for an edition in which the notebooks are not side by side."""
    return re.sub(r"\[([^\]]+)\]\(\w+\.ipynb\)", r"\1", markdown)
