import re
import shutil

import pytest
from colab.runtime import VERSIONS, errors, printed
from nbformat.v4 import new_code_cell, new_notebook

from ssplsa_course.editions.setup_cell import MAY_BE_MISSING, setup_cell

pytestmark = pytest.mark.slow

USE = """
import python_calamine, webencodings
import ssplsa_course.lessons.your_own_texts as lesson
from ssplsa_core import load_corpus

print(len(load_corpus("snippets")), lesson.__file__)
"""
NO_MORE_PIP = "subprocess.run = subprocess.Popen = None"


@pytest.fixture
def fresh(runtime):
    runtime.module("pip", "uninstall", "--yes", "ssplsa-core", *MAY_BE_MISSING)
    return runtime


@pytest.mark.parametrize("kind", ["git URL", "uploaded wheel"])
def test_it_adds_the_course_changes_nothing_needs_no_restart_and_then_rests(kind, fresh, repository, wheel, tmp_path):
    source = repository.as_uri() if kind == "git URL" else shutil.copy(wheel, tmp_path)
    cells = [setup_cell(source), new_code_cell(USE), new_code_cell(NO_MORE_PIP), setup_cell(source)]
    before = fresh.packages()
    assert dict(re.findall(r"(\S+)==(\S+)", VERSIONS.read_text(encoding="utf-8"))).items() <= before.items()

    first, use, _, second = (notebook := fresh.run(new_notebook(cells=cells), tmp_path)).cells
    assert errors(notebook) == [] and printed(first) == printed(second) == "The course is ready.\n"
    assert printed(use).startswith(f"240 {fresh.venv}")
    after = fresh.packages()
    assert before.items() <= after.items() and after.keys() - before.keys() == {"ssplsa-core", *MAY_BE_MISSING}


def test_a_wheel_that_was_not_uploaded_or_a_wrong_address_is_explained(fresh, wheel, tmp_path):
    cells = [setup_cell(str(wheel)), setup_cell((tmp_path / "nowhere").as_uri())]
    not_uploaded, wrong_address = errors(fresh.run(new_notebook(cells=cells), tmp_path))
    assert f"Put {wheel.name} in Colab's Files pane" in not_uploaded
    assert "Show your instructor" in wrong_address and "nowhere" in wrong_address
