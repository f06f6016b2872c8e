"""What every test run shares. nbval compares text only, so the pictures are compared here."""

import os

import pytest
from pictures import differences


def pytest_configure(config):
    """Each worker has one core, so further threads in it or in its kernels would only wait for each other."""
    if config.getoption("numprocesses", None):
        os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_collectstart(collector):
    """The notebooks are stored without the playground's script. A table is still compared, as plain text."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """For `--dist loadgroup`: a file stays on one worker, and so does a folder that builds a site or an environment."""
    for item in items:
        shares_a_build = item.path.parent.name in ("browser", "colab")
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name if shares_a_build else item.path.stem))
    # The longest go first, so that the workers end together.
    items.sort(key=lambda item: item.path.parent.name not in ("browser", "colab", "homework"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so a skip there is a fault. Only the WebKB download is optional."""
    report = yield
    skipped = report.skipped and not hasattr(report, "wasxfail")
    if skipped and os.environ.get("SSPLSA_NO_SKIPS") and "SSPLSA_WEBKB" not in (reason := report.longrepr[2]):
        report.outcome, report.longrepr = "failed", f"{reason} (SSPLSA_NO_SKIPS is set)"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    result = yield
    if fresh := getattr(item, "test_outputs", None):
        numbers_may_vary = "nbval-ignore-output" in item.cell.metadata.get("tags", [])
        if stale := differences(item.cell.outputs, fresh, numbers_may_vary):
            item.raise_cell_error(f"The stored picture is stale; refresh the notebook: {'; '.join(stale)}")
    return result
