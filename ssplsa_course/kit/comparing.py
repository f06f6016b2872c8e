"""Whether a student's result is the expected one and, if not, what kind of difference it is."""

from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

TOLERANCE = 1e-5  # of the expected entry or, where that is 0, of the entries beside it
NEAR = 1e-2
ROUNDING = 1e-14  # what rounding leaves of a zero is below this share of the numbers that cancelled...
UNDERFLOW = 1e-20  # ...and above this one


class Mismatch(NamedTuple):
    complaint: str
    is_slight: bool = False  # too small to see in four decimals


def plain(value: Any) -> Any:
    """Any kind of table as a NumPy array, and anything else as it is."""
    if sparse.issparse(value):
        return value.toarray()
    return np.asarray(value) if isinstance(value, np.matrix | pd.DataFrame | pd.Series | pd.Index) else value


def numbers_in(value: Any) -> Iterator[np.ndarray]:
    """The arrays and numbers that a result is made of."""
    if isinstance(value, Mapping | tuple | list):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from numbers_in(part)
    elif (array := _as_numbers(value)) is not None:
        yield array


def largest(value: Any) -> float:
    """The size of the largest finite number in a result."""
    return max((np.abs(a[np.isfinite(a)].astype(float)).max(initial=0) for a in numbers_in(value)), default=0.0)


def is_unchanged(before: Any, after: Any) -> bool:
    """Whether an argument holds the same data. A model or a random generator may change: that is how it is used."""
    if isinstance(before, Mapping):
        return before.keys() == after.keys() and all(is_unchanged(before[key], after[key]) for key in before)
    if isinstance(before, tuple | list):
        is_same_kind = type(before) is type(after)
        return is_same_kind and len(before) == len(after) and all(map(is_unchanged, before, after))
    if isinstance(data := plain(before), np.ndarray | np.generic | Real | str | set):
        has_floats = np.asarray(data).dtype.kind == np.asarray(plain(after)).dtype.kind == "f"
        return np.array_equal(np.asarray(data), plain(after), equal_nan=has_floats)
    return True


def mismatch(result: Any, expected: Any, scale: float) -> Mismatch | None:
    """None if the result passes. `scale` is the largest number that the exercise expects on any input."""
    try:
        if isinstance(expected, tuple | list | Mapping):
            return _in_parts(result, expected, scale)
        if (numbers := _as_numbers(expected)) is not None:
            return _in_numbers(result, numbers, scale)
        if np.array_equal(plain(result), plain(expected)):
            return None
        if isinstance(result, type(expected)) or np.ndim(result) == np.ndim(expected) > 0:
            return Mismatch("The values differ.")
    except Exception:  # a result can be any object, and one that cannot even be compared is of the wrong type
        return Mismatch(f"Wrong type: expected {_kind(expected)}, but yours is of type {type(result).__name__}.")
    return _wrong_type(result, expected)


def _in_parts(result: Any, expected: tuple | list | Mapping, scale: float) -> Mismatch | None:
    if isinstance(expected, Mapping):
        if not isinstance(result, Mapping | pd.Series):
            return _wrong_type(result, expected)
        if set(result.keys()) != set(expected):
            return Mismatch("The keys differ.")
        parts = [(f"Under the key {key!r}", result[key], expected[key]) for key in expected]
    else:
        given = plain(result)
        if not isinstance(given, tuple | list | range | np.ndarray) or getattr(given, "ndim", 1) == 0:
            return _wrong_type(result, expected)
        if len(given) != len(expected):
            return Mismatch(f"Wrong length: expected {_kind(expected)}, but yours is {_kind(result)}.")
        parts = [(f"In item {i + 1} of {len(expected)}", given[i], part) for i, part in enumerate(expected)]
    for place, yours, part in parts:
        if found := mismatch(yours, part, scale):
            return found._replace(complaint=f"{place}: {found.complaint}")
    return None


