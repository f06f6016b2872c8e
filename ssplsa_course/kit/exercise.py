"""Exercises that check a student's function, and name the mistake where they recognize it."""

import inspect
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from IPython.display import Markdown, display

from ssplsa_course.kit import feedback
from ssplsa_course.kit.comparing import Mismatch, largest, mismatch
from ssplsa_course.kit.trials import Case, Function, Trial, alike, misplaced_row_sums, run

ROW_SUMS = (
    "You divide by the row sums, but NumPy lines a flat array up with the columns, not the rows. "
    "Keep the sums as a column: `sum(axis=1, keepdims=True)`."
)
CHANGED_INPUT = (
    "Your result is right, but your function changed its input `{name}`, which the caller may still need. "
    "Assigning to its entries, `+=` and `.sort()` all do that. Work on a copy: `{name} = {name}.copy()`."
)


class CheckResult(NamedTuple):
    outcome: Literal["correct", "not attempted", "not yet"]
    message: str


@dataclass(frozen=True, repr=False)
class Exercise:
    """A function for the student to write.

    Parameters
    ----------
    answer : function
        The solution, with the stub's name and arguments. `solution` shows its source.
    cases : function
        Makes a list of argument tuples, the same on every call. Keep them small enough to read.
    advice : str
        The hint, in Markdown.
    mistakes : dict, optional
        From what to tell the student, to a function that makes that mistake.
    """

    answer: Function
    cases: Callable[[], Sequence[Case]]
    advice: str
    mistakes: Mapping[str, Function] = field(default_factory=dict)

    def check(self, attempt: Function) -> None:
        """Run your function on several inputs and say how it did."""
        outcome, message = self.judge(attempt)
        print(f"{outcome.capitalize()}. {message}")

    def hint(self) -> None:
        """Show a hint."""
        display(Markdown(f"**Hint.** {self.advice}"))

    def solution(self) -> None:
        """Show the code that `check` compares yours with."""
        display(Markdown(as_markdown(self.answer)))

    def judge(self, attempt: Function) -> CheckResult:
        """What `check` prints. No attempt makes this raise, though a broken `answer` or `cases` does."""
        name, cases = self.answer.__name__, self._cases()
        if not callable(attempt):
            return CheckResult("not yet", f"Hand over the function itself, not its result: check({name}).")
        if not _accepts(attempt, cases[0]):
            arguments = ", ".join(inspect.signature(self.answer).parameters)
            return CheckResult("not yet", f"Your function must take these arguments: {name}({arguments}).")
        expected, trials = self._run(self.answer), [run(attempt, case) for case in cases]
        if all(trial.result is ... for trial in trials):
            return CheckResult("not attempted", f"Replace the ... in {name}, then run this cell again.")
        if all(trial.result is None and trial.error is None for trial in trials):
            return CheckResult("not yet", "Your function returned nothing. Is a `return` missing?")
        with np.errstate(all="ignore"):
            fault = self._fault(attempt, trials, expected)
        if fault:
            return CheckResult("not yet", fault)
        return CheckResult("correct", f"{name} gave the right answer on all {len(cases)} inputs.")

    def _fault(self, attempt: Function, trials: list[Trial], expected: list[Any]) -> str | None:
        """The most helpful thing to say of an attempt, or None if it is right."""
        cases, scale = self._cases(), largest(expected)
        smallest_first = sorted(range(len(cases)), key=lambda i: feedback.size(cases[i]))
        errors = {i: error for i in smallest_first if (error := trials[i].error) is not None}
        wrong = {i: found for i in smallest_first if (found := mismatch(trials[i].result, expected[i], scale))}
        if not errors and not wrong:
            return self._changed_input(trials)
        slip = self._slip(attempt)
        known = [
            message
            for message, mistake in self.mistakes.items()
            if alike(trials, [run(mistake, case) for case in cases], scale)
        ]
        # Two mistakes can give the same numbers. What the code was seen to do decides between them.
        fitting = [message for message in known if bool(self._slip(self.mistakes[message])) == bool(slip)]
        advice = (fitting or known)[:1]
        if slip and not fitting:
            advice = [ROW_SUMS + feedback.own_lines(slip, attempt)]
        if errors:
            i = next(iter(errors))
            return "\n".join([*advice, feedback.crash(errors[i], attempt), self._input(i)])
        if advice:
            return advice[0]
        i = next(iter(wrong))
        return "\n".join([wrong[i].complaint, self._input(i), _side_by_side(expected[i], trials[i].result, wrong[i])])

    def _changed_input(self, trials: list[Trial]) -> str | None:
        names = list(inspect.signature(self.answer).parameters)
        for trial, case in zip(trials, self._cases(), strict=True):
            if positions := set(trial.changed) - set(run(self.answer, case).changed):
                return CHANGED_INPUT.format(name=names[min(*positions, len(names) - 1)])
        return None

    def _slip(self, function: Function) -> BaseException | None:
        return next(filter(None, (misplaced_row_sums(function, case) for case in self._cases())), None)

    def _input(self, index: int) -> str:
        arguments = inspect.signature(self.answer).bind(*self._cases()[index]).arguments
        listing = feedback.listing(arguments)
        source = f" (the exercise's `.cases()[{index}]` has it in full)" if feedback.TOO_LARGE in listing else ""
        return f"On this input{source}:\n{listing}"

    def _cases(self) -> Sequence[Case]:
        cases = self.cases() if callable(self.cases) else None
        if not cases or not all(isinstance(case, tuple) for case in cases):
            raise TypeError("`cases` must be a function that returns a list of tuples, such as lambda: [(1,), (2,)].")
        return cases

    def _run(self, function: Function) -> list[Any]:
        """The function's result on each input. If it fails on one, an ordinary Exception is raised."""
        trials = [run(function, case) for case in self._cases()]
        for trial in trials:
            if (error := trial.error) is not None:
                raise error if isinstance(error, Exception) else RuntimeError(type(error).__name__)
        return [trial.result for trial in trials]

    def __repr__(self) -> str:
        return f"Exercise: write {self.answer.__name__}, then use .check(...), .hint() or .solution()"


def as_markdown(function: Function) -> str:
    return f"```python\n{textwrap.dedent(inspect.getsource(function)).rstrip()}\n```"


def _accepts(function: Function, case: Case) -> bool:
    try:
        inspect.signature(function).bind(*case)
    except TypeError:
        return False
    except ValueError:  # some built-ins have no signature, so just try them
        pass
    return True


def _side_by_side(expected: Any, result: Any, found: Mismatch) -> str:
    digits = 12 if found.is_slight else 4
    if feedback.printed(expected, digits) == feedback.printed(result, digits):  # too large, or an odd type
        return feedback.listing({"expected": expected}, digits)
    return feedback.listing({"expected": expected, "yours": result}, digits)
