"""Do many runs side by side, keeping each finished one so that an interrupted grid can resume."""

import json
from collections.abc import Sequence
from importlib.metadata import version
from importlib.resources import files as package_files
from pathlib import Path

import joblib
import pandas as pd
from tqdm import tqdm

import ssplsa_core
from ssplsa_core.experiments.runs import Row, Run, corpus_named, perform


def run_grid(
    runs: Sequence[Run],
    *,
    jobs_folder: str | Path | None = None,
    webkb: str | None = None,
    n_jobs: int = -1,
    progress: bool = True,
) -> pd.DataFrame:
    """The rows of all `runs`, in order, through whichever joblib backend is active.

    Finished runs are kept in `jobs_folder`, if given, and reused while their settings,
    their corpus, the algorithms' code and the libraries' versions stay the same.
    """
    files = {} if jobs_folder is None else _job_files(runs, Path(jobs_folder), webkb)
    done = {run: json.loads(file.read_bytes()) for run, file in files.items() if file.exists()}
    waiting = [run for run in runs if run not in done]
    parallel = joblib.Parallel(n_jobs, return_as="generator_unordered", batch_size=1)
    finished = parallel(joblib.delayed(_with_rows)(run, webkb) for run in waiting)
    for run, rows in tqdm(finished, total=len(runs), initial=len(done), unit="run", disable=not progress):
        done[run] = rows
        if files:
            partial = files[run].with_suffix(".partial")  # a kill must not leave half a result
            partial.write_text(json.dumps(rows), encoding="utf-8")
            partial.replace(files[run])
    return pd.DataFrame([row for run in runs for row in done[run]]).astype({"n_aspects": "Int64"})


def _with_rows(run: Run, webkb: str | None) -> tuple[Run, list[Row]]:
    return run, perform(run, webkb)


def _job_files(runs: Sequence[Run], folder: Path, webkb: str | None) -> dict[Run, Path]:
    folder.mkdir(parents=True, exist_ok=True)
    code, corpora = _code_fingerprint(), {run.corpus: corpus_named(run.corpus, webkb) for run in runs}
    data = {
        name: joblib.hash((c.counts.data, c.counts.indices, c.counts.indptr, c.labels)) for name, c in corpora.items()
    }
    return {run: folder / f"{joblib.hash(repr((run, code, data[run.corpus])))}.json" for run in runs}


def _code_fingerprint() -> str:
    package = Path(ssplsa_core.__file__).parent
    scoring = ("features", "peers", "protocol", "runs", "vector_peers")
    sources = [
        *package.glob("*.py"),
        *package.glob("checks/*.py"),
        *(package / "experiments" / f"{name}.py" for name in scoring),
    ]
    sources += [package / "corpora" / "views.py", Path(str(package_files("ssplsa_core.data") / "vectors.npz"))]
    libraries = [version(name) for name in ("numpy", "scipy", "scikit-learn")]
    return joblib.hash(([source.read_bytes() for source in sorted(sources)], libraries))
