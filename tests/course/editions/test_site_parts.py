"""What the site is made from. tests/browser/ has the built site."""

import io

import numpy as np
import pytest
from catalog import EXPLORERS, NOTEBOOKS, cells
from PIL import Image

from ssplsa_course.editions.exhibits import exhibit_of
from ssplsa_course.editions.site import gallery
from ssplsa_course.editions.site.examples import EXAMPLES
from ssplsa_course.editions.sources import explorer_in
from ssplsa_course.kit.controls import settings_in


@pytest.mark.parametrize("name", EXPLORERS)
def test_an_explorer_offers_every_control_and_the_whole_grid_of_aspects_and_ratios(name):
    explorer = EXPLORERS[name]
    offered = explorer.site_settings()
    assert len(offered) <= 120 and offered[0] == explorer.settings()
    assert all(len({settings[control] for settings in offered}) > 1 for control in explorer.controls)
    grid = {control: ... for control in ("n_aspects", "ratio") if control in explorer.controls}
    pairs = {tuple(settings[control] for control in grid) for settings in offered}
    assert {tuple(settings[control] for control in grid) for settings in settings_in(grid, explorer.controls)} <= pairs


def test_every_widget_has_something_in_its_place():
    every = [cell for name in NOTEBOOKS for cell in cells(name)]
    widgets = [cell for cell in every if "Controls need" in str(cell.get("outputs"))]
    others = [cell.source for cell in widgets if not explorer_in(cell)]
    assert [call for source in others for call in EXAMPLES if call in source] == list(EXAMPLES)


def test_a_build_draws_only_what_is_missing_or_outdated(tmp_path, monkeypatch):
    def files():
        with gallery.joblib.parallel_config("sequential"):
            pictures.draw([exhibit])
        return {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*.webp")}

    pictures, exhibit = gallery.Gallery(tmp_path, "sample"), exhibit_of("04_mixtures_and_em", "bound_explorer")
    first = files()
    (lost := min(first)).unlink()
    second = files()
    assert len(first) == 3 and [file for file in first if first[file] != second[file]] == [lost]

    picture, drawn = (
        pictures.picture(exhibit, exhibit.start),
        Image.open(io.BytesIO(exhibit.explorer.png(**exhibit.start))),
    )
    assert np.array_equal(Image.open(tmp_path / picture.address), drawn.convert("RGB"))
    assert picture.alt == f"{drawn.info['Title']}. {exhibit.explorer.alt}"

    monkeypatch.setattr(gallery, "_picture_version", lambda lesson: "edited")
    assert len(third := files()) == 3 and not third.keys() & first.keys()


@pytest.mark.parametrize(
    ("edited", "outdated"),
    [("a/figures.py", "a"), ("a/exercises.py", ""), ("kit/plotting.py", "ab"), ("data/results.csv", "ab")],
)
def test_an_edit_outdates_the_pictures_that_depend_on_it(tmp_path, monkeypatch, edited, outdated):
    def versions():
        gallery.fingerprint.cache_clear()
        return {lesson: gallery._picture_version.__wrapped__(lesson) for lesson in "ab"}

    for name in ("a/figures.py", "a/exercises.py", "b/figures.py", "kit/plotting.py", "data/results.csv"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.setattr(gallery, "files", lambda package: tmp_path / package.split(".")[-1])
    before = versions()
    (tmp_path / edited).write_text("edited")
    assert [lesson for lesson, version in versions().items() if version != before[lesson]] == list(outdated)
