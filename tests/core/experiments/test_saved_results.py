"""The saved rows are today's code's, and the manual's tables are those rows'."""

import re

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

from ssplsa_core import NaiveBayesEM, join_views, load_corpus
from ssplsa_core.corpora.vectors import load_vectors
from ssplsa_core.experiments.baselines import BASELINES
from ssplsa_core.experiments.features import features_of
from ssplsa_core.experiments.grid import whole_grid
from ssplsa_core.experiments.named_corpora import skewed
from ssplsa_core.experiments.protocol import make_task, two_view_corpus
from ssplsa_core.experiments.report import tables
from ssplsa_core.experiments.results import load_results
from ssplsa_core.experiments.runs import NAMING_COLUMNS, perform
from ssplsa_core.experiments.search import load_search, search_runs
from ssplsa_core.experiments.vector_baselines import VECTOR_BASELINES
from ssplsa_core.logistic import Logistic
from ssplsa_core.splits import hold_out

MANUAL = (ROOT / "docs/results.md").read_text(encoding="utf-8")
KEY = [*NAMING_COLUMNS, "n_queries"]
GRID = whole_grid(webkb="a folder", banking="banking")
SAVED = load_results()


def one_quick_run_of_each_method():
    on_small_corpora = [run for run in GRID if run.seed == 3 and run.corpus in ("pc_vs_mac", "skewed", "sentiment")]
    informative = [
        run for run in on_small_corpora if run.per_class in (None, 5) and run.ratio in (None, 0, 0.003, 0.01)
    ]
    last_of_each = {(run.experiment, run.method, run.strategy): run for run in informative}
    return [run._replace(n_batches=min(run.n_batches, 2)) for run in last_of_each.values()]


def test_a_rerun_gives_the_saved_rows():
    runs = one_quick_run_of_each_method()
    fresh = pd.DataFrame(row for run in runs for row in perform(run)).astype(SAVED.dtypes[KEY].to_dict())
    both = fresh.merge(SAVED, on=KEY, suffixes=("", "_saved"))
    assert {run.method for run in runs} == set(SAVED["method"]) and len(both) == len(fresh)
    assert both["n_labeled"].equals(both["n_labeled_saved"])
    assert both["micro_f1"].tolist() == pytest.approx(both["micro_f1_saved"].tolist(), abs=0.015)


def test_the_saved_rows_are_those_of_the_grid_and_no_others():
    def named(rows):
        return {tuple(row) for row in rows[list(NAMING_COLUMNS)].astype(object).fillna("").to_numpy()}

    assert not SAVED.duplicated(KEY).any() and named(SAVED) == named(pd.DataFrame(GRID))


def test_every_search_is_saved_whole_and_on_seeds_that_are_never_reported():
    saved, columns = load_search(), ["method", "corpus", "draw", "per_class", "seed", "settings"]
    planned = pd.DataFrame(search_runs())[columns]
    assert sorted(map(tuple, saved[columns].to_numpy())) == sorted(map(tuple, planned.to_numpy()))
    assert saved["seed"].min() >= 100 > SAVED["seed"].max()


def test_the_manual_and_the_readme_hold_the_current_tables():
    pages = {"readme": (ROOT / "README.md").read_text(encoding="utf-8")}
    assert [name for name, table in tables().items() if table not in pages.get(name, MANUAL)] == []


@pytest.mark.parametrize("method", BASELINES)
def test_the_call_that_the_manual_states_gives_the_saved_row(method):
    """With none of the experiments' own code but the split."""
    call, fitted_to = re.search(
        rf"^\| {re.escape(method)} \| random.*? `(.*)` \| (.*) \|$", MANUAL, re.MULTILINE
    ).groups()
    kinds = (LabelSpreading, LinearSVC, Logistic, NaiveBayesEM, SelfTrainingClassifier, SGDClassifier)
    model = eval(call, {kind.__name__: kind for kind in kinds})
    model.set_params(**{name: 2 for name in model.get_params() if name.endswith("random_state")})
    train, y_train, test, y_test, _ = make_task(skewed(), seed=2, per_class=30, draw="random")
    if fitted_to.startswith(("tf-idf", "LSA")):
        weighting = TfidfTransformer(sublinear_tf=True).fit(train)
        train, test = weighting.transform(train), weighting.transform(test)
    if lsa := re.match(r"LSA (\d+)", fitted_to):
        svd = TruncatedSVD(100, random_state=2).fit(train)
        train, test = (normalize(svd.transform(part)[:, : int(lsa[1])]) for part in (train, test))
    rows = y_train != -1 if "labeled only" in fitted_to else slice(None)
    saved = SAVED.query("corpus == 'skewed' and draw == 'random' and per_class == 30 and seed == 2")
    expected = saved.set_index("method")["micro_f1"][method]
    assert np.mean(model.fit(train[rows], y_train[rows]).predict(test) == y_test) == pytest.approx(expected, abs=0.01)


def test_the_baseline_with_both_views_is_a_plain_regression_on_the_same_split():
    corpus, words, vectors = load_corpus("sentiment"), make_task("sentiment", 0.05, 1), load_vectors("sentiment")
    train, test = hold_out(corpus.labels, groups=corpus.text_ids, random_state=1)
    weighting, directions = TfidfTransformer(sublinear_tf=True), normalize(vectors - vectors[train].mean(axis=0))
    X_train = join_views(weighting.fit_transform(words.X_train), directions[train])
    X_test, labeled = join_views(weighting.transform(words.X_test), directions[test]), words.y_train != -1
    plain = Logistic(C=10, class_weight="balanced").fit(X_train[labeled], words.y_train[labeled])
    split = features_of(two_view_corpus("sentiment"), 1)
    predicted = VECTOR_BASELINES["tf-idf and vectors + logistic"].predict(split, words.y_train)
    assert np.mean(predicted == plain.predict(X_test)) > 0.99
