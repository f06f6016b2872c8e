"""Properties of the splits, on seeded random label sets."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from ssplsa_core.splits import hide_labels, hold_out, k_fold, repeated_hold_out


@pytest.fixture(params=range(25))
def y(request):
    """Uneven classes, a lone example, and for odd seeds some unlabeled rows."""
    rng = np.random.default_rng(request.param)
    n_classes = rng.integers(2, 7)
    labels = rng.choice(n_classes, rng.integers(20, 300), p=rng.dirichlet(np.ones(n_classes)))
    return rng.permutation(np.r_[labels, n_classes, [-1] * 30 * (request.param % 2)]).astype(int)


def sizes(y, rows=slice(None)):
    return np.bincount(y[rows] + 1, minlength=y.max() + 2)[1:]


def assert_partition(y, split):
    assert_array_equal(np.sort(np.concatenate(split)), np.arange(len(y)))
    assert np.all(y[split.test] != -1)


@pytest.mark.parametrize("stratify", [True, False])
def test_hold_out_partitions_in_the_asked_ratio(y, stratify):
    split = hold_out(y, 0.3, stratify=stratify, random_state=1)
    assert_partition(y, split)
    assert len(split.test) == round(0.3 * sizes(y).sum())
    assert_array_equal(split.test, hold_out(y, 0.3, stratify=stratify, random_state=1).test)
    if stratify:
        assert np.abs(sizes(y, split.test) - 0.3 * sizes(y)).max() < 2
        assert set(y[split.train]) == set(y)


def test_repeated_hold_out_draws_different_splits(y):
    assert len({split.test.tobytes() for split in repeated_hold_out(y, 4, 0.4, random_state=0)}) == 4


@pytest.mark.parametrize("stratify", [True, False])
def test_k_fold_tests_each_labeled_example_once(y, stratify):
    splits = k_fold(y, 4, stratify=stratify, random_state=0)
    for split in splits:
        assert_partition(y, split)
    assert_array_equal(np.sort(np.concatenate([test for _, test in splits])), np.flatnonzero(y != -1))
    assert np.ptp([len(test) for _, test in splits]) <= 1
    if stratify:
        assert np.ptp([sizes(y, test) for _, test in splits], axis=0).max() <= 1


def test_hidden_labels_nest_keep_the_ratio_and_keep_every_class(y):
    original, kept_before = y.copy(), np.zeros(len(y), bool)
    for ratio in (0, 0.01, 0.1, 0.5, 1):
        hidden = hide_labels(y, ratio, random_state=2)
        kept = hidden != -1
        assert_array_equal(hidden[kept], y[kept])
        assert np.all(kept >= kept_before) and set(hidden[kept]) == set(y) - {-1}
        assert 0 <= kept.sum() - round(ratio * sizes(y).sum()) <= y.max() + 1
        kept_before = kept
    assert_array_equal(hidden, original)
    assert_array_equal(y, original)


@pytest.mark.parametrize("draw", ["random", "equal"])
def test_labels_as_people_draw_them_nest_and_hold_two_classes(y, draw):
    few, more = (hide_labels(y, ratio, draw=draw, random_state=2) for ratio in (0.05, 0.4))
    assert_array_equal(more[few != -1], few[few != -1])
    assert_array_equal(more[more != -1], y[more != -1])
    assert len(set(few) - {-1}) >= 2


def test_equal_labels_are_equally_many_as_far_as_a_class_has_them(y):
    kept = sizes(hide_labels(y, 0.3, draw="equal", random_state=0))
    assert_array_equal(kept, np.minimum(sizes(y), kept.max()))


def test_random_labels_know_nothing_of_the_classes():
    y = np.repeat([0, 1, 2], [600, 390, 10])
    kept = np.array([sizes(np.r_[hide_labels(y, 0.05, draw="random", random_state=s), 2]) for s in range(200)])
    assert np.mean(kept[:, 2] == 1) == pytest.approx(0.99**50, abs=0.1)  # the rare class is often missed
    assert kept[:, 0].std() == pytest.approx((50 * 0.6 * 0.4) ** 0.5, rel=0.2)


def test_a_group_is_never_on_both_sides(y):
    groups = np.random.default_rng(0).integers(len(y) // 2, size=len(y))
    for train, test in [hold_out(y, 0.3, groups=groups, random_state=0), *k_fold(y, 3, groups=groups, random_state=0)]:
        assert len(test) and not set(groups[train]) & set(groups[test])


def test_hidden_strings_become_none_and_unsigned_labels_do_not_wrap():
    assert sorted(hide_labels(["a", "a", "b", "b"], 0.5), key=str) == [None, None, "a", "b"]
    assert hide_labels(np.array([0, 0, 1, 1], np.uint8), 0.5).min() == -1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda y: hold_out(y, 0.01), "leaves one part with none"),
        (lambda y: hold_out(y, 20), "from 0 to 1"),
        (lambda y: k_fold(y, 5), "from 2 to 4"),
        (lambda y: hide_labels(y, 5), "0.01 is 1%"),
        (lambda y: hide_labels(y, 0.5, draw="each"), "'equal'"),
        (lambda y: hold_out(y, 0.5, groups=[1, 2]), "each of the 4 documents"),
        (lambda y: k_fold([-1] * len(y)), "No document is labeled"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call([0, 0, 1, 1])
