import ast
import inspect
import itertools
import math
import re
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from catalog import EXERCISES, LESSONS, ROOT, cells
from IPython.core.compilerop import CachingCompiler
from scipy import sparse

from ssplsa_course.kit import Exercise, feedback
from ssplsa_course.kit.figure_data import series
from ssplsa_course.kit.trials import run

every_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


@every_exercise
def test_the_solution_passes_as_shown_with_only_numpy_at_hand(exercise):
    source = ast.parse(inspect.getsource(exercise.answer))
    namespace = {"np": np}
    exec(ast.unparse(source), namespace)
    assert exercise.judge(namespace[exercise.answer.__name__]).outcome == "correct"
    assert len(exercise.cases()) >= 3


@every_exercise
def test_each_listed_mistake_fails_and_is_named(exercise):
    assert exercise.mistakes
    for message, mistake in exercise.mistakes.items():
        verdict = exercise.judge(mistake)
        assert verdict.outcome == "not yet" and verdict.message.split("\nYour function raised")[0] == message


@every_exercise
def test_the_first_input_is_small_enough_to_read(exercise):
    case = exercise.cases()[0]
    shown = feedback.listing(inspect.signature(exercise.answer).bind(*case).arguments)
    assert feedback.size(case) <= 50 and len(shown.splitlines()) <= 16 and feedback.TOO_LARGE not in shown


class Unprintable:
    def __repr__(self):
        raise RuntimeError


def endless(*arguments):
    return endless()


def containing_itself(*arguments):
    result = []
    result.append(result)
    return result


ODD_RESULTS = [
    *(None, "0.5", {}, {1, 2}, [], (), [1, [2]], (None, None), (..., ...), 1j, 10**400, math.nan, print),
    *(np.empty((0, 2)), np.array(["a", "b"]), np.array(None), np.zeros((40, 40)), Unprintable()),
    *(sparse.csr_array(np.eye(2)), sparse.csr_matrix(np.eye(3)), pd.DataFrame({"a": ["x", None]}), itertools.count()),
]
ODD_ATTEMPTS = [
    *(lambda *arguments, result=result: result for result in ODD_RESULTS),
    *(lambda *arguments: sys.exit(), lambda *arguments: (yield), lambda: 0, endless, containing_itself, dict, None),
]


@pytest.mark.slow
@every_exercise
def test_no_odd_attempt_passes_or_makes_the_check_raise(exercise):
    for attempt in ODD_ATTEMPTS:
        outcome, message = exercise.judge(attempt)
        assert outcome != "correct" and 0 < len(message) < 5000


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_stub_matches_its_solution_and_is_not_attempted(lesson):
    stubs = cells(lesson, "code", tag="exercise")
    assert len(stubs) >= 3
    for cell in stubs:
        namespace = {"np": np}
        exec(cell.source, namespace)
        variable, name = re.search(r"(\w+)\.check\((\w+)\)", cell.source).groups()
        exercise, stub = namespace[variable], namespace[name]
        assert name == exercise.answer.__name__
        assert list(inspect.signature(stub).parameters) == list(inspect.signature(exercise.answer).parameters)
        assert exercise.judge(stub).outcome == "not attempted"
        others = [other.source for other in cells(lesson, "code") if other.id != cell.id]
        assert not any(re.search(rf"(?<![.\w]){name}\b", source) for source in others), name


def run_cell(source, namespace):
    """Run code as IPython does, with its source in no file."""
    exec(compile(source, CachingCompiler().cache(source), "exec"), namespace)
    return namespace


def halve(values):
    return values / 2


def judged(result, *expected):
    """The verdict on an attempt that gives `result` for the first input, and is right on the others."""
    exercise = Exercise(lambda i: expected[i], lambda: [(i,) for i in range(len(expected))], "")
    return exercise.judge(lambda i: expected[i] if i else result)


