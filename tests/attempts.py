"""Tests of an exercise's checker on answers as students write them."""

import pytest


def attempt_tests(right, wrong):
    """Two tests, from rows of (exercise, answer) and of (exercise, answer, a phrase of the advice)."""

    @pytest.mark.parametrize(("exercise", "answer"), right)
    def passes(exercise, answer):
        outcome, message = exercise.judge(answer)
        assert outcome == "correct", message

    @pytest.mark.parametrize(("exercise", "answer", "advice"), wrong)
    def gets_advice(exercise, answer, advice):
        outcome, message = exercise.judge(answer)
        assert outcome == "not yet" and advice in message, message

    return passes, gets_advice
