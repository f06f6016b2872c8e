import numpy as np
import pandas as pd
import pytest
import reference
from models import small_problem
from numpy.testing import assert_allclose
from scipy.sparse import csr_array

from ssplsa_core import ActiveLearner, BalancedPLSA
from ssplsa_core.balanced import class_scales, level_counts
from ssplsa_core.em import normalize

X, Y, TRUTH = small_problem()


def test_leveled_counts_on_paper():
    leveled = level_counts(csr_array([[np.e**2, np.e**3, 0], [0, 0.1, 0], [0, 0, 0]])).toarray()
    assert_allclose(leveled, [[8 * 3 / 5, 8 * 4 / 5, 0], [0, 8, 0], [0, 0, 0]])


def test_firmness_decides_how_far_the_shares_move_to_the_prior():
    guesses, prior = np.random.default_rng(0).dirichlet([5, 1, 1], 200), np.array([0.2, 0.3, 0.5])
    none, half, full = (normalize(guesses * class_scales(guesses, prior, f)).mean(axis=0) for f in (0, 0.5, 1))
    assert_allclose(none, guesses.mean(axis=0))
    assert_allclose(full, prior, atol=1e-4)
    assert none[0] > half[0] > full[0]


def test_the_step_follows_the_formulas():
    before, after = BalancedPLSA(max_iter=1, random_state=0).iterate(X.astype(float), Y)
    n = level_counts(csr_array(X.astype(float))).toarray()
    mixtures = reference.fold_in(n, before.word_given_aspect_, 2)
    guesses = reference.rows_to_one((mixtures[:, :3] + mixtures[:, 3:] + 1e-6) ** 6 * before.class_scales_)

    def g(x, a):
        return guesses[x, a % 3] if Y[x] == -1 else a % 3 == Y[x]

    assert_allclose(after.word_given_aspect_, reference.em_step(n, before.word_given_aspect_, mixtures, g, 0.2)[0])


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
