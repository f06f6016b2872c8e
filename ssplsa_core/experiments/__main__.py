"""Rerun the evaluation, or a part of it: python -m ssplsa_core.experiments --help"""

import argparse
import io
import os
import sys
from pathlib import Path

import pandas as pd

from ssplsa_core.experiments.grid import EXPERIMENTS, runs_of, whole_grid
from ssplsa_core.experiments.runner import run_grid

REPLACED_TOGETHER = ["experiment", "corpus", "method", "seed"]


def main(arguments: list[str] | None = None) -> None:
    parser = _parser()
    chosen = parser.parse_args(arguments)
    is_search = chosen.only == "search"
    out = chosen.out or Path("search.csv" if is_search else "results.csv")
    if chosen.seeds < 1 or chosen.jobs == 0 or not out.parent.is_dir():
        parser.error("--seeds and --jobs must be at least 1, and the folder of --out must exist.")
    if chosen.method and not chosen.only:
        parser.error("--method needs --only.")
    for option, name in ("webkb", "WebKB"), ("banking", "banking"):
        if not getattr(chosen, option):
            print(f"Not running {name}, since --{option} is not given. Its rows in {out} stay as they are.")
    try:
        if chosen.only:
            runs = runs_of(chosen.only, chosen.seeds, chosen.webkb, chosen.method, chosen.banking)
        else:
            runs = whole_grid(chosen.seeds, chosen.webkb, chosen.banking)
        kept = _saved_rows(out, is_search) if out.exists() else None
        fresh = run_grid(runs, jobs_folder=".experiment_jobs", webkb=chosen.webkb, n_jobs=chosen.jobs)
        if chosen.banking:
            fresh["corpus"] = fresh["corpus"].replace(Path(chosen.banking).name, "banking")
        if not is_search:
            fresh = fresh.drop(columns="settings", errors="ignore")  # the search's file says which were chosen
        partial = out.with_suffix(".partial")  # an interruption must not lose the existing rows
        (fresh if kept is None else _merged(kept, fresh)).to_csv(partial, index=False, lineterminator="\n")
        partial.replace(out)
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted. The same command resumes from here.")
    print(f"Wrote {len(fresh):,} rows to {out}.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m ssplsa_core.experiments", description="Rerun the evaluation.")
    add = parser.add_argument
    add("--out", type=Path, help="the CSV in which to update the rows (default: results.csv, or search.csv)")
    add("--only", choices=EXPERIMENTS, help="run this experiment alone")
    add("--method", action="append", help="with --only: run this method alone; may be repeated")
    add("--seeds", type=int, default=10, help="how many seeds, except in the search (default: %(default)s)")
    add("--webkb", default=os.environ.get("SSPLSA_WEBKB"), help="the folder of your WebKB download")
    add("--banking", help="the CSV file of the banking corpus, with the columns text and label")
    add("--jobs", type=int, default=-1, help="how many processes (default: one per core)")
    return parser


def _saved_rows(path: Path, is_search: bool) -> pd.DataFrame:
    rows = _as_text(path)
    if not set(REPLACED_TOGETHER) <= set(rows) or ("settings" in rows) != is_search:
        raise ValueError(f"{path} is not a file of {'search scores' if is_search else 'results'}. Name another --out.")
    return rows


def _merged(kept: pd.DataFrame, fresh: pd.DataFrame) -> pd.DataFrame:
    """The rows of `kept` that were not rerun, unchanged, and then the fresh ones."""
    fresh = _as_text(io.StringIO(fresh.to_csv(index=False)))
    was_rerun = kept.set_index(REPLACED_TOGETHER).index.isin(fresh.set_index(REPLACED_TOGETHER).index)
    return pd.concat([kept[~was_rerun], fresh])


def _as_text(file: Path | io.StringIO) -> pd.DataFrame:
    return pd.read_csv(file, dtype=str, keep_default_na=False)


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    main()
