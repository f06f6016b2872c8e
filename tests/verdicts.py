"""For the tests that try students' answers on an exercise."""


def assert_verdict(exercise, attempt, advice=None):
    """The attempt passes or, if `advice` is given, fails with a message that holds those words."""
    outcome, message = exercise.judge(attempt)
    assert outcome == ("correct" if advice is None else "not yet"), message
    assert (advice or "") in message
