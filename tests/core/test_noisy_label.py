"""NoisyLabelPLSA: its formulas, small projects as users have them, and the scores that the course promises."""

from functools import cache
from itertools import pairwise, product
from math import log, sqrt

import numpy as np
import pandas as pd
import pytest
import reference
from label_noise import beta_error, draw_ratings, move_labels
from models import small_problem
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

from ssplsa_core import ActiveLearner, NoisyLabelPLSA
from ssplsa_core.experiments.protocol import cached_corpus
from ssplsa_core.metrics import roc_auc

X, _, TRUTH = small_problem(n_docs=54, n_words=12)
GIVEN = np.where(np.arange(54) % 9 == 8, -1, move_labels(TRUTH, 0.2, seed=0))
TRUSTED = np.arange(54) % 7 == 0
CLASSES, LABELED = range(3), np.flatnonzero(GIVEN != -1)
DOUBTFUL = [x for x in LABELED if not TRUSTED[x]]
DAMPED = [[1 + log(n) if n else 0 for n in row] for row in X]
LEVELED = np.array([[8 * n / sqrt(sum(m * m for m in row)) for n in row] for row in DAMPED])


def words_by_loops(q, documents):
    sums = np.full((3, X.shape[1]), 0.2)
    for x, w, y in product(documents, range(X.shape[1]), CLASSES):
        sums[y, w] += q[x, y] * LEVELED[x, w]
    return reference.rows_to_one(sums)


def prior_by_loops(q):
    return reference.rows_to_one([[0.5 + sum(q[x, y] for x in LABELED) for y in CLASSES]])[0]


def held_out_by_loops(q, folds, tilt=1):
    opinions = np.zeros(q.shape)
    for fold in set(folds):
        words = words_by_loops(q, np.flatnonzero(folds != fold))
        opinions[folds == fold] = reference.fold_in(LEVELED[folds == fold], (words.T * tilt).T, 2)
    return opinions + 1e-6


def start_by_loops(folds):
    q = np.array([[float(label == y) for y in CLASSES] for label in GIVEN])
    opinions = held_out_by_loops(q, folds, tilt=np.sqrt(prior_by_loops(q)))
    for x in DOUBTFUL:
        borne_out = (opinions[x, GIVEN[x]] / max(opinions[x])) ** 6
        q[x, GIVEN[x]] = max(borne_out, min(1, 10 / list(GIVEN).count(GIVEN[x])))
    return q, np.full((3, 3), 0.1) + 0.7 * np.eye(3)


def step_by_loops(q, beta, folds):
    opinions, prior, pairs, log_likelihood = held_out_by_loops(q, folds), prior_by_loops(q), 0.1 + 3 * np.eye(3), 0
    q = reference.rows_to_one([[row[y] ** 3 * prior[y] ** 0.75 for y in CLASSES] for row in opinions])
    for x in LABELED:
        joint = [q[x, y] * (y == GIVEN[x] if TRUSTED[x] else beta[GIVEN[x], y]) for y in CLASSES]
        q[x] = [value / sum(joint) for value in joint]
        if x in DOUBTFUL:
            pairs[GIVEN[x]] += q[x]
            log_likelihood += log(sum(joint))
    return q, reference.rows_to_one(pairs.T).T, log_likelihood


def test_the_start_and_each_step_follow_the_formulas():
    start, *snapshots = NoisyLabelPLSA(max_iter=3, random_state=0).iterate(X.astype(float), GIVEN, TRUSTED)
    q, beta = start_by_loops(start.folds_)
    assert q[DOUBTFUL].sum(axis=1).min() < 0.9
    assert_allclose(start.word_given_aspect_, words_by_loops(q, range(len(X))))
    for model in snapshots:
        q, beta, log_likelihood = step_by_loops(q, beta, start.folds_)
        assert_allclose(model.class_given_doc_, q)
        assert_allclose(model.mislabeling_, beta)
        assert_allclose(model.word_given_aspect_, words_by_loops(q, range(len(X))))
        assert_allclose(model.class_prior_, prior_by_loops(q))
        assert_allclose(model.objective_history_[-1], log_likelihood)
        assert_allclose(model.doubt_, [1 - q[x, GIVEN[x]] if x in DOUBTFUL else 0 for x in range(len(X))], atol=1e-12)
        assert_array_equal(model.transduction_, q.argmax(axis=1))
    from_words = (reference.fold_in(LEVELED, model.word_given_aspect_, 2) + 1e-6) ** 3 * prior_by_loops(q) ** 0.75
    assert_allclose(model.predict_proba(X.astype(float)), reference.rows_to_one(from_words))


def test_a_snapshot_is_the_model_that_stopped_there():
    snapshots = list(NoisyLabelPLSA(max_iter=3, random_state=0).iterate(X, GIVEN))
    stopped = NoisyLabelPLSA(max_iter=2, random_state=0).fit(X, GIVEN)
    assert_array_equal(snapshots[2].doubt_, stopped.doubt_)
    assert_array_equal(snapshots[2].predict_proba(X), stopped.predict_proba(X))
    assert not any(np.array_equal(a.mislabeling_, b.mislabeling_) for a, b in pairwise(snapshots))


