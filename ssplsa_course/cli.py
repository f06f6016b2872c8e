"""The `ssplsa` command: give a student their own copy of the lessons, and open it."""

import argparse
import json
import os
import sys
from importlib.resources import files
from pathlib import Path

FIRST_LESSON = "00_start_here.ipynb"


def without_outputs(notebook_json: str) -> str:
    notebook = json.loads(notebook_json)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def copy_lessons(folder: Path) -> tuple[int, int]:
    """Copy each lesson that `folder` lacks. Returns how many were copied, and how many were there already."""
    folder.mkdir(parents=True, exist_ok=True)
    lessons = [entry for entry in files("ssplsa_core.notebooks").iterdir() if entry.name.endswith(".ipynb")]
    missing = [lesson for lesson in lessons if not os.path.lexists(folder / lesson.name)]
    for lesson in missing:
        # Written under another name first: half a notebook would later pass for the student's own.
        partial = folder / f".{lesson.name}.{os.getpid()}"
        partial.write_text(without_outputs(lesson.read_text(encoding="utf-8")), encoding="utf-8")
        partial.replace(folder / lesson.name)
    return len(missing), len(lessons) - len(missing)


def open_lab(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp  # slow to import, and --copy-only has no need of it

    os.chdir(folder)
    LabApp.launch_instance([FIRST_LESSON, "--ip=127.0.0.1", *options])


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="ssplsa", description="A course on learning from few labels.")
    lab = parser.add_subparsers(dest="command", required=True).add_parser(
        "lab",
        help="copy the lessons to your own folder and open them in JupyterLab",
        description="Copy the lessons to your own folder, never overwriting one, and open them in JupyterLab.",
        epilog="Any other option, such as --no-browser, goes to JupyterLab.",
    )
    lab.add_argument("folder", nargs="?", default="my_course", type=Path, help="default: %(default)s")
    lab.add_argument("--copy-only", action="store_true", help="copy the lessons and stop")
    lab.add_argument("--port", type=int, help="JupyterLab's port")
    chosen, options = parser.parse_known_args(arguments)
    if unknown := [option for option in options if chosen.copy_only or not option.startswith("-")]:
        lab.error(f"unrecognized arguments: {' '.join(unknown)}. Put a folder name with spaces in quotes.")
    folder = chosen.folder.expanduser().resolve()
    try:
        copied, kept = copy_lessons(folder)
    except OSError as error:
        sys.exit(f"Cannot copy the lessons to {folder}: {error.strerror}. Name another folder: ssplsa lab FOLDER")
    print(f"Copied {copied} notebooks to {folder}; left {kept} of yours as they were.", flush=True)
    if not chosen.copy_only:
        open_lab(folder, options if chosen.port is None else [*options, f"--port={chosen.port}"])


if __name__ == "__main__":
    main()
