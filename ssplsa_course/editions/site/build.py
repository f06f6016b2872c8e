"""`ssplsa site`: lay the installed course out as Sphinx finds it in the repository, and build."""

import re
import shutil
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import joblib
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.docutils import docutils_namespace, patch_docutils

from ssplsa_course.editions import sources
from ssplsa_course.editions.handout import write_handout
from ssplsa_course.editions.site.pages import HANDOUT

MARKER = ".few-labels-site"
MANUAL, DATA = (Path(str(files(package))) for package in ("ssplsa_course.manual", "ssplsa_core.data"))


def build_site(site: Path, colab: str | None = None, quick: bool = False) -> str:
    """Returns what to print."""
    started = perf_counter()
    settings = {"explorer_settings": "sample" if quick else "all", "colab_folder": colab_folder(colab) if colab else ""}
    _claim(site)
    _add_handout(site)
    with TemporaryDirectory() as scratch, patch_docutils(MANUAL), docutils_namespace():
        source = Path(scratch, "source")
        _lay_out(source)
        try:
            doctrees, cores = Path(scratch, "doctrees"), joblib.cpu_count()
            sphinx = Sphinx(source, MANUAL, site, doctrees, "html", settings, status=None, parallel=cores)
            print("Writing the pages…", flush=True)
            sphinx.build(force_all=True)
        except ExtensionError as error:
            raise error.orig_exc or error from None
    megabytes = sum(file.stat().st_size for file in site.rglob("*")) / 1e6
    return f"Open {site / 'index.html'}. The site takes {megabytes:.0f} MB, and took {perf_counter() - started:.0f} s."


def colab_folder(address: str) -> str:
    """Where Colab opens the notebooks of a folder on GitHub."""
    hosts = r"(?:https?://)?(?:(?:www\.)?github\.com|colab\.research\.google\.com/github)"
    found = re.fullmatch(hosts + r"/([\w.-]+/[\w.-]+)/(?:tree|blob)/([^\s?#]+?)/?", address.strip())
    if not found or found[2].endswith(".ipynb"):
        raise ValueError(
            "--colab takes the address of the folder on GitHub that holds what `ssplsa colab` wrote, "
            "in the form https://github.com/OWNER/REPOSITORY/tree/BRANCH/FOLDER."
        )
    return f"https://colab.research.google.com/github/{found[1]}/blob/{found[2]}"


def _claim(site: Path) -> None:
    """The build overwrites and deletes files, so the folder must be its own."""
    site.mkdir(parents=True, exist_ok=True)
    is_ours = (site / MARKER).exists() or (site / "notebooks" / "00_start_here.html").exists()
    if not is_ours and any(not file.name.startswith(".") for file in site.iterdir()):
        raise ValueError(f"{site} holds other files. Name a new folder, or that of an earlier build.")
    (site / MARKER).touch()


def _add_handout(site: Path) -> None:
    """Without it the pages are still of use, and their links then lead to the page on installing."""
    (site / HANDOUT).unlink(missing_ok=True)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, Path(HANDOUT).stem)
        try:
            write_handout(folder)
        except ValueError as error:
            print(f"The site will offer no hand-out. {error}")
        else:
            shutil.move(shutil.make_archive(str(folder), "zip", scratch, folder.name), site / HANDOUT)


def _lay_out(source: Path) -> None:
    for name, folder, pattern in ("docs", MANUAL, "*.md"), ("data", DATA, "*.md"), ("notebooks", sources.FOLDER, "*nb"):
        (source / name).mkdir(parents=True)
        for file in folder.glob(pattern):
            shutil.copyfile(file, source / name / file.name)
    (source / "index.md").touch()  # the extension writes the front page
