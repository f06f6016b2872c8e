"""Each model's step against the slow transcription, and what theory promises of EM."""

from itertools import pairwise

import numpy as np
import pytest
import reference
from models import MODELS, each, small_problem
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linear_sum_assignment
from sklearn.naive_bayes import MultinomialNB

from ssplsa_core import PLSA, FakeLabelPLSA, MislabelingPLSA, NaiveBayesEM, PLSAClassifier, sample_corpus
from ssplsa_core.fast import blocks

COUNTS, Y, _ = small_problem(n_docs=18, n_words=15, ratio=0.4)
N = COUNTS * np.random.default_rng(0).uniform(0.5, 1.5, COUNTS.shape)
N[np.flatnonzero(Y == -1)[0]] = 0
SETTINGS = {"max_iter": 3, "tol": 0, "smoothing": 0.05}


@pytest.fixture(autouse=True, params=["one block", "many blocks and threads"])
def layout(request, monkeypatch):
    if request.param != "one block":
        monkeypatch.setattr(blocks, "BLOCK_CELLS", 150)
        monkeypatch.setattr(blocks, "COUNTS_PER_SHARD", 10)


def assert_step(before, after, g, n=N):
    words, docs, doc_sums, log_likelihood = reference.em_step(
        n, before.word_given_aspect_, before.aspect_given_doc_, g, before.smoothing
    )
    assert_allclose(after.word_given_aspect_, words, atol=1e-12)
    assert_allclose(after.aspect_given_doc_, docs, atol=1e-12)
    assert_allclose(after.log_likelihood_history_[-1], log_likelihood)
    assert_allclose(after.objective_history_[-1], log_likelihood + 0.05 * np.log(before.word_given_aspect_).sum())
    return doc_sums


def test_plsa_step_and_folding_in():
    model = PLSA(4, **SETTINGS, random_state=0)
    for before, after in pairwise(model.iterate(N)):
        assert_step(before, after, lambda x, a: 1)
    assert_allclose(model.transform(N), reference.fold_in(N, model.word_given_aspect_, 15), atol=1e-12)


def test_supervised_step_and_prediction():
    model, labels = PLSAClassifier(7, **SETTINGS, random_state=0), Y[Y != -1]
    for before, after in pairwise(model.iterate(N, Y)):
        assert_step(before, after, lambda x, a: a % 3 == labels[x], N[Y != -1])
    folded = reference.fold_in(N, model.word_given_aspect_, 15)
    assert_allclose(model.predict_proba(N).T, [folded[:, y::3].sum(axis=1) for y in range(3)], atol=1e-12)


def test_fake_label_step_and_prediction():
    model, z = FakeLabelPLSA(**SETTINGS, fake_weight=0.2, random_state=0), np.where(Y == -1, 3, Y)
    snapshots = list(model.iterate(N, Y))
    assert_array_equal(snapshots[0].label_given_aspect_[1], [0, 0.5, 0, 0.5])
    for before, after in pairwise(snapshots):
        doc_sums = assert_step(before, after, lambda x, a, old=before: old.label_given_aspect_[a, z[x]])
        sums = [[doc_sums[z == label, a].sum() for label in range(4)] for a in range(6)]
        assert_allclose(after.label_given_aspect_, reference.rows_to_one(sums), atol=1e-12)
    label_given_doc = reference.fold_in(N, model.word_given_aspect_, 15) @ model.label_given_aspect_
    expected = [[row[y] + 0.2 * row[3] for y in range(3)] for row in label_given_doc]
    assert_allclose(model.predict_proba(N), reference.rows_to_one(expected))


def test_lambda_changes_the_confidence_but_never_the_class():
    low, high = (FakeLabelPLSA(fake_weight=weight, random_state=0).fit(N, Y) for weight in (0.001, 0.5))
    assert_array_equal(low.predict(COUNTS), high.predict(COUNTS))
    assert np.all(low.predict_proba(COUNTS).max(axis=1) > high.predict_proba(COUNTS).max(axis=1))


