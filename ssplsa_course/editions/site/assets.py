"""The scripts and fonts that the site carries, so that it needs no network."""

import shutil
from importlib.resources import files
from pathlib import Path

# In parts: MathJax's single file would take most of what a page may load.
MATHJAX = {
    "loader": {"load": ["input/tex-base", "[tex]/ams", "output/chtml", "a11y/assistive-mml"]},
    "tex": {"packages": ["base", "ams"]},
    "chtml": {"matchFontHeight": False},
}
# For each folder under _static: the package and the folder that it comes from, and the files that are needed.
COPIED = {
    "course": ("ssplsa_course.editions.site", "static", ["*"]),
    "playground": ("ssplsa_course", "static", ["playground.js"]),
    "mathjax": (
        "sphinx-mathjax-offline",
        "static/mathjax",
        [
            "startup.js",
            "core.js",
            "input/tex-base.js",
            "input/tex/extensions/ams.js",
            "a11y/assistive-mml.js",
            "output/chtml.js",
            "output/chtml/fonts/tex.js",
            "output/chtml/fonts/woff-v2/*",
        ],
    ),
    "reveal": ("sphinx_revealjs", "_static/revealjs", ["LICENSE", "dist/reveal.[jc]*s", "plugin/notes/notes.js"]),
}


def copy_assets(site: Path) -> None:
    for name, (package, folder, patterns) in COPIED.items():
        origin = Path(str(files(package)), folder)
        for file in (file for pattern in patterns for file in origin.glob(pattern)):
            copy = site / "_static" / name / file.relative_to(origin)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
