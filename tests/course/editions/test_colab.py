"""The Colab edition, as far as it can be checked without Colab's versions. `tests/colab/` runs it under those."""

import html
import re
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import nbformat
import pytest

from ssplsa_core import read_corpus
from ssplsa_core.corpora.answers import Answers
from ssplsa_course.cli import main
from ssplsa_course.editions import sources
from ssplsa_course.editions.colab import for_colab
from ssplsa_course.editions.setup_cell import setup_cell
from ssplsa_course.editions.student import for_students
from ssplsa_course.labeling import drive
from ssplsa_course.lessons.your_own_texts import practice_file

GIT_URL, WHEEL = "https://example.org/ada/course.git", "ssplsa_core-1.0.0-py3-none-any.whl"
LESSONS = sources.notebooks()
EDITION = {name: for_colab(notebook, GIT_URL) for name, notebook in LESSONS.items()}
each_notebook = pytest.mark.parametrize("name", EDITION)


def prose(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]


def folded_pages(notebook):
    return [output.data["text/html"] for cell in notebook.cells for output in cell.get("outputs", [])]


@each_notebook
def test_it_is_valid_and_has_one_set_up_cell_and_then_all_the_students_code(name):
    nbformat.validate(EDITION[name])
    first, *rest = [cell.source.removeprefix("# @title\n") for cell in EDITION[name].cells if cell.cell_type == "code"]
    own = [cell.source for cell in for_students(LESSONS[name], "colab").cells if cell.cell_type == "code"]
    assert first == setup_cell(GIT_URL).source and first not in rest
    assert [source for source in rest if source in own] == own


@each_notebook
def test_its_markdown_has_no_html_no_link_to_a_notebook_and_no_advice_for_a_laptop(name):
    for text in prose(EDITION[name]):
        assert not re.search(r"<[a-zA-Z/!]", re.sub(r"```.*?```|`.*?`", "", text, flags=re.DOTALL)), text
        assert not re.search(r"\]\((?!https://)", text), text
        assert not re.search(r"JupyterLab|(Run|Kernel) ▸|terminal|pip install|your computer|first cell", text)


@each_notebook
def test_every_fold_is_kept_and_has_no_formula_which_an_output_would_not_draw(name):
    pages = "".join(folded_pages(EDITION[name]))
    texts = prose(for_students(LESSONS[name], "colab"))
    summaries = [summary for text in texts for summary, _ in sources.FOLD.findall(text)]
    assert [html.unescape(text) for text in re.findall("<summary>(.*?)</summary>", pages)] == summaries
    assert not re.search(r'\$|class="math"|\*\*|`|href=', pages)


def test_running_a_quiz_shows_what_was_there_before(monkeypatch):
    quiz = next(cell for cell in EDITION["01_classification"].cells if "Click an option" in cell.source)
    monkeypatch.setattr("IPython.display.display_html", shown := Mock())
    exec(quiz.source, {})
    shown.assert_called_once_with(quiz.outputs[0].data["text/html"], raw=True)
    assert quiz.metadata.cellView == "form"


@pytest.mark.parametrize(
    ("source", "for_pip"),
    [
        (GIT_URL, f"git+{GIT_URL}"),
        (f" git+{GIT_URL}@spring\n", f"git+{GIT_URL}@spring"),
        (f"https://example.org/{WHEEL}?download=1", f"https://example.org/{WHEEL}?download=1"),
        (f"/content/drive/MyDrive/{WHEEL}", f"/content/drive/MyDrive/{WHEEL}"),
    ],
)
def test_the_set_up_cell_names_the_source_as_pip_needs_it(source, for_pip):
    names = {}
    exec(setup_cell(source).source, names)
    assert names["_needed"]["ssplsa_course"] == for_pip and names["_missing"] == []


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("", "not a git URL"),
        ("ssplsa-core", "not a git URL"),
        (f"nowhere/{WHEEL}", "not a git URL"),
        ("git@example.org:ada/course.git", "no SSH key"),
        ("ssh://example.org/ada/course.git", "no SSH key"),
        ("https://ada@example.org/course.git", "Every student would read"),
        ("https://:secret@example.org/course.git", "Every student would read"),
        ("https://example.org/course.whl", "must stay as built"),
        ("https://example.org/ada/course/tree/main", "web page"),
        ("https://example.org/ada/course/archive/main.zip", "archive"),
    ],
)
def test_a_bad_source_is_refused_before_anything_is_written(source, advice, tmp_path):
    with pytest.raises(SystemExit, match=advice):
        main(["colab", str(tmp_path / "out"), "--install-from", source])
    assert not (tmp_path / "out").exists()


