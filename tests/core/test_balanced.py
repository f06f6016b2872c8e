import numpy as np
import pandas as pd
import pytest
import reference
from models import small_problem
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer

from ssplsa_core import ActiveLearner, BalancedPLSA
from ssplsa_core.balanced import class_scales
from ssplsa_core.em import normalize
from ssplsa_core.experiments.protocol import make_task
from ssplsa_core.logistic import Logistic
from ssplsa_core.representations import level_counts

X, Y, TRUTH = small_problem()


def test_leveled_counts_on_paper():
    scaled = level_counts(csr_array([[np.e**2, np.e**3, 0], [0, 0.1, 0], [0, 0, 0]])).toarray()
    assert_allclose(scaled, [[8 * 3 / 5, 8 * 4 / 5, 0], [0, 8, 0], [0, 0, 0]])


def test_firmness_decides_how_far_the_shares_move_to_the_prior():
    guesses, prior = np.random.default_rng(0).dirichlet([5, 1, 1], 200), np.array([0.2, 0.3, 0.5])
    none, half, full = (normalize(guesses * class_scales(guesses, prior, f)).mean(axis=0) for f in (0, 0.5, 1))
    assert_allclose(none, guesses.mean(axis=0))
    assert_allclose(full, prior, atol=1e-4)
    assert none[0] > half[0] > full[0]


def test_the_start_the_steps_and_the_prediction_follow_the_formulas():
    start, first, second = BalancedPLSA(max_iter=2, random_state=0).iterate(X.astype(float), Y)
    n = level_counts(csr_array(X.astype(float))).toarray()
    from_head = start.head_.predict_proba(start.lsa_.coordinates(csr_array(n)))
    reference.check_balanced_steps([start, first, second], n, Y, 30 * reference.tf_idf_cosines(n, n, Y), from_head)
    q = reference.fold_in(n, second.word_given_aspect_, 1) ** 8 * from_head * second.class_prior_
    assert_allclose(second.predict_proba(X.astype(float)), reference.rows_to_one(q**0.5), atol=1e-5)


def test_the_head_is_a_regression_on_the_main_directions_of_tf_idf():
    counts, y, _ = small_problem(n_words=40)  # with so few words, LSA keeps every direction
    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(counts.astype(float))
    expected = Logistic(C=10).fit(weighted[y != -1], y[y != -1]).predict_proba(weighted)
    model = BalancedPLSA(random_state=0).fit(counts.astype(float), y)
    coordinates = model.lsa_.coordinates(level_counts(csr_array(counts.astype(float))))
    assert_allclose(model.head_.predict_proba(coordinates), expected, atol=0.005)


@pytest.mark.parametrize("draw", ["random", "equal"])
def test_the_proportions_come_from_the_texts_however_the_labels_were_drawn(draw):
    scores, errors = [], []
    for seed in range(3):
        task = make_task("reuters", seed=seed, per_class=5, draw=draw)
        model = BalancedPLSA(random_state=seed).fit(task.X_train, task.y_train)
        proportions = np.bincount(task.y_oracle) / len(task.y_oracle)
        scores.append(model.score(task.X_test, task.y_test))
        errors.append(np.abs(model.class_prior_ - proportions[model.classes_]).sum() / 2)
    assert np.mean(scores) > 0.85 and np.mean(errors) < 0.1  # equal labels themselves are off by 0.55


def test_a_prior_by_names_for_numbered_labels_names_the_fix():
    with pytest.raises(ValueError, match="none for the class 0. The labels are numbers"):
        BalancedPLSA(class_prior={"ant": 1, "bee": 1, "cat": 1}).fit(X, Y)


def test_one_label_for_each_of_many_classes_draws_no_warning(recwarn):
    BalancedPLSA(random_state=0).fit(X, np.r_[np.arange(30), [-1] * 30])
    assert not recwarn.list


def test_a_given_prior_shifts_the_predictions():
    by_class, in_order = (
        BalancedPLSA(class_prior=p, random_state=0).fit(X, Y) for p in ({2: 8, 0: 1, 1: 1}, [1, 1, 8])
    )
    assert_allclose([by_class.class_prior_, in_order.class_prior_], [[0.1, 0.1, 0.8]] * 2)
    assert np.mean(by_class.predict(X) == 2) > np.mean(BalancedPLSA(random_state=0).fit(X, Y).predict(X) == 2)


@pytest.mark.parametrize("prior", [[1, 1], {0: 1, 1: 1}, [1, 0, 1], [1, np.nan, 1], "even"])
def test_a_bad_prior_is_refused(prior):
    with pytest.raises(ValueError, match="class_prior"):
        BalancedPLSA(class_prior=prior).fit(X, Y)


@pytest.mark.parametrize("names", [np.arange(3), np.arange(1, 4), np.array(["c", "a", "b"], dtype=object)])
@pytest.mark.parametrize("shape", [lambda shares: shares, pd.Series.to_frame, pd.Series.to_dict])
def test_a_prior_from_pandas_is_read_by_its_index(names, shape):
    shares = pd.Series(names[[2] * 7 + [0] * 2 + [1]]).value_counts(normalize=True)
    y = [None if code == -1 else names[code] for code in Y]
    direct = BalancedPLSA(class_prior=shape(shares)).fit(X, y)
    for model in direct, ActiveLearner(direct, X, y, "random").model:
        assert_allclose(model.class_prior_, shares[model.classes_])


def test_a_series_that_names_no_class_goes_by_position():
    y = [None if code == -1 else "abc"[code] for code in Y]
    assert_allclose(BalancedPLSA(class_prior=pd.Series([1, 1, 8])).fit(X, y).class_prior_, [0.1, 0.1, 0.8])
