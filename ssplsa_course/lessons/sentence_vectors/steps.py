"""The parts of the two-view loop that earlier lessons built, so that this one can show what it adds."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ssplsa_core.balanced import FOLDING_STEPS, class_scales, level_counts
from ssplsa_core.em import normalize
from ssplsa_core.fast.blocks import Documents
from ssplsa_core.fast.kernel import em_step, fold_in
from ssplsa_core.labels import one_hot
from ssplsa_core.plsa import random_start

SMOOTHING = 0.4


class WordView:
    """Lesson 11's PLSA on leveled counts, with two aspects a class."""

    def __init__(self, counts: csr_array, n_classes: int, seed: int) -> None:
        self.class_given_aspect = one_hot(np.arange(2 * n_classes) % n_classes, n_classes).astype(float)
        self.counts, self.documents = counts, self._laid_out(counts)
        self.word_given_aspect, self.aspect_given_doc = random_start(self.documents, 2 * n_classes, seed)

    def learn(self, guesses: NDArray) -> None:
        """One EM step on the training documents, with g(x,α) = Σ_y q(y|x) P(y|α)."""
        weights = guesses @ self.class_given_aspect.T
        step = em_step(self.documents, self.word_given_aspect, self.aspect_given_doc, weights, SMOOTHING)
        self.word_given_aspect = step.word_given_aspect
        self.aspect_given_doc = fold_in(self.documents, self.word_given_aspect, FOLDING_STEPS)

    def opinion(self, counts: csr_array) -> NDArray:
        """P(y|x) from the words alone, by folding-in. No class gets exactly 0."""
        documents = self.documents if counts is self.counts else self._laid_out(counts)
        mixtures = fold_in(documents, self.word_given_aspect, FOLDING_STEPS)
        return normalize(mixtures @ self.class_given_aspect) + 1e-6

    def _laid_out(self, counts: csr_array) -> Documents:
        return Documents(level_counts(counts.astype(np.float32)), len(self.class_given_aspect))


def balance(guesses: NDArray, prior: NDArray, firmness: float) -> NDArray:
    """Lesson 11's scale for each class, which moves the mean of the guesses towards the prior."""
    return class_scales(guesses + 1e-30, prior, firmness)
