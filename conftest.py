"""What every test run shares. nbval compares text only, so the pictures are compared here."""

import os

import pytest
from pictures import differences

# For the workers and kernels that start from here: idle threads sleep, and leave the core to the other worker.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
os.environ.setdefault("OMP_WAIT_POLICY", "passive")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    result = yield
    if fresh := getattr(item, "test_outputs", None):
        numbers_may_vary = "nbval-ignore-output" in item.cell.metadata.get("tags", [])
        if stale := differences(item.cell.outputs, fresh, numbers_may_vary):
            item.raise_cell_error(f"The stored picture is stale; refresh the notebook: {'; '.join(stale)}")
    return result