@cache
def project(n_labels, seed):
    """The snippets with a few named labels, of which the first tenth is wrong."""
    corpus = cached_corpus("snippets").take(np.random.default_rng(seed).permutation(240))
    wrong = np.arange(240) < n_labels // 10
    names = corpus.class_names[(corpus.labels + wrong) % 4]
    return corpus, np.where(np.arange(240) < n_labels, names, None), wrong


@pytest.mark.parametrize("n_labels", [30, 100, 240])
def test_in_a_small_project_the_wrong_labels_come_first(n_labels):
    areas = []
    for seed in range(5):
        corpus, labels, wrong = project(n_labels, seed)
        model = NoisyLabelPLSA(random_state=seed).fit(corpus.counts, labels)
        areas.append(roc_auc(wrong[:n_labels], model.doubt_[:n_labels]))
        assert not model.doubt_[n_labels:].any()
        assert np.mean(model.transduction_ == corpus.class_names[corpus.labels]) > 0.8
    assert np.mean(areas) > 0.95


def test_a_trusted_label_stays_even_against_the_words_and_through_a_pipeline():
    corpus, labels, wrong = project(100, 0)
    pipeline = make_pipeline(CountVectorizer(stop_words="english"), NoisyLabelPLSA(random_state=0))
    assert np.any(pipeline.fit(corpus.texts, labels)[-1].transduction_[wrong] != labels[wrong])
    model = pipeline.fit(corpus.texts, labels, noisylabelplsa__trusted=pd.Series(wrong))[-1]
    assert_array_equal(model.transduction_[wrong], labels[wrong])
    assert not model.doubt_[wrong].any()


def test_trust_in_a_missing_label_changes_nothing():
    fits = [NoisyLabelPLSA(random_state=0).fit(X, GIVEN, trusted) for trusted in (None, GIVEN == -1)]
    assert_array_equal(*(fit.class_given_doc_ for fit in fits))


@pytest.mark.parametrize("copies", [1, 3])
def test_a_class_with_one_text_keeps_it(copies):
    corpus, labels, _ = project(100, 0)
    rows = [*range(239), *[239] * copies]
    model = NoisyLabelPLSA(random_state=0).fit(corpus.counts[rows], [*labels[:239], *["other"] * copies])
    assert set(model.transduction_[239:]) == {"other"} and not model.doubt_[239:].any()


def test_copies_of_a_text_do_not_vouch_for_each_other():
    corpus, labels, _ = project(100, 0)
    row = NoisyLabelPLSA(random_state=0).fit(corpus.counts, labels).doubt_.argmax()
    rows = [*range(240), row, row, row]
    model = NoisyLabelPLSA(random_state=0).fit(corpus.counts[rows], labels[rows])
    assert set(model.folds_[240:]) == {model.folds_[row]} and model.doubt_[240:].min() > 0.9


def test_each_label_is_spread_evenly_over_the_folds():
    table = pd.crosstab(GIVEN, NoisyLabelPLSA(n_folds=4, random_state=0).fit(X, GIVEN).folds_).to_numpy()
    assert table.shape == (4, 4) and np.ptp(table, axis=1).max() <= 1


def test_it_serves_an_active_learner():
    learner = ActiveLearner(NoisyLabelPLSA(), X, GIVEN, strategy="vote_entropy", random_state=0)
    learner.run(TRUTH.take, batch_size=3)
    assert_array_equal(learner.y, np.where(GIVEN == -1, TRUTH, GIVEN))


@pytest.mark.parametrize("trusted", [[0, 5], TRUSTED[1:], TRUSTED.astype(int), True, np.where(TRUSTED, "yes", "no")])
def test_trusted_must_be_a_mask(trusted):
    with pytest.raises(ValueError, match="True or False for each of the 54 documents"):
        NoisyLabelPLSA().fit(X, GIVEN, trusted)


@pytest.mark.parametrize("n_folds", [1, 2.5, 1000])
def test_a_bad_number_of_folds_names_the_range(n_folds):
    with pytest.raises(ValueError, match="n_folds must be a whole number from 2 to 20"):
        NoisyLabelPLSA(n_folds=n_folds).fit(X, GIVEN)


def mend(name, given, seed):
    corpus = cached_corpus(name)
    model = NoisyLabelPLSA(random_state=seed).fit(corpus.counts, given)
    return np.mean(model.transduction_ == corpus.labels), beta_error(model.mislabeling_, corpus.labels, given)


def mend_moved(name, seed, shift):
    return mend(name, move_labels(cached_corpus(name).labels, 0.3, seed, shift), seed)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "n_seeds"), [("reuters", 10), ("newsgroups", 3)])
def test_labels_moved_to_the_next_class_are_mended_and_beta_is_found(name, n_seeds):
    right, error = np.mean([mend_moved(name, seed, 1) for seed in range(n_seeds)], axis=0)
    assert right >= 0.96 and error <= 0.05


@pytest.mark.slow
@pytest.mark.parametrize(("name", "n_classes"), [("reuters", 8), ("newsgroups", 20)])
def test_labels_are_mended_whichever_class_they_move_to(name, n_classes):
    assert min(mend_moved(name, shift % 10, shift)[0] for shift in range(2, n_classes)) >= 0.94


@pytest.mark.slow
def test_beta_is_found_for_single_ratings():
    assert np.mean([mend("sentiment", draw_ratings(1, seed)[:, 0], seed)[1] for seed in range(10)]) <= 0.08
