"""Sphinx's settings for the static site. From the project's folder: sphinx-build -c docs . site"""

import json
import re
from typing import Any

from ssplsa_course.editions.student import without_guards

project = "Learning from few labels"
html_title = project
html_theme = "furo"
html_show_copyright = False
include_patterns = ["index.md", "docs/*.md", "data/README.md", "notebooks/*.ipynb"]
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinx-mathjax-offline"]

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"  # the committed outputs, with a still picture for each explorer
autodoc_member_order = "bysource"
autodoc_typehints = "none"
napoleon_use_ivar = True


def adapt_notebook(app: Any, name: str, source: list[str]) -> None:
    """Drop the guards, and put alt texts and folded code where MyST-NB looks for them."""
    if not name.startswith("notebooks/"):
        return
    notebook = without_guards(json.loads(source[0]))
    for cell in notebook["cells"]:
        metadata = cell["metadata"]
        pictures = [output.get("metadata", {}).get("image/png", {}) for output in cell.get("outputs", [])]
        if alts := [picture["alt"] for picture in pictures if "alt" in picture]:
            metadata["mystnb"] = {"image": {"alt": " ".join(alts)}}
        if metadata.get("jupyter", {}).get("source_hidden"):
            metadata["tags"] = [*metadata.get("tags", []), "hide-input"]
    source[0] = json.dumps(notebook)


def keep_bars(app: Any, what: str, name: str, documented: Any, options: Any, lines: list[str]) -> None:
    """In the docstrings |A| is notation, not a substitution."""
    lines[:] = [re.sub(r"\|([AC])\|", r"\\|\1\\|", line) for line in lines]


def setup(app: Any) -> None:
    app.connect("source-read", adapt_notebook)
    app.connect("autodoc-process-docstring", keep_bars)
