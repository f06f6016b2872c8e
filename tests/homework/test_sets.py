"""What every problem set must be: whole, fair to right answers, and strict with wrong ones."""

import ast
import os
import re
from collections import defaultdict
from copy import deepcopy
from functools import cache

import pytest
from homework.sets import (
    SETS,
    SOLUTION,
    answers,
    code_cells,
    is_hidden,
    is_marked_by_hand,
    is_test,
    problem_of,
    run,
    source,
    with_body,
)

from ssplsa_course.homework.problems import STAR, problems_of, starred_ids

pytestmark = [pytest.mark.parametrize("name", SETS), pytest.mark.filterwarnings("ignore")]
SEED = 4711


def points(cells):
    return sum(cell.metadata.nbgrader.get("points", 0) for cell in cells)


def solution_cells(cells):
    return [cell for cell in cells if cell.metadata.nbgrader.solution and not is_marked_by_hand(cell)]


def is_function(cell):
    return bool(SOLUTION.search(cell.source)[1])  # its solution is indented


@cache
def solved(name, seed):
    variables = {}
    assert run(code_cells(name, seed), variables) == {}
    return variables


def own_tests(name, cell):
    return [other for other in code_cells(name, SEED) if is_test(other) and problem_of(other) == cell.id]


def test_it_has_fifty_points_of_which_three_fifths_are_automatic(name):
    cells = source(name).cells
    assert points(cells) == 50 and points(filter(is_test, cells)) >= 30
    assert all(cell.id == cell.metadata.nbgrader.grade_id and not cell.get("outputs") for cell in cells)
    assert sum(bool(re.search(r"^SEED = 0\b", cell.source, flags=re.MULTILINE)) for cell in cells) == 1


def test_the_core_comes_first_and_has_thirty_points_and_a_written_answer(name):
    cells, starred = source(name).cells, starred_ids(source(name))
    core = [cell for cell in cells if cell.id not in starred]
    assert points(core) == 30 and any(map(is_marked_by_hand, core))
    assert core == cells[: len(core)]


def test_the_headings_and_the_introduction_give_the_true_points_and_a_core_of_two_hours(name):
    cells, by_problem = source(name).cells, defaultdict(list)
    for heading, cell in problems_of(source(name)):
        by_problem[heading].append(cell)
    del by_problem["the start"]
    rows = re.findall(r"^\| (\d+ · .*) \| (\d+) \| (\d+) \|$", cells[0].source, flags=re.MULTILINE)
    assert [(heading, int(n)) for heading, n, _ in rows] == [(key, points(own)) for key, own in by_problem.items()]
    assert all(f"({points(own)} points)" in own[0].source for own in by_problem.values())
    assert 105 <= sum(int(minutes) for heading, _, minutes in rows if not heading.endswith(STAR)) <= 135


@pytest.mark.slow
def test_the_core_alone_earns_all_its_automatic_points(name):
    starred = starred_ids(source(name))
    core = [cell for cell in code_cells(name, SEED) if cell.id not in starred]
    assert starred and any(map(is_test, core))
    assert run(core, {}) == {}


def test_every_function_has_a_visible_test_and_hidden_ones_for_partial_credit(name):
    cells = source(name).cells
    assert sum(map(is_function, solution_cells(cells))) >= 3
    for cell in solution_cells(cells):
        assert len(SOLUTION.findall(cell.source)) == 1 and "_" not in cell.id
        hidden = [is_hidden(test) for test in own_tests(name, cell)]
        assert (not all(hidden) and sum(hidden) >= 2) if is_function(cell) else any(hidden), cell.id
    for cell in filter(is_test, cells):
        assert problem_of(cell) in {solution.id for solution in solution_cells(cells)}
        assert cell.source.startswith("# "), f"{cell.id} must tell the student what it checks"


def test_every_written_answer_has_a_model_answer_and_a_scheme_that_adds_up(name):
    cells = source(name).cells
    written = [(cells[i - 1], cell) for i, cell in enumerate(cells) if is_marked_by_hand(cell)]
    assert len(written) >= 2
    for question, answer in written:
        scheme = question.source.partition("=== BEGIN MARK SCHEME ===")[2]
        assert sum(map(int, re.findall(r"^- \*\*(\d+)\*\* ", scheme, flags=re.MULTILINE))) == points([answer])
        assert len(answer.source) > 150


@pytest.mark.slow
@pytest.mark.long  # the tests below solve each set with one seed
@pytest.mark.parametrize("seed", os.environ.get("SSPLSA_SEEDS", "20270111").split())
def test_the_solutions_pass_whatever_the_seed(name, seed):
    assert solved(name, int(seed))["SEED"] == int(seed)


@pytest.mark.slow
def test_trial_answers_fail_just_the_tests_that_they_should(name):
    cells = {cell.id: cell for cell in solution_cells(code_cells(name, SEED))}
    assert {answer.cell for answer in answers(name) if answer.fails} == set(cells)
    failed, right, variables = {}, dict(solved(name, SEED)), solved(name, SEED)
    for answer in answers(name):
        cell = deepcopy(cells[answer.cell])
        cell.source = with_body(cell, answer.code)
        failed[answer.cell, answer.what] = set(run([cell, *own_tests(name, cell)], variables))
        variables.update(right)
    assert failed == {(answer.cell, answer.what): answer.fails for answer in answers(name)}


@pytest.mark.slow
def test_repeating_what_the_visible_tests_expect_passes_no_hidden_test(name):
    variables = solved(name, SEED)
    for cell in filter(is_function, solution_cells(code_cells(name, SEED))):
        (function,) = [node.name for node in ast.parse(cell.source).body if isinstance(node, ast.FunctionDef)]
        right, seen, tests = variables[function], [], defaultdict(list)
        for test in own_tests(name, cell):
            tests[is_hidden(test)].append(test)

        def recorded(*arguments, right=right, seen=seen, **named):
            seen.append(right(*arguments, **named))
            return seen[-1]

        variables[function] = recorded
        assert run(tests[False], variables) == {} and seen
        for value in seen:
            variables[function] = lambda *_, value=value, **__: value
            assert set(run(tests[True], variables)) == {test.id for test in tests[True]}
        variables[function] = right


@pytest.mark.slow
@pytest.mark.long  # it solves each set a second time
def test_a_number_from_another_seed_is_wrong(name):
    numeric = [cell for cell in solution_cells(code_cells(name, SEED)) if not is_function(cell)]
    assert numeric
    for cell in numeric:
        ours, theirs = solved(name, SEED), solved(name, 20270111)
        right, hidden = ours[cell.id], list(filter(is_hidden, own_tests(name, cell)))
        ours[cell.id] = theirs[cell.id]
        failed = set(run(hidden, ours))
        ours[cell.id] = right
        assert failed == {test.id for test in hidden}
