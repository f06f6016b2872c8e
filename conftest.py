"""nbval compares text only, so this adds the pictures."""

import pytest
from pictures import differences


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    result = yield
    if fresh := getattr(item, "test_outputs", None):
        numbers_may_vary = "nbval-ignore-output" in item.cell.metadata.get("tags", [])
        if stale := differences(item.cell.outputs, fresh, numbers_may_vary):
            item.raise_cell_error(f"The stored picture is stale; refresh the notebook: {'; '.join(stale)}")
    return result
