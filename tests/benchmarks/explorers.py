"""Each explorer's slowest answer on its default corpus, in iterations of NMF on Reuters. The budget is ten.

python tests/benchmarks/explorers.py
"""

import sys
from functools import partial
from pathlib import Path

from peer import nmf_iteration_seconds, seconds

from ssplsa_core import load_corpus

sys.path.append(str(Path(__file__).parents[1]))
from course import EXPLORERS  # noqa: E402


def main():
    peer = sorted(nmf_iteration_seconds(load_corpus("reuters").counts, 16, 20) for _ in range(3))[1]
    print(f"An NMF iteration takes {1000 * peer:.0f} ms. In those iterations:")
    print(f"{'':56} median slowest   seen  slowest setting")
    for name, explorer in EXPLORERS.items():
        start = explorer.settings()
        explorer.png(**start)
        times = {}
        for control in explorer.controls.keys() - {"corpus"}:
            for end in (0, -1):
                if (settings := explorer.settings(**{control: end})) != start:
                    times[f"{control}={settings[control]!s:.20}"] = seconds(partial(explorer.png, **settings)) / peer
        slowest, median = max(times, key=times.get), sorted(times.values())[len(times) // 2]
        seen = seconds(partial(explorer.png, **start)) / peer
        button = " (behind a Run button)" * explorer.run_button
        print(f"{name:56} {median:6.1f} {times[slowest]:7.1f} {seen:6.3f}  {slowest}{button}")


if __name__ == "__main__":
    main()
