"""Set the course up in .venv and open it.

python run.py [FOLDER] [OPTION ...]   open the lessons in JupyterLab, through `ssplsa lab`
python run.py test [OPTION ...]       run the tests and the notebooks, through pytest
"""

# Standard library only, and no f-strings: an older Python must get as far as the message below.
from __future__ import print_function

import sys

if sys.version_info < (3, 11):
    sys.exit(
        "This course needs Python 3.11 or newer, and this is Python %d.%d. "
        "Get one from https://www.python.org/downloads/ and run this file with it." % sys.version_info[:2]
    )

import hashlib
import os
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed-requirements"
NEWEST = (3, 15)  # the last Python for which requirements.txt pins every library


def fingerprint():
    # type: () -> str
    """What the environment was made from. It cannot be moved, so its place counts too."""
    sources = [(ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")]
    return hashlib.sha256(b"".join(sources) + os.fsencode(ROOT)).hexdigest()


def is_set_up():
    # type: () -> bool
    return PYTHON.exists() and STAMP.exists() and STAMP.read_text() == fingerprint()


def why_it_failed():
    # type: () -> str
    """pip ends in the same way for a missing wheel as for a missing network, so the reader must tell them apart."""
    return (
        "The install failed; pip's message is above.\n"
        "- If it reports a failed connection or a full disk, mend that and run this again.\n"
        '- If it only says "No matching distribution", or could not build a library, then that library is not '
        "ready for Python %d.%d on this kind of computer. Run this with another 64-bit Python, from 3.11 to %d.%d: "
        "https://www.python.org/downloads/" % (sys.version_info[:2] + NEWEST)
    )


def set_up():
    # type: () -> None
    """Install. The stamp is written last, so an interrupted install starts afresh."""
    print("Installing the course into .venv. This takes a few minutes, once.", flush=True)
    if sys.version_info[:2] > NEWEST:
        print("The course was tested up to Python %d.%d. Yours is newer, so it gets newer libraries." % NEWEST)
    STAMP.unlink(missing_ok=True)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Could not create .venv. On Debian or Ubuntu, install python3-venv, then run this again.")
    if subprocess.call([str(PYTHON), "-m", "pip", "install", "-r", "requirements.txt"], cwd=ROOT):
        sys.exit(why_it_failed())
    STAMP.write_text(fingerprint())


def main(arguments):
    # type: (list[str]) -> int
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if not is_set_up():
        if Path(sys.prefix).resolve() == VENV:
            sys.exit(".venv must be rebuilt, which its own Python cannot do. Type `deactivate`, then run this again.")
        try:
            set_up()
        except KeyboardInterrupt:
            sys.exit("\nThe install was interrupted. Run this again to finish it.")
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for JupyterLab or pytest to answer
    if arguments[:1] == ["test"]:
        # Some slow tests fill both cores by themselves, so with -m the caller chooses.
        workers = [] if "-m" in arguments else ["-n", "2", "--dist", "loadfile"]
        return subprocess.call([str(PYTHON), "-m", "pytest"] + workers + arguments[1:], cwd=ROOT)
    return subprocess.call([str(PYTHON), "-m", "ssplsa_course.cli", "lab"] + arguments, cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
