"""The shape of the two packages, and what they declare."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from catalog import ROOT


def imported_by(*packages):
    trees = [ast.parse(file.read_bytes()) for package in packages for file in (ROOT / package).rglob("*.py")]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return {name.split(".")[0] for name in names} - sys.stdlib_module_names


def test_every_import_is_a_declared_dependency():
    def plain(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [line for name, lines in project["optional-dependencies"].items() if name != "dev" for line in lines]
    declared, providers = set(map(plain, project["dependencies"] + extras)), packages_distributions()
    outside = imported_by("ssplsa_core", "ssplsa_course") - {"ssplsa_core", "ssplsa_course"}
    assert [name for name in outside if not declared & set(map(plain, providers.get(name, [name])))] == []


def test_the_library_never_imports_the_course():
    assert not imported_by("ssplsa_core") & {"ssplsa_course", "matplotlib", "ipywidgets", "IPython"}


def test_the_algorithms_stay_an_evenings_reading():
    assert sum(file.read_bytes().count(b"\n") for file in (ROOT / "ssplsa_core").glob("*.py")) < 2000
