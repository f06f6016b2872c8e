"""The `ssplsa` command. A subcommand is a function that declares its arguments, and one that runs it."""

import io
import shutil
import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from ssplsa_course.copies import copy_lessons
from ssplsa_course.editions.setup_cell import check_source, wheel_to_hand_out
from ssplsa_course.launch import open_lab, split_options

SOURCE_HELP = "where Colab gets the course: the git URL of your hand-out, or a wheel's URL or path"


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
    folder = _path(words[0] if words else "my_course")
    try:
        print(copy_lessons(folder), flush=True)
    except OSError as error:
        sys.exit(f"Cannot copy the lessons to {folder}: {error.strerror}. Name another folder: ssplsa lab FOLDER")
    if not chosen.copy_only:
        open_lab(folder, options)


def declare_handout(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=_path, metavar="FOLDER", help="a new folder, or an earlier hand-out's")
    parser.add_argument("--install-from", metavar="SOURCE", help=f"{SOURCE_HELP} (default: a wheel in FOLDER/colab)")
    parser.set_defaults(run=run_handout)


def run_handout(chosen: Namespace, parser: ArgumentParser) -> None:
    from ssplsa_course.editions.handout import write_handout

    print(write_handout(chosen.folder, chosen.install_from))


def declare_colab(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=_path, metavar="FOLDER")
    parser.add_argument("--install-from", required=True, metavar="SOURCE", help=SOURCE_HELP)
    parser.set_defaults(run=run_colab)


def run_colab(chosen: Namespace, parser: ArgumentParser) -> None:
    from ssplsa_course.editions.colab import for_colab

    check_source(chosen.install_from)
    print(copy_lessons(chosen.folder, partial(for_colab, install_from=chosen.install_from)))
    if wheel := wheel_to_hand_out(chosen.install_from):
        if wheel.resolve().parent != chosen.folder:
            shutil.copy(wheel, chosen.folder)
        print(f"Hand out {wheel.name} with them. Students upload it to Colab each time; a URL would spare them that.")


def declare_homework(parser: ArgumentParser) -> None:
    parser.epilog = "The first release makes the course folder, homework/. Run every step in it, or where you made it."
    steps = parser.add_subparsers(dest="step", required=True)
    release = steps.add_parser("release", help="write the students' copy of a problem set")
    mark = steps.add_parser("mark", help="collect, grade, and write the marks and the feedback for your platform")
    for step in (release, mark):
        step.add_argument("name", metavar="SET", help="such as hw1")
    release.add_argument("--seed", type=int, required=True, help="decides the numeric answers; take a new one a year")
    release.add_argument("--install-from", metavar="SOURCE", help=SOURCE_HELP)
    release.add_argument("--again", action="store_true", help="replace an earlier release of this set")
    mark.add_argument("handed_in", nargs="?", type=_path, metavar="FOLDER_OR_ZIP", help="a file or folder a student")
    mark.add_argument("--roster", type=_path, metavar="FILE", help="Moodle's worksheet, Canvas's gradebook, or a list")
    mark.add_argument("--no-sandbox", action="store_true", help="run students' code with all your rights")
    parser.set_defaults(run=run_homework)


def run_homework(chosen: Namespace, parser: ArgumentParser) -> None:
    _need_extra("homework", "nbgrader")
    from ssplsa_course.homework.course import enter_course_folder
    from ssplsa_course.homework.marking import mark
    from ssplsa_course.homework.releasing import release

    if chosen.step == "release":
        wheel = wheel_to_hand_out(chosen.install_from) if chosen.install_from else None
        install_from = str(wheel.resolve()) if wheel else chosen.install_from
        enter_course_folder(may_create=True)
        print(release(chosen.name, chosen.seed, install_from, chosen.again))
    else:
        enter_course_folder(may_create=False)
        print(mark(chosen.name, chosen.handed_in, chosen.roster, sandbox=not chosen.no_sandbox))


def declare_quizzes(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=_path, metavar="FILE", help="a new file, such as quizzes.gift")
    parser.set_defaults(run=run_quizzes)


def run_quizzes(chosen: Namespace, parser: ArgumentParser) -> None:
    from ssplsa_course.editions.gift import question_bank

    bank = question_bank()
    with chosen.file.open("x", encoding="utf-8") as file:
        file.write(bank)
    print(f"Wrote {chosen.file}. Import it in Moodle's question bank, in the GIFT format.")


def declare_site(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=_path, metavar="FOLDER", help="a new folder, or an earlier build's")
    parser.add_argument(
        "--colab",
        metavar="ADDRESS",
        help="the folder on GitHub that holds what `ssplsa colab` wrote; each lesson then has 'Open in Colab'",
    )
    parser.add_argument("--quick", action="store_true", help="a preview, with two settings for each control")
    parser.set_defaults(run=run_site)


def run_site(chosen: Namespace, parser: ArgumentParser) -> None:
    _need_extra("site", "furo", "myst_nb", "sphinx-mathjax-offline", "sphinx_revealjs")
    from ssplsa_course.editions.site.build import build_site

    print(build_site(chosen.folder, chosen.colab, chosen.quick))


def _path(text: str) -> Path:
    return Path(text).expanduser().resolve()


def _need_extra(extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise ValueError(f'This needs the extra `{extra}`: "{sys.executable}" -m pip install "ssplsa-core[{extra}]"')


COMMANDS = {
    "lab": (declare_lab, "Copy the lessons to your own folder, or update them there, and open them in JupyterLab."),
    "handout": (declare_handout, "Write all that students need, with no solutions, as a folder to zip or publish."),
    "colab": (declare_colab, "Write the students' notebooks for Google Colab, each with a set-up cell."),
    "homework": (declare_homework, "Release a problem set, or mark what came back."),
    "quizzes": (declare_quizzes, "Write the lessons' quizzes as a question bank for Moodle."),
    "site": (declare_site, "Build the course as a website, with live explorers and slides."),
}


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # redirected on Windows, it has a code page that lacks most letters
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = ArgumentParser(prog="ssplsa", description="A course on learning from few labels.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (declare, summary) in COMMANDS.items():
        declare(commands.add_parser(name, help=summary, description=summary))
    chosen, undeclared = parser.parse_known_args(arguments)
    if undeclared and "undeclared" not in chosen:
        parser.error(f"unrecognized arguments: {' '.join(undeclared)}")
    chosen.undeclared = undeclared
    try:
        chosen.run(chosen, commands.choices[chosen.command])
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("\nInterrupted. The same command goes on from here.")


if __name__ == "__main__":
    main()
