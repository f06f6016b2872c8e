import pickle

import numpy as np
import pandas as pd
import pytest
import reference
from models import small_problem
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import check_estimator
from threadpoolctl import threadpool_limits

from ssplsa_core import ActiveLearner, TwoViewPLSA, join_views, load_corpus
from ssplsa_core.corpora.export import export_predictions
from ssplsa_core.corpora.vectors import load_class_vectors, load_descriptions, load_vectors
from ssplsa_core.corpora.views import with_vectors
from ssplsa_core.experiments.protocol import make_task, two_view_corpus
from ssplsa_core.logistic import Logistic
from ssplsa_core.representations import level_counts
from ssplsa_core.splits import k_fold

SIZE = 12
COUNTS, Y, TRUTH = small_problem()
CENTERS, NOISE = np.split(np.random.default_rng(0).normal(size=(63, SIZE)), [3])
VECTORS = CENTERS[TRUTH] + NOISE
X = np.hstack([COUNTS, VECTORS])
NAMES = np.array(["cat", "ant", "bee"], dtype=object)
NAMED = dict(zip(NAMES, CENTERS, strict=True))


def model(**settings):
    return TwoViewPLSA(**{"vector_size": SIZE, "random_state": 0} | settings)


SCALED = level_counts(sparse.csr_array(COUNTS.astype(float)))
DIRECTIONS = reference.unit(VECTORS - VECTORS.mean(axis=0))
CLASS_WORDS = np.array([COUNTS[y == TRUTH][:2].sum(axis=0) for y in range(3)])


def check_steps(snapshots, y, example_counts, example_vectors, example_labels):
    def features(leveled, vectors):
        return np.hstack([snapshots[0].lsa_.coordinates(leveled), 4 * vectors])

    head = Logistic(C=10).fit(features(example_counts, example_vectors), example_labels)
    class_directions = reference.unit(np.eye(3)[example_labels].T @ example_vectors)
    of_words = reference.tf_idf_cosines(SCALED.toarray(), example_counts.toarray(), example_labels)
    similarities = 30 * of_words + 8 * DIRECTIONS @ class_directions.T
    from_head = head.predict_proba(features(SCALED, DIRECTIONS))
    reference.check_balanced_steps(snapshots, SCALED.toarray(), y, similarities, from_head)


def test_the_steps_follow_the_formulas():
    labeled = Y != -1
    check_steps(list(model(max_iter=2).iterate(X, Y)), Y, SCALED[labeled], DIRECTIONS[labeled], Y[labeled])


def test_with_no_labels_the_descriptions_are_the_examples():
    snapshots = list(model(class_vectors=CENTERS, class_words=CLASS_WORDS, max_iter=2).iterate(X))
    words = level_counts(sparse.csr_array(CLASS_WORDS.astype(float)))
    check_steps(snapshots, np.full(60, -1), words, reference.unit(CENTERS - CENTERS.mean(axis=0)), np.arange(3))


def test_class_words_follow_the_order_of_named_class_vectors():
    numbered = model(class_vectors=CENTERS, class_words=CLASS_WORDS).fit(X)
    named = model(class_vectors=NAMED, class_words=CLASS_WORDS).fit(X)
    assert_allclose(named.predict_proba(X), numbered.predict_proba(X)[:, NAMES.argsort()], atol=1e-3)


@pytest.mark.parametrize("has_labels", [True, False])
def test_reuters_needs_no_class_prior(has_labels):
    task = make_task(two_view_corpus("reuters"), per_class=5, draw="equal")
    described = {
        "class_vectors": load_class_vectors("reuters"),
        "class_words": load_corpus("reuters").count(load_descriptions("reuters").values()),
    }
    fitted = TwoViewPLSA(random_state=0, **({} if has_labels else described))
    assert fitted.fit(task.X_train, task.y_train if has_labels else None).score(task.X_test, task.y_test) > 0.87


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_scikit_learns_own_checks():
    known = {"check_classifiers_classes": "It uses -1 as a class, and here -1 means unlabeled."}
    results = check_estimator(model(vector_size=1), expected_failed_checks=known, on_fail=None)
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


@pytest.mark.parametrize("has_labels", [True, False])
def test_real_vectors_cause_no_subnormal_floats(has_labels):
    task = make_task(with_vectors(load_corpus("reuters"), load_vectors("reuters")), 0.01, 0)
    settings = {} if has_labels else {"class_vectors": load_class_vectors("reuters")}
    with threadpool_limits(1), np.errstate(under="raise"):
        fitted = TwoViewPLSA(random_state=0, **settings).fit(task.X_train, task.y_train if has_labels else None)
        result = fitted.predict_proba(task.X_test)
    assert result.dtype == np.float32 and result[result > 0].min() >= np.finfo(np.float32).tiny


def test_either_view_carries_it_when_the_other_is_blank():
    for views in (0 * COUNTS, VECTORS), (COUNTS, 0 * VECTORS):
        assert model().fit(join_views(*views), Y).score(join_views(*views), TRUTH) > 0.8


def test_every_layout_gives_the_same_result_and_none_is_modified():
    expected = model().fit(X, Y).predict_proba(X)
    for table in sparse.hstack([sparse.csr_array(COUNTS), VECTORS]), sparse.csr_array(X), pd.DataFrame(X), X.tolist():
        before = pickle.dumps(table.toarray() if sparse.issparse(table) else np.asarray(table))
        assert_array_equal(model().fit(table, Y).predict_proba(table), expected)
        assert pickle.dumps(table.toarray() if sparse.issparse(table) else np.asarray(table)) == before
    assert cross_val_score(model(), X, Y, cv=k_fold(Y, 3, random_state=0)).mean() > 0.8


