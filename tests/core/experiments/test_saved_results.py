import pandas as pd
import pytest
from catalog import ROOT

from ssplsa_core.experiments.grid import RATIOS, SHORT_TEXT_RATIOS, TALK_ASPECTS, whole_grid
from ssplsa_core.experiments.peers import PEERS
from ssplsa_core.experiments.report import tables
from ssplsa_core.experiments.results import load_results
from ssplsa_core.experiments.runs import MODELS, Run, perform

KEY = ["experiment", "corpus", "method", "ratio", "seed", "n_aspects", "strategy", "n_queries"]
RERUNS = [
    *(Run("ratio", "reuters", method, 0.05, 3, None if method == "balanced" else 16) for method in MODELS),
    Run("ratio", "reuters", "linear SVM", 0.01, 0),
    Run("ratio", "pc_vs_mac", "LSA + logistic", 0.2, 9),
    Run("aspects", "newsgroups", "supervised PLSA", 0.01, 5, 80),
    Run("active", "reuters", "mislabeling, hard", 0.003, 1, 16, "random", batch_size=10, n_batches=2),
]


@pytest.mark.parametrize("run", RERUNS, ids=lambda run: f"{run.experiment}-{run.corpus}-{run.method}")
def test_a_rerun_gives_the_saved_row(run):
    fresh = pd.DataFrame(perform(run)).astype({"n_aspects": "Int64"}).fillna({"strategy": ""})
    both = fresh.merge(load_results().fillna({"strategy": ""}), on=KEY, suffixes=("", "_saved"))
    assert len(both) == len(fresh) and both["n_labeled"].equals(both["n_labeled_saved"])
    assert both["micro_f1"].tolist() == pytest.approx(both["micro_f1_saved"].tolist(), abs=0.01)


def test_the_whole_grid_is_saved_once():
    saved = load_results()
    assert not saved.duplicated(KEY).any()
    assert len(saved.query("corpus != 'webkb'")) == sum(run.n_batches + 1 for run in whole_grid())
    ratios = load_results("ratio").groupby("corpus")["ratio"].agg(lambda values: tuple(values.unique()))
    assert ratios.to_dict() == dict.fromkeys(TALK_ASPECTS, RATIOS) | SHORT_TEXT_RATIOS


def test_the_manual_holds_the_current_tables():
    manual = (ROOT / "docs/results.md").read_text(encoding="utf-8")
    assert [name for name, table in tables().items() if table not in manual] == []


@pytest.mark.parametrize("corpus", ["newsgroups", "reuters", "webkb"])
@pytest.mark.parametrize("ratio", [0.003, 0.01, 0.05])
def test_the_balanced_model_is_at_least_as_good_as_every_peer(corpus, ratio):
    means = load_results("ratio").groupby(["corpus", "ratio", "method"])["micro_f1"].mean()[corpus, ratio]
    assert means["balanced"] >= means[list(PEERS)].max()
