"""The course's notebooks, exercises and explorers, found so that a new lesson is tested unasked."""

import importlib
import pkgutil
from pathlib import Path

import nbformat

from ssplsa_course import lessons
from ssplsa_course.kit.exercise import Exercise
from ssplsa_course.kit.explorer import Explorer

ROOT = Path(__file__).parents[1]
NOTEBOOKS = {path.stem: path for path in sorted((ROOT / "notebooks").glob("*.ipynb"))}
LESSONS = [name for name in NOTEBOOKS if name[:2].isdigit() and name[:2] != "00"]


def find(part, kind):
    """The objects of this kind in each lesson's `part`.py, by lesson and name."""
    modules = pkgutil.walk_packages(lessons.__path__, f"{lessons.__name__}.")
    return {
        f"{module.name.split('.')[-2]}.{attribute}": value
        for module in modules
        if module.name.endswith(f".{part}")
        for attribute, value in vars(importlib.import_module(module.name)).items()
        if isinstance(value, kind)
    }


EXERCISES = find("exercises", Exercise)
EXPLORERS = find("explorers", Explorer)


def cells(name, kind=None, tag=None):
    return [
        cell
        for cell in nbformat.read(NOTEBOOKS[name], as_version=4).cells
        if kind in (None, cell.cell_type) and tag in (None, *cell.metadata.get("tags", []))
    ]
