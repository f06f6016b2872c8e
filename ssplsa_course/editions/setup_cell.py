"""The cell that installs the course into Colab, from wherever the instructor has put it."""

import json
import os
import re
from importlib.metadata import requires
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from ssplsa_course.repository import refuse_solutions

# What the lessons import and Colab may lack. The course's other dependencies are Colab's own, or are JupyterLab.
MAY_BE_MISSING = ("python-calamine", "webencodings")

CODE = """\
# Set-up: run this first. It adds the course if it is missing, and changes no other package.
import importlib.util
import subprocess
import sys

_needed = {needed}
_missing = [source for name, source in _needed.items() if not importlib.util.find_spec(name)]
{find_wheel}if _missing:
    _pip = [sys.executable, "-m", "pip", "install", "--no-deps", *_missing]
    _done = subprocess.run(_pip, capture_output=True, text=True)
    if _done.returncode:
        raise RuntimeError("The install failed. Show your instructor this:\\n" + _done.stderr)
    importlib.invalidate_caches()
print("The course is ready.")"""

FIND_WHEEL = """\
if (_wheel := _needed["ssplsa_course"]) in _missing:
    from pathlib import Path

    if _wheel.startswith("/content/drive/"):
        importlib.import_module("google.colab.drive").mount("/content/drive")
    if not Path(_wheel).exists():
        raise FileNotFoundError(f"Put {_wheel} in Colab's Files pane, then run this cell again.")
"""


def setup_cell(install_from: str) -> NotebookNode:
    requirement = _requirement(install_from.strip())
    declared = {re.split("[<>=]", line)[0]: line for line in requires("ssplsa-core") or []}
    needed = {"ssplsa_course": requirement} | {name.replace("-", "_"): declared[name] for name in MAY_BE_MISSING}
    find_wheel = "" if "://" in requirement else FIND_WHEEL
    return new_code_cell(CODE.format(needed=json.dumps(needed, indent=4, ensure_ascii=False), find_wheel=find_wheel))


def check_source(install_from: str) -> None:
    """Refuse a source that Colab cannot install, or that would give students the homework's solutions."""
    if (requirement := _requirement(install_from.strip())).startswith("git+"):
        refuse_solutions(requirement.removeprefix("git+"))


def wheel_to_hand_out(install_from: str) -> Path | None:
    """A wheel on this machine is out of Colab's reach, so students get it with the notebooks, and upload it.

    A folder stands for the course's wheel in it, so that a command need not spell out the version.
    """
    wheel = Path(install_from.strip()).expanduser()
    if os.path.isdir(wheel) and (wheels := sorted(wheel.glob("ssplsa_core-*.whl"))):
        if len(wheels) > 1:
            raise ValueError(f"{wheel} holds {' and '.join(file.name for file in wheels)}. Name one, or keep only one.")
        return wheels[0]
    return wheel if wheel.suffix == ".whl" and wheel.is_file() else None


def _requirement(source: str) -> str:
    """The source as pip must be given it."""
    if wheel := wheel_to_hand_out(source):
        source = wheel.name
    address = urlsplit(source.removeprefix("git+"))
    path = PurePosixPath(address.path)
    if address.scheme == "ssh" or source.startswith("git@"):
        raise ValueError("Colab has no SSH key. Give the repository's https:// address.")
    if "@" in address.netloc:
        raise ValueError("Every student would read the name or token in that address. Hand out a wheel instead.")
    if path.suffix == ".whl" and not path.name.startswith("ssplsa_core-"):
        raise ValueError(f"pip reads a wheel's name, so it must stay as built, ssplsa_core-….whl, and not {path.name}.")
    if address.scheme not in ("https", "http", "file"):
        if wheel or (path.suffix == ".whl" and source.startswith("/content/")):
            return source
        raise ValueError(
            f"{source!r} is not a git URL, a wheel's URL, a wheel on this machine, or one under Colab's /content/."
        )
    if re.match(r"/[^/]+/[^/]+(/-)?/(tree|blob)/", address.path) or address.netloc == "drive.google.com":
        raise ValueError("That address is a web page. Give the URL that git clones, or a direct link to the wheel.")
    if path.suffix in (".zip", ".gz"):
        raise ValueError("That address is an archive. Give the URL that git clones, or a direct link to the wheel.")
    return source if path.suffix == ".whl" else f"git+{source.removeprefix('git+')}"