HALVING = Exercise(halve, lambda: [(np.array([2.0, 4.0]),), (np.ones(3),)], "Divide.")
TABLE = np.array([[1.0, 0, 2], [0, 3, 4]])


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda values: values / 3, "expected = array([1., 2.])"),
        (lambda values: (values / 2)[None], "yours = array([[1., 2.]])"),
        (lambda values: None, "`return` missing"),
        (lambda values: values.halve(), "raised AttributeError"),
        (lambda values: sys.exit(), "raised SystemExit"),
        (endless, "raised RecursionError"),
        (lambda values, by: values / by, "must take these arguments: halve(values)"),
        (np.ones(2), "the function itself"),
    ],
)
def test_a_wrong_attempt_is_explained(attempt, message, capsys):
    HALVING.check(attempt)
    printed = capsys.readouterr().out
    assert printed.startswith("Not yet.") and message in printed and len(printed.splitlines()) < 8


def test_an_interrupt_still_interrupts():
    def interrupted(values):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        HALVING.judge(interrupted)


def test_an_attempt_that_overwrites_its_input_does_not_spoil_the_check():
    values = np.array([2.0, 4.0])
    exercise = Exercise(halve, lambda: [(values,)], "")
    assert "changed its input" in exercise.judge(lambda values: np.divide(values, 2, out=values)).message
    assert values.tolist() == [2, 4]


def test_a_crash_shows_the_students_lines_across_cells_and_none_of_numpys():
    names = run_cell("def helper(values):\n    return np.stack([values, values[:2]])[0]", {"np": np})
    run_cell("def halve(values):\n    same = helper(values)\n    return same / 2", names)
    assert HALVING.judge(names["halve"]).message.splitlines() == [
        "Your function raised ValueError: all input arrays must have the same shape",
        "  in halve, line 2:  same = helper(values)",
        "  in helper, line 2:  return np.stack([values, values[:2]])[0]",
        "On this input:",
        "  values = array([1., 1., 1.])",
    ]


@pytest.mark.parametrize(
    ("name", "cure"),
    [("np", "Run the cells above"), ("pd", "Run the cells"), ("math", "import math"), ("v", "spelling")],
)
def test_a_missing_name_comes_with_its_cure(name, cure):
    assert cure in HALVING.judge(run_cell(f"def halve(values):\n    return {name}.half", {})["halve"]).message


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        *((kind(TABLE), TABLE) for kind in (sparse.csr_array, sparse.coo_matrix, pd.DataFrame, np.float32)),
        (TABLE.view(np.matrix), TABLE),
        (TABLE.tolist(), TABLE),
        (pd.Series([1, 3, 6], index=list("cba")), TABLE.sum(axis=0)),
        (sparse.csr_matrix(TABLE).sum(axis=1), TABLE.sum(axis=1)),
        ([sparse.csr_array(TABLE), Fraction(1, 3)], (TABLE, 1 / 3)),
        (np.array([1, 2]), (1.0, 2.0)),
        ({"b": 0.1 + 0.2, "a": "x"}, {"a": "x", "b": 0.3}),
        (["a", "b"], np.array(["a", "b"])),
        ([-np.inf, np.nan], np.array([-np.inf, np.nan])),
        ([6e-8, 0.6931472], np.array([-0.0, np.log(2)])),
        (1.000001e-30, 1e-30),
        (1e-9, 0.0),
        (-1e-11, 2e-17),
    ],
)
def test_a_right_result_passes_in_any_form(result, expected):
    assert judged(result, expected, 0.5).outcome == "correct"