def _in_numbers(result: Any, expected: np.ndarray, scale: float) -> Mismatch | None:
    yours = _as_numbers(result)
    if yours is None:
        return _wrong_type(result, expected)
    has_no_flat_form = isinstance(result, np.matrix) or sparse.issparse(result)
    if has_no_flat_form and expected.ndim == 1 and 1 in yours.shape:
        yours = yours.ravel()
    allowed = _allowed_gap(expected, scale)
    yours, expected = yours.astype(float), expected.astype(float)

    def agrees(values: np.ndarray) -> np.ndarray:
        return (values == expected) | (np.isnan(values) & np.isnan(expected)) | (abs(values - expected) <= allowed)

    if yours.shape == expected.shape and agrees(yours).all():
        return None
    if yours.T.shape == expected.shape and agrees(yours.T).all():
        return Mismatch("The numbers are right, but transposed: your rows should be the columns.")
    if yours.shape != expected.shape:
        shapes = f"Wrong shape: expected {_kind(expected)}, but yours is {_kind(yours)}."
        if yours.size == expected.size and agrees(yours.reshape(expected.shape)).all():
            return Mismatch(f"{shapes} The numbers themselves are right.")
        return Mismatch(f"{shapes} Is it transposed?" if yours.T.shape == expected.shape else shapes)
    return _in_values(yours, expected, ~agrees(yours))


def _in_values(yours: np.ndarray, expected: np.ndarray, is_wrong: np.ndarray) -> Mismatch:
    gaps = np.where(is_wrong, abs(yours - expected), 0)
    worst = np.unravel_index(np.argmax(gaps), gaps.shape)  # a NaN comes first
    is_slight = bool(gaps[worst] < 1e-3 * max(1, abs(expected[worst])))
    digits = 12 if is_slight else 5
    place = f"entry {list(map(int, worst))}" if worst else "the result"
    fact = f"{place} should be {expected[worst] + 0:.{digits}g}, and yours is {yours[worst] + 0:.{digits}g}."
    if not np.isfinite(yours[worst]):
        return Mismatch(f"Not a finite number: {fact} Look for a division by 0, a log of 0 or an overflow.")
    sizes = np.where(expected == 0, min(largest(expected) or 1, 1), abs(expected))
    if np.all((gaps / sizes)[is_wrong] <= NEAR):
        causes = "Rounding, an added constant or a slightly different formula can do that."
        return Mismatch(f"A near miss: {fact} {causes}", is_slight)
    return Mismatch(f"The values differ: {fact}", is_slight)


def _allowed_gap(expected: np.ndarray, scale: float) -> np.ndarray:
    """Relative, so that tiny numbers must be right too. Only a zero gets room for a guard such as `+ 1e-9`."""
    if expected.dtype.kind != "f":
        return np.full(expected.shape, TOLERANCE)
    size = largest(expected)
    if size == 0 or UNDERFLOW * scale < size < ROUNDING * scale:  # all zeros, so the other inputs set the scale
        size = scale or 1
    sizes = np.where(np.isfinite(expected), abs(expected), 0)
    return ROUNDING * size + TOLERANCE * np.where(sizes <= ROUNDING * size, min(size, 1), sizes)


def _as_numbers(value: Any) -> np.ndarray | None:
    try:
        array = np.asarray(plain(value))
        if array.dtype == object and all(isinstance(entry, Real) for entry in array.flat):
            return array.astype(float)
    except Exception:  # ragged, or beyond any float
        return None
    return array if array.dtype.kind in "biuf" else None


def _wrong_type(result: Any, expected: Any) -> Mismatch:
    return Mismatch(f"Wrong type: expected {_kind(expected)}, but yours is {_kind(result)}.")


def _kind(value: Any) -> str:
    name = type(value).__name__
    if value is None:
        return "None (is a `return` missing?)"
    if isinstance(value, tuple | list):
        is_ragged = len({len(part) if isinstance(part, list) else getattr(part, "size", 1) for part in value}) > 1
        items = "1 item" if len(value) == 1 else f"{len(value)} items"
        return f"a {name} of {items}" + (" of unequal lengths" if is_ragged and isinstance(value, list) else "")
    if (
        isinstance(value, Real | np.bool_ | np.ndarray)
        and getattr(value, "ndim", 0) == 0
        and _as_numbers(value) is not None
    ):
        return "a single number"
    array = plain(value)
    if isinstance(array, np.ndarray):
        table = "a sparse table" if sparse.issparse(value) else "an array"
        return f"{table} of shape {array.shape}" + ("" if array.dtype.kind in "biuf" else " that holds non-numbers")
    return "text" if isinstance(value, str) else f"{'an' if name[0] in 'aeiouAEIOU' else 'a'} {name}"
