import numpy as np
import pytest
from models import SEMI_SUPERVISED_PLSA, each, small_problem
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

from ssplsa_core import ActiveLearner, BalancedPLSA, MislabelingPLSA
from ssplsa_core.active import STRATEGIES, class_entropy, top_two_margin, vote_entropy

X, Y, TRUTH = small_problem(ratio=0.1)
NO_LABELS = np.full(len(Y), -1)


def learner_for(y=Y, strategy="top_two_margin", seed=0, model=None):
    return ActiveLearner(model or MislabelingPLSA(), X, y, strategy, random_state=seed)


def test_the_scores_on_paper():
    probabilities = np.array([[1, 0, 0], [0.5, 0.5, 0], [0.2, 0.5, 0.3]])
    assert_allclose(class_entropy(probabilities), [0, np.log(2), 1.02965], atol=1e-5)
    assert_allclose(top_two_margin(probabilities), [-1, 0, -0.2])
    assert_allclose(vote_entropy(np.array([[6, 0], [3, 3]])), [0, np.log(2)])


@each(SEMI_SUPERVISED_PLSA)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_empties_the_pool_with_distinct_global_rows(model, strategy):
    y = Y.copy()
    learner = learner_for(y, strategy, model=model)
    history = learner.run(TRUTH.take, batch_size=25)
    assert sorted(np.concatenate([entry.asked for entry in history])) == np.flatnonzero(Y == -1).tolist()
    assert_array_equal(learner.y, TRUTH)
    assert_array_equal(y, Y)
    assert len(learner.query(3)) == 0 and not hasattr(model, "classes_") and learner.model.score(X, TRUTH) > 0.9


def test_a_students_function_is_asked_highest_first():
    learner = learner_for(strategy=lambda p: p[:, 2])
    chances = learner.model.predict_proba(X[learner.pool])[:, 2]
    assert_allclose(learner.model.predict_proba(X[learner.query(5)])[:, 2], np.sort(chances)[::-1][:5], rtol=1e-5)


@each(SEMI_SUPERVISED_PLSA)
def test_votes_are_each_iterations_prediction_from_the_words(model):
    seen = []
    learner_for(strategy=lambda votes: seen.append(votes) or vote_entropy(votes), model=model).query()
    _start, *snapshots = clone(model).iterate(X, Y)
    assert_array_equal(seen[0], sum(np.eye(3)[snapshot.predict(X[Y == -1])] for snapshot in snapshots))


def test_ties_are_broken_by_the_seed():
    first, again, other = (learner_for(strategy="random", seed=seed).query(10).tolist() for seed in (0, 0, 1))
    assert first == again != other


@pytest.mark.parametrize("model", [MislabelingPLSA(2), BalancedPLSA(2)], ids=repr)
def test_it_starts_from_nothing_and_takes_new_classes_in(model):
    learner = learner_for(NO_LABELS, "vote_entropy", model=model)
    at_random = learner_for(NO_LABELS, "random").query(3)
    learner.teach(learner.query(1), ["ant"])
    assert_array_equal(learner.query(2), at_random[1:])
    learner.teach(learner.query(1), ["bumblebee"])
    learner.teach(learner.query(1), ["a much longer name"])
    assert learner.model.classes_.tolist() == ["a much longer name", "ant", "bumblebee"]


def test_the_class_prior_ignores_labels_that_a_strategy_chose():
    learner = learner_for(model=BalancedPLSA())
    before = learner.model.class_prior_
    learner.teach(learner.pool[TRUTH[learner.pool] == 0], TRUTH[learner.pool][TRUTH[learner.pool] == 0])
    assert_allclose(learner.model.class_prior_, before)


def test_the_loop_stops_at_its_budget_or_its_target():
    history = learner_for().run(TRUTH.take, batch_size=4, max_queries=10, validation=(X, TRUTH))
    assert [(entry.n_queries, entry.n_labeled) for entry in history] == [(0, 6), (4, 10), (8, 14), (10, 16)]
    scores = [entry.score for entry in history]
    stopped = learner_for().run(TRUTH.take, batch_size=4, validation=(X, TRUTH), target_score=max(scores[:3]))
    assert len(stopped) == np.argmax(scores[:3]) + 1


@pytest.mark.parametrize(
    ("rows", "labels", "message"),
    [
        ([1, 2], [0], "one label for each"),
        ([1, 1], [0, 0], "distinct rows"),
        ([-1], [0], "distinct rows"),
        ([60], [0], "distinct rows"),
        ([1], [None], "means unlabeled"),
        ([1], ["ant"], "mix strings and numbers"),
    ],
)
def test_a_bad_answer_changes_nothing(rows, labels, message):
    learner = learner_for()
    with pytest.raises(ValueError, match=message):
        learner.teach(rows, labels)
    assert_array_equal(learner.y, Y)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: learner_for(strategy="margin"), "top_two_margin"),
        (lambda: learner_for(strategy=lambda p: p).query(), "one number"),
        (lambda: learner_for().run(TRUTH.take, target_score=0.9), "validation="),
        (lambda: learner_for(Y[1:]), "59 labels"),
    ],
)
def test_a_bad_setting_names_the_fix(call, message):
    with pytest.raises(ValueError, match=message):
        call()
