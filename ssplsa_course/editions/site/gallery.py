"""The site's pictures: drawn once by the explorers themselves, and kept until the code behind them changes."""

import base64
import hashlib
import io
import json
import os
import shutil
import sys
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import joblib
from nbformat import NotebookNode
from PIL import ExifTags, Image
from tqdm import tqdm

from ssplsa_core.experiments.fingerprint import fingerprint
from ssplsa_course.editions.exhibits import Exhibit, exhibit_of
from ssplsa_course.kit.controls import Settings

FOLDER = "pictures"
BATCH = 12  # neighboring settings often share a fit, which a worker remembers
HASH_LENGTH = 10  # in file names, where Windows limits the length of a path


class Picture(NamedTuple):
    address: str  # from the site's top folder
    alt: str
    width: int
    height: int


class Gallery:
    """A site's pictures. `extent` says which of an explorer's settings it has: start, sample or all."""

    def __init__(self, site: Path, extent: str) -> None:
        self.site, self.extent = site, extent

    def offered(self, exhibit: Exhibit) -> list[Settings]:
        return {"start": [exhibit.start], "sample": exhibit.sample(), "all": exhibit.settings()}[self.extent]

    def draw(self, exhibits: Iterable[Exhibit]) -> None:
        """Draw what is missing, on every core. A picture is saved whole or not at all, so any run can be resumed."""
        wanted = {
            self._file(exhibit, settings): (exhibit, settings)
            for exhibit in exhibits
            for settings in self.offered(exhibit)
        }
        for outdated in set((self.site / FOLDER).glob("*/")) - {file.parent for file in wanted}:
            shutil.rmtree(outdated)
        missing = [
            (exhibit.notebook, exhibit.name, at, file) for file, (exhibit, at) in wanted.items() if not file.exists()
        ]
        batches = (missing[first : first + BATCH] for first in range(0, len(missing), BATCH))
        workers = joblib.Parallel(-1 if missing else 1, return_as="generator_unordered", batch_size=1)
        pause = 0.1 if sys.stderr.isatty() else 20  # a log needs few lines
        with tqdm(desc="Pictures", total=len(wanted), initial=len(wanted) - len(missing), mininterval=pause) as bar:
            for drawn in workers(map(joblib.delayed(_draw), batches)):
                bar.update(drawn)

    def picture(self, exhibit: Exhibit, settings: Settings) -> Picture:
        return self._described(self._file(exhibit, settings), exhibit.explorer.alt)

    def still(self, png: bytes, alt: str) -> Picture:
        file = self.site / FOLDER / f"{hashlib.sha256(png).hexdigest()[:HASH_LENGTH]}.webp"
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

    def _file(self, exhibit: Exhibit, settings: Settings) -> Path:
        lesson = exhibit.explorer.draw.__module__.split(".")[-2]
        positions = "-".join(map(str, exhibit.positions(settings).values()))
        return self.site / FOLDER / f"{lesson}-{exhibit.name}-{_picture_version(lesson)}" / f"{positions}.webp"

    def _described(self, file: Path, alt: str) -> Picture:
        with Image.open(file) as image:
            finding = " ".join(json.loads(image.getexif()[ExifTags.Base.ImageDescription]).split()).rstrip(".")
            return Picture(file.relative_to(self.site).as_posix(), f"{finding}. {alt}" if finding else alt, *image.size)


def _draw(batch: list[tuple[str, str, Settings, Path]]) -> int:
    for notebook, name, settings, file in batch:
        _save(Image.open(io.BytesIO(exhibit_of(notebook, name).explorer.png(**settings))), file)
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
def _picture_version(lesson: str) -> str:
    """Changes with anything that a lesson's pictures depend on: the library, the kit, the results and its own code."""
    own = [file for file in _files(f"ssplsa_course.lessons.{lesson}", "*.py") if file.name != "exercises.py"]
    shared = _files("ssplsa_course.kit", "*.py") + _files("ssplsa_core.data", "*.csv")
    return fingerprint(*shared, *own, libraries=("matplotlib",))[:HASH_LENGTH]


def _files(package: str, pattern: str) -> list[Path]:
    return sorted(Path(str(files(package))).glob(pattern))
