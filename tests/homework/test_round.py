"""The instructor's round, through the command: release, collect, autograde, feedback, the sheet of marks."""

import os
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from homework.copies import (
    answered,
    as_colab_saves,
    cell_of,
    feedback,
    gradebook,
    hand_in,
    homework,
    mark_by_hand,
    released,
    sheet,
    small_copy,
    small_set,
    written_ids,
)
from homework.sets import SETS, SOLUTION, answers, is_hidden, is_test, problem_of, source
from nbformat.v4 import new_code_cell
from sweeps import sweep

from ssplsa_course.homework.problems import starred_ids

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("course")]
SEED = "4711"
REPOSITORY = "https://example.org/ssplsa_core-1-py3-none-any.whl"  # never contacted, since the course is installed


def give_full_marks_by_hand(name, student):
    cells = [cell_of(source(name), cell_id) for cell_id in written_ids(name)]
    mark_by_hand(name, student, {cell.id: cell.metadata.nbgrader.points for cell in cells})


def points_of_tests(name):
    return {cell.id: cell.metadata.nbgrader.points for cell in source(name).cells if is_test(cell)}


def failed_tests(name, student):
    with gradebook() as book:
        return {test for test in points_of_tests(name) if not book.find_grade(test, name, name, student).score}


def numbers(row):
    return [row[column] for column in ("automatic", "by hand", "total", "out of", "answers to mark")]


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
        "blank": [0, 0, 0, 50, 0, "is blank: nothing was typed into it"],
        "wrong": [automatic - lost, 0, automatic - lost, 50, n_written, ""],
    }
    assert 0 < lost < automatic and f"formgrader: {2 * n_written}." in capsys.readouterr().out

    give_full_marks_by_hand(name, "right")
    homework("mark", name)
    assert numbers(sheet(name)["right"]) == [automatic, 50 - automatic, 50, 50, 0]
    assert (sheet(name)["right"]["core"], sheet(name)["blank"]["core"]) == (30, 0)
    assert re.search(r"Total\s+50 of 50\s", feedback(name, "right"))
    assert secrets_in(feedback(name, "blank"), name) == []
    assert "AssertionError: " in feedback(name, "wrong") and "HIDDEN TESTS" not in feedback(name, "wrong")
    hidden = [cell.source.partition("\n")[0] for cell in source(name).cells if is_hidden(cell)]
    assert all(comment in feedback(name, "wrong") for comment in hidden)


def add_small_set_with_a_star():
    """Its core is the first problem, of 2 points."""
    edited = small_set()
    cell_of(edited, "double_question").source += " ★"
    Path("source/small").mkdir()
    nbformat.write(edited, "source/small/small.ipynb")
    return edited


def test_the_core_has_its_own_column_and_a_skipped_starred_answer_needs_no_marking(tmp_path):
    add_small_set_with_a_star()
    homework("release", "small", "--seed", 1)
    skipped = {cell_id: cell_of(released("small"), cell_id).source for cell_id in ("double", "why")}
    files = {"all.ipynb": small_copy(), "core.ipynb": small_copy(**skipped), "stars.ipynb": small_copy(root="")}
    homework("mark", "small", hand_in(tmp_path / "in", files | {"none/small.pdf": "%PDF"}))
    mark_by_hand("small", "stars", {"why": 4})
    homework("mark", "small")
    assert {
        student: [row["core"], row["total"], row["answers to mark"]] for student, row in sheet("small").items()
    } == {
        "all": [2, 5, 1],
        "core": [2, 2, 0],
        "stars": [0, 7, 0],
        "none": ["", "", ""],
    }
    summary = "1 · Roots 0 of 2 2 · Doubling ★ 7 of 8 Core (the problems with no star) 0 of 2 Total 7 of 10"
    assert summary in " ".join(feedback("small", "stars").split())


def test_a_set_whose_starred_problems_were_deleted_is_marked_out_of_its_core(tmp_path):
    edited = add_small_set_with_a_star()
    starred = starred_ids(edited)
    edited.cells = [cell for cell in edited.cells if cell.id not in starred]
    nbformat.write(edited, "source/small/small.ipynb")
    homework("release", "small", "--seed", 1)
    copy = released("small")
    cell_of(copy, "root").source = "def root(x):\n    return x**0.5"
    homework("mark", "small", hand_in(tmp_path / "in", {"ann.ipynb": copy}))
    assert numbers(sheet("small")["ann"]) == [2, 0, 2, 2, 0]


