"""The course's notebooks, exercises and explorers, found so that a new lesson is tested unasked."""

import importlib
import pkgutil
from pathlib import Path

import nbformat

from ssplsa_core.teaching import exercises, explorers
from ssplsa_core.teaching.exercise import Exercise
from ssplsa_core.teaching.explorer import Explorer

ROOT = Path(__file__).parents[1]
NOTEBOOKS = {path.stem: path for path in sorted((ROOT / "notebooks").glob("*.ipynb"))}
LESSONS = [name for name in NOTEBOOKS if name[:2].isdigit() and name[:2] != "00"]


def find(package, kind):
    names = [module.name for module in pkgutil.iter_modules(package.__path__)]
    modules = {name: importlib.import_module(f"{package.__name__}.{name}") for name in names}
    return {
        f"{name}.{attribute}": value
        for name, module in modules.items()
        for attribute, value in vars(module).items()
        if isinstance(value, kind)
    }


EXERCISES = find(exercises, Exercise)
EXPLORERS = find(explorers, Explorer)


def cells(name, kind=None, tag=None):
    return [
        cell
        for cell in nbformat.read(NOTEBOOKS[name], as_version=4).cells
        if kind in (None, cell.cell_type) and tag in (None, *cell.metadata.get("tags", []))
    ]
