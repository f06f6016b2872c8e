"""Exercises that check a student's function, and name the mistake where they recognize it."""

import inspect
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from IPython.display import Markdown, display

Function = Callable[..., Any]
Case = tuple[Any, ...]


class Verdict(NamedTuple):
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
        Makes fresh argument tuples, the smallest first.
    advice : str
        The hint, in Markdown.
    mistakes : dict
        From what to tell the student, to a function that makes that mistake.
    """

    answer: Function
    cases: Callable[[], Sequence[Case]]
    advice: str
    mistakes: Mapping[str, Function]

    def check(self, attempt: Function) -> None:
        """Run your function on several inputs and say how it did."""
        outcome, message = self.judge(attempt)
        print(f"{outcome.capitalize()}. {message}")

    def hint(self) -> None:
        """Show a hint."""
        display(Markdown(f"**Hint.** {self.advice}"))

    def solution(self) -> None:
        """Show the code that `check` compares yours with."""
        display(Markdown(f"```python\n{textwrap.dedent(inspect.getsource(self.answer))}```"))

    def judge(self, attempt: Function) -> Verdict:
        name = self.answer.__name__
        if not callable(attempt):
            return Verdict("not yet", f"Hand over the function itself, not its result: check({name}).")
        try:
            results = self._run(attempt)
        except Exception as error:
            return Verdict("not yet", f"Your function raised {type(error).__name__}: {error}")
        if all(result is ... for result in results):
            return Verdict("not attempted", f"Replace the ... in {name}, then run this cell again.")
        if all(result is None for result in results):
            return Verdict("not yet", "Your function returned nothing. Is a `return` missing?")
        expected = self._run(self.answer)
        wrong = [i for i, pair in enumerate(zip(results, expected, strict=True)) if not _same(*pair)]
        if not wrong:
            return Verdict("correct", f"{name} gave the right answer on all {len(expected)} inputs.")
        for message, mistake in self.mistakes.items():
            if _same(results, self._run(mistake)):
                return Verdict("not yet", message)
        first = wrong[0]
        arguments = zip(inspect.signature(self.answer).parameters, self.cases()[first], strict=False)
        shown = [*arguments, ("expected", expected[first]), ("yours", results[first])]
        return Verdict("not yet", "On this input:\n" + "\n".join(_describe(*pair) for pair in shown))

    def _run(self, function: Function) -> list[Any]:
        with np.errstate(all="ignore"):
            return [function(*case) for case in self.cases()]

    def __repr__(self) -> str:
        return f"Exercise: write {self.answer.__name__}, then use .check(...), .hint() or .solution()"


def _same(result: Any, expected: Any) -> bool:
    if isinstance(expected, tuple | list):
        is_sequence = isinstance(result, tuple | list) or np.ndim(result) > 0
        return is_sequence and len(result) == len(expected) and all(map(_same, result, expected))
    try:
        result, expected = np.asarray(result), np.asarray(expected)
        if result.shape != expected.shape:
            return False
        if expected.dtype.kind in "biuf":
            return bool(np.allclose(result, expected, rtol=1e-5, atol=1e-8, equal_nan=True))
        return bool(np.array_equal(result, expected))
    except (TypeError, ValueError):  # a ragged list, or something that is no number
        return False


def _describe(name: str, value: Any) -> str:
    with np.printoptions(precision=4, suppress=True, threshold=60, legacy="1.25"):
        return f"  {name} = " + repr(value).replace("\n", "\n" + " " * (len(name) + 5))
