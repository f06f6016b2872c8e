"""Running a function on one input, whatever it does, and telling whether two functions went wrong alike."""

import contextlib
import copy
import io
import re
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ssplsa_course.kit.comparing import is_unchanged, mismatch, numbers_in

Function = Callable[..., Any]
Case = tuple[Any, ...]


class Trial(NamedTuple):
    result: Any
    error: BaseException | None
    numpy_log: str  # such as "divide by zero encountered in log"
    changed: list[int]  # the positions of the arguments that the function wrote into


def run(function: Function, case: Case) -> Trial:
    """Call the function on a copy of the input. Only an interrupt gets out."""
    arguments, log = copy.deepcopy(case), io.StringIO()
    with np.errstate(all="log", under="ignore", call=log), warnings.catch_warnings(action="ignore"):
        try:
            result = function(*arguments)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # sys.exit() too
            return Trial(None, error, log.getvalue(), [])
    changed = [position for position, before in enumerate(case) if not is_unchanged(before, arguments[position])]
    return Trial(result, None, log.getvalue(), changed)


def alike(yours: list[Trial], mistaken: list[Trial], scale: float) -> bool:
    """Whether an attempt behaves as a known mistake does, on every input."""
    # A TypeError on every input could be anything, so then the wording must agree too.
    always_raises = all(trial.error is not None for trial in yours)
    for one, other in zip(yours, mistaken, strict=True):
        if one.error is None and other.error is None:
            agree = mismatch(one.result, other.result, scale) is None
        elif one.error is not None and other.error is not None:
            agree = type(one.error) is type(other.error) and (not always_raises or repr(one.error) == repr(other.error))
        else:
            agree = _raises_for_nan(one.error, other) or _raises_for_nan(other.error, one)
        if not agree:
            return False
    return True


def _raises_for_nan(error: BaseException | None, other: Trial) -> bool:
    """Whether plain Python raised at the kind of operation where NumPy went on with NaN or infinity."""
    if isinstance(error, ZeroDivisionError):
        operation = "in (scalar )?divide"
    elif isinstance(error, OverflowError):
        operation = "overflow"
    elif isinstance(error, ValueError) and re.search("math domain|expected a (positive|nonnegative)", str(error)):
        operation = "in (log|sqrt)"
    else:
        return False
    if other.numpy_log and not re.search(operation, other.numpy_log):
        return False
    try:
        return any(not np.isfinite(numbers).all() for numbers in numbers_in(other.result))
    except RecursionError:  # a list that contains itself
        return False


class RowSumsAcrossColumns(BaseException):
    """`table / table.sum(axis=1)`. Not an Exception, so that a student's own `except` lets it by."""


def misplaced_row_sums(function: Function, case: Case) -> RowSumsAcrossColumns | None:
    """Watch the function for a division by row sums that lack `keepdims`.

    Results cannot reveal this slip: it scales the columns, and if they are normalized later,
    the numbers are exactly those of someone who never divided.
    """
    watched = tuple(value.view(_Watched) if type(value) is np.ndarray else value for value in case)
    with contextlib.redirect_stdout(io.StringIO()):  # the student has seen their prints once
        error = run(function, watched).error
    return error if isinstance(error, RowSumsAcrossColumns) else None


class _Watched(np.ndarray):
    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        inputs = _unwatched(inputs)
        if ufunc is np.divide and method == "__call__" and _are_row_sums(*inputs):
            raise RowSumsAcrossColumns
        options = {name: _unwatched(value) for name, value in options.items()}
        result = getattr(ufunc, method)(*inputs, **options)
        return result.view(_Watched) if type(result) is np.ndarray else result


def _unwatched(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_unwatched, value))
    return np.asarray(value) if isinstance(value, _Watched) else value


def _are_row_sums(table: Any, divisor: Any) -> bool:
    if np.ndim(table) != 2 or np.ndim(divisor) != 1 or len(divisor) < 2:
        return False
    return np.array_equal(divisor, np.sum(table, axis=1)) and not np.array_equal(divisor, np.sum(table, axis=0))
