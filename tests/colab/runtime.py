"""A stand-in for Colab's runtime: a virtual environment with its versions, and a mock `google.colab`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import nbformat

VERSIONS = Path(__file__).with_name("versions.txt")
# Run as each kernel starts. This student refuses Drive, so nothing is written to /content.
GOOGLE_COLAB = """
import sys
from unittest.mock import Mock

sys.modules["google.colab"] = Mock(**{"drive.mount.side_effect": ValueError("mount failed")})
"""


class Runtime:
    def __init__(self, venv, home):
        self.venv, self.python = venv, venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        places = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
        one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}  # two notebooks run at a time
        self.environment = os.environ | places | one_thread | {"IPYTHONDIR": str(home / "ipython"), "PYTHONPATH": ""}
        # Jupyter looks for its subcommands on the PATH, where an activated environment would come first.
        self.environment["PATH"] = f"{self.python.parent}{os.pathsep}{os.environ['PATH']}"
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)  # pip compiles nothing, so the first import must
        self.home, startup = home, home / "ipython/profile_default/startup"
        startup.mkdir(parents=True)
        (startup / "google_colab.py").write_text(GOOGLE_COLAB, encoding="utf-8")

    def build(self):
        if not self.python.exists():
            subprocess.run([os.environ.get("SSPLSA_COLAB_PYTHON", sys.executable), "-m", "venv", self.venv], check=True)
        self.module("pip", "install", "--no-compile", "-r", VERSIONS, "pytest")

    def module(self, *arguments):
        """Run `python -m` away from the checkout, and return what it printed."""
        command = [self.python, "-m", *arguments]
        done = subprocess.run(command, cwd=self.home, env=self.environment, capture_output=True, errors="replace")
        assert done.returncode == 0, done.stdout[-5000:] + done.stderr[-5000:]
        return done.stdout

    def packages(self):
        listed = json.loads(self.module("pip", "list", "--format=json", "--disable-pip-version-check"))
        return {package["name"].lower().replace("_", "-"): package["version"] for package in listed}

    def run(self, notebook, folder):
        """Run a notebook in one fresh kernel, with `folder` as its working folder, and return it with its outputs."""
        folder.mkdir(exist_ok=True)
        nbformat.write(notebook, path := folder / "notebook.ipynb")
        self.module("jupyter", "execute", "--inplace", "--allow-errors", "--timeout=600", path)
        return nbformat.read(path, as_version=4)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def errors(notebook):
    return [f"{output.ename}: {output.evalue}" for output in outputs(notebook) if output.output_type == "error"]


def printed(cell, stream="stdout"):
    return "".join(output.text for output in cell.get("outputs", []) if output.get("name") == stream)
