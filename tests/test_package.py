"""The shape of the two packages, and what they declare."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from catalog import ROOT


def modules_imported_by(files):
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]
    names = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    return names | {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}


def imported_by(*packages):
    modules = modules_imported_by(file for package in packages for file in (ROOT / package).rglob("*.py"))
    return {name.split(".")[0] for name in modules} - sys.stdlib_module_names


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


def test_no_model_imports_from_the_corpora_or_the_experiments():
    core = ROOT / "ssplsa_core"
    files = {*core.glob("*.py"), *core.glob("fast/*.py"), *core.glob("checks/*.py")} - {core / "__init__.py"}
    above = ("ssplsa_core.corpora", "ssplsa_core.experiments", "ssplsa_core.project")
    assert [name for name in modules_imported_by(files) if name.startswith(above)] == []


def test_no_lesson_imports_another():
    """The classroom demo is no lesson, but a tour of the lessons' explorers."""
    for folder in (ROOT / "ssplsa_course/lessons").glob("[a-z]*/"):
        modules = modules_imported_by(folder.glob("*.py"))
        lessons = {name.split(".")[2] for name in modules if name.startswith("ssplsa_course.lessons.")}
        assert lessons <= {folder.name} or folder.name == "classroom_demo", folder.name
