"""Our own model: PLSA learns from pseudo-labels, and a logistic regression keeps them close to the real labels."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from scipy.special import softmax
from sklearn.preprocessing import normalize as unit_length
from sklearn.utils import check_random_state

from ssplsa_core.checks import by_name, check_labels, check_number, check_prior
from ssplsa_core.classifier import AspectClassifier
from ssplsa_core.em import FLOOR, normalize
from ssplsa_core.fast.blocks import Documents, thread_pools
from ssplsa_core.fast.kernel import flush, fold_in
from ssplsa_core.labels import UNLABELED, one_hot
from ssplsa_core.logistic import Logistic
from ssplsa_core.representations import LSA, level_counts

START_SHARPNESS = 30  # multiplies the cosines to the classes, which give the first pseudo-labels
WORD_POWER = 8  # P_words is a mean over a document's words, and so is nearly flat without it
HEAD_C = 10
SCALING_PASSES = 30


def class_scales(scores: NDArray, prior: NDArray, firmness: float) -> NDArray:
    """A factor for each class that moves its mean probability towards `prior`: all the way at firmness 1."""
    scales = np.ones(len(prior))
    for _ in range(SCALING_PASSES if len(scores) else 0):
        # The mean row of normalize(scores * scales), without making that table.
        proportions = scales * ((1 / (scores @ scales)) @ scores) / len(scores)
        scales = (scales * prior / proportions) ** firmness
    return scales


class Views(NamedTuple):
    """The features that the model reads, for some documents."""

    scaled: csr_array
    vectors: NDArray  # their sentence vectors: a table with no columns, except in `TwoViewPLSA`


class BalancedPLSA(AspectClassifier):
    """Semi-supervised PLSA on pseudo-labels: g(x,α) = Σ_y q(y|x) P(y|α), with q(y|x) ∝ P_words(y|x)⁸ P_head(y|x) P(y).

    P_words is PLSA's prediction, from one step of folding-in. P_head is that of a logistic regression (the head), which
    is fitted once, to the labeled documents' LSA coordinates. P(y) is the mean of the last q. So the class
    proportions are estimated from the texts, and the labels need not be a random sample.

    Parameters
    ----------
    n_aspects : int, optional
        |A|, from the number of classes to 1,000. By default, one per class.
    class_prior : dict or Series from class to weight, or a list in the order of the sorted classes, optional
        How common each class is, if you know. A badly wrong prior is worse than no prior.
    firmness : float from 0 to 1
        How closely the pseudo-labels must match a given `class_prior`. At 1, they match it exactly.
    max_iter, tol, smoothing, random_state
        As in `PLSA`. The objective may fall, so by default all the iterations run.

    Attributes
    ----------
    class_prior_ : ndarray of shape (classes,)
        The class proportions, as given or as estimated.
    class_scales_ : ndarray of shape (classes,)
        The factor P(y) in q: the estimated proportions, or the factors that move q towards the given ones.
    head_ : Logistic

    Examples
    --------
    >>> counts = [[4, 1, 0, 0], [0, 0, 1, 5], [3, 3, 0, 0], [0, 0, 4, 2]]
    >>> model = BalancedPLSA(random_state=0).fit(counts, ["food", "music", None, None])
    >>> model.predict([[0, 3, 0, 0]]).tolist()
    ['food']
    """

    _aspects_per_class = 1

    def __init__(
        self,
        n_aspects: int | None = None,
        *,
        class_prior: Mapping | ArrayLike | None = None,
        firmness: float = 0.9,
        max_iter: int = 10,
        tol: float = 0,
        smoothing: float = 0.15,
        random_state: int | None = None,
    ) -> None:
        super().__init__(n_aspects, max_iter=max_iter, tol=tol, smoothing=smoothing, random_state=random_state)
        self.class_prior = class_prior
        self.firmness = firmness

    def predict_proba(self, X: ArrayLike) -> NDArray:
        """P(y|x) ∝ √q(y|x): one row per document, and one column for each of `classes_`."""
        views = self._views(self._new_counts(X))
        q = self._from_words(self._mixtures(views)) * self._from_head(views) * self.class_scales_
        # Both predictions use the same words, so their product counts the evidence twice and is overconfident.
        return flush(normalize(np.sqrt(q)), views.scaled.dtype)

    def fold_in(self, X: ArrayLike) -> NDArray:
        """P(α|x) of each document, from its scaled counts (see `level_counts`)."""
        return self._mixtures(self._views(self._new_counts(X)))

    def settings_for_classes(self, classes: list) -> dict:
        """A new class in the answers that `class_prior` does not name gets the weight of the rarest class."""
        settings = super().settings_for_classes(classes)
        named = None if self.class_prior is None else by_name(self.class_prior, classes)
        if named and not named.keys().isdisjoint(classes):
            settings["class_prior"] = dict.fromkeys(classes, min(named.values())) | named
        return settings

    def _steps(self, counts: csr_array, y: ArrayLike | None) -> Iterator[float]:
        check_number("firmness", self.firmness, 0, 1)
        views = self._views(counts, fitting=True)
        codes, examples, example_codes = self._read_labels(views, y)
        self._fix_class_given_aspect(len(self.classes_))
        self.class_prior_ = self._first_prior()
        self.lsa_ = LSA(views.scaled, self.random_state)
        with thread_pools().limit(limits=1):  # on so small a problem, threads only wait for each other
            self.head_ = Logistic(HEAD_C).fit(self._head_features(examples), example_codes)
        from_head = self._from_head(views)

        documents = Documents(views.scaled, len(self.class_given_aspect_))
        self._start_aspects(documents)
        similarities = self._similarities(views, examples, one_hot(example_codes, len(self.classes_)))
        q = self._pseudo_labels(softmax(similarities, axis=1), codes)
        yield np.nan
        while True:
            step = self._step(documents, q @ self.class_given_aspect_.T)
            self.aspect_given_doc_ = fold_in(documents, self.word_given_aspect_, n_steps=1)
            if self.class_prior is None:
                self.class_prior_ = q.mean(axis=0) + FLOOR
            q = self._pseudo_labels(self._from_words(self.aspect_given_doc_) * from_head, codes)
            yield step.log_likelihood

    def _similarities(self, views: Views, examples: Views, is_of_class: NDArray) -> NDArray:
        """Initial scores: the cosine to each class's examples. Unlike the head, it does not favor large classes."""
        class_sums = is_of_class.T.astype(float) @ self.lsa_.tf_idf(examples.scaled)
        return START_SHARPNESS * (self.lsa_.tf_idf(views.scaled) @ unit_length(class_sums).T)

    def _from_words(self, aspect_given_doc: NDArray) -> NDArray:
        """P_words(y|x)⁸."""
        return (self._class_given_doc(aspect_given_doc) + 1e-6) ** WORD_POWER

    def _from_head(self, views: Views) -> NDArray:
        """P_head(y|x)."""
        return self.head_.predict_proba(self._head_features(views)) + FLOOR

    def _pseudo_labels(self, scores: NDArray, codes: NDArray) -> NDArray:
        """q: the scores times P(y), or a document's own label if it has one."""
        labeled = codes != UNLABELED
        if self.class_prior is None:
            self.class_scales_ = self.class_prior_
        else:
            self.class_scales_ = class_scales(scores[~labeled], self.class_prior_, self.firmness)
        return np.where(labeled[:, None], one_hot(codes, len(self.classes_)), normalize(scores * self.class_scales_))

    def _first_prior(self) -> NDArray:
        classes = self.classes_.tolist()
        weights = np.ones(len(classes)) if self.class_prior is None else check_prior(self.class_prior, classes)
        return weights / weights.sum()

    def _start_aspects(self, documents: Documents) -> None:
        """A uniform P(w|α). If a class has several aspects, each document is split among them at random."""
        n_aspects = len(self.class_given_aspect_)
        noise = check_random_state(self.random_state).exponential(size=(documents.n_docs, n_aspects))
        class_totals = (noise @ self.class_given_aspect_) @ self.class_given_aspect_.T
        self.aspect_given_doc_ = normalize(noise / class_totals).astype(documents.dtype)
        self.word_given_aspect_ = np.full((n_aspects, documents.n_words), 1 / documents.n_words, documents.dtype)

    def _mixtures(self, views: Views) -> NDArray:
        return fold_in(Documents(views.scaled, len(self.word_given_aspect_)), self.word_given_aspect_, n_steps=1)

    def _head_features(self, views: Views) -> NDArray:
        return self.lsa_.coordinates(views.scaled).astype(float)

    def _views(self, counts: csr_array, *, fitting: bool = False) -> Views:
        return Views(level_counts(counts), vectors=np.empty((counts.shape[0], 0)))

    def _read_labels(self, views: Views, y: ArrayLike | None) -> tuple[NDArray, Views, NDArray]:
        """Set the classes. Returns each document's class code, the examples of the classes, and their codes."""
        self.classes_, codes = check_labels(y, len(views.vectors))
        labeled = codes != UNLABELED
        return codes, Views(views.scaled[labeled], views.vectors[labeled]), codes[labeled]