@pytest.mark.parametrize(
    ("result", "expected", "complaint"),
    [
        (0.0, 1e-12, "should be 1e-12, and yours is 0"),
        (2e-30, 1e-30, "The values differ"),
        ([2e-9, 1], np.array([1e-9, 1]), "entry [0] should be 1e-09, and yours is 2e-09"),
        (1_000_001, 1_000_000, "A near miss"),
        (np.array([0.33334, 0]), np.array([0.33333, 0]), "A near miss"),
        (np.array([2e-5, 1]), np.array([0.0, 1]), "A near miss"),
        ([np.nan, 9], np.ones(2), "Not a finite number: entry [0]"),
        (5.0, np.inf, "The values differ"),
        (TABLE.T, TABLE, "right, but transposed"),
        (TABLE[:, 1:].T, TABLE[:, 1:], "right, but transposed"),
        (TABLE.T + 1, TABLE, "Is it transposed?"),
        (TABLE.ravel(), TABLE, "shape (2, 3), but yours is an array of shape (6,). The numbers themselves are right"),
        (np.ones(2), 1.0, "Wrong shape: expected a single number"),
        ("0.5", 0.5, "Wrong type: expected a single number, but yours is text"),
        ([[1], [2, 3]], TABLE, "a list of 2 items of unequal lengths"),
        ((x for x in TABLE), TABLE, "yours is a generator"),
        (0.5, (0.5, 0.5), "Wrong type: expected a tuple of 2 items"),
        (sparse.csr_array(np.eye(3)), (TABLE, 1), "yours is a sparse table of shape (3, 3)"),
        ((TABLE, 2), (TABLE, 1), "In item 2 of 2: The values differ"),
        ({"a": 1}, {"b": 1}, "The keys differ"),
        ("no", "yes", "The values differ"),
    ],
)
def test_each_kind_of_difference_is_named_and_visible(result, expected, complaint):
    outcome, message = judged(result, expected, 0.5)
    assert outcome == "not yet" and complaint in message
    shown_expected, shown_yours = message.split("  expected = ")[1].split("\n  yours = ")
    assert shown_expected != shown_yours


def test_where_every_expected_value_is_tiny_zero_is_wrong():
    assert judged(0.0, 1e-16, 3e-15).outcome == judged(1e-15, 0.0, 3e-15).outcome == "not yet"


def test_the_smallest_failing_input_is_shown_and_a_large_one_is_never_elided():
    exercise = Exercise(halve, lambda: [(np.ones((30, 40)),), (np.ones(70),), (np.ones(1),)], "")
    message = exercise.judge(lambda values: values / min(values.size + 1, 3)).message
    assert message.count("0.3333") == 71 and "..." not in message
    message = exercise.judge(lambda values: values / (1 + values.ndim)).message
    assert "entry [0, 0] should be 0.5" in message and ".cases()[0]" in message and "..." not in message


def entropy(counts):
    shares = counts[counts > 0] / counts.sum()
    return -np.sum(shares * np.log(shares))


ENTROPY = Exercise(
    entropy,
    lambda: [(np.array([1, 3]),), (np.array([2, 0, 2]),)],
    "",
    {
        "Log of 0.": lambda counts: -np.sum(counts / counts.sum() * np.log(counts / counts.sum())),
        "Two classes only.": lambda counts: entropy(counts.reshape(2)),
    },
)


def test_clipping_the_zeros_away_passes():
    def clipped(counts):
        shares = np.clip(counts / counts.sum(), 1e-9, 1)
        return -np.sum(shares * np.log(shares))

    assert Exercise(entropy, lambda: [*ENTROPY.cases(), (np.array([4, 0, 0, 0]),)], "").judge(clipped)[0] == "correct"


def test_a_known_mistake_is_recognized_when_it_raises():
    def with_math(counts):
        return -sum(p * math.log(p) for p in counts / counts.sum())

    def unpacking(counts):
        first, second = counts
        return entropy(np.array([first, second]))

    assert ENTROPY.judge(with_math).message.startswith("Log of 0.\nYour function raised ValueError")
    assert ENTROPY.judge(unpacking).message.startswith("Two classes only.\nYour function raised ValueError")
    share = Exercise(lambda a, b: a / max(b, 1), lambda: [(1, 2), (0, 0)], "", {"0/0.": np.divide})
    assert share.judge(lambda a, b: a / b).message.startswith("0/0.\nYour function raised ZeroDivisionError")


