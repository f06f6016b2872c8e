"""The Sphinx extension that adds the pictures and the decks, and adapts what Sphinx reads."""

from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.config import ENUM

from ssplsa_course.copies import RENAMED
from ssplsa_course.editions import sources
from ssplsa_course.editions.exhibits import Exhibit, exhibit_of
from ssplsa_course.editions.site import pages
from ssplsa_course.editions.site.assets import copy_assets
from ssplsa_course.editions.site.decks import deck
from ssplsa_course.editions.site.front import front_page
from ssplsa_course.editions.site.gallery import Gallery
from ssplsa_course.editions.slides import slides_of


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("explorer_settings", "start", "env", ENUM("start", "sample", "all"))
    app.add_config_value("colab_folder", "", "env")
    app.connect("builder-inited", add_files, priority=600)  # after MyST-NB has made its settings
    app.connect("env-get-outdated", lambda app, env, *_: sorted(env.found_docs))  # pages name pictures, which change
    app.connect("source-read", adapt)
    app.connect("html-page-context", add_playground)
    app.connect("build-finished", lambda app, error: None if error else _gallery(app).drop_unused_stills())
    for name in ("explorer", "pages"):
        app.add_css_file(f"course/{name}.css", priority=900)
        app.add_js_file(f"course/{name}.js", defer="defer")
    return {"parallel_read_safe": True}


def add_files(app: Sphinx) -> None:
    site, gallery, notebooks = Path(app.outdir), _gallery(app), sources.notebooks()
    # MyST-NB would leave a folder of its own beside the site, and has no Sphinx setting that moves it.
    environment: Any = app.env
    environment.mystnb_config = environment.mystnb_config.copy(output_folder=str(Path(app.doctreedir, "executed")))

    decks = {name: slides_of(name, notebook) for name, notebook in notebooks.items()}
    shown = ((name, sources.explorer_in(cell)) for name, notebook in notebooks.items() for cell in notebook.cells)
    exhibits = [exhibit_of(name, explorer) for name, explorer in shown if explorer]
    parts = (part for slides in decks.values() for slide in slides for part in slide.show + slide.answer)
    exhibits += [part for part in parts if isinstance(part, Exhibit)]
    gallery.draw(exhibits, notebooks if gallery.extent == "all" else {})

    copy_assets(site)
    for folder in ("slides", "notebooks"):
        (site / folder).mkdir(exist_ok=True)
        for former in RENAMED:
            (site / folder / f"{former}.html").unlink(missing_ok=True)
    for name, notebook in notebooks.items():
        page = deck(name, sources.title_of(notebook), decks[name], gallery)
        (site / "slides" / f"{name}.html").write_text(page, encoding="utf-8")


def adapt(app: Sphinx, document: str, source: list[str]) -> None:
    folder, _, name = document.rpartition("/")
    if folder == "notebooks":
        page = pages.as_page(name, nbformat.reads(source[0], as_version=4), _gallery(app), app.config.colab_folder)
        source[0] = nbformat.writes(page)
    elif document == "index":
        source[0] = front_page(_gallery(app))


def add_playground(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: object) -> None:
    if "<few-labels-playground" in context.get("body", ""):  # during this event, a script joins this page alone
        app.add_js_file("playground/playground.js", defer="defer")


def _gallery(app: Sphinx) -> Gallery:
    return Gallery(Path(app.outdir), app.config.explorer_settings)
