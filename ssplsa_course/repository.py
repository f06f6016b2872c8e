"""The instructor's copy of the project, which holds the solutions, and whether an address gives them away."""

import json
import os
import re
import shutil
import subprocess
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit
from urllib.request import url2pathname

HOMEWORK = "notebooks/homework"
WITH_SOLUTIONS = (HOMEWORK, "tests/homework")
HANDOUT_MARKER = ".handout"  # lists the files that `ssplsa handout` wrote
SECONDS_TO_CLONE = 120


def repository() -> Path:
    """The folder from which the course was installed."""
    if found := find_repository():
        return found
    raise ValueError('This needs a clone of the repository. Install from one: pip install "./repository[homework]"')


def course_folder() -> Path:
    """The repository or the hand-out from which the course was installed."""
    return next((place for place in _installed_from() if (place / HANDOUT_MARKER).exists()), None) or repository()


def find_repository() -> Path | None:
    return next((place for place in _installed_from() if (place / HOMEWORK).is_dir()), None)


def _installed_from() -> list[Path]:
    places = [Path(__file__).parents[1]]
    for installed in distributions(name="ssplsa-core"):
        address = urlsplit(json.loads(installed.read_text("direct_url.json") or "{}").get("url", ""))
        if address.scheme == "file":
            places.append(Path(url2pathname(address.path)))
    return places


def is_in_a_handout(folder: Path) -> bool:
    return any((place / HANDOUT_MARKER).exists() for place in (folder, *folder.parents))


def refuse_solutions(git_url: str) -> None:
    """Whoever has a git address has all of its history, on every branch."""
    address = re.sub(r"(\.git)@.*|(/[^/@]+)@[^/]*$", r"\1\2", git_url.partition("#")[0])  # without pip's @TAG
    if _name_of(address) in map(_name_of, _own_addresses()) or _holds_solutions(address):
        raise ValueError(
            f"{address} holds the homework's solutions, and every student would get its address. "
            "Put the folder that `ssplsa handout` writes in a new repository, and give that one."
        )


def _name_of(address: str) -> str:
    """The same over https and over ssh."""
    without_scheme = re.sub(r"^\w+://", "", address)
    return re.sub(r"^[^/]*@|(\.git)?/*$", "", without_scheme).replace(":", "/").casefold()


def _own_addresses() -> list[str]:
    own = find_repository()
    return (_git("-C", str(own), "config", "--get-regexp", r"^remote\..*\.url$") or "").split()[1::2] if own else []


def _holds_solutions(address: str) -> bool:
    with TemporaryDirectory(ignore_cleanup_errors=True) as clone:
        if _git("clone", "--bare", "--filter=blob:none", "--", address, clone) is None:
            print(f"Could not look into {address}. It must be public, and hold only what `ssplsa handout` writes.")
            return False
        # Under any folder, since a course folder may have been committed too.
        places = [*WITH_SOLUTIONS, "*nbgrader_config.py"]
        return bool(_git("-C", clone, "rev-list", "--all", "--full-history", "-1", "--", *places))


def _git(*arguments: str) -> str | None:
    """What git prints, or None if it fails."""
    if shutil.which("git"):
        with suppress(subprocess.SubprocessError):
            return subprocess.run(
                ["git", *arguments],
                env=os.environ | {"GIT_TERMINAL_PROMPT": "0"},
                timeout=SECONDS_TO_CLONE,
                capture_output=True,
                check=True,
            ).stdout.decode(errors="replace")
    return None
