"""The site's pictures, each wide and narrow: drawn once by the lessons, and kept until the code behind them changes."""

import base64
import hashlib
import io
import json
import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import joblib
from matplotlib.figure import Figure
from nbformat import NotebookNode
from PIL import ExifTags, Image
from tqdm import tqdm

from ssplsa_core.experiments.fingerprint import fingerprint
from ssplsa_course.editions.exhibits import Exhibit, exhibit_of
from ssplsa_course.editions.site.figures import code_of, watch_figures
from ssplsa_course.editions.sources import support_of
from ssplsa_course.kit.controls import Settings
from ssplsa_course.kit.narrow import narrowed
from ssplsa_course.kit.plotting import to_png

FOLDER = "pictures"
BATCH = 12  # neighboring settings often share a fit, which a worker remembers
HASH_LENGTH = 10  # in file names, where Windows limits the length of a path
NARROW_DPI = 140  # a phone has several pixels for each of CSS's
COMPLETE = "complete"  # a file that says that all of a notebook's figures are in its folder


class ImageFile(NamedTuple):
    address: str  # from the site's top folder
    width: int
    height: int


class Picture(NamedTuple):
    title: str
    description: str
    wide: ImageFile
    narrow: ImageFile | None  # has no title in it

    @property
    def alt(self) -> str:
        return f"{self.title.rstrip('.')}. {self.description}" if self.title else self.description


class Gallery:
    """A site's pictures. `extent` says which of an explorer's settings it has: start, sample or all."""

    def __init__(self, site: Path, extent: str) -> None:
        self.site, self.extent = site, extent

    def offered(self, exhibit: Exhibit) -> list[Settings]:
        return {"start": [exhibit.start], "sample": exhibit.sample(), "all": exhibit.settings()}[self.extent]

    def draw(self, exhibits: Iterable[Exhibit], notebooks: Mapping[str, NotebookNode]) -> None:
        """Draw what is missing, on every core. A picture is saved whole or not at all, so any run can be resumed."""
        wanted = {
            self._file(exhibit, settings): (exhibit, settings)
            for exhibit in exhibits
            for settings in self.offered(exhibit)
        }
        folders = {self._folder(name, notebook): code_of(notebook) for name, notebook in notebooks.items()}
        for outdated in set((self.site / FOLDER).glob("*/")) - {file.parent for file in wanted} - set(folders):
            shutil.rmtree(outdated)
        missing = [
            (exhibit.notebook, exhibit.name, at, file) for file, (exhibit, at) in wanted.items() if not file.exists()
        ]
        jobs = [joblib.delayed(_draw)(missing[first : first + BATCH]) for first in range(0, len(missing), BATCH)]
        unrun = [folder for folder in folders if not (folder / COMPLETE).exists()]
        jobs = [*(joblib.delayed(_draw_figures)(folders[folder], folder) for folder in unrun), *jobs]
        workers = joblib.Parallel(-1 if jobs else 1, return_as="generator_unordered", batch_size=1)
        pause = 0.1 if sys.stderr.isatty() else 20  # a log needs few lines
        for _ in tqdm(workers(jobs), desc="Batches of pictures", total=len(jobs), mininterval=pause):
            pass

    def picture(self, exhibit: Exhibit, settings: Settings) -> Picture:
        file = self._file(exhibit, settings)
        return self._described(file, _narrow_twin(file), exhibit.explorer.alt)

    def still(self, png: bytes, alt: str, narrow: Path | None = None) -> Picture:
        return self._described(self._kept(png), narrow, alt)

    def drawn(self, figure: Figure, alt: str) -> Picture:
        wide = to_png(figure)
        return self.still(wide, alt, self._kept(_narrow_png(figure)))

    def figure(self, output: NotebookNode, lesson: tuple[str, NotebookNode] | None = None) -> Picture:
        """The picture in a cell's output. Given the lesson's name and notebook, with its narrow version, if drawn."""
        alt = output["metadata"]["image/png"]["alt"]
        narrow = _figure_file(self._folder(*lesson), alt) if lesson else None
        return self.still(base64.b64decode(output["data"]["image/png"]), alt, narrow)

    def drop_unused_stills(self) -> None:
        pages = [*self.site.glob("*.html"), *self.site.glob("*/*.html")]
        texts = "".join(page.read_text(encoding="utf-8") for page in pages)
        for file in (self.site / FOLDER).glob("*.webp"):
            if file.name not in texts:
                file.unlink()

    def _kept(self, png: bytes) -> Path:
        file = self.site / FOLDER / f"{_short_hash(png)}.webp"
        if not file.exists():
            _save(png, file)
        return file

    def _file(self, exhibit: Exhibit, settings: Settings) -> Path:
        lesson = exhibit.explorer.draw.__module__.split(".")[-2]
        positions = "-".join(map(str, exhibit.positions(settings).values()))
        return self.site / FOLDER / f"{lesson}-{exhibit.name}-{_picture_version(lesson)}" / f"{positions}.webp"

    def _folder(self, name: str, notebook: NotebookNode) -> Path:
        version = _short_hash(json.dumps([_picture_version(support_of(name)), code_of(notebook)]).encode())
        return self.site / FOLDER / f"{name}-{version}"

    def _described(self, wide: Path, narrow: Path | None, alt: str) -> Picture:
        with Image.open(wide) as image:
            title = " ".join(json.loads(image.getexif()[ExifTags.Base.ImageDescription]).split())
        return Picture(title, alt, self._measured(wide), self._measured(narrow) if narrow and narrow.exists() else None)

    def _measured(self, file: Path) -> ImageFile:
        with Image.open(file) as image:
            return ImageFile(file.relative_to(self.site).as_posix(), *image.size)


def _draw(batch: list[tuple[str, str, Settings, Path]]) -> None:
    for notebook, name, settings, file in batch:
        figure = exhibit_of(notebook, name).explorer.figure(**settings)
        wide = to_png(figure)
        _save(_narrow_png(figure), _narrow_twin(file))
        _save(wide, file)  # last, since it says that both are there


def _draw_figures(code: list[str], folder: Path) -> None:
    def save_narrow(figure: Figure, alt: str) -> None:
        _save(_narrow_png(figure), _figure_file(folder, alt))

    folder.mkdir(parents=True, exist_ok=True)
    watch_figures(code, save_narrow)
    (folder / COMPLETE).touch()


def _narrow_png(figure: Figure) -> bytes:
    """It changes the figure, so draw the wide picture first."""
    return to_png(narrowed(figure), NARROW_DPI)


def _narrow_twin(file: Path) -> Path:
    return file.with_stem(f"{file.stem}n")


def _figure_file(folder: Path, alt: str) -> Path:
    return folder / f"{_short_hash(alt.encode())}.webp"


def _short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:HASH_LENGTH]


def _save(png: bytes, file: Path) -> None:
    image, exif = Image.open(io.BytesIO(png)), Image.Exif()
    exif[ExifTags.Base.ImageDescription] = json.dumps(image.info.get("Title", ""))  # which must be ASCII
    # A palette saves a third of the bytes, and looks the same.
    few_colors = image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_suffix(f".{os.getpid()}")
    try:
        few_colors.convert("RGB").save(partial, "webp", lossless=True, quality=25, method=1, exif=exif)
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