@pytest.mark.parametrize("relabel", [False, True])
@pytest.mark.parametrize("clustering", ["hard", "soft"])
def test_mislabeling_step(clustering, relabel):
    model = MislabelingPLSA(**SETTINGS, clustering=clustering, relabel=relabel, random_state=0)
    snapshots = list(model.iterate(N, Y))
    supervised = PLSAClassifier(tol=0, smoothing=0.05, random_state=0).fit(N, Y)
    assert_array_equal(snapshots[0].word_given_aspect_, supervised.word_given_aspect_)
    assert_array_equal(snapshots[0].imperfect_labels_, supervised.predict(N[Y == -1]))
    for before, after in pairwise(snapshots):
        guess_of = dict(zip(np.flatnonzero(Y == -1), before.imperfect_labels_, strict=True))
        old = guess_of, before.mislabeling_, before.class_given_aspect_

        def g(x, a, old=old):
            guess_of, beta, shares = old
            return sum(beta[guess_of[x], y] * shares[a, y] for y in range(3)) if Y[x] == -1 else a % 3 == Y[x]

        beta, soft = reference.mislabeling_updates(assert_step(before, after, g), *old)
        assert_allclose(after.mislabeling_, beta, atol=1e-12)
        assert_allclose(after.class_given_aspect_, soft if clustering == "soft" else old[2], atol=1e-12)
        from_words = reference.fold_in(N[Y == -1], after.word_given_aspect_, 5) @ after.class_given_aspect_
        assert_array_equal(after.imperfect_labels_, from_words.argmax(axis=1) if relabel else before.imperfect_labels_)


def test_naive_bayes_starts_as_scikit_learns_and_steps_by_the_formulas():
    snapshots = list(NaiveBayesEM(**SETTINGS).iterate(N, Y))
    peer = MultinomialNB(alpha=0.05).fit(N[Y != -1], Y[Y != -1])
    assert_allclose(snapshots[0].predict_proba(N), peer.predict_proba(N))
    for before, after in pairwise(snapshots):
        words, prior, log_likelihood = reference.naive_bayes_step(
            N, Y, before.word_given_class_, before.class_prior_, 0.05
        )
        assert_allclose(after.word_given_class_, words)
        assert_allclose(after.class_prior_, prior)
        assert_allclose(after.log_likelihood_history_[-1], log_likelihood)


def labels_stay_fixed(model):
    return not model.get_params().get("relabel") and not {"class_prior", "n_folds"} & set(model.get_params())


@each(filter(labels_stay_fixed, MODELS))
@pytest.mark.parametrize("seed", range(3))
def test_the_objective_never_falls(model, seed):
    counts, y, _ = small_problem(seed=seed)
    history = model.set_params(max_iter=40, tol=0).fit(counts.astype(float), y).objective_history_
    assert len(history) == 40 and np.all(np.diff(history) > -1e-9) and history[-1] > history[0]


def test_em_stops_at_the_first_relative_change_under_tol():
    history = PLSA(4, random_state=0).fit(N).objective_history_
    changes = np.abs(np.diff(history) / history[:-1])
    assert changes[-1] < 1e-3 <= changes[:-1].min()


def test_planted_parameters_are_recovered():
    planted = sample_corpus(200, 100, 4, 4, doc_length=400, random_state=0)
    fits = [PLSA(4, tol=1e-5, random_state=seed).fit(planted.corpus.counts) for seed in range(3)]
    best = max(fits, key=lambda fit: fit.objective_history_[-1])
    distances = np.abs(planted.word_given_aspect[:, None] - best.word_given_aspect_).sum(axis=2) / 2
    true, found = linear_sum_assignment(distances)
    assert distances[true, found].max() < 0.05
    assert np.abs(best.aspect_given_doc_[:, found] - planted.aspect_given_doc).mean() < 0.03
