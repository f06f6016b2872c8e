"""The targets of TwoViewPLSA, read from the saved rows, of which a few are rerun."""

import json

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from ssplsa_core import join_views, load_corpus
from ssplsa_core.corpora.vectors import load_vectors
from ssplsa_core.experiments.features import features_of
from ssplsa_core.experiments.grid import runs_of
from ssplsa_core.experiments.protocol import make_task, two_view_corpus
from ssplsa_core.experiments.results import load_results, load_vector_comparison
from ssplsa_core.experiments.runs import TRUE_SHARES, TWO_VIEWS, perform
from ssplsa_core.experiments.search import HEADLINE_RATIOS, VECTOR_CORPORA, VECTOR_SEARCHES
from ssplsa_core.experiments.vector_peers import VECTOR_PEERS
from ssplsa_core.logistic import Logistic
from ssplsa_core.splits import hold_out

MISSED = pytest.mark.xfail(raises=AssertionError, strict=True, reason="A known miss: see docs/results.md.")


@pytest.fixture(scope="module")
def means():
    return 100 * load_vector_comparison().pivot_table("micro_f1", ["corpus", "ratio"], "method")


@pytest.fixture(scope="module")
def leads(means):
    return means[TWO_VIEWS] - means[["balanced", *VECTOR_PEERS]].max(axis=1, skipna=False)


@pytest.mark.parametrize("corpus", VECTOR_CORPORA)
@pytest.mark.parametrize("ratio", HEADLINE_RATIOS)
def test_two_views_are_at_most_half_a_point_behind_the_better_rival(corpus, ratio, leads, request):
    if (corpus, ratio) == ("newsgroups", 0.003):
        request.applymarker(MISSED)
    assert leads[corpus, ratio] >= -0.5


@MISSED
def test_on_average_they_are_a_point_ahead(leads):
    assert leads.mean() >= 1


@MISSED
def test_they_reach_85_on_newsgroups_with_one_label_in_a_hundred(means):
    assert means[TWO_VIEWS]["newsgroups", 0.01] >= 85


@pytest.mark.parametrize(("corpus", "floor"), [pytest.param("newsgroups", 0.82, marks=MISSED), ("reuters", 0.91)])
def test_with_no_labels_and_the_true_shares(corpus, floor):
    assert load_results("no labels").groupby(["method", "corpus"])["micro_f1"].mean()[TRUE_SHARES, corpus] >= floor


@pytest.mark.slow
@pytest.mark.parametrize("corpus", VECTOR_CORPORA)
@pytest.mark.parametrize("experiment", ["vectors", "no labels"])
def test_a_rerun_gives_the_saved_rows(experiment, corpus):
    saved = load_results(experiment).set_index(["corpus", "method", "ratio", "seed"])["micro_f1"]
    runs = [run for run in runs_of(experiment, n_seeds=1) if run.corpus == corpus and run.ratio in (0, 0.01)]
    runs = [run for run in runs if corpus == "sentiment" or run.method not in VECTOR_PEERS]
    expected = [saved[corpus, run.method, run.ratio, run.seed] for run in runs]
    assert runs and [perform(run)[0]["micro_f1"] for run in runs] == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize("method", VECTOR_PEERS)
def test_a_peers_search_includes_its_untuned_setting(method):
    tried = [VECTOR_PEERS[method].with_settings(**json.loads(one)) for one in VECTOR_SEARCHES[method].settings]
    assert repr(VECTOR_PEERS[method]) in map(repr, tried)


def test_the_peer_with_both_views_is_a_plain_regression_on_the_same_split():
    words, vectors = make_task("sentiment", 0.05, 1), load_vectors("sentiment")
    train, test = hold_out(load_corpus("sentiment").labels, random_state=1)
    weighting, directions = TfidfTransformer(sublinear_tf=True), normalize(vectors - vectors[train].mean(axis=0))
    X_train = join_views(weighting.fit_transform(words.X_train), directions[train])
    X_test, labeled = join_views(weighting.transform(words.X_test), directions[test]), words.y_train != -1
    plain = Logistic(C=10, class_weight="balanced").fit(X_train[labeled], words.y_train[labeled])
    split = features_of(two_view_corpus("sentiment"), 1)
    predicted = VECTOR_PEERS["tf-idf and vectors + logistic"].predict(split, words.y_train)
    assert np.mean(predicted == plain.predict(X_test)) > 0.99
