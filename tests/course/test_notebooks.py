import ast
import os
import re
from itertools import pairwise

import nbformat
import pytest
from catalog import LESSONS, NOTEBOOKS, cells
from nbclient import NotebookClient
from sweeps import sweep

from ssplsa_course.editions.student import GUARD, for_students

every_notebook = pytest.mark.parametrize("name", NOTEBOOKS)
every_lesson = pytest.mark.parametrize("name", LESSONS)


def prose(name):
    return "\n\n".join(cell.source for cell in cells(name, "markdown"))


def outputs(name):
    return [output for cell in cells(name, "code") for output in cell.outputs]


def figures(name):
    return [output for output in outputs(name) if "image/png" in output.get("data", {})]


@every_notebook
def test_it_is_committed_clean_light_and_freshly_run(name):
    text = NOTEBOOKS[name].read_text(encoding="utf-8")
    nbformat.validate(notebook := nbformat.reads(text, as_version=4))
    assert len(text.encode()) < 1_500_000
    assert "widgets" not in notebook.metadata and "widget-view" not in text
    assert [cell.execution_count for cell in cells(name, "code")] == list(range(1, len(cells(name, "code")) + 1))
    assert not [output for output in outputs(name) if output.get("name") == "stderr" or "ename" in output]


@every_notebook
def test_every_figure_has_alt_text(name):
    assert all(len(figure.metadata["image/png"]["alt"]) > 20 for figure in figures(name))


@every_notebook
def test_links_lead_to_notebooks_that_the_student_has(name):
    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(name))
    assert links and set(links) <= {path.name for path in NOTEBOOKS.values()}


@every_notebook
def test_formulas_keep_to_what_both_jupyterlab_and_github_render(name):
    for cell in cells(name, "markdown"):
        text = re.sub(r"```.*?```|`[^`]*`", "", cell.source, flags=re.DOTALL)
        assert text.count("$") % 2 == 0, cell.source
        assert not re.search(r"\\\(|(?<!\\)\\\[|\\operatorname|\\newcommand|\\begin\{(align|equation)\*?\}", text)
        for row in re.findall(r"^\|.*", text, flags=re.MULTILINE):
            assert not any("|" in formula for formula in row.split("$")[1::2]), f"Use \\mid in tables: {row}"


def students_copy(name):
    return for_students(nbformat.read(NOTEBOOKS[name], as_version=4))


def students_code(name):
    trees = [ast.parse(cell.source) for cell in students_copy(name).cells if cell.cell_type == "code"]
    return [node for tree in trees for node in ast.walk(tree)]


@every_notebook
def test_a_cell_exempt_from_comparison_is_followed_by_a_guard(name):
    guards = cells(name, "code", tag=GUARD)
    for cell, following in pairwise([*cells(name, "code"), None]):
        assert following in guards or "nbval-ignore-output" not in cell.metadata.get("tags", []), cell.source


@every_notebook
def test_a_guard_asserts_shows_nothing_and_is_folded(name):
    for cell in cells(name, tag=GUARD):
        assert re.search(r"^\s*assert ", cell.source, flags=re.MULTILINE) and not cell.outputs, cell.source
        assert cell.metadata.jupyter.source_hidden


def test_students_meet_ten_asserts_at_most_and_each_says_what_it_means():
    asserts = [node for name in NOTEBOOKS for node in students_code(name) if isinstance(node, ast.Assert)]
    assert len(asserts) <= 10 and all(node.msg for node in asserts)


@every_notebook
def test_it_imports_its_support_from_one_module_and_nothing_from_the_kernel(name):
    modules = {node.module for node in students_code(name) if isinstance(node, ast.ImportFrom)}
    own = f"ssplsa_course.lessons.{name.lstrip('0123456789_')}"
    assert {module for module in modules if module.startswith("ssplsa_course")} == {own}
    assert not [module for module in modules if module.startswith("ssplsa_core.fast")]


@every_notebook
def test_the_students_copy_needs_no_name_that_only_a_guard_defines(name):
    in_guards = [node for cell in cells(name, tag=GUARD) for node in ast.walk(ast.parse(cell.source))]
    code = students_code(name)
    used = {node.id for node in code if isinstance(node, ast.Name)}
    assert used & (defined_by(in_guards) - defined_by(code)) == set()


def defined_by(nodes):
    names = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    names |= {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    names |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return names | {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}


# A seed breaks code through an unlucky draw. Lesson 6 draws a handful of labels, and 15 a small test set.
@pytest.mark.slow
@sweep([name for name in NOTEBOOKS if name[0].isdigit()], in_ci=["06_plsa_classifier", "15_your_own_texts"])
@pytest.mark.parametrize("seed", os.environ.get("SSPLSA_SEEDS", "7").split())
def test_the_students_copy_runs_with_another_seed(name, seed, tmp_path):
    notebook = students_copy(name)
    (cell,) = [cell for cell in notebook.cells if re.search(r"^SEED = 0\b", cell.source, flags=re.MULTILINE)]
    cell.source = cell.source.replace("SEED = 0", f"SEED = {seed}")
    NotebookClient(notebook).execute(cwd=tmp_path)
    assert not [out for cell in notebook.cells for out in cell.get("outputs", []) if out.get("name") == "stderr"]


@every_lesson
def test_a_lesson_has_all_its_parts(name):
    text = prose(name)
    for part in (
        "**Time:**",
        "What do you expect?",
        "**Change this and rerun.**",
        "**A good place to pause.**",
        "## Exercises",
        "## Quiz",
        "## Further reading",
    ):
        assert part in text
    assert len(figures(name)) >= 5
    assert any(cell.source.rstrip().endswith("_explorer") for cell in cells(name, "code"))


@every_lesson
def test_each_quiz_question_has_one_right_option_and_explains_them_all(name):
    questions = cells(name, "markdown", tag="quiz")
    assert len(questions) >= 3
    for question in questions:
        options = re.findall(r"</summary>\s+\*\*(Right|No)\.\*\* \S.*?</details>", question.source, flags=re.DOTALL)
        assert len(options) == question.source.count("<details>") >= 3
        assert options.count("Right") == 1
