import json
import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
from catalog import ROOT
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import SGDClassifier
from sklearn.preprocessing import normalize
from sklearn.semi_supervised import LabelSpreading, SelfTrainingClassifier
from sklearn.svm import LinearSVC

import ssplsa_core
from ssplsa_core.experiments.grid import RATIOS, SHORT_TEXT_RATIOS, TALK_ASPECTS, whole_grid
from ssplsa_core.experiments.peers import PEERS
from ssplsa_core.experiments.protocol import make_task
from ssplsa_core.experiments.report import ROW_ORDER, tables
from ssplsa_core.experiments.results import TUNED, load_comparison, load_results
from ssplsa_core.experiments.runs import MODELS, Run, corpus_named, perform
from ssplsa_core.experiments.search import (
    DESIGN_CORPORA,
    HEADLINE_RATIOS,
    SEARCHES,
    chosen_settings,
    load_search,
    search_runs,
)
from ssplsa_core.logistic import Logistic

MANUAL = (ROOT / "docs/results.md").read_text(encoding="utf-8")
SCIKIT_LEARN = (LabelSpreading, LinearSVC, Logistic, SelfTrainingClassifier, SGDClassifier)
KEY = ["experiment", "corpus", "method", "ratio", "seed", "n_aspects", "strategy", "n_queries"]
RERUNS = [
    *(Run("ratio", "reuters", method, 0.05, 3, None if method == "balanced" else 16) for method in MODELS),
    Run("ratio", "reuters", "linear SVM", 0.01, 0),
    Run("ratio", "pc_vs_mac", "LSA + logistic", 0.2, 9),
    *(Run("tuned", "pc_vs_mac", method, 0.05, 9, settings=chosen_settings(method)) for method in PEERS),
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


def test_the_manual_and_the_readme_hold_the_current_tables():
    pages = {"readme": (ROOT / "README.md").read_text(encoding="utf-8")}
    assert [name for name, table in tables().items() if table not in pages.get(name, MANUAL)] == []


def test_every_search_is_saved_whole_and_on_seeds_that_are_never_reported():
    saved, columns = load_search(), ["method", "corpus", "ratio", "seed", "settings"]
    planned = pd.DataFrame(search_runs())[columns]
    assert sorted(map(tuple, saved[columns].to_numpy())) == sorted(map(tuple, planned.to_numpy()))
    assert saved["seed"].min() >= 100 > load_results()["seed"].max()


@pytest.mark.parametrize("method", PEERS)
def test_a_peers_search_includes_its_untuned_setting_and_chooses_the_best_mean(method):
    def described(peer):
        return peer.model.get_params() | {"estimator": None, "features": peer.features}

    tried = [PEERS[method].with_settings(**json.loads(settings)) for settings in SEARCHES[method].settings]
    assert described(PEERS[method]) in map(described, tried)
    means = load_search().query("method == @method").groupby("settings")["micro_f1"].mean()
    assert chosen_settings(method) == means.idxmax()


def as_the_manual_says(method, corpus, ratio, seed):
    """The micro-F1 of the call in the manual's table of settings, with none of the experiments' own code."""
    call, fitted_to = re.search(rf"^\| {re.escape(method)} \| `(\w+\(.*\))` \| (.*) \|$", MANUAL, re.MULTILINE).groups()
    model = eval(call, vars(ssplsa_core) | {kind.__name__: kind for kind in SCIKIT_LEARN} | {"A": TALK_ASPECTS[corpus]})
    model.set_params(**{name: seed for name in model.get_params() if name.endswith("random_state")})
    train, y_train, test, y_test, _ = make_task(corpus_named(corpus), ratio, seed)
    if fitted_to.startswith(("tf-idf", "LSA")):
        weighting = TfidfTransformer(sublinear_tf=True).fit(train)
        train, test = weighting.transform(train), weighting.transform(test)
    if lsa := re.match(r"LSA (\d+)", fitted_to):
        svd = TruncatedSVD(100, random_state=seed).fit(train)
        train, test = (normalize(svd.transform(part)[:, : int(lsa[1])]) for part in (train, test))
    rows = y_train != -1 if "labeled only" in fitted_to else slice(None)
    return np.mean(model.fit(train[rows], y_train[rows]).predict(test) == y_test)


@pytest.fixture(scope="module")
def saved_micro():
    return load_comparison().set_index(["method", "corpus", "ratio", "seed"])["micro_f1"].sort_index()


@pytest.mark.parametrize("method", ROW_ORDER)
def test_the_stated_call_gives_the_saved_row(method, saved_micro):
    run = (method, "pc_vs_mac", 0.05, 2)
    assert as_the_manual_says(*run) == pytest.approx(saved_micro[run], abs=0.006)


def test_the_manual_is_right_about_naive_bayes_with_its_default_smoothing(saved_micro):
    tasks = [make_task("reuters", 0.01, seed) for seed in range(10)]
    default = [ssplsa_core.NaiveBayesEM().fit(t.X_train, t.y_train).score(t.X_test, t.y_test) for t in tasks]
    stated = [as_the_manual_says("naive Bayes with EM", "reuters", 0.01, seed) for seed in range(10)]
    quoted = re.search(r"`NaiveBayesEM\(\)`.*? scores ([\d.]+) .*? row has ([\d.]+\d)", MANUAL).groups()
    assert [100 * np.mean(default), 100 * np.mean(stated)] == pytest.approx(list(map(float, quoted)), abs=0.1)
    assert stated == pytest.approx(saved_micro["naive Bayes with EM", "reuters", 0.01].tolist(), abs=0.002)


KNOWN_MISSES = {("reuters", 0.003, TUNED), ("reuters", 0.01, TUNED)}
MISS = pytest.mark.xfail(raises=AssertionError, strict=True, reason="A known miss: see docs/results.md.")


@pytest.mark.parametrize(
    ("corpus", "ratio", "suffix"),
    [
        pytest.param(*cell, marks=[MISS] if cell in KNOWN_MISSES else [])
        for cell in product(DESIGN_CORPORA, HEADLINE_RATIOS, ("", TUNED))
    ],
)
def test_the_balanced_model_is_at_least_as_good_as_every_peer(corpus, ratio, suffix, saved_micro):
    means = saved_micro[:, corpus, ratio].groupby("method").mean()
    assert means["balanced"] >= means[[name + suffix for name in PEERS]].max()
