import re

import nbformat
import pytest
from catalog import LESSONS, NOTEBOOKS, cells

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


@every_notebook
def test_a_cell_exempt_from_comparison_has_its_claim_asserted(name):
    for cell in cells(name, "code", tag="nbval-ignore-output"):
        assert re.search(r"^\s*assert ", cell.source, flags=re.MULTILINE), cell.source


@every_lesson
def test_a_lesson_has_all_its_parts(name):
    text = prose(name)
    for part in (
        "**Time:**",
        "What do you expect?",
        "## Exercises",
        "## Quiz",
        "## Homework",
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
