"""The scores that the course promises, measured afresh on ten seeds."""

import os

import pytest

from ssplsa_core.experiments.grid import target_runs
from ssplsa_core.experiments.runner import run_grid
from ssplsa_core.experiments.runs import Run

pytestmark = pytest.mark.slow

WEBKB = os.environ.get("SSPLSA_WEBKB")
FLOORS = [
    ("newsgroups", "supervised PLSA", 0.49),
    ("newsgroups", "fake label", 0.62),
    ("newsgroups", "mislabeling, hard", 0.73),
    ("newsgroups", "mislabeling, soft", 0.73),
    ("newsgroups", "balanced", 0.80),
    ("reuters", "mislabeling, hard", 0.87),
    ("reuters", "mislabeling, soft", 0.87),
    ("webkb", "mislabeling, hard", 0.70),
    ("webkb", "mislabeling, soft", 0.70),
]


@pytest.mark.parametrize(("corpus", "method", "floor"), FLOORS)
def test_micro_f1_with_defaults_and_one_label_in_a_hundred(corpus, method, floor):
    if corpus == "webkb" and not WEBKB:
        pytest.skip("SSPLSA_WEBKB names no download")
    runs = [Run("ratio", corpus, method, 0.01, seed) for seed in range(10)]
    assert run_grid(runs, webkb=WEBKB, progress=False)["micro_f1"].mean() >= floor


@pytest.mark.long
@pytest.mark.parametrize(
    "method",
    [
        "balanced",
        pytest.param(
            "mislabeling, hard",
            marks=pytest.mark.xfail(raises=AssertionError, reason="A known miss: see docs/results.md."),
        ),
    ],
)
def test_chosen_queries_beat_random_ones_on_newsgroups(method):
    results = run_grid(target_runs(method), progress=False)
    final = results.query("n_queries == 150").groupby("strategy")["micro_f1"].mean()
    assert final["vote_entropy"] >= final["random"] + 0.015
    assert final["top_two_margin"] >= final["random"] + 0.015
