"""The notebooks that every edition is made from, and the parts of them that editions treat specially."""

import importlib
import re
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbformat import NotebookNode

FOLDER = Path(str(files("ssplsa_core.notebooks")))
FOLD = re.compile(r"<details><summary>(.*?)</summary>\s*(.*?)\s*</details>", flags=re.DOTALL)


class Option(NamedTuple):
    text: str
    is_right: bool
    why: str


class Question(NamedTuple):
    number: int
    text: str
    options: list[Option]


def notebooks() -> dict[str, NotebookNode]:
    """By name, in the course's order."""
    return {path.stem: nbformat.read(path, as_version=4) for path in sorted(FOLDER.glob("*.ipynb"))}


def title_of(notebook: NotebookNode) -> str:
    return notebook.cells[0].source.partition("\n")[0].removeprefix("# ")


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell["metadata"].get("tags", [])


def support_of(notebook_name: str) -> str:
    """The name of the notebook's folder in `lessons/`."""
    return notebook_name.lstrip("0123456789_")


def imported(notebook_name: str, name: str) -> Any:
    """An explorer or an exercise, from the one module that a notebook imports its support from."""
    return getattr(importlib.import_module(f"ssplsa_course.lessons.{support_of(notebook_name)}"), name)


def explorer_in(cell: NotebookNode) -> str | None:
    """The name of the explorer that the cell shows."""
    found = re.search(r"^\w+_explorer\Z", cell.source, flags=re.MULTILINE)
    return found[0] if found and cell.cell_type == "code" else None


def question_in(cell: NotebookNode) -> Question:
    """A cell tagged `quiz`, taken apart. The texts are Markdown."""
    number, text = cell.source.partition("<details>")[0].strip()[2:-2].split(". ", maxsplit=1)
    options = []
    for summary, body in FOLD.findall(cell.source):
        verdict, why = body.split(maxsplit=1)
        options.append(Option(summary.split(maxsplit=1)[1], verdict == "**Right.**", why))
    return Question(int(number), text, options)
