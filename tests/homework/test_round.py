"""The instructor's round, through the command: release, collect, autograde, feedback, the sheet of marks."""

import html
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from homework.copies import answered, as_colab_saves, cell_of, hand_in, new_course, released, sheet, written_ids
from homework.sets import SETS, SOLUTION, answers, is_hidden, is_test, problem_of, source
from nbformat.v4 import new_code_cell
from sweeps import sweep

from ssplsa_course.cli import main

pytestmark = pytest.mark.slow
SEED = "4711"
REPOSITORY = "https://example.org/course.git"  # never contacted, since the course is installed


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    pytest.importorskip("nbgrader", reason="nbgrader is in the homework extra")
    monkeypatch.chdir(new_course(tmp_path / "my course"))


def homework(*arguments):
    main(["homework", *map(str, arguments)])


def gradebook():
    from nbgrader.api import Gradebook

    return Gradebook("sqlite:///gradebook.db", "few-labels")


def give_full_marks_by_hand(name, student):
    """What the formgrader stores when a marker does so."""
    with gradebook() as book:
        for cell_id in written_ids(name):
            grade = book.find_grade(cell_id, name, name, student)
            grade.manual_score, grade.needs_manual_grade = grade.max_score, False
        book.db.commit()


def points_of_tests(name):
    return {cell.id: cell.metadata.nbgrader.points for cell in source(name).cells if is_test(cell)}


def failed_tests(name, student):
    with gradebook() as book:
        return {test for test in points_of_tests(name) if not book.find_grade(test, name, name, student).score}


def numbers(row):
    return [row[column] for column in ("automatic", "by hand", "total", "out of", "answers to mark")]


def feedback(name, student):
    page = Path("feedback", student, name, f"{name}.html").read_text(encoding="utf-8")
    return html.unescape(re.sub(r"<[^>]*>", "", page.partition("<body")[2]))


def lines_between(name, begin, end):
    """The lines of the source that stand between two markers, and nowhere else in it."""
    region, text = f"(?s){begin}.*?{end}", "\n".join(cell.source for cell in source(name).cells)
    lines = {line.strip() for line in "\n".join(re.findall(region, text)).splitlines()}
    public = re.sub(region, "", text)
    # A test's message is meant for the student.
    found = {line for line in lines if len(line) > 20 and line not in public and not re.match('f?"', line)}
    assert found
    return found


def secrets_in(text, name):
    secrets = lines_between(name, "### BEGIN HIDDEN TESTS", "### END HIDDEN TESTS")
    secrets |= lines_between(name, "=== BEGIN MARK SCHEME", "END MARK SCHEME ===")
    return [line for line in secrets if line in text or line.removeprefix("- ").replace("**", "") in text]


def typical_slips(name):
    """A slip in every function and no experiment, and the tests that this must fail."""
    bodies, fails = {}, set()
    for cell in source(name).cells:
        if solution := SOLUTION.search(cell.source):
            if solution[1]:
                slip = min((a for a in answers(name) if a.cell == cell.id and a.fails), key=lambda a: len(a.fails))
                bodies[cell.id] = slip.code
                fails |= slip.fails
            else:
                bodies[cell.id] = "raise NotImplementedError()"
                fails |= {test.id for test in source(name).cells if is_test(test) and problem_of(test) == cell.id}
    return bodies, fails


@pytest.mark.parametrize("name", SETS)
def test_a_release_has_its_seed_and_gives_nothing_away(name):
    homework("release", name, "--seed", SEED, "--install-from", REPOSITORY)
    blank = released(name)
    nbformat.validate(blank)
    text = "\n".join(cell.source for cell in blank.cells)
    assert re.findall(r"^SEED = (\d+)", text, flags=re.MULTILINE) == [SEED] and REPOSITORY in text
    assert secrets_in(text, name) == []
    assert [line for line in lines_between(name, "### BEGIN SOLUTION", "### END SOLUTION") if line in text] == []
    assert {cell_of(blank, cell_id).source for cell_id in written_ids(name)} == {"YOUR ANSWER HERE"}


# Marking treats all sets alike, and test_sets.py checks each set's own tests.
@sweep(SETS, in_ci=["hw1"])
def test_the_whole_round(name, tmp_path, capsys):
    homework("release", name, "--seed", SEED, "--install-from", REPOSITORY)
    blank = released(name)
    slips, fails = typical_slips(name)
    copies = {"right.ipynb": answered(name), "blank.ipynb": blank, "wrong.ipynb": answered(name, slips)}
    homework("mark", name, hand_in(tmp_path / "in", copies))
    points, n_written = points_of_tests(name), len(written_ids(name))
    automatic, lost = sum(points.values()), sum(points[test] for test in fails)
    assert (failed_tests(name, "right"), failed_tests(name, "wrong")) == (set(), fails)
    assert {student: [*numbers(row), row["notes"]] for student, row in sheet(name).items()} == {
        "right": [automatic, 0, automatic, 50, n_written, ""],
        "blank": [0, 0, 0, 50, 0, ""],
        "wrong": [automatic - lost, 0, automatic - lost, 50, n_written, ""],
    }
    assert 0 < lost < automatic and f"formgrader: {2 * n_written}." in capsys.readouterr().out

    give_full_marks_by_hand(name, "right")
    homework("mark", name)
    assert numbers(sheet(name)["right"]) == [automatic, 50 - automatic, 50, 50, 0]
    assert "Score: 50.0 / 50.0" in feedback(name, "right")
    assert secrets_in(feedback(name, "blank"), name) == []
    assert "AssertionError: " in feedback(name, "wrong") and "HIDDEN TESTS" not in feedback(name, "wrong")
    hidden = [cell.source.partition("\n")[0] for cell in source(name).cells if is_hidden(cell)]
    assert all(comment in feedback(name, "wrong") for comment in hidden)