@pytest.mark.parametrize("given", [NAMED, pd.Series(NAMED), pd.DataFrame(CENTERS, NAMES)])
@pytest.mark.parametrize("n_labels", [None, 0, 1, 20])
def test_class_vectors_stand_in_for_labels(given, n_labels):
    y = None if n_labels is None else [*NAMES[TRUTH[:n_labels]], *[None] * (60 - n_labels)]
    fitted = clone(model(class_vectors=given, class_prior=dict.fromkeys(NAMES, 1))).fit(X, y)
    assert fitted.classes_.tolist() == ["ant", "bee", "cat"]
    assert pickle.loads(pickle.dumps(fitted)).score(X, NAMES[TRUTH]) > 0.9


def test_a_prior_binds_as_firmly_as_asked():
    fits = [model(class_vectors=CENTERS, class_prior=[8, 1, 1], firmness=f).fit(X) for f in (0, 0.5, 1)]
    none, half, full = (fitted.predict_proba(X)[:, 0].mean() for fitted in fits)
    assert none + 0.02 < half < full - 0.02


@pytest.mark.parametrize("strategy", ["vote_entropy", "top_two_margin"])
def test_active_learning_needs_no_special_case(strategy):
    learner = ActiveLearner(model(), X, Y, strategy, random_state=0)
    history = learner.run(TRUTH.__getitem__, batch_size=3, max_queries=6, validation=(X, TRUTH))
    assert history[-1].n_queries == 6 and history[-1].score > 0.9


@pytest.mark.parametrize("prior", [None, dict.fromkeys(NAMES, 1)])
@pytest.mark.parametrize("strategy", ["vote_entropy", "top_two_margin"])
def test_active_learning_keeps_a_described_class_that_has_no_label_yet(prior, strategy):
    y = [None if code in (-1, 1) else NAMES[code] for code in Y]
    learner = ActiveLearner(model(class_vectors=NAMED, class_prior=prior), X, y, strategy, random_state=0)
    assert learner.model.classes_.tolist() == ["ant", "bee", "cat"]
    assert_allclose(learner.model.class_prior_, 1 / 3, atol=0.05)
    learner.teach(asked := learner.query(5), NAMES[TRUTH[asked]])
    assert learner.model.score(X, NAMES[TRUTH]) > 0.7


def test_the_export_takes_a_corpus_with_vectors(tmp_path):
    corpus = with_vectors(load_corpus("snippets"), load_vectors("snippets"))
    fitted = TwoViewPLSA(class_vectors=load_class_vectors("snippets"), random_state=0).fit(corpus.counts)
    export_predictions(tmp_path / "out.csv", corpus, fitted)
    exported = pd.read_csv(tmp_path / "out.csv", encoding="utf-8-sig")
    assert np.mean(exported["predicted class"] == exported["given label"]) > 0.8


@pytest.mark.parametrize(
    ("settings", "table", "y", "message"),
    [
        ({"vector_size": SIZE - 1}, X, Y, r"(?s)Negative values.*vectors\.shape\[1\]"),
        ({"vector_size": SIZE + 3}, X, Y, r"(?s)look like word counts.*vectors\.shape\[1\]"),
        ({"vector_size": 384}, X, Y, r"vectors\.shape\[1\]"),
        ({"vector_size": 0}, X, Y, "vector_size must be"),
        ({}, COUNTS, Y, "join_views"),
        ({}, ["a text"] * 60, Y, "join_views"),
        ({}, np.where(np.arange(X.size).reshape(X.shape) == 3 * 52 - 1, np.nan, X), Y, "row 2 contains NaN"),
        ({}, X, None, "give class_vectors"),
        ({}, X, 0 * Y - 1, "give class_vectors"),
        ({"firmness": 2}, X, Y, "firmness must be"),
        ({"class_vectors": CENTERS[:2]}, X, Y, "class 2 has labels but no vector"),
        ({"class_vectors": CENTERS}, X, NAMES[TRUTH], r"'ant' has labels but no vector.*dict\(zip"),
        ({"class_vectors": CENTERS[:1]}, X, None, "two classes or more"),
        ({"class_vectors": CENTERS[:, 1:]}, X, None, "vector_size=12 numbers"),
        ({"class_vectors": CENTERS * np.nan}, X, None, "none NaN"),
        ({"class_vectors": {"ant": "Ants", "bee": "Bees"}}, X, None, "Encode its description"),
        ({"class_words": CLASS_WORDS}, X, Y, "class_words needs class_vectors"),
        ({"class_vectors": CENTERS, "class_words": CLASS_WORDS[:2]}, X, None, "3 rows in the order"),
        ({"class_vectors": CENTERS}, X, Y[1:], "60 documents but y has 59"),
    ],
)
def test_bad_input_names_the_fix(settings, table, y, message):
    with pytest.raises(ValueError, match=message):
        model(**settings).fit(table, y)


def test_views_of_different_documents_are_not_joined():
    with pytest.raises(ValueError, match="one row per text"):
        join_views(COUNTS, VECTORS[1:])
