import pickle

import numpy as np
import pandas as pd
import pytest
import reference
from models import small_problem
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.stats import multivariate_normal
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import check_estimator
from threadpoolctl import threadpool_limits

from ssplsa_core import ActiveLearner, TwoViewPLSA, join_views, load_corpus, two_view
from ssplsa_core.balanced import level_counts
from ssplsa_core.corpora.export import export_predictions
from ssplsa_core.corpora.vectors import load_class_vectors, load_vectors
from ssplsa_core.corpora.views import with_vectors
from ssplsa_core.experiments.protocol import make_task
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


def unit(rows):
    return np.array([row / sum(row**2) ** 0.5 for row in rows])


def guesses_by_hand(fitted, n, v):
    mixtures, q = reference.fold_in(n, fitted.word_given_aspect_, 2), np.zeros((len(n), 3))
    for x, y in np.ndindex(q.shape):
        longness = np.count_nonzero(n[x]) / (np.count_nonzero(n[x]) + two_view.EVEN_LENGTH)
        weight = (1 - longness) * two_view.VECTOR_WEIGHT
        from_words = (mixtures[x, y] + mixtures[x, y + 3] + 1e-6) ** (two_view.WORD_POWER * longness)
        from_vector = np.exp(weight * (v[x] @ fitted.coef_[y] + fitted.intercept_[y]))
        q[x, y] = from_words * from_vector * fitted.class_scales_[y]
    return mixtures, reference.rows_to_one(q)


def test_the_step_follows_the_formulas():
    before, after = model(max_iter=1).iterate(X, Y)
    n, v = level_counts(sparse.csr_array(COUNTS.astype(float))).toarray(), unit(VECTORS - VECTORS.mean(axis=0))
    mixtures, q = guesses_by_hand(before, n, v)
    q[Y != -1] = np.eye(3)[Y[Y != -1]]
    words = reference.em_step(n, before.word_given_aspect_, mixtures, lambda x, a: q[x, a % 3], before.smoothing)[0]
    assert_allclose(after.word_given_aspect_, words)

    votes = [[q[x, y] * (1 if Y[x] == -1 else two_view.LABEL_WEIGHT) for x in range(60)] for y in range(3)]
    means = [np.average(v, axis=0, weights=row) for row in votes]
    pooled = sum(q[x, y] * np.outer(v[x] - means[y], v[x] - means[y]) for x, y in np.ndindex(q.shape)) / 60
    covariance = two_view.POOLED_SHARE * SIZE * pooled + (1 - two_view.POOLED_SHARE) * np.eye(SIZE)
    densities = np.transpose([multivariate_normal(mean, covariance).logpdf(v) for mean in means])
    assert_allclose(np.diff(v @ after.coef_.T + after.intercept_), np.diff(densities), atol=1e-9)


def test_with_no_labels_the_start_and_the_prediction_follow_the_formulas():
    start = model(class_vectors=CENTERS, max_iter=0).fit(X)
    n, v = level_counts(sparse.csr_array(COUNTS.astype(float))).toarray(), unit(VECTORS - VECTORS.mean(axis=0))
    q = reference.rows_to_one(np.exp(two_view.START_SHARPNESS * v @ unit(CENTERS - CENTERS.mean(axis=0)).T))
    assert_allclose(start.coef_, two_view.fit_gaussians(v, v.T @ v, q, np.zeros(60, bool))[0])
    assert start.head_ is None
    assert_allclose(start.predict_proba(X), guesses_by_hand(start, n, v)[1], atol=1e-12)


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
    assert fitted.classes_.tolist() == ["ant", "bee", "cat"] and (fitted.head_ is None) == (n_labels != 20)
    assert pickle.loads(pickle.dumps(fitted)).score(X, NAMES[TRUTH]) > 0.9


def test_a_prior_binds_as_firmly_as_asked():
    fits = [model(class_vectors=CENTERS, class_prior=[8, 1, 1], firmness=f).fit(X) for f in (0, None, 1)]
    none, default, full = (fitted.predict_proba(X)[:, 0].mean() for fitted in fits)
    assert none + 0.05 < default < full - 0.05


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
    weights = [1, 1, 1] if prior else [0.5, y.count("bee"), y.count("cat")]
    assert_allclose(learner.model.class_prior_, np.divide(weights, sum(weights)))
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
        ({"class_vectors": CENTERS}, X, Y[1:], "60 documents but y has 59"),
    ],
)
def test_bad_input_names_the_fix(settings, table, y, message):
    with pytest.raises(ValueError, match=message):
        model(**settings).fit(table, y)


def test_views_of_different_documents_are_not_joined():
    with pytest.raises(ValueError, match="a row a text"):
        join_views(COUNTS, VECTORS[1:])
