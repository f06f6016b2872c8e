"""Run notebooks and store their outputs, in the form that is committed.

python -m ssplsa_course.editions.refresh [NOTEBOOK ...]
"""

import argparse
import io
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from ssplsa_course.kit.scenes import METADATA_KEY as PLAYGROUND

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    """Rerun one notebook. Widgets and scripts are stripped, so that any viewer shows their still pictures."""
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(notebook, record_timing=False, coalesce_streams=True, store_widget_state=False)
        client.execute(cwd=scratch)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
            if PLAYGROUND in output.get("metadata", {}):
                del output["data"]["text/html"]
    nbformat.write(notebook, path)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # redirected on Windows, it has a code page that lacks most letters
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(description="Run notebooks and store their outputs.")
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all in ./notebooks")
    for path in parser.parse_args().notebooks or sorted(Path("notebooks").glob("*.ipynb")):
        started = time.perf_counter()
        refresh(path)
        print(f"{path}: {time.perf_counter() - started:.0f} s, {path.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
