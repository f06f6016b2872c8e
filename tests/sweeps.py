"""A sweep runs one test over many notebooks. CI runs those that can show something new, and `-m long` the rest."""

import pytest


def sweep(names, in_ci):
    """Parametrizes `name`, and marks all but `in_ci` as long."""
    if unknown := set(in_ci) - set(names):
        raise ValueError(f"CI would lose these tests, whose names have changed: {sorted(unknown)}")
    cases = [pytest.param(name, marks=() if name in in_ci else pytest.mark.long) for name in names]
    return pytest.mark.parametrize("name", cases)
