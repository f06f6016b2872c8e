"""The library's fast EM step, for a training loop that a student writes."""

from collections.abc import Callable
from functools import partial

from scipy.sparse import csr_array

from ssplsa_core.em import Step
from ssplsa_core.fast.blocks import Documents
from ssplsa_core.fast.kernel import em_step


def em_step_for(counts: csr_array, n_aspects: int) -> Callable[..., Step]:
    """`ssplsa_core.em.em_step` with these counts filled in, and arranged once so that each step is quick."""
    return partial(em_step, Documents(counts, n_aspects))
