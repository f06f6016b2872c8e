from itertools import pairwise

import numpy as np
import pytest
from attempts import attempt_tests
from scipy.special import rel_entr, softmax, xlogy
from scipy.stats import norm

from ssplsa_core.em import normalize
from ssplsa_course.kit.controls import half_step_name
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.mixtures_and_em import gap_exercise, gaussian_exercise, iterations_figure, m_step_exercise
from ssplsa_course.lessons.mixtures_and_em.explorers import (
    CANDIDATES,
    bound,
    bound_explorer,
    estimates,
    joint,
    log_likelihood,
)

every_start = pytest.mark.parametrize("start", bound_explorer.controls["start"].values)


@every_start
def test_each_bound_touches_from_below_and_peaks_at_the_next_estimate(start):
    for p, next_p in pairwise(estimates(start, 12)):
        q = normalize(joint(p))
        assert bound(p, q) == pytest.approx(log_likelihood(p))
        assert np.all(bound(CANDIDATES, q) <= log_likelihood(CANDIDATES) + 1e-9)
        assert bound(next_p, q) >= bound(CANDIDATES, q).max() - 1e-9


@every_start
def test_the_initial_value_decides_the_peak(start):
    assert estimates(start, 12)[-1] == pytest.approx(0.11 if start <= 0.3 else 0.78, abs=0.01)


def test_the_peak_near_078_is_the_higher_one():
    assert log_likelihood(estimates(0.35, 12)[-1]) > log_likelihood(estimates(0.3, 12)[-1]) + 0.5


def test_the_title_of_the_accuracy_curves_follows_the_numbers():
    up, down = np.array([[0.5, 0.6]]), np.array([[0.5, 0.4]])
    figure = iterations_figure(0.2, {"a": {0.1: up, 1: up}, "b": {0.1: up, 1: down}, "c": {0.1: down, 1: down}})
    assert figure.get_suptitle() == "With 20% labeled, EM gains on A and is mixed on B and loses on C"


def test_the_steps_alternate():
    assert [half_step_name(step) for step in range(4)] == ["start", "E 1", "M 1", "E 2"]


@pytest.mark.parametrize(("step", "start"), [(1, 0.6), (2, 0.6), (3, 0.25)])
def test_the_explorer_draws_the_curves_and_responsibilities_of_its_step(step, start):
    heads = np.array([9, 5, 8, 1, 7, 5])

    def coins(p):
        return np.full(6, 0.5**11), 0.5 * p**heads * (1 - p) ** (10 - heads)

    def q_at(p):
        return np.array(coins(p)) / sum(coins(p))

    q = q_at(start)
    if step == 3:
        q = q_at(np.average(heads / 10, weights=q[1]))
    drawn = series(bound_explorer.draw(step=step, start=start))
    grid, curve = drawn[0, "log-likelihood"].T
    assert np.allclose(curve, [np.log(sum(coins(p))).sum() for p in grid])
    assert np.allclose(drawn[0, "lower bound"][:, 1], [np.sum(q * np.log(coins(p) / q)) for p in grid])
    for name, expected in zip(("fair coin", "bent coin"), q, strict=True):
        assert np.allclose(np.ptp(drawn[1, name][:, 1].reshape(6, -1), axis=1), expected)
    current_p = drawn[0, "current p"][0, 0]
    assert current_p == pytest.approx(start if step == 1 else np.average(heads / 10, weights=q_at(start)[1]))


def weighted_means(values, weights):
    return [np.average(values, weights=column) for column in weights.T]


def m_step_by_loop(heads, tails, q):
    return [[np.mean(q) for q in q.T], [sum(q * heads) / sum(q * (heads + tails)) for q in q.T]]


RIGHT = [
    (gaussian_exercise, lambda x, p, m, sd: weighted_means(x, normalize(p * norm.pdf(x[:, None], m, sd)))),
    (gaussian_exercise, lambda x, p, m, sd: weighted_means(x, softmax(np.log(p) + norm.logpdf(x[:, None], m, sd), 1))),
    (gap_exercise, lambda joint, q: rel_entr(q, normalize(joint)).sum()),
    (gap_exercise, lambda joint, q: np.log(joint.sum(1)).sum() - (q * np.log(joint) - xlogy(q, q)).sum()),
    (gap_exercise, lambda joint, q: np.sum(q * np.log((q + 1e-12) / normalize(joint)))),
    (m_step_exercise, m_step_by_loop),
    (m_step_exercise, lambda h, t, q: (q.sum(0) / q.sum(), normalize(q.T @ np.c_[h, t])[:, 0])),
]
WRONG = [
    (gaussian_exercise, lambda x, p, m, sd: weighted_means(x, p * norm.pdf(x[:, None], m, sd)), "Bayes' rule"),
    (gaussian_exercise, lambda x, p, m, sd: weighted_means(x, normalize(norm.pdf(x[:, None], m, sd))), "prior"),
    (gaussian_exercise, lambda x, p, m, sd: weighted_means(x, normalize(p * norm.pdf((x[:, None] - m) / sd))), "1/sd"),
    (gaussian_exercise, lambda x, p, m, sd: (x * normalize(p * norm.pdf(x[:, None], m, sd)).T).mean(1), "number of"),
    (gap_exercise, lambda joint, q: np.log(joint.sum(1)).sum() - np.sum(q * np.log(joint / q)), "responsibility of 0"),
    (gap_exercise, lambda joint, q: rel_entr(q, joint).sum(), "minus the bound"),
    (gap_exercise, lambda joint, q: rel_entr(normalize(joint), q).sum(), "swapped"),
    (m_step_exercise, lambda h, t, q: (q.mean(0), weighted_means(h / (h + t), q)), "long trial"),
    (m_step_exercise, lambda h, t, q: (normalize((h + t) @ q), h @ q / ((h + t) @ q)), "counts flips"),
    (m_step_exercise, lambda h, t, q: (q.sum(0), h @ q / ((h + t) @ q)), "sum to 1"),
    (m_step_exercise, lambda h, t, q: (h @ q / ((h + t) @ q), q.mean(0)), "wrong order"),
]

test_a_right_answer_passes, test_a_wrong_answer_gets_fitting_advice = attempt_tests(RIGHT, WRONG)