@pytest.mark.usefixtures("small")
def test_a_bad_submission_costs_that_student_alone_and_is_listed(tmp_path, capsys):
    with open("nbgrader_config.py", "a") as config:
        config.write("c.Execute.timeout = 5\n")
    unstoppable = "while True:\n    try:\n        __import__('time').sleep(1)\n    except BaseException:\n        pass"
    install = small_copy()
    install.cells.append(new_code_cell("import os; print(os.environ['PIP_DRY_RUN'] * 7)"))
    files = {
        "loop/small.ipynb": small_copy(root="while True:\n    print('again')"),
        "stubborn/small.ipynb": small_copy(double=unstoppable),
        "crash/small.ipynb": small_copy(double="__import__('os')._exit(1)"),
        "package/small.ipynb": small_copy(root="import no_such_package"),
        "renamed/final version.ipynb.txt": install,
        "damaged/small.ipynb": nbformat.writes(small_copy())[:500],
        "colab/Copy of small.ipynb": as_colab_saves(small_copy(root="def root(x):\n    return x")),
        "007/small.pdf": "%PDF",
        "-1+1/small.pdf": "%PDF",
    }
    homework("mark", "small", shutil.make_archive(tmp_path / "download", "zip", hand_in(tmp_path / "in", files)))

    unmarked = "; not marked: there is no small.ipynb"
    expected = {
        "loop": (3, "ran out of time in “1 · Roots”"),
        "stubborn": (2, "ran out of time in “2 · Doubling”"),
        "crash": (2, "Python crashed in “2 · Doubling”"),
        "package": (3, "needs a package that the course does not have in “1 · Roots”"),
        "renamed": (5, "renamed to final version.ipynb.txt"),
        "damaged": ("", "small.ipynb is damaged" + unmarked),
        "colab": (3, ""),
        "007": ("", "small.pdf is not a notebook" + unmarked),
        "'-1_1": ("", "small.pdf is not a notebook" + unmarked),
    }
    assert {student: (row["total"], row["notes"]) for student, row in sheet("small").items()} == expected
    printed = capsys.readouterr().out
    assert all(student.lstrip("'") + ": " + note in printed for student, (_, note) in expected.items() if note)
    assert sheet("small")["crash"]["answers to mark"] == 1 and "1111111" in feedback("small", "renamed")
    assert Path("feedback/loop/small/small.html").stat().st_size < 1e6
    top = " ".join(feedback("small", "loop").split())
    assert top.startswith(
        "small: feedback for loop Note: ran out of time in “1 · Roots”. Problem Points 1 · Roots 0 of 2"
    )
    assert "Total 3 of 5, and 5 more are not marked yet" in top and "Stopped after 5 seconds" in top


@pytest.mark.usefixtures("small")
def test_a_copy_that_runs_for_its_student_gets_its_points_or_a_note(tmp_path):
    uses_math = "def root(x):\n    return math.sqrt(x)"
    moved = small_copy(root=uses_math)
    problem = [cell for cell in moved.cells if cell.id.startswith("double")]
    others = [cell for cell in moved.cells if cell not in problem]
    moved.cells = [*others[:3], problem[0], new_code_cell("import math"), *problem[1:], *others[3:]]
    files = {
        "moved.ipynb": moved,
        "imported.ipynb": small_copy(root=uses_math, imports="SEED = 1\nimport math"),
        "edited.ipynb": small_copy(double="def double(x):\n    return x", double_visible="assert double(0) == 0"),
    }
    homework("mark", "small", hand_in(tmp_path / "in", files))
    assert {student: (row["total"], row["notes"]) for student, row in sheet("small").items()} == {
        "moved": (5, ""),
        "imported": (5, ""),
        "edited": (2, "changes to the given code were undone in double_visible"),
    }


@pytest.mark.usefixtures("small")
def test_a_stall_in_the_given_code_gives_no_mark_and_is_tried_again(tmp_path):
    with open("nbgrader_config.py", "a") as config:
        config.write("c.Execute.timeout = 3\n")
    busy, edited = tmp_path / "the machine is busy", small_set()
    cell_of(edited, "imports").source += f"\nimport os, time\ntime.sleep(60 * os.path.exists({str(busy)!r}))"
    nbformat.write(edited, "source/small/small.ipynb")
    homework("release", "small", "--seed", 1, "--again")
    busy.touch()
    homework("mark", "small", hand_in(tmp_path / "in", {"ann.ipynb": small_copy()}), "--no-sandbox")
    assert sheet("small")["ann"]["total"] == "" and "before any of the student's" in sheet("small")["ann"]["notes"]
    busy.unlink()
    homework("mark", "small", "--no-sandbox")
    assert numbers(sheet("small")["ann"]) == [5, 0, 5, 10, 1]


def test_a_course_folder_of_format_1_opens_with_its_marks_and_comments(tmp_path, monkeypatch):
    """Never regenerate the fixture."""
    shutil.unpack_archive(Path(__file__).with_name("course_folder_1.zip"), folder := tmp_path / "earlier")
    monkeypatch.chdir(folder)
    for is_run_again in (False, True):
        for graded in Path("autograded").rglob("*.ipynb"):
            os.utime(graded, (1, 1) if is_run_again else None)
        homework("mark", "small")
        assert {student: numbers(row) for student, row in sheet("small").items()} == {
            "Ann_Lee_11": [5, 4, 9, 10, 0],
            "Bo_Kim_12": [3, 0, 3, 10, 1],
        }
        assert "Nearly there." in feedback("small", "Ann_Lee_11")
        assert "core" not in sheet("small")["Ann_Lee_11"] and "Core" not in feedback("small", "Ann_Lee_11")


def test_the_first_release_makes_the_course_folder(tmp_path, monkeypatch):
    for step in (["release", "hw1", "--seed", SEED], ["release", "hw2", "--seed", SEED]):
        monkeypatch.chdir(tmp_path)
        homework(*step)
    assert sorted(path.stem for path in tmp_path.glob("homework/release/*/*.ipynb")) == ["hw1", "hw2"]


def test_marking_again_keeps_the_markers_marks(tmp_path):
    homework("release", "hw1", "--seed", SEED)
    copy, graded = answered("hw1"), Path("autograded/ann/hw1/hw1.ipynb")
    homework("mark", "hw1", hand_in(tmp_path / "in", {"ann.ipynb": copy}))
    give_full_marks_by_hand("hw1", "ann")
    first_run = graded.stat().st_mtime_ns
    homework("mark", "hw1", tmp_path / "in")
    assert graded.stat().st_mtime_ns == first_run and numbers(sheet("hw1")["ann"])[2:] == [50, 50, 0]

    # The instructor corrects a test, and the student rewrites one answer: only that one is to be read again.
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
