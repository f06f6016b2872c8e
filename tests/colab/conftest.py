import os
import shutil
import subprocess
from pathlib import Path

import pytest
from browser.conftest import chromium, expect  # noqa: F401
from catalog import ROOT
from colab.runtime import Runtime, errors
from nbformat.v4 import new_notebook

from ssplsa_course.editions.setup_cell import setup_cell

PROJECT = ["pyproject.toml", "setup.py", "README.md", "LICENSE"]
PACKAGES = ["ssplsa_core", "ssplsa_course", "data", "notebooks", "docs"]


@pytest.fixture(scope="session")
def runtime(tmp_path_factory):
    """SSPLSA_COLAB_VENV names a folder in which to keep the environment from one run to the next."""
    kept = os.environ.get("SSPLSA_COLAB_VENV")
    runtime = Runtime(
        Path(kept).resolve() if kept else tmp_path_factory.mktemp("venv"), tmp_path_factory.mktemp("home")
    )
    runtime.build()
    return runtime


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The instructor's repository: the project as it stands, uncommitted changes included."""
    folder = tmp_path_factory.mktemp("repository")
    for name in PROJECT:
        shutil.copy(ROOT / name, folder)
    for name in PACKAGES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "The course"]):
        subprocess.run([*git, *command], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="session")
def wheel(runtime, repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    runtime.module("pip", "wheel", "--no-deps", "-w", folder, f"git+{repository.as_uri()}")
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(runtime, wheel, tmp_path_factory):
    """The runtime once the set-up cell has run."""
    runtime.module("pip", "uninstall", "--yes", "ssplsa-core")
    notebook = new_notebook(cells=[setup_cell(wheel.as_uri())])
    assert errors(runtime.run(notebook, tmp_path_factory.mktemp("content"))) == []
    return runtime
