"""The models as a user meets them: scikit-learn's conventions, odd input and bad input."""

import os
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from models import CLASSIFIERS, MODELS, SEMI_SUPERVISED_PLSA, each, small_problem
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn import config_context
from sklearn.base import clone, is_classifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from ssplsa_core import PLSA, FakeLabelPLSA, MislabelingPLSA, NaiveBayesEM, PLSAClassifier, load_corpus
from ssplsa_core.experiments.protocol import make_task
from ssplsa_core.splits import hide_labels, k_fold

X, Y, TRUTH = small_problem()
NAMES = np.array(["ant", "bee", "cat"], dtype=object)
EXCEPTIONS = {"check_classifiers_classes": "It uses -1 as a class, and here -1 means unlabeled."}


def output(model, counts):
    return model.predict_proba(counts) if is_classifier(model) else model.transform(counts)


def assert_distributions(rows):
    assert np.all(rows >= 0)
    assert_allclose(rows.sum(axis=1), 1, rtol=1e-5)


@pytest.mark.slow
@each(MODELS)
@pytest.mark.filterwarnings("ignore")
def test_scikit_learns_own_checks(model):
    results = check_estimator(clone(model), expected_failed_checks=EXCEPTIONS, on_fail=None)
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


@each(CLASSIFIERS)
def test_a_pipeline_from_texts_survives_cloning_and_pickling(model):
    texts = ["bread butter", "guitar drums", "bread butter jam", "drums guitar bass"]
    pipeline = clone(make_pipeline(CountVectorizer(), model)).fit(texts, ["food", "music", None, None])
    assert pickle.loads(pickle.dumps(pipeline)).predict(["butter", "drums zither"]).tolist() == ["food", "music"]


@each(CLASSIFIERS)
def test_it_learns_and_scores_labeled_rows_only(model):
    assert model.fit(X, Y).score(X, TRUTH) > 0.8
    assert model.score(X, Y) == model.score(X[Y != -1], Y[Y != -1])
    assert cross_val_score(model, X, Y, cv=k_fold(Y, 3, random_state=0)).mean() > 0.6


@pytest.mark.parametrize("mark", [None, np.nan, -1, pd.NA, ""])
@pytest.mark.parametrize("container", [list, pd.Series, lambda labels: np.array(labels, dtype=object)])
def test_string_labels_give_the_same_model(mark, container):
    named = MislabelingPLSA(random_state=0).fit(X, container([NAMES[y] if y >= 0 else mark for y in Y]))
    assert_array_equal(named.predict(X), NAMES[MislabelingPLSA(random_state=0).fit(X, Y).predict(X)])


def test_float_labels_may_mark_the_unlabeled_with_nan():
    assert PLSAClassifier().fit(X, np.where(Y < 0, np.nan, 10.0 * Y)).classes_.tolist() == [0, 10, 20]


@each(MODELS)
def test_every_layout_of_the_counts_gives_the_same_result(model):
    expected = output(clone(model).fit(X, Y), X)
    for layout in (sparse.csr_matrix, sparse.csc_array, sparse.coo_array, pd.DataFrame, np.ndarray.tolist):
        assert_array_equal(output(clone(model).fit(layout(X), Y), layout(X)), expected)


@each(MODELS)
@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.float16, np.int64, np.uint8, bool])
def test_only_float64_is_computed_in_float64(model, dtype):
    result = output(model.fit(X.astype(dtype), Y), X.astype(dtype))
    assert result.dtype == (np.float64 if dtype is np.float64 else np.float32)


@pytest.mark.parametrize("seed", range(3))
def test_rounding_does_not_break_a_tie_between_guesses(seed):
    # With one short text a class, many documents are tied.
    snippets = load_corpus("snippets")
    y = hide_labels(snippets.labels, 0, random_state=seed)
    single, double = (
        MislabelingPLSA(random_state=seed).fit(snippets.counts.astype(dtype), y) for dtype in (np.float32, np.float64)
    )
    assert_array_equal(single.imperfect_labels_, double.imperfect_labels_)
    assert_allclose(single.word_given_aspect_, double.word_given_aspect_, atol=1e-5)


