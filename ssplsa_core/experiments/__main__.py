"""Rerun the whole evaluation: python -m ssplsa_core.experiments --help"""

import argparse
import os
import sys
from pathlib import Path

from ssplsa_core.experiments.grid import whole_grid
from ssplsa_core.experiments.runner import run_grid


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m ssplsa_core.experiments", description="Rerun the evaluation.")
    parser.add_argument("--out", type=Path, default="results.csv", help="the CSV to write (default: %(default)s)")
    parser.add_argument("--seeds", type=int, default=10, help="how many seeds (default: %(default)s)")
    parser.add_argument("--webkb", default=os.environ.get("SSPLSA_WEBKB"), help="the folder of your WebKB download")
    parser.add_argument("--jobs", type=int, default=-1, help="how many processes (default: one a core)")
    chosen = parser.parse_args(arguments)
    if chosen.seeds < 1 or chosen.jobs == 0 or not chosen.out.parent.is_dir():
        parser.error("--seeds and --jobs must be at least 1, and the folder of --out must exist.")
    if not chosen.webkb:
        print("Leaving WebKB out: --webkb names no folder.")
    try:
        runs = whole_grid(chosen.seeds, chosen.webkb)
        results = run_grid(runs, jobs_folder=".experiment_jobs", webkb=chosen.webkb, n_jobs=chosen.jobs)
        results.to_csv(chosen.out, index=False, lineterminator="\n")
    except OSError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted. The same command resumes from here.")
    print(f"Wrote {len(results):,} rows to {chosen.out}.")


if __name__ == "__main__":
    main()
