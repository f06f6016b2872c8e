"""The time to mark a class, against plain `nbgrader autograde` and `nbgrader generate_feedback` on a few of it.

Run `python tests/benchmarks/homework.py` on a quiet machine. It needs the homework extra.
"""

import argparse
import itertools
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import joblib
from peer import seconds

sys.path[0] = str(Path(__file__).parents[1])  # tests/, whose homework/ this file would hide

from homework.copies import answered, cell_of, hand_in, new_course, sheet, written_ids  # noqa: E402
from homework.sets import SETS, answers  # noqa: E402


def run(course, module, *arguments):
    subprocess.run([sys.executable, "-m", module, *arguments], cwd=course, check=True, capture_output=True)


def submissions(name, course, n_students):
    """No two alike: each has one of the trial answers, right or wrong, and written answers of its own."""
    for number, trial in zip(range(n_students), itertools.cycle(answers(name)), strict=False):
        copy = answered(name, {trial.cell: trial.code}, course)
        for cell_id in written_ids(name):
            cell_of(copy, cell_id).source += f"\n\nStudent {number}."
        yield f"student{number}", copy


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", nargs="?", type=int, default=120)
    parser.add_argument("--set", choices=SETS, default="hw1")
    parser.add_argument("--peer", type=int, default=10, help="how many of them plain nbgrader marks")
    options = parser.parse_args()
    name, n_students, n_peer = options.set, options.students, min(options.peer, options.students)
    with TemporaryDirectory() as folder:
        ours, plain = new_course(Path(folder, "ours")), Path(folder, "plain")
        homework = partial(run, ours, "ssplsa_course.cli", "homework")
        homework("release", name, "--seed", "4711")
        shutil.copytree(ours, plain)
        (plain / "nbgrader_config.py").write_text('c.CourseDirectory.course_id = "few-labels"  # noqa: F821\n')
        copies = dict(submissions(name, ours, n_students))
        hand_in(ours / "download", {f"{student}.ipynb": copy for student, copy in copies.items()})
        hand_in(plain / "submitted", {f"{who}/{name}/{name}.ipynb": copies[who] for who in list(copies)[:n_peer]})

        first = seconds(lambda: homework("mark", name, "download"))
        again = seconds(lambda: homework("mark", name))
        peer = seconds(lambda: [run(plain, "nbgrader", step, name) for step in ("autograde", "generate_feedback")])
        rows = sheet(name, ours).values()
        assert len(rows) == n_students and not any(row["notes"] for row in rows), rows
        assert len(list(plain.glob("feedback/*/*/*.html"))) == n_peer

    totals = [row["total"] for row in rows]
    print(f"{name}, {n_students} students, {joblib.cpu_count()} cores; marks from {min(totals)} to {max(totals)}")
    print(f"ssplsa homework mark: {first:.0f} s, {first / n_students:.1f} s a student")
    print(f"the same again, as after marking by hand: {again:.0f} s")
    print(f"plain nbgrader, {n_peer} students: {peer:.0f} s, {peer / n_peer:.1f} s a student")
    print(f"time a student / plain nbgrader's: {first / n_students / (peer / n_peer):.2f}")


if __name__ == "__main__":
    main()
