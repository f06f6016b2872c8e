"""Inside the sandbox: reads a job as a line of JSON, and prints each cell's outputs as one.

It is run as a script, and imports nothing of the course, so that it starts quickly.
"""
# ruff: noqa: E402

import json
import os
import sys
import threading
from subprocess import DEVNULL
from typing import Any

# jsonschema would spend a second on this optional parser of web addresses, for every student.
sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]

from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

MOST_OUTPUTS = 30  # of a cell, besides its error
MOST_CHARACTERS = 20_000  # of one printed output
LARGEST_FILE = 200 * 2**20


def main() -> int:
    """Returns 1 if the kernel died."""
    job = json.loads(sys.stdin.readline())
    threading.Thread(target=_end_with_the_marker, daemon=True).start()
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (job["memory"], job["memory"]))
        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))
    timed_out = {"ename": "CellTimeoutError", "evalue": f"Stopped after {job['seconds']} seconds.", "traceback": []}
    replies: list[dict[str, Any]] = []
    client = NotebookClient(
        new_notebook(cells=list(map(new_code_cell, job["cells"]))),
        kernel_name="python3",
        timeout=job["seconds"],
        interrupt_on_timeout=True,
        error_on_timeout=timed_out,
        raise_on_iopub_timeout=True,
        allow_errors=True,
        coalesce_streams=True,
        shutdown_kernel="immediate",
        on_cell_executed=lambda execute_reply, **_: replies.append(execute_reply["content"]),
    )
    with client.setup_kernel(stdout=DEVNULL, stderr=DEVNULL):
        for index, cell in enumerate(client.nb.cells):
            replies.clear()
            try:
                client.execute_cell(cell, index)
            except DeadKernelError:
                return 1
            except CellTimeoutError:  # it could not be stopped
                print(json.dumps(_errors([], [{"status": "error", **timed_out}])), flush=True)
                return 0
            print(json.dumps(_shortened(cell.outputs) + _errors(cell.outputs, replies)), flush=True)
    return 0


def _end_with_the_marker() -> None:
    """The marker holds this pipe open for as long as it lives."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _shortened(outputs: list[NotebookNode]) -> list[NotebookNode]:
    shown = [output for output in outputs if output.output_type != "error"][:MOST_OUTPUTS]
    for output in shown:
        if len(output.get("text", "")) > MOST_CHARACTERS:
            output.text = output.text[:MOST_CHARACTERS] + "\n…"
    return shown


def _errors(outputs: list[NotebookNode], replies: list[dict[str, Any]]) -> list[Any]:
    """The kernel's reply knows of an error even if the code has turned tracebacks off."""
    failed = [reply for reply in replies if reply["status"] == "error"]
    errors = failed or [output for output in outputs if output.output_type == "error"]
    return [
        {
            "output_type": "error",
            "ename": error["ename"],
            "evalue": error["evalue"][:MOST_CHARACTERS],
            "traceback": error["traceback"] or [f"{error['ename']}: {error['evalue']}"],
        }
        for error in errors[:1]
    ]


if __name__ == "__main__":
    sys.exit(main())
