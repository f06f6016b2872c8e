"""The imports, functions and constants in a cell, which can be run early or twice without harm."""

import ast
import re
import warnings


def definitions(code: str, but_not_of: str = "") -> str:
    """Those of `code`, leaving out any of a name that `but_not_of` sets."""
    given = _statements(but_not_of)
    taken = {name for statement in given for name in _names_set_by(statement)}
    return "\n".join(
        ast.unparse(statement)
        for statement in _statements(code)
        if _is_a_definition(statement) and _is_new(statement, taken)
    )


def _statements(code: str) -> list[ast.stmt]:
    without_magics = re.sub(r"^[%!].*", "", code, flags=re.MULTILINE)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(without_magics).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _is_a_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        is_plain = all(isinstance(target, ast.Name | ast.Tuple) for target in statement.targets)
        return is_plain and not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


def _is_new(statement: ast.stmt, taken: set[str]) -> bool:
    """An import may have gained a name, as in `from a import b, c`."""
    names = _names_set_by(statement)
    return not names <= taken if isinstance(statement, ast.Import | ast.ImportFrom) else names.isdisjoint(taken)


def _names_set_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    nodes = list(ast.walk(statement))
    assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return assigned | {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
