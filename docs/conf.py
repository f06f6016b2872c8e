"""Sphinx's settings for the site. `ssplsa site` uses them, and so does `sphinx-build -c docs . site`."""

from ssplsa_course.editions.site.assets import MATHJAX

project = "Learning from few labels"
html_title = project
html_theme = "furo"
html_show_copyright = False
html_copy_source = False
html_show_search_summary = False  # it would quote raw TeX, and cannot be fetched from file://
pygments_style, pygments_dark_style = "a11y-high-contrast-light", "a11y-dark"
include_patterns = ["index.md", "docs/*.md", "data/README.md", "notebooks/*.ipynb"]
extensions = ["myst_nb", "ssplsa_course.editions.site.extension"]

mathjax_path = "mathjax/startup.js"
mathjax3_config = MATHJAX
myst_update_mathjax = False
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"  # the committed outputs
