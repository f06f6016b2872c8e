import ast
import inspect
import re

import numpy as np
import pytest
from catalog import EXERCISES, LESSONS, cells

from ssplsa_course.kit.exercise import Exercise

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
        assert exercise.judge(mistake) == ("not yet", message)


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


def halve(values):
    return values / 2


HALVING = Exercise(halve, lambda: [(np.array([2.0, 4.0]),), (np.ones(3),)], "Divide.", {})


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda values: values / 3, "expected = array([1., 2.])"),
        (lambda values: (values / 2)[None], "yours = array([[1., 2.]])"),
        (lambda values: "half", "yours = 'half'"),
        (lambda values: [1, [2]], "yours = [1, [2]]"),
        (lambda values: None, "`return` missing"),
        (lambda values: values.halve(), "raised AttributeError"),
        (np.ones(2), "the function itself"),
    ],
)
def test_a_wrong_attempt_is_explained_and_never_raises(attempt, message, capsys):
    HALVING.check(attempt)
    printed = capsys.readouterr().out
    assert printed.startswith("Not yet.") and message in printed


def test_an_attempt_that_overwrites_its_input_does_not_spoil_the_check():
    assert HALVING.judge(lambda values: np.divide(values, 2, out=values)).outcome == "correct"
