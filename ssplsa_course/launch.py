"""JupyterLab, set up for the course. Nothing here outlasts the launch, or changes the user's own settings."""

import asyncio
import json
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

SCRIPT = Path(__file__).parent / "static/lab.js"
FIRST_LESSON = "00_start_here.ipynb"
HOW_TO_STOP = """
Your work is saved every few seconds. To stop, choose File > Shut Down, or press Ctrl+C twice here.
To come back, type the same command again. In your lesson, click the cell where you stopped,
and choose Run > Run All Above Selected Cell.
"""

# Defaults, so whatever the user chose in JupyterLab's settings still wins.
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension:tracker": {
        "showEditorForReadOnlyMarkdown": False,  # the quizzes
        "codeCellConfig": {"lineWrap": True},  # or a narrow window cuts off an exercise's last words
    },
    "@jupyterlab/apputils-extension:kernels-settings": {"commsOverSubshells": "disabled"},  # so a refit can be stopped
}

EXTENSION = {
    "name": "ssplsa",
    "version": "1.0.0",
    "jupyterlab": {"extension": True, "_build": {"load": "static/lab.js", "extension": "./extension"}},
}
FILES = {
    "labconfig/default_setting_overrides.json": json.dumps(SETTINGS),
    "labextensions/ssplsa/package.json": json.dumps(EXTENSION),
    "labextensions/ssplsa/static/lab.js": SCRIPT.read_text(encoding="utf-8"),
}


def split_options(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """The plain words, and JupyterLab's options, each as `--flag` or as `--Class.setting=value`."""
    if not any(argument.startswith("-") for argument in arguments):
        return list(arguments), []
    from jupyter_server import serverapp  # slow to import, and --copy-only has no need of them
    from jupyterlab.labapp import LabApp

    flags, aliases = {**serverapp.flags, **LabApp.flags}, {**serverapp.aliases, **LabApp.aliases}
    words, options, remaining = [], [], iter(arguments)
    for argument in remaining:
        name, equals, value = argument.lstrip("-").partition("=")
        if not argument.startswith("-"):
            words.append(argument)
        elif name in flags and not equals:
            options.append(argument)
        elif name in aliases or "." in name:
            if not equals and (value := next(remaining, "-")).startswith("-"):
                raise ValueError(f"{argument} needs a value.")
            if (setting := aliases.get(name, name)) in ("ServerApp.root_dir", "ServerApp.notebook_dir"):
                raise ValueError(f"JupyterLab opens in the lessons' folder, so name that in place of --{name}.")
            options.append(f"--{setting}={value}")
        else:
            raise ValueError(f"JupyterLab has no option {argument}. `jupyter lab --help` lists those that it has.")
    return words, options


def open_lab(folder: Path, options: Sequence[str]) -> None:
    """Serve `folder` until the user stops it. `options` come from `split_options`."""
    from jupyterlab.labapp import LabApp

    from ssplsa_course.saving import SavingServer, finish_writing

    LabApp.serverapp_class = SavingServer
    # On the command line, these outrank the user's configuration files, which may name other folders.
    ours = {
        "--ServerApp.ip": "127.0.0.1",
        "--ServerApp.root_dir": folder,
        "--FileContentsManager.root_dir": folder,
        "--FileContentsManager.preferred_dir": folder,
        "--LabApp.default_url": f"/lab/tree/{FIRST_LESSON}",
        "--Application.log_level": "WARN",  # or a line for each autosave buries what we print
    }
    given = {option.partition("=")[0] for option in options}
    arguments = [f"{name}={value}" for name, value in ours.items() if name not in given]
    os.chdir(folder)
    with tempfile.TemporaryDirectory(prefix="ssplsa-") as layer:
        _add_to_jupyters_search_paths(Path(layer))
        server = LabApp.initialize_server([*arguments, *options])
        server.io_loop.add_callback(print, f"JupyterLab is running at {server.public_url}\n{HOW_TO_STOP}", flush=True)
        server.start()
        # The runner goes on with a write that is under way. Then it cancels the rest, which puts the last save back.
        with asyncio.Runner(loop_factory=lambda: server.io_loop.asyncio_loop) as runner:
            runner.run(finish_writing())


def _add_to_jupyters_search_paths(layer: Path) -> None:
    for name, text in FILES.items():
        (layer / name).parent.mkdir(parents=True, exist_ok=True)
        (layer / name).write_text(text, encoding="utf-8")
    for variable in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH"):
        os.environ[variable] = os.pathsep.join(filter(None, [os.environ.get(variable), str(layer)]))
