"""The site's pictures: drawn once by the explorers themselves, and kept until the code behind them changes."""

import base64
import hashlib
import io
import json
import os
import re
import shutil
import sys
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import joblib
from nbformat import NotebookNode
from PIL import ExifTags, Image
from tqdm import tqdm

from ssplsa_course.editions.exhibits import View, view_of
from ssplsa_course.kit.controls import Settings

FOLDER = "pictures"
BATCH = 12  # neighboring settings often share a fit, which a worker remembers
LIBRARIES = ("matplotlib", "numpy", "scikit-learn", "scipy")


class Picture(NamedTuple):
    address: str  # from the site's top folder
    alt: str
    width: int
    height: int


class Gallery:
    """A site's pictures. `extent` says which of an explorer's settings it has: start, sample or all."""

    def __init__(self, site: Path, extent: str) -> None:
        self.site, self.extent = site, extent

    def offered(self, view: View) -> list[Settings]:
        return {"start": [view.start], "sample": view.sample(), "all": view.settings()}[self.extent]

    def draw(self, views: Iterable[View]) -> None:
        """Draw what is missing, on every core. A picture is saved whole or not at all, so any run can be resumed."""
        wanted = {self._file(view, settings): (view, settings) for view in views for settings in self.offered(view)}
        for outdated in set((self.site / FOLDER).glob("*/")) - {file.parent for file in wanted}:
            shutil.rmtree(outdated)
        missing = [(view.notebook, view.name, at, file) for file, (view, at) in wanted.items() if not file.exists()]
        batches = (missing[first : first + BATCH] for first in range(0, len(missing), BATCH))
        workers = joblib.Parallel(-1 if missing else 1, return_as="generator_unordered", batch_size=1)
        pause = 0.1 if sys.stderr.isatty() else 20  # a log needs few lines
        with tqdm(desc="Pictures", total=len(wanted), initial=len(wanted) - len(missing), mininterval=pause) as bar:
            for drawn in workers(map(joblib.delayed(_draw), batches)):
                bar.update(drawn)

    def picture(self, view: View, settings: Settings) -> Picture:
        return self._described(self._file(view, settings), view.explorer.alt)

    def still(self, png: bytes, alt: str) -> Picture:
        file = self.site / FOLDER / f"{_digest([png])}.webp"
        if not file.exists():
            # A palette saves a third of the bytes, and looks the same.
            image = Image.open(io.BytesIO(png)).convert("RGB")
            _save(image.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE), file)
        return self._described(file, alt)

    def figure(self, output: NotebookNode) -> Picture:
        """The picture in a cell's output."""
        return self.still(base64.b64decode(output["data"]["image/png"]), output["metadata"]["image/png"]["alt"])

    def drop_unused_stills(self) -> None:
        pages = "".join(page.read_text(encoding="utf-8") for page in self.site.glob("*/*.html"))
        for file in (self.site / FOLDER).glob("*.webp"):
            if file.name not in pages:
                file.unlink()

    def _file(self, view: View, settings: Settings) -> Path:
        lesson = view.explorer.draw.__module__.split(".")[-2]
        positions = "-".join(map(str, view.positions(settings).values()))
        return self.site / FOLDER / f"{lesson}-{view.name}-{_fingerprint(lesson)}" / f"{positions}.webp"

    def _described(self, file: Path, alt: str) -> Picture:
        with Image.open(file) as image:
            finding = " ".join(json.loads(image.getexif()[ExifTags.Base.ImageDescription]).split()).rstrip(".")
            return Picture(file.relative_to(self.site).as_posix(), f"{finding}. {alt}" if finding else alt, *image.size)


def _draw(batch: list[tuple[str, str, Settings, Path]]) -> int:
    for notebook, name, settings, file in batch:
        _save(Image.open(io.BytesIO(view_of(notebook, name).explorer.png(**settings))), file)
    return len(batch)


def _save(image: Image.Image, file: Path) -> None:
    exif = Image.Exif()
    exif[ExifTags.Base.ImageDescription] = json.dumps(image.info.get("Title", ""))  # which must be ASCII
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_suffix(f".{os.getpid()}")
    try:
        image.convert("RGB").save(partial, "webp", lossless=True, quality=25, method=1, exif=exif)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


@cache
def _fingerprint(lesson: str) -> str:
    """Of all that a lesson's pictures depend on: what all share, its own code, and the lessons that it imports."""
    lessons, code = [lesson], []
    for name in lessons:  # the list grows as imports are found
        own = sorted(_folder(f"ssplsa_course.lessons.{name}").glob("*.py"))
        code += [file.read_bytes() for file in own if file.name != "exercises.py"]
        imports = re.findall(r"ssplsa_course\.lessons\.(\w+)", b"".join(code).decode())
        lessons += sorted(set(imports) - set(lessons))
    return _digest([_shared().encode(), *code])


@cache
def _shared() -> str:
    code = [*_folder("ssplsa_core").rglob("*.py"), *_folder("ssplsa_course.kit").glob("*.py")]
    data = [*_folder("ssplsa_core.data").glob("*.npz"), *_folder("ssplsa_core.data").glob("*.csv")]
    return _digest([*(file.read_bytes() for file in sorted(code + data)), *(version(x).encode() for x in LIBRARIES)])


def _folder(package: str) -> Path:
    return Path(str(files(package)))


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:10]
