"""Do many runs in parallel, keeping each finished one so that an interrupted grid can resume."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import joblib
import pandas as pd
from tqdm import tqdm

from ssplsa_core.corpora import Corpus
from ssplsa_core.experiments.fingerprint import fingerprint
from ssplsa_core.experiments.named_corpora import corpus_named, is_named
from ssplsa_core.experiments.protocol import AnyCorpus, class_sizes, corpus_name
from ssplsa_core.experiments.runs import ResultRow, Run, check_method, perform


def run_grid(
    runs: Sequence[Run],
    *,
    jobs_folder: str | Path | None = None,
    webkb: str | None = None,
    n_jobs: int = -1,
    progress: bool = True,
) -> pd.DataFrame:
    """The rows of all `runs`, in order, through whichever joblib backend is active.

    A run's corpus is a name, a `Corpus` or a path. Finished runs are kept in `jobs_folder`, if given, and reused
    while their settings, their corpus, the package's code and the libraries' versions stay the same.
    """
    corpora = {given: corpus_named(given, webkb) for given in dict.fromkeys(run.corpus for run in runs)}
    for corpus in corpora.values():
        class_sizes(corpus)
    for run in runs:
        check_method(run)
    files = [] if jobs_folder is None else _job_files(runs, corpora, Path(jobs_folder))
    done = {job: json.loads(file.read_bytes()) for job, file in enumerate(files) if file.exists()}
    # A worker is sent the counts, since it may not see the file, or not the same one.
    sent = {given: given if is_named(given) else replace(corpus, texts=None) for given, corpus in corpora.items()}
    waiting = [(job, run._replace(corpus=sent[run.corpus])) for job, run in enumerate(runs) if job not in done]
    parallel = joblib.Parallel(n_jobs, return_as="generator_unordered", batch_size=1)
    finished = parallel(joblib.delayed(_with_rows)(job, run, webkb) for job, run in waiting)
    for job, rows in tqdm(finished, total=len(runs), initial=len(done), unit="run", disable=not progress):
        done[job] = rows
        if files:
            partial = files[job].with_suffix(".partial")  # an interruption must not leave half a result
            partial.write_text(json.dumps(rows), encoding="utf-8")
            partial.replace(files[job])
    names = _distinct_names(corpora)
    table = [row | {"corpus": names[run.corpus]} for job, run in enumerate(runs) for row in done[job]]
    return pd.DataFrame(table).astype({"ratio": float, "per_class": "Int64", "n_aspects": "Int64"})


def _with_rows(job: int, run: Run, webkb: str | None) -> tuple[int, list[ResultRow]]:
    return job, perform(run, webkb)


def _distinct_names(corpora: Mapping[AnyCorpus, Corpus]) -> dict[AnyCorpus, str]:
    """Different corpora of one name are numbered, or their rows would be averaged together."""
    names, namesakes = {}, defaultdict[str, dict[str, int]](dict)
    for given, corpus in corpora.items():
        numbers = namesakes[name := corpus_name(given)]
        number = numbers.setdefault(_content_hash(corpus), len(numbers) + 1)
        names[given] = name if number == 1 else f"{name} ({number})"
    return names


def _job_files(runs: Sequence[Run], corpora: Mapping[AnyCorpus, Corpus], folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    data = {given: _content_hash(corpus) for given, corpus in corpora.items()}
    return [
        folder / f"{joblib.hash(repr((run._replace(corpus=data[run.corpus]), fingerprint())))}.json" for run in runs
    ]


def _content_hash(corpus: Corpus) -> str:
    counts = corpus.counts
    return joblib.hash((counts.shape, counts.data, counts.indices, counts.indptr, corpus.labels))
