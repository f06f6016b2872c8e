"""The package as students get it: built from the repository, and used far from it."""

import os
import subprocess
import sys

import pytest
from catalog import NOTEBOOKS, ROOT


@pytest.mark.slow
@pytest.mark.long  # in CI, the site's tests and Colab's already use a wheel far from the checkout
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="This is not a git checkout.")
def test_a_wheel_built_from_git_runs_a_lesson_outside_the_checkout(tmp_path):
    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    python("-m", "pip", "wheel", "--no-deps", f"git+{ROOT.as_uri()}")
    (wheel,) = tmp_path.glob("*-py3-none-any.whl")
    python("-m", "pip", "install", "--no-deps", "--target", "installed", wheel)
    assert str(tmp_path) in python("-c", "import ssplsa_core.data as data; print(data.__file__)")
    python("-m", "ssplsa_course.cli", "lab", "--copy-only")
    assert sorted(path.stem for path in (tmp_path / "my_course").iterdir()) == list(NOTEBOOKS)
    python("-m", "ssplsa_course.editions.refresh", "my_course/10_experiments.ipynb")
    assert "image/png" in (tmp_path / "my_course/10_experiments.ipynb").read_text(encoding="utf-8")
