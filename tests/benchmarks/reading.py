"""How read_corpus grows with the file, and what it costs over bare pandas and CountVectorizer.

Run `python tests/benchmarks/reading.py` on a quiet machine. Linear growth makes the last lines' ratios about 10.
"""

import argparse
import io
import time
import tracemalloc
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

from ssplsa_core import read_corpus

MIN_DF = 5


def write_documents(path: Path, n_docs: int) -> None:
    """Documents of 60 words with Zipf's frequencies, a tenth of them labeled."""
    rng = np.random.default_rng(0)
    texts = [" ".join(f"word{rank}" for rank in ranks) + ", end" for ranks in rng.zipf(1.2, (n_docs, 60)) % 50_000]
    table = pd.DataFrame({"text": texts, "label": [f"class{n % 7}" if n % 10 == 0 else "" for n in range(n_docs)]})
    (table.to_csv if path.suffix == ".csv" else table.to_excel)(path, index=False)


def ours(path: Path) -> None:
    with redirect_stdout(io.StringIO()):
        read_corpus(path, min_df=MIN_DF)


def bare(path: Path) -> None:
    read = pd.read_csv if path.suffix == ".csv" else partial(pd.read_excel, engine="openpyxl")
    table = read(path, dtype=object, keep_default_na=False)
    CountVectorizer(stop_words="english", min_df=MIN_DF).fit_transform(table["text"])


def measure(read: Callable[[Path], None], path: Path, repeats: int) -> np.ndarray:
    """The best time in seconds, and the peak of allocated megabytes, traced in a run of its own since that is slow."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        read(path)
        times.append(time.perf_counter() - start)
    tracemalloc.start()
    read(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return np.array([min(times), peak / 1e6])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--docs", type=int, default=10_000, help="the small file's documents; the large has 10 times")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--formats", nargs="+", choices=["csv", "xlsx"], default=["csv", "xlsx"])
    options = parser.parse_args()
    results = {}
    with TemporaryDirectory() as folder:
        for suffix in options.formats:
            for n_docs in (options.docs, 10 * options.docs):
                write_documents(path := Path(folder, f"documents.{suffix}"), n_docs)
                cost, baseline = (measure(read, path, options.repeats) for read in (ours, bare))
                results[suffix, n_docs] = [*cost, *baseline, *cost / baseline]
    columns = ["seconds", "peak MB", "bare seconds", "bare MB", "time / bare", "memory / bare"]
    table = pd.DataFrame(results, index=columns).T
    print(table.round(2).to_string())
    for suffix in options.formats:
        growth = table.loc[suffix, 10 * options.docs] / table.loc[suffix, options.docs]
        print(
            f"{suffix}, 10 times the documents: time x{growth['seconds']:.1f} (bare x{growth['bare seconds']:.1f}), "
            f"memory x{growth['peak MB']:.1f} (bare x{growth['bare MB']:.1f})"
        )


if __name__ == "__main__":
    main()