def test_a_bad_submission_costs_that_student_alone_and_is_listed(tmp_path, capsys):
    with open("nbgrader_config.py", "a") as config:
        config.write("c.Execute.timeout = 15\n")
    homework("release", "hw1", "--seed", SEED)
    right, points = answered("hw1"), points_of_tests("hw1")
    unstoppable = "while True:\n    try:\n        __import__('time').sleep(1)\n    except BaseException:\n        pass"
    install = answered("hw1")
    install.cells.append(new_code_cell("%pip config list"))
    slip = next(answer for answer in answers("hw1") if answer.cell == "hits" and answer.fails)
    files = {
        "loop/hw1.ipynb": answered("hw1", {"hits": "while True:\n    print('again')"}),
        "stubborn/hw1.ipynb": answered("hw1", {"hits": unstoppable}),
        "crash/hw1.ipynb": answered("hw1", {"race": "__import__('os')._exit(1)"}),
        "renamed/final version.ipynb.txt": install,
        "damaged/hw1.ipynb": nbformat.writes(right)[:5000],
        "colab/Copy of hw1.ipynb": as_colab_saves(answered("hw1", {"hits": slip.code})),
        "007/hw1.pdf": "%PDF",
        "-1+1/hw1.pdf": "%PDF",
    }
    homework("mark", "hw1", shutil.make_archive(tmp_path / "download", "zip", hand_in(tmp_path / "in", files)))

    def without(*problems):
        return sum(worth for test, worth in points.items() if test.split("_")[0] not in problems)

    unmarked = "; not marked: there is no hw1.ipynb"
    expected = {
        "loop": (without("hits"), "ran out of time in hits"),
        "stubborn": (without("hits"), "ran out of time in hits"),
        "crash": (without("race", "hits"), "Python crashed in race_visible"),
        "renamed": (without(), "renamed to final version.ipynb.txt"),
        "damaged": ("", "hw1.ipynb is damaged" + unmarked),
        "colab": (without() - sum(points[test] for test in slip.fails), ""),
        "007": ("", "hw1.pdf is not a notebook" + unmarked),
        "'-1_1": ("", "hw1.pdf is not a notebook" + unmarked),
    }
    assert {student: (row["total"], row["notes"]) for student, row in sheet("hw1").items()} == expected
    printed = capsys.readouterr().out
    assert all(student.lstrip("'") + ": " + note in printed for student, (_, note) in expected.items() if note)
    assert sheet("hw1")["crash"]["answers to mark"] == len(written_ids("hw1"))
    assert ":env:.dry-run='1'" in feedback("hw1", "renamed")
    assert Path("feedback/loop/hw1/hw1.html").stat().st_size < 2e6


def test_marking_again_keeps_the_markers_marks(tmp_path):
    homework("release", "hw1", "--seed", SEED)
    copy, graded = answered("hw1"), Path("autograded/ann/hw1/hw1.ipynb")
    homework("mark", "hw1", hand_in(tmp_path / "in", {"ann.ipynb": copy}))
    give_full_marks_by_hand("hw1", "ann")
    first_run = graded.stat().st_mtime_ns
    homework("mark", "hw1", tmp_path / "in")
    assert graded.stat().st_mtime_ns == first_run and numbers(sheet("hw1")["ann"])[2:] == [50, 50, 0]

    # The instructor mends a test, and the student rewrites one answer: only that one is to be read again.
    edited = source("hw1")
    test = cell_of(edited, "gap_edges")
    test.source = test.source.replace("### END HIDDEN", "assert False\n### END HIDDEN")
    nbformat.write(edited, "source/hw1/hw1.ipynb")
    homework("release", "hw1", "--seed", SEED, "--again")
    cell_of(copy, written_ids("hw1")[0]).source += " On second thoughts, no."
    homework("mark", "hw1", hand_in(tmp_path / "in", {"ann.ipynb": copy}))
    assert numbers(sheet("hw1")["ann"])[2:] == [50 - test.metadata.nbgrader.points, 50, 1]

    edited.cells.remove(test)
    nbformat.write(edited, "source/hw1/hw1.ipynb")
    before = released("hw1")
    with pytest.raises(SystemExit, match="Cannot add or remove cells"):
        homework("release", "hw1", "--seed", "1", "--again")
    assert released("hw1") == before

    Path("marks/hw1.csv").write_text("my own notes")
    with pytest.raises(SystemExit, match="was edited"):
        homework("mark", "hw1")
    assert Path("marks/hw1.csv").read_text() == "my own notes"


def test_a_step_out_of_turn_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))  # as when the environment is not active

    def refuses(message, *arguments):
        with pytest.raises(SystemExit, match=message):
            homework(*arguments)

    refuses("The sets are hw1, ", "release", "hw0", "--seed", SEED)
    refuses("The seed must be from 1", "release", "hw1", "--seed", "0")
    refuses("was not released", "mark", "hw1")
    homework("release", "hw1", "--seed", SEED)
    refuses("--again replaces it", "release", "hw1", "--seed", "1")
    refuses("Nothing is collected yet", "mark", "hw1")
    refuses("does not exist", "mark", "hw1", "download.zip")
    edited = source("hw1")
    edited.cells.insert(2, new_code_cell("import math"))
    nbformat.write(edited, "source/hw1/hw1.ipynb")
    refuses("Cell 3 needs a type", "release", "hw1", "--seed", SEED, "--again")
    Path("gradebook.db").unlink()
    refuses("gradebook.db is missing", "mark", "hw1")
    monkeypatch.chdir(tmp_path)
    refuses("Run this in the course folder", "mark", "hw1")
