"""Each explorer's answers at both ends of every control, in iterations of NMF on Reuters. The budget is ten.

python tests/benchmarks/explorers.py
"""

import gc
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import pandas as pd
from peer import nmf_iteration_seconds, seconds

from ssplsa_core import load_corpus

sys.path.append(str(Path(__file__).parents[1]))
from catalog import EXPLORERS  # noqa: E402

ROUNDS = 3


def one_round(_):
    """The time of every answer. Options that a dropdown marks as slower are outside the budget."""
    reuters, times = load_corpus("reuters").counts, {}
    for name, explorer in EXPLORERS.items():
        start = explorer.settings()
        explorer.png(**start)
        gc.collect()  # the other explorers' figures, which a lesson's own kernel would not hold
        peer = nmf_iteration_seconds(reuters, 16, 10)
        for key, control in explorer.controls.items():
            for end in (0, -1):
                settings = explorer.settings(**{key: end})
                if settings != start and "slower" not in (text := control.text(settings[key])):
                    times[name, f"{key}={text:.20}"] = seconds(partial(explorer.png, **settings)) / peer
        times[name, "seen"] = seconds(partial(explorer.png, **start)) / peer
    return times


def main():
    # A new process for each round, since explorers remember their answers.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as processes:
        times = pd.concat(map(pd.Series, processes.map(one_round, range(ROUNDS))), axis=1).median(axis=1)
    print(f"{'':46} median slowest   seen  slowest setting")
    for name, explorer in EXPLORERS.items():
        new, seen = times[name].drop("seen"), times[name, "seen"]
        button = " (behind a Run button)" * explorer.run_button
        print(f"{name:46} {new.median():6.1f} {new.max():7.1f} {seen:6.3f}  {new.idxmax()}{button}")


if __name__ == "__main__":
    main()
