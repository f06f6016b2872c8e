from itertools import pairwise

import numpy as np
import pytest

from ssplsa_core.em import normalize
from ssplsa_course.lessons.mixtures_and_em.explorers import (
    CANDIDATES,
    bound,
    bound_explorer,
    guesses,
    half_step_name,
    joint,
    log_likelihood,
)

every_start = pytest.mark.parametrize("start", bound_explorer.controls["start"].values)


@every_start
def test_each_bound_touches_from_below_and_peaks_at_the_next_guess(start):
    for p, next_p in pairwise(guesses(start, 12)):
        shares = normalize(joint(p))
        assert bound(p, shares) == pytest.approx(log_likelihood(p))
        assert np.all(bound(CANDIDATES, shares) <= log_likelihood(CANDIDATES) + 1e-9)
        assert bound(next_p, shares) >= bound(CANDIDATES, shares).max() - 1e-9


@every_start
def test_the_first_guess_decides_the_peak(start):
    assert guesses(start, 12)[-1] == pytest.approx(0.11 if start <= 0.3 else 0.78, abs=0.01)


def test_the_steps_alternate():
    assert [half_step_name(step) for step in range(4)] == ["start", "E 1", "M 1", "E 2"]
