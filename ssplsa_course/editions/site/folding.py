"""A code cell in parts, so that a page can fold away its imports and its plotting calls."""

import ast
from itertools import groupby
from typing import NamedTuple

IMPORTS, PLOTTING = "imports", "plotting code"
DRAWING_CALLS = ("show", "playground")


class Part(NamedTuple):
    source: str
    fold: str | None  # what it is, if it is folded


def parts_of(source: str) -> list[Part]:
    """Comments go with the statement below them."""
    lines, parts, first = source.splitlines(), [], 0
    statements = ast.parse(source).body
    for _, group in groupby(statements, lambda statement: _kind(statement) is None):
        *others, final = group
        last = len(lines) if final is statements[-1] else final.end_lineno or first
        kinds = {_kind(statement) for statement in (*others, final)}
        parts.append(Part("\n".join(lines[first:last]).strip("\n"), PLOTTING if PLOTTING in kinds else _kind(final)))
        first = last
    return parts or [Part(source, None)]


def _kind(statement: ast.stmt) -> str | None:
    match statement:
        case ast.Import() | ast.ImportFrom():
            return IMPORTS
        case ast.Expr(value=ast.Call(func=ast.Name(id=name))) if name in DRAWING_CALLS:
            return PLOTTING
    return None
