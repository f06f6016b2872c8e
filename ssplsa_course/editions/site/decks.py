"""A notebook's slides as one reveal.js page."""

import json
from html import escape

from ssplsa_course.editions.exhibits import Exhibit
from ssplsa_course.editions.markup import inline_html, to_html, unlinked
from ssplsa_course.editions.site import elements
from ssplsa_course.editions.site.assets import MATHJAX
from ssplsa_course.editions.site.gallery import Gallery
from ssplsa_course.editions.slides import KINDS, Part, Slide
from ssplsa_course.kit.scenes import METADATA_KEY as PLAYGROUND

TOP = "../"
PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="../_static/reveal/dist/reveal.css">
<link rel="stylesheet" href="../_static/course/explorer.css">
<link rel="stylesheet" href="../_static/course/slides.css">
</head>
<body>
<main class="reveal"><div class="slides">
<section><div class="sheet cover">
<p class="kind">Learning from few labels</p>
<h1>{title}</h1>
<p class="keys"><kbd>Space</kbd> goes on, and shows an answer. <kbd>S</kbd> opens the speaker's notes. \
<kbd>F</kbd> fills the screen.</p>
<p class="keys"><a href="../notebooks/{name}.html">The lesson</a> · <a href="?print-pdf">For printing to PDF</a></p>
</div></section>
{slides}
</div></main>
<script src="../_static/reveal/dist/reveal.js"></script>
<script src="../_static/reveal/plugin/notes/notes.js"></script>
<script src="../_static/course/explorer.js"></script>
<script src="../_static/playground/playground.js"></script>
<script src="../_static/course/slides.js"></script>
{mathjax}
</body>
</html>
"""
LOAD_MATHJAX = f'<script>MathJax = {json.dumps(MATHJAX)}</script><script src="../_static/mathjax/startup.js"></script>'


def deck(name: str, title: str, slides: list[Slide], gallery: Gallery) -> str:
    sections = "\n".join(_section(slide, title, gallery) for slide in slides)
    mathjax = LOAD_MATHJAX if 'class="math"' in sections else ""
    return PAGE.format(name=name, title=escape(title), slides=sections, mathjax=mathjax)


def _section(slide: Slide, lesson: str, gallery: Gallery) -> str:
    kind = escape(lesson) if slide.title == KINDS[slide.kind] else KINDS[slide.kind]
    marks = [' class="right"' * (position == slide.right) for position in range(len(slide.vote))]
    options = "".join(f"<li{mark}>{inline_html(option)}</li>" for mark, option in zip(marks, slide.vote, strict=True))
    vote = [f'<ol class="vote">{options}</ol>'] if options else []
    shown = [_part(part, gallery) for part in slide.show]
    answers = [f'<div class="fragment answer">{_part(part, gallery)}</div>' for part in slide.answer]
    body = "\n".join([*vote, *shown, *answers] if slide.kind == "explorer" else [*shown, *vote, *answers])
    return (
        f'<section><div class="sheet {slide.kind}-slide"><p class="kind">{kind}</p>'
        f'<h2>{inline_html(slide.title)}</h2>\n<div class="body">{body}</div></div>\n'
        f'<aside class="notes">{to_html(unlinked(slide.say))}</aside></section>'
    )


def _part(part: Part, gallery: Gallery) -> str:
    if isinstance(part, str):
        return to_html(unlinked(part))
    if isinstance(part, Exhibit):
        return elements.explorer(part, gallery, TOP, for_phones=False)
    data = part.get("data", {})
    if settings := part.get("metadata", {}).get(PLAYGROUND):
        return elements.playground(settings, gallery, TOP, in_address=False)
    if "image/png" in data:
        return elements.image(gallery.figure(part), TOP)
    if "text/html" in data:
        return elements.plain_table(data["text/html"])
    return f"<pre>{escape(part.get('text', data.get('text/plain', '')).rstrip())}</pre>"
