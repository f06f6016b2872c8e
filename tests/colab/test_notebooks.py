"""Every lesson and every problem set's solution, under Colab's versions."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from catalog import NOTEBOOKS, ROOT
from colab.runtime import errors, printed
from homework.sets import SETS, code_cells
from nbformat.v4 import new_code_cell, new_notebook
from sweeps import sweep

from ssplsa_course.editions import sources
from ssplsa_course.editions.colab import for_colab
from ssplsa_course.editions.student import GUARD
from ssplsa_course.kit.live import WIDGET_VIEW

pytestmark = pytest.mark.slow

STATE = "application/vnd.jupyter.widget-state+json"
MOVE_EVERY_EXPLORER = """
import gc
import ipywidgets
from ssplsa_course.kit.explorer import Panel

for panel in [found for found in gc.get_objects() if type(found) is Panel]:
    before = bytes(panel.image.value)
    shown = [widget for widget in panel.inputs.values() if widget.layout.display != "none"]
    control = min(shown, key=lambda widget: ["Text", "SelectionSlider", "Dropdown"].index(type(widget).__name__))
    if isinstance(control, ipywidgets.Text):
        control.value = "what a dreadful, boring day"
    else:
        control.index += -1 if control.index else 1
    if panel.explorer.run_button:
        panel.run.click()
    print(panel.status.value or ("unchanged" if bytes(panel.image.value) == before else "redrawn"))
"""


def lesson(name, source):
    """Its guards stay in, since what it claims must hold under these versions too."""
    notebook = sources.notebooks()[name]
    for cell in notebook.cells:
        cell.metadata.tags = [tag for tag in cell.metadata.get("tags", []) if tag != GUARD]
    notebook = for_colab(notebook, source)
    notebook.cells.append(new_code_cell(MOVE_EVERY_EXPLORER))
    return notebook


@pytest.fixture(scope="module")
def runs(request, installed, wheel, tmp_path_factory):
    """The notebooks of the selected tests, by name, running two at a time."""
    calls = [item.callspec for item in request.session.items if item.path == request.path and hasattr(item, "callspec")]
    with ThreadPoolExecutor(2) as pool:
        started = {}
        for name in (call.params["name"] for call in calls):
            notebook = new_notebook(cells=code_cells(name, 4711)) if name in SETS else lesson(name, wheel.as_uri())
            started[name] = pool.submit(installed.run, notebook, tmp_path_factory.mktemp(name))
        yield started
        pool.shutdown(cancel_futures=True)


# Only the libraries differ here. Lesson 1 uses the most of scikit-learn, 10 of pandas, and 15 of files and widgets.
@sweep(NOTEBOOKS, in_ci=["01_classification", "10_experiments", "15_your_own_texts"])
def test_a_lesson_runs_with_no_warning_and_each_explorer_redraws(runs, name):
    notebook = runs[name].result()
    assert errors(notebook) == []
    assert [text for cell in notebook.cells if "Warning" in (text := printed(cell, "stderr"))] == []
    explorers = [cell for cell in notebook.cells if sources.explorer_in(cell)]
    assert explorers and printed(notebook.cells[-1]).splitlines() == ["redrawn"] * len(explorers)
    for widget, note in (cell.outputs for cell in explorers):
        assert widget.data[WIDGET_VIEW]["model_id"] in notebook.metadata.widgets[STATE]["state"]
        assert "Runtime ▸ Run before" in note.data["text/html"]


# Set 5 is the one that imports pandas, SciPy and scikit-learn.
@sweep(SETS, in_ci=["hw5"])
def test_a_problem_sets_solutions_pass_its_tests(runs, name):
    notebook = runs[name].result()
    assert errors(notebook) == [] and all(cell.execution_count for cell in notebook.cells)


def test_the_widgets_own_tests_pass_under_ipywidgets_7(installed):
    files = [ROOT / "tests/course/labeling", ROOT / "tests/course/lessons/test_oracle.py"]
    options = ["-o", "addopts=--import-mode=importlib", "-p", "no:cacheprovider", "-m", "not slow"]
    report = installed.module(
        "pytest", *options, *files, ROOT / "tests/course/kit/test_explorer.py", "-k", "not two_ends"
    )
    assert " passed" in report and " skipped" not in report