@pytest.mark.parametrize(
    "attempt",
    [
        lambda counts: entropy(counts) + 0 / int(counts.min()),  # the same input, but another operation
        lambda counts: sum(math.log(n) for n in counts),  # the same error, but wrong elsewhere too
        lambda counts: entropy(counts) if counts.all() else counts[9],
    ],
)
def test_another_crash_is_not_taken_for_a_known_mistake(attempt):
    assert ENTROPY.judge(attempt).message.startswith("Your function raised")


def test_row_sums_without_keepdims_are_told_from_not_dividing_though_the_numbers_agree():
    def precision(table):
        return table.diagonal() / table.sum(axis=0)

    def slipped(matrix):
        sizes = matrix.sum(axis=1)
        return precision(matrix / sizes)

    matrix = np.array([[9, 1], [2, 3]])
    balanced = Exercise(
        lambda m: precision(m / m.sum(axis=1)[:, None]), lambda: [(matrix,)], "", {"Divide.": precision}
    )
    assert np.allclose(slipped(matrix), precision(matrix))
    assert balanced.judge(precision).message == "Divide."
    message = balanced.judge(slipped).message
    assert "keepdims" in message and "return precision(matrix / sizes)" in message and "Divide." not in message
    assert balanced.judge(lambda m: precision((m.T / m.sum(axis=1)).T)).outcome == "correct"


def test_a_teachers_own_slip_is_not_blamed_on_the_student():
    with pytest.raises(TypeError, match="list of tuples"):
        Exercise(halve, lambda: [np.ones(2)], "").judge(halve)
    with pytest.raises(TypeError, match="unsupported operand"):
        Exercise(halve, lambda: [("text",)], "").judge(halve)


def test_the_page_for_teachers_runs_as_notebook_cells_and_prints_what_it_says(capsys, monkeypatch, tmp_path):
    shown, names = [], {}
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("ssplsa_course.kit.exercise.display", lambda markdown: shown.append(markdown.data))
    monkeypatch.setattr("ssplsa_course.kit.scenes.display", lambda data, **_: shown.append(data["text/html"]))
    page = (ROOT / "docs/writing-exercises.md").read_text(encoding="utf-8")
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        run_cell(example, names)
    assert capsys.readouterr().out == "".join(re.findall(r"```text\n(.*?)```", page, re.DOTALL))
    assert shown[0].startswith("**Hint.**") and "return (counts + extra) / (counts + extra).sum()" in shown[1]
    explorer = names["smoothing_explorer"]
    drawn = series(explorer.draw(**explorer.settings()))
    assert np.allclose(drawn[0, "smoothed"][:, 1], [3 / 7, 2 / 7, 2 / 7])


@every_exercise
def test_no_solution_changes_its_input(exercise):
    assert not [case for case in exercise.cases() if run(exercise.answer, case).changed]


def halve_in_place(values):
    values /= 2
    return values


def test_a_right_result_fails_if_the_input_was_changed_unless_the_solution_changes_it_too():
    outcome, message = HALVING.judge(halve_in_place)
    assert outcome == "not yet" and "changed its input `values`" in message
    assert HALVING.judge(lambda values: halve_in_place(values.copy())).outcome == "correct"
    assert Exercise(halve_in_place, HALVING.cases, "").judge(halve_in_place).outcome == "correct"


@pytest.mark.parametrize(
    ("value", "change"),
    [
        ([3, 1], list.sort),
        ([[1], [2]], lambda rows: rows[1].append(3)),
        ({"a": np.ones(2)}, lambda table: table["a"].fill(0)),
        ({1, 2}, set.pop),
        (np.array([np.nan, 1]), lambda values: values.fill(np.nan)),
        (np.array(["a", "b"]), lambda names: names.fill("a")),
        (sparse.csr_array(TABLE), lambda table: table.data.fill(1)),
        (pd.DataFrame(TABLE), lambda table: table.pop(0)),
    ],
)
def test_a_change_is_noticed_in_any_kind_of_input(value, change):
    assert run(lambda _, value: change(value), (0, value)).changed == [1]
    assert run(lambda _, value: None, (0, value)).changed == []