def test_a_wheel_on_this_machine_is_handed_out_and_its_folder_stays_private(tmp_path):
    (tmp_path / WHEEL).touch()
    main(["colab", str(tmp_path / "out"), "--install-from", str(tmp_path / WHEEL)])
    assert {path.name for path in (tmp_path / "out").iterdir()} == {WHEEL, *(f"{name}.ipynb" for name in LESSONS)}
    set_up = nbformat.read(tmp_path / "out/00_start_here.ipynb", as_version=4).cells[1].source
    assert WHEEL in set_up and tmp_path.name not in set_up


def test_the_warning_and_drive_come_before_the_first_file_and_the_first_label():
    def place(text):
        return next(number for number, cell in enumerate(EDITION["15_your_own_texts"].cells) if text in cell.source)

    steps = ["Colab wipes its disk", "work_on_drive()", "practice_file()", "now=False", "label_test_set(project)"]
    assert list(map(place, steps)) == sorted(set(map(place, steps)))


def test_the_labels_are_sent_after_each_stage_and_only_jupyter_promises_that_its_disk_keeps_them():
    lesson = LESSONS["15_your_own_texts"]
    code = [cell.source for cell in for_students(lesson, "colab").cells if cell.cell_type == "code"]
    for widget in ("label_training_set(project)", "review_labels(project)"):
        assert code[code.index(widget) + 1].startswith("keep_answers(project.answers)")
    in_jupyter, in_colab = (" ".join(prose(for_students(lesson, edition))) for edition in ("jupyter", "colab"))
    for words in ("a crash loses nothing", "one more package"):
        assert words in in_jupyter and words not in in_colab


@pytest.fixture
def google(tmp_path, monkeypatch):
    """A mock `google.colab`, whose Drive is a temporary folder, and a working folder that Colab would wipe."""
    (tmp_path / "content").mkdir()
    monkeypatch.chdir(tmp_path / "content")
    mount = Mock(side_effect=lambda folder: Path(folder, "MyDrive").mkdir(parents=True, exist_ok=True))
    mock = SimpleNamespace(
        drive=SimpleNamespace(mount=mount, flush_and_unmount=Mock()), files=SimpleNamespace(download=Mock())
    )
    monkeypatch.setitem(sys.modules, "google.colab", mock)
    monkeypatch.setattr(drive, "DRIVE", tmp_path / "content/drive")
    return mock


def sitting(use_drive=True):
    """Lesson 15, as far as its answers."""
    (choice,) = [cell.source for cell in EDITION["15_your_own_texts"].cells if "work_on_drive()" in cell.source]
    exec(choice.replace("USE_DRIVE = True", f"USE_DRIVE = {use_drive}"), {})
    answers = Answers(practice_file(), read_corpus(practice_file()))
    answers.draw_test_set(40)
    return answers


def test_on_drive_the_labels_are_there_next_time_and_nothing_is_downloaded(google, tmp_path, monkeypatch, capsys):
    (answers := sitting()).save(0, "gardening")
    drive.keep_answers(answers)
    assert answers.path.resolve().parent == (drive.DRIVE / "MyDrive/few_labels").resolve()
    assert "are kept in" in capsys.readouterr().out
    google.files.download.assert_not_called()
    assert (google.drive.flush_and_unmount.call_count, google.drive.mount.call_count) == (1, 2)
    monkeypatch.chdir(tmp_path)
    assert sitting().answered() == [0]


def test_labels_that_drive_does_not_confirm_are_downloaded(google, capsys):
    (answers := sitting()).save(0, "gardening")
    google.drive.flush_and_unmount.side_effect = ValueError("timed out")
    drive.keep_answers(answers)
    assert "are kept in" not in capsys.readouterr().out
    assert Path(google.files.download.call_args.args[0]).read_bytes() == answers.path.read_bytes()


@pytest.mark.parametrize("use_drive", [True, False], ids=["Drive is refused", "Drive is not wanted"])
def test_off_drive_it_warns_and_the_download_brings_the_labels_back(google, use_drive, tmp_path, monkeypatch, capsys):
    google.drive.mount.side_effect = ValueError("mount failed")
    drive.keep_answers(answers := sitting(use_drive), now=False)
    assert "NOT on Drive" in capsys.readouterr().out and google.drive.mount.called == use_drive
    google.files.download.assert_not_called()

    (tmp_path / "next time").mkdir()
    google.files.download.side_effect = lambda path: shutil.copy(path, tmp_path / "next time")
    answers.save(0, "gardening")
    drive.keep_answers(answers)
    monkeypatch.chdir(tmp_path / "next time")
    assert sitting(use_drive).answered() == [0]


def test_outside_colab_the_labels_stay_in_the_working_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    drive.keep_answers(answers := sitting())
    assert answers.path.resolve().parent == tmp_path.resolve() and "are kept in" in capsys.readouterr().out
