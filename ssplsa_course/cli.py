"""The `ssplsa` command. A subcommand is a function that declares its arguments, and one that runs it."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ssplsa_course.copies import copy_lessons
from ssplsa_course.launch import open_lab, split_options


def declare_lab(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [-h] [FOLDER] [--copy-only | OPTION ...]"
    parser.epilog = (
        "FOLDER is my_course unless you name another. A notebook that you edited is never overwritten. "
        "Any other option, such as --no-browser, --browser firefox or --port 9000, goes to JupyterLab."
    )
    parser.add_argument("--copy-only", action="store_true", help="copy the lessons and stop")
    parser.set_defaults(run=run_lab, undeclared=[])  # only JupyterLab can tell the folder from an option's value


def run_lab(chosen: Namespace, parser: ArgumentParser) -> None:
    try:
        words, options = split_options(chosen.undeclared)
    except ValueError as error:
        parser.error(str(error))
    if len(words) > 1:
        parser.error(f"unrecognized arguments: {' '.join(words[1:])}. Put a folder name with spaces in quotes.")
    if chosen.copy_only and options:
        parser.error("--copy-only starts no JupyterLab, so it takes none of its options.")
    folder = Path(words[0] if words else "my_course").expanduser().resolve()
    try:
        print(copy_lessons(folder), flush=True)
    except OSError as error:
        sys.exit(f"Cannot copy the lessons to {folder}: {error.strerror}. Name another folder: ssplsa lab FOLDER")
    if not chosen.copy_only:
        open_lab(folder, options)


COMMANDS = {
    "lab": (declare_lab, "Copy the lessons to your own folder, or update them there, and open them in JupyterLab."),
}


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(prog="ssplsa", description="A course on learning from few labels.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (declare, summary) in COMMANDS.items():
        declare(commands.add_parser(name, help=summary, description=summary))
    chosen, undeclared = parser.parse_known_args(arguments)
    if undeclared and "undeclared" not in chosen:
        parser.error(f"unrecognized arguments: {' '.join(undeclared)}")
    chosen.undeclared = undeclared
    chosen.run(chosen, commands.choices[chosen.command])


if __name__ == "__main__":
    main()
