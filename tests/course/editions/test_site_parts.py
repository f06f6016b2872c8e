"""What the site is made from. tests/browser/ has the built site."""

import io
import re

import numpy as np
import pytest
from catalog import EXPLORERS, NOTEBOOKS, cells
from PIL import Image

from ssplsa_course.editions.exhibits import view_of
from ssplsa_course.editions.site import gallery, pages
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


def test_every_rewording_applies_and_every_widget_has_something_in_its_place():
    every = [cell for name in NOTEBOOKS for cell in cells(name)]
    assert all(any(re.search(pattern, cell.source) for cell in every) for pattern in pages.REWORDED)
    widgets = [cell for cell in every if "Controls need" in str(cell.get("outputs"))]
    others = [cell.source for cell in widgets if not explorer_in(cell)]
    assert [call for source in others for call in EXAMPLES if call in source] == list(EXAMPLES)


def test_a_build_draws_only_what_is_missing_or_outdated(tmp_path, monkeypatch):
    def files():
        with gallery.joblib.parallel_config("sequential"):
            pictures.draw([view])
        return {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*.webp")}

    pictures, view = gallery.Gallery(tmp_path, "sample"), view_of("04_mixtures_and_em", "bound_explorer")
    first = files()
    (lost := min(first)).unlink()
    second = files()
    assert len(first) == 3 and [file for file in first if first[file] != second[file]] == [lost]

    picture, drawn = pictures.picture(view, view.start), Image.open(io.BytesIO(view.explorer.png(**view.start)))
    assert np.array_equal(Image.open(tmp_path / picture.address), drawn.convert("RGB"))
    assert picture.alt == f"{drawn.info['Title']}. {view.explorer.alt}"

    monkeypatch.setattr(gallery, "_fingerprint", lambda lesson: "edited")
    assert len(third := files()) == 3 and not third.keys() & first.keys()


def test_an_edit_outdates_the_pictures_of_its_lesson_and_of_those_that_import_it(tmp_path, monkeypatch):
    def fingerprints():
        return [gallery._fingerprint.__wrapped__(name) for name in "abc"]

    for name, code in {"a": "", "b": "import ssplsa_course.lessons.a.figures", "c": ""}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "figures.py").write_text(code)
    gallery._shared()
    monkeypatch.setattr(gallery, "_folder", lambda package: tmp_path / package[-1])
    before = fingerprints()
    (tmp_path / "a" / "figures.py").write_text("RED = 1")
    (tmp_path / "c" / "exercises.py").write_text("HINT = 1")
    assert [old == new for old, new in zip(before, fingerprints(), strict=True)] == [False, False, True]