@each(MODELS)
def test_inputs_are_never_modified(model):
    unsorted = sparse.csr_array(([1.0, 2.0, 0.0, 3.0, 1.0, 1.0], [2, 0, 1, 1, 1, 2], [0, 3, 5, 6]))
    y = np.array([0, 1, -1])
    before = pickle.dumps((unsorted.data, unsorted.indices, unsorted.indptr, y))
    output(model.fit(unsorted, y), unsorted)
    assert pickle.dumps((unsorted.data, unsorted.indices, unsorted.indptr, y)) == before


ODD_INPUTS = {
    "empty documents": (X * (np.arange(len(X)) % 3 > 0)[:, None], Y),
    "empty labeled documents": (X * (Y != 0)[:, None], Y),
    "nothing but empty documents": (0 * X, Y),
    "words unseen in training": (X * (np.arange(X.shape[1]) < 20), Y),
    "a class with one label": (X, np.r_[3, Y[1:]]),
    "a class that no guess falls in": (X[(Y != -1) | (TRUTH == 0)], Y[(Y != -1) | (TRUTH == 0)]),
    "fully labeled": (X, TRUTH),
    "small fractions": (X / 1000, Y),
    "huge counts": (X.astype(np.int64) * 10**9, Y),
}


@each(MODELS)
@pytest.mark.parametrize("case", ODD_INPUTS)
@pytest.mark.filterwarnings("error")
def test_odd_input_gives_distributions(model, case):
    assert_distributions(output(model.fit(*ODD_INPUTS[case]), np.vstack([X, 0 * X[0]])))
    assert np.isfinite(model.objective_history_).all()


@each(MODELS)
@pytest.mark.filterwarnings("error")
def test_a_long_run_without_smoothing_stays_finite(model):
    model = clone(model).set_params(smoothing=0, tol=0, max_iter=200)
    assert_distributions(output(model.fit(*ODD_INPUTS["words unseen in training"]), X))


def test_an_empty_document_gets_a_uniform_mixture():
    assert_array_equal(PLSA(4).fit(X).transform(0 * X[:1]), [[0.25] * 4])


def spoiled(value):
    return np.where(np.eye(*X.shape), value, X)


@each(CLASSIFIERS)
@pytest.mark.parametrize(
    ("counts", "y", "message"),
    [
        (spoiled(-1), Y, "must be 0 or more"),
        (spoiled(np.nan), Y, "absent has the count 0"),
        (spoiled(np.inf), Y, "absent has the count 0"),
        (spoiled(1e30), Y, "Scale the counts down"),
        (["a text"] * len(Y), Y, "CountVectorizer"),
        (X, 0 * Y - 1, "No document is labeled"),
        (X, np.where(Y == 1, 1, -1), "only one class.*-1 means unlabeled"),
        (X, Y[1:], "60 documents but y has 59"),
        (X, np.where(Y < 0, "-1", NAMES[Y]), "would become a class"),
        (X, [*NAMES[TRUTH[1:]], 7], "mix strings and numbers"),
    ],
)
def test_bad_input_names_the_fix(model, counts, y, message):
    with pytest.raises(ValueError, match=message):
        model.fit(counts, y)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (PLSAClassifier(2), "Use n_aspects=3 or more"),
        (PLSA(10**9), "from 1 to 1000"),
        (MislabelingPLSA(6.5), "whole number"),
        (MislabelingPLSA(clustering="firm"), '"hard" or "soft"'),
        (MislabelingPLSA(relabel="no"), "True or False"),
        (FakeLabelPLSA(fake_weight=-1), "fake_weight must be"),
        (PLSA(tol=np.nan), "tol must be"),
    ],
)
def test_a_bad_setting_names_the_fix(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, Y)


@each(MODELS)
def test_another_vocabulary_is_refused(model):
    with pytest.raises(ValueError, match="training vocabulary"):
        output(model.fit(X, Y), X[:, 1:])


@each(SEMI_SUPERVISED_PLSA)
def test_a_snapshot_is_the_model_that_stopped_there(model):
    snapshots = list(clone(model).set_params(max_iter=4, tol=0).iterate(X, Y))
    assert [snapshot.n_iter_ for snapshot in snapshots] == [0, 1, 2, 3, 4]
    stopped = clone(model).set_params(max_iter=2, tol=0).fit(X, Y)
    assert_array_equal(snapshots[2].predict_proba(X), stopped.predict_proba(X))


