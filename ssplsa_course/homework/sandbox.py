"""Running students' code under bubblewrap: Python read-only, a scratch folder, and nothing else."""

import json
import os
import shutil
import site
import subprocess
import sys
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from time import monotonic
from typing import Any

import matplotlib
import psutil

from ssplsa_course.repository import find_repository

RUNNER = Path(__file__).resolve().with_name("runner.py")
SCRATCH = "/scratch"
SCRATCH_BYTES = 256 * 2**20
SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts", "/etc/localtime")
SETTINGS = {
    "OMP_NUM_THREADS": "1",  # each core marks a student of its own
    "OPENBLAS_NUM_THREADS": "1",
    "PIP_DRY_RUN": "1",  # a student's `%pip install` must not change the packages with which the others are marked
    "PIP_NO_INDEX": "1",
}
FINDS_THE_COURSE = "from importlib.util import find_spec; assert all(map(find_spec, ['ipykernel', 'ssplsa_core']))"
HOW_TO_GET_ONE = """\
Students' code runs in a sandbox, which needs Linux and bubblewrap 0.7 or newer. {problem}
- Debian or Ubuntu: sudo apt install bubblewrap. Fedora: sudo dnf install bubblewrap. conda-forge has it too.
- Windows: work in WSL 2, and install it there.
- macOS, or wherever that fails: open the repository in its dev container "Marking".
With --no-sandbox the code runs with all your rights. Use that only in a virtual machine that holds nothing else."""


def check_sandbox() -> None:
    """Raises ValueError, with advice, unless the course can be found in a sandbox."""
    if not shutil.which("bwrap"):
        raise ValueError(HOW_TO_GET_ONE.format(problem="It is not installed here."))
    trial = [*_bubblewrap(), sys.executable, "-c", FINDS_THE_COURSE]
    if (done := subprocess.run(trial, capture_output=True, text=True, errors="replace")).returncode:
        raise ValueError(HOW_TO_GET_ONE.format(problem=f"Here it failed with: {done.stderr.strip()[-300:]}"))


def run_cells(cells: list[str], seconds: int, in_all: int, memory: int, sandboxed: bool) -> tuple[list[Any], str]:
    """The outputs of the cells that ended, and the name of the error that kept the next from ending.

    `seconds` is the limit for a cell, `in_all` that for the notebook, and `memory` is in bytes.
    """
    command = [*(_bubblewrap() if sandboxed else []), sys.executable, "-P", str(RUNNER)]
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, TemporaryFile() as results:
        with subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=results,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=os.environ | SETTINGS,
        ) as process:
            assert process.stdin
            with suppress(BrokenPipeError):
                process.stdin.write(json.dumps({"cells": cells, "seconds": seconds, "memory": memory}).encode() + b"\n")
                process.stdin.flush()
            error = _watch(process, monotonic() + in_all, memory)
        results.seek(0)
        outputs = []
        with suppress(ValueError, RecursionError):  # a kill may have cut the last line short
            for line in results:
                outputs.append(json.loads(line))
    return outputs, error


def _watch(process: subprocess.Popen, deadline: float, memory: int) -> str:
    """The runner's own limits hold for one process and one cell, and the student's code could stop the runner."""
    family: list[psutil.Process] = []
    try:
        while monotonic() < deadline:
            with suppress(subprocess.TimeoutExpired):
                return "DeadKernelError" if process.wait(0.2) else "NotRun"
            with suppress(psutil.Error):
                family = psutil.Process(process.pid).children(recursive=True)
            if sum(map(_bytes_used, family)) > 1.25 * memory:
                return "MemoryError"
        return "CellTimeoutError"
    finally:
        for member in (process, *family):
            with suppress(psutil.Error):
                member.kill()


def _bytes_used(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return process.memory_info().rss
    return 0


def _bubblewrap() -> list[str]:
    command = ["bwrap", "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session", "--clearenv"]
    command += ["--proc", "/proc", "--dev", "/dev"]
    for writable in (SCRATCH, "/tmp", "/dev/shm"):
        command += ["--size", str(SCRATCH_BYTES), "--tmpfs", writable]

    # A private folder may lie inside a shown one, and a shown one inside that again. So the deeper comes later.
    shown = _shown()
    private = [Path.cwd().resolve(), Path.home().resolve(), *filter(None, [find_repository()])]
    hidden = {folder for folder in private if any(parent in shown for parent in folder.parents)}
    for folder in sorted(shown | hidden, key=lambda path: (len(path.parts), path)):
        command += ["--tmpfs", str(folder)] if folder in hidden else ["--ro-bind", str(folder), str(folder)]
    for font_list in Path(matplotlib.get_cachedir()).glob("fontlist*.json"):  # or each notebook would make it again
        command += ["--ro-bind", str(font_list), f"{SCRATCH}/.cache/matplotlib/{font_list.name}"]
    for sealed in ("/", "/dev", *hidden):
        command += ["--remount-ro", str(sealed)]

    path = f"{Path(sys.executable).parent}:/usr/bin:/bin"
    variables = SETTINGS | {"HOME": SCRATCH, "PATH": path, "LANG": "C.UTF-8", "PYTHONUSERBASE": site.getuserbase()}
    for name, value in variables.items():
        command += ["--setenv", name, value]
    return [*command, "--chdir", SCRATCH, "--"]


def _shown() -> set[Path]:
    """The system's programs, this Python, and the course's packages. Those may lie beside the solutions."""
    pythons = {sys.prefix, sys.base_prefix, str(Path(sys.executable).resolve().parents[1])}
    folders = [Path(python, part) for python in pythons for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
    folders += [Path(site.getusersitepackages())] if site.ENABLE_USER_SITE else []
    folders += [Path(str(files(package))) for package in ("ssplsa_core", "ssplsa_core.data", "ssplsa_course")]
    return {folder for folder in (*map(Path, SYSTEM), *folders, RUNNER) if folder.exists()}
