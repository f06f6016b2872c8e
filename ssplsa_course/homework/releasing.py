"""`ssplsa homework release`, in the course folder that is the working directory."""

import json
import os
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nbgrader.converters import GenerateAssignment

from ssplsa_course.editions.setup_cell import check_source, setup_cell, wheel_to_hand_out
from ssplsa_course.homework.course import config_of, notebook_in, run_step
from ssplsa_course.homework.steps import choices_file

SEEDS = range(1, 10**9 + 1)


def release(name: str, seed: int, install_from: str | None = None, again: bool = False) -> str:
    """Write the students' copy of a set, and record its tests in the gradebook. Returns what to print."""
    config = config_of(name)
    released = notebook_in("release", name).resolve()
    if seed not in SEEDS:
        raise ValueError(f"The seed must be from 1 to {SEEDS[-1]:,}.")
    if released.exists() and not again:
        raise ValueError(f"{released} exists, and students may have it. --again replaces it.")
    if install_from:
        check_source(install_from)
    choices = {"seed": seed, "setup": setup_cell(install_from).source if install_from else ""}
    # A new gradebook needs the program alembic, which is not on the PATH unless the environment is active.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    # nbgrader deletes the earlier release before it knows that it can make the new one.
    with _undone_on_failure(released, choices_file(name)):
        choices_file(name).parent.mkdir(exist_ok=True)
        choices_file(name).write_text(json.dumps(choices), encoding="utf-8")
        if failure := run_step(GenerateAssignment, config):
            raise ValueError(f"nbgrader could not release {name}: {failure}")
    if not install_from:
        return f"Hand out {released}. It opens in JupyterLab; for Colab it needs --install-from."
    wheel = wheel_to_hand_out(install_from)
    also = f", and {wheel} for Colab" if wheel else ""
    return f"Hand out {released}{also}. It opens in JupyterLab and in Colab."


@contextmanager
def _undone_on_failure(*files: Path) -> Iterator[None]:
    before = {file: (file.read_bytes(), file.stat()) for file in files if file.exists()}
    try:
        yield
    except BaseException:
        for file, (content, stat) in before.items():
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(content)
            os.utime(file, ns=(stat.st_atime_ns, stat.st_mtime_ns))
        raise
