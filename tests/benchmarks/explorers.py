"""Each explorer's answers at both ends of every control, in iterations of NMF on Reuters.

python tests/benchmarks/explorers.py
"""

import gc
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from peer import nmf_iteration_seconds, seconds

from ssplsa_core import load_corpus
from ssplsa_course.kit import plotting

sys.path.append(str(Path(__file__).parents[1]))
from catalog import EXPLORERS  # noqa: E402

ROUNDS = 3
PARTS = ["fitting", "drawing", "encoding"]


def noting_calls(owner, name, moments):
    function = getattr(owner, name)

    def noted(*args, **kwargs):
        moments.append(time.perf_counter())
        return function(*args, **kwargs)

    return patch.object(owner, name, noted)


def answer_seconds(explorer, settings):
    """Fitting is all that comes before the last figure is made: behind a Run button, the earlier pictures too."""
    figures, encodings, shown = [], [], []

    def watch(share, so_far=None):
        if so_far:
            plotting.to_png(plotting.styled(so_far)())
            shown.append(time.perf_counter())

    explorer.progress = watch
    with noting_calls(Figure, "__init__", figures), noting_calls(plotting, "encode", encodings):
        started = time.perf_counter()
        explorer.png(**settings)
        ended = time.perf_counter()
    parts = dict(zip(PARTS, np.diff([started, figures[-1], encodings[-1], ended]), strict=True))
    early = {name: moment - started for name, moment in zip(("first", "second"), shown, strict=False)}
    return pd.Series({"all": ended - started, **parts, **early})


def one_round(_):
    """The time of every answer. The largest corpus and the whole training set are left out."""
    reuters, times = load_corpus("reuters").counts, {}
    for name, explorer in EXPLORERS.items():
        start = explorer.settings()
        explorer.png(**start)
        gc.collect()  # the other explorers' figures, which a lesson's own kernel would not hold
        peer = nmf_iteration_seconds(reuters, 16, 10)
        for key, control in explorer.controls.items():
            for end in (0, -1):
                settings = explorer.settings(**{key: end})
                if settings != start and (text := control.text(settings[key])) not in ("20 Newsgroups", "all of it"):
                    times[name, f"{key}={text:.20}"] = answer_seconds(explorer, settings) / peer
        times[name, "seen"] = pd.Series({"all": seconds(partial(explorer.png, **start)) / peer})
    return pd.DataFrame(times).T


def main():
    # A new process for each round, since explorers remember their answers.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as processes:
        times = pd.concat(processes.map(one_round, range(ROUNDS))).groupby(level=[0, 1]).median()
    seen, new = times["all"].xs("seen", level=1), times.drop("seen", level=1)
    print(f"{'':46} median slowest   seen {' '.join(f'{part:>8}' for part in PARTS)}  slowest setting")
    for name in EXPLORERS:
        own = new.loc[name]
        parts = " ".join(f"{own[part].median():8.1f}" for part in PARTS)
        whole = f"{own['all'].median():6.1f} {own['all'].max():7.1f} {seen[name]:6.3f}"
        print(f"{name:46} {whole} {parts}  {own['all'].idxmax()}")

    buttons = [name for name, explorer in EXPLORERS.items() if explorer.run_button]
    direct = new.drop(buttons, level=0)
    print(f"\n{len(direct)} answers without a Run button: {summary(direct['all'])}")
    print("Their mean: " + ", ".join(f"{part} {direct[part].mean():.1f}" for part in PARTS))
    print(f"One NMF iteration: {nmf_iteration_seconds(load_corpus('reuters').counts, 16, 10):.3f} s")
    for name in buttons:
        print(f"{name}, behind a Run button:")
        print(f"  the first batch of one curve: {summary(new.loc[[name], 'first'])}")
        print(f"  the first batch of both:      {summary(new.loc[[name], 'second'])}")


def summary(times):
    return f"median {times.median():.1f}, slowest {times.max():.1f} ({' '.join(times.idxmax())})"


if __name__ == "__main__":
    main()
