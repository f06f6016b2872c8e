"""The evidence that a student is shown: their failing line, the input, and the two results."""

import linecache
import sys
import traceback
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from ssplsa_course.kit.comparing import numbers_in, plain
from ssplsa_course.kit.menus import RUN_ABOVE
from ssplsa_course.kit.trials import Function

MOST_ENTRIES, MOST_CHARACTERS = 200, 3000  # of one printed value
IMPORTED_ABOVE = {"np", "pd", "plt", "sparse"}
TOO_LARGE = "too large to print"


def crash(error: BaseException, attempt: Function) -> str:
    """What was raised, at which of the student's lines, and the cure for a missing name."""
    said = "".join(traceback.format_exception_only(error)).strip()[:MOST_CHARACTERS]
    report = f"Your function raised {said}{own_lines(error, attempt)}"
    if type(error) is not NameError or not error.name:
        return report
    if error.name in IMPORTED_ABOVE:
        return f"{report}\n`{error.name}` is not imported yet. Run the cells above: {RUN_ABOVE}."
    if error.name in sys.stdlib_module_names:
        return f"{report}\nIf you mean the module, add `import {error.name}`."
    return f"{report}\nCheck the spelling of `{error.name}`. If an earlier cell defines it, run the cells above."


def own_lines(error: BaseException, attempt: Function) -> str:
    """The last steps of the traceback that are in the student's code, and not in a library."""
    steps: dict[tuple[str, int], str] = {}  # by line, which a recursion or a comprehension visits again
    for frame, number in traceback.walk_tb(error.__traceback__):
        names, code = frame.f_globals, frame.f_code
        is_library = names.get("__package__") or names.get("__name__") in sys.stdlib_module_names
        if not is_library or names is getattr(attempt, "__globals__", None):
            source = linecache.getline(code.co_filename, number).strip()  # IPython keeps its cells there too
            step = f"\n  in {code.co_name}, line {number}" + (f":  {source}" if source else "")
            steps.setdefault((code.co_filename, number), step)
    return "".join(list(steps.values())[-3:])


def listing(values: Mapping[str, Any], digits: int = 4) -> str:
    """A line, or a table, for each name."""
    lines = []
    for name, value in values.items():
        text = printed(value, digits)
        lines.append(f"  {name} = " + text.replace("\n", "\n" + " " * (len(name) + 5)))
    return "\n".join(lines)


def printed(value: Any, digits: int = 4) -> str:
    """The value in full or not at all, since a table of "..." hides just the entry that matters."""
    try:
        arrays = list(numbers_in(value))
        if sum(array.size for array in arrays) <= MOST_ENTRIES:
            has_tiny = any(np.any((array != 0) & (abs(array) < 1e-4)) for array in arrays)
            with np.printoptions(
                precision=digits, suppress=not has_tiny, threshold=sys.maxsize, linewidth=100, legacy="1.25"
            ):
                text = repr(_as_shown(value))
            if len(text) <= MOST_CHARACTERS:
                return text + (" (stored as a sparse table)" if sparse.issparse(value) else "")
        extent = f"shape {value.shape}" if hasattr(value, "shape") else f"length {len(value)}"
        return f"({type(value).__name__} of {extent}, {TOO_LARGE})"
    except Exception:  # a list that contains itself, or an object whose repr fails
        return f"({type(value).__name__} that cannot be printed)"


def _as_shown(value: Any) -> Any:
    if type(value) in (tuple, list):
        return type(value)(map(_as_shown, value))
    value = plain(value)
    is_float = isinstance(value, np.ndarray | np.floating) and value.dtype.kind == "f"
    return value + 0 if is_float else value  # -0. would look like a difference


def size(value: Any) -> int:
    """How many entries there are to read."""
    if isinstance(value, tuple | list):
        return sum(map(size, value))
    return int(np.prod(getattr(value, "shape", ())))
