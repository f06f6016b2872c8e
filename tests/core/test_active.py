import numpy as np
import pandas as pd
import pytest
from models import SEMI_SUPERVISED_PLSA, each, small_problem
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.semi_supervised import LabelSpreading, SelfTrainingClassifier
from sklearn.svm import LinearSVC

from ssplsa_core import ActiveLearner, BalancedPLSA, MislabelingPLSA
from ssplsa_core.active import STRATEGIES, class_entropy, top_two_margin, uses_votes, vote_entropy
from ssplsa_core.logistic import Logistic

X, Y, TRUTH = small_problem(ratio=0.1)
NO_LABELS = np.full(len(Y), -1)


def learner_for(y=Y, strategy="top_two_margin", seed=0, model=None):
    return ActiveLearner(MislabelingPLSA() if model is None else model, X, y, strategy, random_state=seed)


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
    learner.teach(learner.query(1), ["ant"])
    learner.teach(learner.query(1), ["bumblebee"])
    learner.teach(learner.query(1), ["a much longer name"])
    assert learner.model.classes_.tolist() == ["a much longer name", "ant", "bumblebee"]


def three_clear_classes():
    """Sizes 50, 8 and 2, over words that no two classes share."""
    truth = np.repeat([0, 1, 2], [50, 8, 2])
    counts = np.random.default_rng(0).integers(20, 30, (60, 12)) * (np.arange(12) // 4 == truth[:, None])
    return counts, truth


@pytest.mark.parametrize("strategy", [None, "vote_entropy", "top_two_margin", "class_entropy"])
def test_the_first_queries_are_one_of_each_cluster_largest_first(strategy):
    counts, truth = three_clear_classes()
    learner = ActiveLearner(BalancedPLSA(), counts, NO_LABELS, strategy, random_state=0)
    assert truth[learner.query(3)].tolist() == [0, 1, 2]
    learner.teach([0], [0])
    assert truth[learner.query(2)].tolist() == [1, 2]


def test_typical_texts_are_found_for_a_pipeline_too():
    counts, truth = three_clear_classes()
    texts = [" ".join(f"word{w} " * n for w, n in enumerate(row)) for row in counts]
    model = make_pipeline(TfidfVectorizer(), Logistic())
    assert truth[ActiveLearner(model, texts, NO_LABELS, random_state=0).query(3)].tolist() == [0, 1, 2]


def test_only_the_default_strategy_looks_for_further_classes():
    counts, truth = three_clear_classes()
    y = np.where(np.isin(np.arange(60), [0, 50]), truth, -1)
    assert truth[ActiveLearner(BalancedPLSA(), counts, y, random_state=0).query(1)].tolist() == [2]
    named = ActiveLearner(BalancedPLSA(), counts, y, lambda probabilities: probabilities[:, 0], random_state=0)
    assert truth[named.query(1)].tolist() == [0]


def test_random_queries_stay_random_from_the_start():
    counts, _ = three_clear_classes()
    learner = ActiveLearner(BalancedPLSA(), counts, NO_LABELS, "random", random_state=0)
    assert_array_equal(learner.query(5), learner_for(NO_LABELS, "random").query(5))


def test_a_new_learner_on_the_same_labels_has_the_same_model():
    learner = learner_for(model=BalancedPLSA())
    learner.run(TRUTH.take, batch_size=5, max_queries=15)
    assert_array_equal(
        learner_for(learner.y, model=BalancedPLSA()).model.predict_proba(X), learner.model.predict_proba(X)
    )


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


def test_a_marked_or_later_assigned_strategy_gets_the_votes():
    expected = learner_for(strategy="vote_entropy").query(10)
    assert expected.tolist() != learner_for(strategy="class_entropy").query(10).tolist()
    assert_array_equal(learner_for(strategy=uses_votes(lambda v: vote_entropy(v))).query(10), expected)
    learner = learner_for()
    for strategy in (vote_entropy, "top_two_margin", "vote_entropy", class_entropy):
        learner.strategy = strategy
        assert_array_equal(learner.query(10), learner_for(strategy=strategy).query(10))


def test_probabilities_and_votes_are_never_taken_for_each_other():
    with pytest.raises(ValueError, match="uses_votes"):
        learner_for(strategy=lambda v: vote_entropy(v)).query()
    with pytest.raises(ValueError, match="use vote_entropy"):
        learner_for(strategy=lambda votes: class_entropy(votes)).query()


TEXTS = [" ".join(f"word{w} " * n for w, n in enumerate(row)) for row in X]
FROM_TEXTS = make_pipeline(CountVectorizer(), MislabelingPLSA())


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(
    ("model", "rows", "empty"), [(MislabelingPLSA(), X.tolist(), [0] * 40), (FROM_TEXTS, TEXTS, "?")]
)
def test_copies_and_empty_documents_are_asked_last(strategy, model, rows, empty):
    y = np.r_[Y, np.full(4 * len(Y) + 20, -1)]
    asked = ActiveLearner(model, rows * 5 + [empty] * 20, y, strategy, random_state=0).query(len(y))
    first = asked[: np.sum(Y == -1)]
    assert first.max() < 5 * len(Y) and sorted(first % len(Y)) == np.flatnonzero(Y == -1).tolist()
    assert sorted(asked) == np.flatnonzero(y == -1).tolist()


@pytest.mark.parametrize(
    ("model", "rows"),
    [
        (MultinomialNB(), X),
        (RandomForestClassifier(20), pd.DataFrame(X, index=np.arange(len(X))[::-1])),
        (make_pipeline(StandardScaler(), "passthrough", LogisticRegression()), X - 1.5),
        (make_pipeline(TfidfVectorizer(), Logistic(C=100)), pd.Series(TEXTS)),
        (make_pipeline(CountVectorizer(), SelectKBest(chi2, k=30), BalancedPLSA()), TEXTS),
        (SelfTrainingClassifier(MultinomialNB()), X),
        (LabelSpreading("knn"), X),
    ],
    ids=range(7),
)
@pytest.mark.parametrize("names", [np.arange(3), np.array(["ant", "bee", "cat"], dtype=object)])
def test_any_classifier_or_pipeline_learns_the_real_classes_only(model, rows, names):
    y = [-1 if code == -1 else names[code] for code in Y]
    learner = ActiveLearner(model, rows, y, random_state=0)
    history = learner.run(names[TRUTH].take, batch_size=10, max_queries=20, validation=(rows, names[TRUTH]))
    assert learner.model.classes_.tolist() == names.tolist() and history[-1].score > 0.8


def test_a_pipelines_last_step_votes_and_learns_from_the_unlabeled():
    learner = ActiveLearner(FROM_TEXTS, TEXTS, Y, random_state=0)
    bare = ActiveLearner(MislabelingPLSA(), CountVectorizer().fit_transform(TEXTS), Y, random_state=0)
    assert learner.strategy is vote_entropy and learner.query(10).tolist() == bare.query(10).tolist()


def test_a_model_that_cannot_serve_is_told_why():
    with pytest.raises(TypeError, match="predict_proba"):
        learner_for(model=LinearSVC())
    with pytest.raises(ValueError, match="iterate"):
        learner_for(strategy="vote_entropy", model=MultinomialNB())