def run_python(code, **environment):
    return subprocess.check_output([sys.executable, "-c", code], env=os.environ | environment, text=True)


@pytest.mark.slow
def test_a_seed_gives_the_same_result_on_more_cores():
    code = """
import hashlib, os, threadpoolctl
cores = int(os.environ["CORES"])
os.cpu_count = lambda: cores
if cores == 1 and hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
from ssplsa_core import BalancedPLSA, MislabelingPLSA
from ssplsa_core.experiments.protocol import make_task
threadpoolctl.threadpool_limits(cores)
task = make_task("reuters", 0.01, 0)
for model in MislabelingPLSA(clustering="soft"), BalancedPLSA():
    model.set_params(max_iter=3, random_state=0).fit(task.X_train, task.y_train)
    print(hashlib.sha256(model.predict_proba(task.X_test).tobytes()).hexdigest())
"""
    assert run_python(code, CORES="1", OMP_NUM_THREADS="1") == run_python(code, CORES="8", OMP_NUM_THREADS="8")


def test_importing_the_package_loads_nothing_for_teaching():
    loaded = run_python("import sys, ssplsa_core; print(*sys.modules)").split()
    assert not {"matplotlib", "ipywidgets", "ssplsa_course"} & set(loaded)


@each(CLASSIFIERS)
def test_a_pipeline_scores_with_weights_under_metadata_routing(model):
    weights = np.arange(len(X))
    with config_context(enable_metadata_routing=True):
        pipeline = make_pipeline(clone(model).set_score_request(sample_weight=True)).fit(X, Y)
        wrong = np.where(np.arange(len(X)) < 30, TRUTH, (TRUTH + 1) % 3)
        is_right = pipeline.predict(X) == wrong
        assert pipeline.score(X, wrong) == pytest.approx(is_right.mean())
        assert pipeline.score(X, wrong, sample_weight=weights) == pytest.approx(np.average(is_right, weights=weights))


@each(CLASSIFIERS)
@pytest.mark.parametrize(
    "refit", [lambda model, *data: model.fit(*data), lambda model, *data: list(model.iterate(*data))]
)
def test_a_refused_refit_leaves_the_model_as_it_was(model, refit):
    model = clone(model).fit(X, Y)
    before = pickle.dumps(model)
    with pytest.raises(ValueError, match="only one class"):
        refit(model, X[:, :5], np.zeros(len(X)))
    assert pickle.dumps(model) == before


def test_new_classes_are_not_kept_from_a_refit_that_had_too_few_aspects():
    model = MislabelingPLSA(3, random_state=0).fit(X, Y)
    before = model.predict(X)
    with pytest.raises(ValueError, match="fewer than the 4 classes"):
        model.fit(X, list("wxyz" * 15))
    assert_array_equal(model.predict(X), before)


@each(SEMI_SUPERVISED_PLSA)
def test_too_many_classes_are_called_that(model):
    with pytest.raises(ValueError, match="hold 1200 classes.*merge some"):
        model.fit(np.ones((1200, 2)), np.arange(1200))


def test_classes_that_need_too_many_aspects_are_told_the_fix():
    with pytest.raises(ValueError, match="hold 600 classes.*pass n_aspects=600"):
        MislabelingPLSA().fit(np.ones((600, 2)), np.arange(600))


@each(CLASSIFIERS)
@pytest.mark.parametrize(
    "disguise",
    [
        lambda y: y.astype(str),
        lambda y: y.astype(float).astype(str),
        lambda y: y.astype("S"),
        lambda y: np.where(y < 0, np.nan, y).astype(str),
        lambda y: np.where(y < 0, None, y).astype(str),
        lambda y: y.astype(np.uint8),
        lambda y: y.astype(np.uint16),
    ],
)
def test_a_change_of_type_never_makes_the_unlabeled_a_class(model, disguise):
    with pytest.raises(ValueError, match="would become a class"):
        model.fit(X, disguise(Y))


def test_naive_bayes_smooths_enough_by_default():
    tasks = [make_task("reuters", 0.01, seed) for seed in range(3)]
    default, too_little = (
        np.mean([model.fit(task.X_train, task.y_train).score(task.X_test, task.y_test) for task in tasks])
        for model in (NaiveBayesEM(), NaiveBayesEM(smoothing=0.01))
    )
    assert default > max(0.8, too_little + 0.03)
