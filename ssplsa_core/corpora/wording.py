"""Users' texts and long lists, made short enough for a message."""

from collections.abc import Sequence


def some(items: Sequence[str], most: int = 3) -> str:
    """The first few items, as in "a, b, c and 2 more"."""
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def quoted(cell: str, most: int = 60) -> str:
    return repr(cell if len(cell) <= most else cell[: most - 1] + "…")
