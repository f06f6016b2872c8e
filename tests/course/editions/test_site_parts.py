"""What the site is made from. tests/browser/ has the built site."""

import base64
import io
import re

import numpy as np
import pytest
from catalog import EXPLORERS, NOTEBOOKS, cells
from nbformat.v4 import new_code_cell, new_notebook, new_output
from PIL import Image
from scipy.sparse.csgraph import connected_components

from ssplsa_course.editions.exhibits import Exhibit, exhibit_of
from ssplsa_course.editions.site import gallery
from ssplsa_course.editions.site.examples import EXAMPLES
from ssplsa_course.editions.site.folding import IMPORTS, PLOTTING, parts_of
from ssplsa_course.editions.slides import slides_of
from ssplsa_course.editions.sources import explorer_in, notebooks
from ssplsa_course.kit.controls import settings_in
from ssplsa_course.kit.plotting import spread_figure, to_png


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
            pictures.draw([exhibit], {})
        return {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*[0-9].webp")}

    pictures, exhibit = gallery.Gallery(tmp_path, "sample"), exhibit_of("04_mixtures_and_em", "bound_explorer")
    first = files()
    (lost := min(first)).unlink()
    second = files()
    assert len(first) == 3 and [file for file in first if first[file] != second[file]] == [lost]

    picture, drawn = (
        pictures.picture(exhibit, exhibit.start),
        Image.open(io.BytesIO(exhibit.explorer.png(**exhibit.start))),
    )
    assert abs(np.array(Image.open(tmp_path / picture.wide.address), int) - drawn.convert("RGB")).mean() < 1
    assert picture.narrow.height / picture.narrow.width > picture.wide.height / picture.wide.width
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


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_picture_can_be_reached_by_moving_one_control_at_a_time(name):
    notebook = notebooks()[name]
    exhibits = [exhibit_of(name, found) for cell in notebook.cells if (found := explorer_in(cell))]
    exhibits += [part for slide in slides_of(name, notebook) for part in slide.show if isinstance(part, Exhibit)]
    for exhibit in exhibits:
        positions = np.array([list(exhibit.positions(settings).values()) for settings in exhibit.settings()])
        one_move_apart = (positions[:, None] != positions).sum(axis=2) == 1
        assert connected_components(one_move_apart)[0] == 1, exhibit.name
        movable = np.array(list(exhibit.explorer.controls))[(positions[one_move_apart[0]] != positions[0]).any(axis=0)]
        assert set(movable) == set(exhibit.shown), exhibit.name


@pytest.mark.parametrize("name", EXPLORERS)
def test_no_menu_shows_a_code_name_or_a_remark_on_speed(name):
    explorer = EXPLORERS[name]
    for control in explorer.controls.values():
        texts = [control.label, *map(control.text, control.options(explorer.settings()))]
        assert not [text for text in texts if re.search(r"_|slower|^(reuters|newsgroups|webkb|True|False)$", text)]


def test_a_lessons_own_figures_are_drawn_narrow_by_running_its_code(tmp_path):
    code = "from ssplsa_course.lessons.start_here import *\nshow(spread_figure('A finding', {'a': [0.5]}), alt='Dots.')"
    png = base64.b64encode(to_png(spread_figure("A finding", {"a": [0.5]}))).decode()
    output = new_output("display_data", {"image/png": png}, metadata={"image/png": {"alt": "Dots."}})
    lesson, pictures = ("00_start_here", new_notebook(cells=[new_code_cell(code)])), gallery.Gallery(tmp_path, "all")
    assert pictures.figure(output, lesson).narrow is None
    with gallery.joblib.parallel_config("sequential"):
        pictures.draw([], dict([lesson]))
    picture = pictures.figure(output, lesson)
    assert picture.title == "A finding" and picture.narrow.width < picture.wide.width


def test_imports_and_plotting_calls_are_split_off_with_their_comments():
    source = "import a\nfrom b import c\n\n# why\nx = a.f(\n    c,\n)\nprint(x)\nshow(x)  # last\n# end"
    assert parts_of(source) == [
        ("import a\nfrom b import c", IMPORTS),
        ("# why\nx = a.f(\n    c,\n)\nprint(x)", None),
        ("show(x)  # last\n# end", PLOTTING),
    ]
