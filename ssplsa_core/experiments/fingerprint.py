"""Whether a saved computation is still valid: a hash of all that it could depend on."""

from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import joblib

LIBRARIES = ("numpy", "scipy", "scikit-learn")


@cache
def fingerprint(*further: Path, libraries: tuple[str, ...] = ()) -> str:
    """Of `ssplsa_core`'s code, the shipped corpora and the numerical libraries, and of further files and libraries."""
    code = Path(str(files("ssplsa_core"))).rglob("*.py")
    corpora = Path(str(files("ssplsa_core.data"))).glob("*.npz")
    contents = [file.read_bytes() for file in [*sorted(code), *sorted(corpora), *further]]
    return joblib.hash((contents, [version(name) for name in (*LIBRARIES, *libraries)]))
