"""Our own model: soft guesses kept in step with the class prior, and a logistic regression on top."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array, hstack
from sklearn.preprocessing import normalize as unit_length

from ssplsa_core.checks import by_name, check_prior
from ssplsa_core.classifier import AspectClassifier
from ssplsa_core.em import normalize
from ssplsa_core.fast.blocks import Documents, thread_pools
from ssplsa_core.fast.kernel import flush, fold_in
from ssplsa_core.labels import UNLABELED, one_hot
from ssplsa_core.logistic import Logistic

DOCUMENT_LENGTH = 8
START_ITERATIONS = 2
FOLDING_STEPS = 2  # stopping this early keeps a few rare words from deciding P(α|x)
POWER = 6
BALANCING_PASSES = 30
HEAD_WORDS = 1000
ASPECT_FEATURE_WEIGHT = 0.5


def level_counts(counts: csr_array) -> csr_array:
    """Replace each count above 1 by 1 + log n, and give every document the same Euclidean length."""
    damped = counts.copy()
    damped.data = np.minimum(counts.data, 1) + np.log(np.maximum(counts.data, 1))
    return csr_array(unit_length(damped)) * DOCUMENT_LENGTH


def class_scales(class_given_doc: NDArray, prior: NDArray, firmness: float) -> NDArray:
    """A factor for each class that moves its mean share towards its prior: all the way at firmness 1."""
    scales = np.ones(len(prior))
    for _ in range(BALANCING_PASSES if len(class_given_doc) else 0):
        # The mean row of normalize(class_given_doc * scales), without making that table.
        shares = scales * ((1 / (class_given_doc @ scales)) @ class_given_doc) / len(class_given_doc)
        scales = (scales * prior / shares) ** firmness
    return scales


def prior_weights(codes: NDArray, n_classes: int) -> NDArray:
    """The labels of each class. A lone one counts half: it may be there only because every class needs one."""
    sizes = np.bincount(codes, minlength=n_classes)
    return np.where(sizes > 1, sizes, 0.5)


class BalancedPLSA(AspectClassifier):
    """Semi-supervised PLSA whose guesses keep to a class prior: g(x,α) = Σ_y P(y|x) P(y|α).

    Each iteration folds every document in, sharpens P(y|x), rescales the classes towards the prior,
    and takes one EM step. A prediction multiplies that P(y|x) with a logistic regression's (the head),
    fitted to the labeled documents' aspects and commonest words. More labels give the head more say.

    Parameters
    ----------
    n_aspects : int, optional
        |A|, from the number of classes to 1,000. By default, two a class.
    class_prior : dict or Series from class to weight, or a list in the order of the sorted classes, optional
        How common each class is. By default it is read from the labels, which misleads if they are
        not a fair sample, such as five of each class or the answers to active queries.
    max_iter, tol, smoothing, random_state
        As in `PLSA`. The objective is not sure to rise, so by default all the iterations run.

    Attributes
    ----------
    class_prior_, class_scales_ : ndarray of shape (classes,)
    head_ : LogisticRegression

    Examples
    --------
    >>> counts = [[4, 1, 0, 0], [0, 0, 1, 5], [3, 3, 0, 0], [0, 0, 4, 2]]
    >>> model = BalancedPLSA(class_prior={"food": 0.5, "music": 0.5}, random_state=0)
    >>> model.fit(counts, ["food", "music", None, None]).predict([[0, 3, 0, 0]]).tolist()
    ['food']
    """

    _head_settings: dict = {"C": 100, "class_weight": "balanced"}
    _full_trust = 1.5  # the weight of PLSA's log-probability beside the head's, at one label a class

    def __init__(
        self,
        n_aspects: int | None = None,
        *,
        class_prior: Mapping | ArrayLike | None = None,
        max_iter: int = 10,
        tol: float = 0,
        smoothing: float = 0.2,
        random_state: int | None = None,
    ) -> None:
        super().__init__(n_aspects, max_iter=max_iter, tol=tol, smoothing=smoothing, random_state=random_state)
        self.class_prior = class_prior

    def predict_proba(self, X: ArrayLike) -> NDArray:
        """P(y|x): a row a document, a column for each of `classes_`."""
        counts = level_counts(self._new_counts(X))
        mixtures = self._fold_leveled(counts)
        from_plsa = normalize(self._sharpened(mixtures) * self.class_scales_)
        return flush(self._with_head(from_plsa, self._head_features(counts, mixtures)), counts.dtype)

    def fold_in(self, X: ArrayLike) -> NDArray:
        """P(α|x) of each document, from its leveled counts."""
        return self._fold_leveled(level_counts(self._new_counts(X)))

    def settings_for_queries(self, classes: list, fair_codes: NDArray) -> dict:
        """Queries favor hard classes, so only the labels that no strategy chose say how common a class is."""
        prior = self.class_prior
        if prior is None:
            prior = dict(zip(classes, prior_weights(fair_codes, len(classes)).tolist(), strict=True))
        elif named := by_name(prior, classes):  # a class that the answers bring counts as the rarest
            prior = {name: named.get(name, min(named.values())) for name in classes}
        return super().settings_for_queries(classes, fair_codes) | {"class_prior": prior}

    def _steps(self, counts: csr_array, y: ArrayLike | None) -> Iterator[float]:
        counts = level_counts(counts)
        documents, codes = self._start_supervised(counts, y, START_ITERATIONS)
        labeled, n_classes = codes != UNLABELED, len(self.classes_)
        firmness = self._read_labels(counts, codes)
        log_likelihood = np.nan
        while True:
            self.aspect_given_doc_ = fold_in(documents, self.word_given_aspect_, FOLDING_STEPS)
            guesses = self._sharpened(self.aspect_given_doc_)
            self.class_scales_ = class_scales(guesses[~labeled], self.class_prior_, firmness)
            yield log_likelihood
            guesses = normalize(guesses * self.class_scales_)
            guesses[labeled] = one_hot(codes[labeled], n_classes)
            log_likelihood = self._step(documents, guesses @ self.class_given_aspect_.T).log_likelihood

    def _read_labels(self, counts: csr_array, codes: NDArray, *views: NDArray) -> float:
        """Set the prior, keep what the head needs, and return the firmness: few labels are only a rough guide."""
        labeled = codes != UNLABELED
        self.class_prior_ = normalize(self._prior_weights(codes[labeled])[None])[0]
        self._labeled = counts[labeled], codes[labeled], *(view[labeled] for view in views)
        self._common_words = np.argsort(-np.bincount(counts.indices, minlength=1), kind="stable")[:HEAD_WORDS]
        labels_per_class = labeled.sum() / len(self.classes_)
        self._trust = self._full_trust / np.sqrt(max(labels_per_class, 1))
        return labels_per_class / (labels_per_class + 1)

    def _with_head(self, from_plsa: NDArray, features: csr_array) -> NDArray:
        if self.head_ is None:
            return from_plsa
        return normalize(self.head_.predict_proba(features) * (from_plsa + 0.001) ** self._trust)

    def _finish(self) -> None:
        counts, codes, *views = self._labeled
        self.head_ = None
        if len(set(codes)) == len(self.classes_):  # in TwoViewPLSA, a class may have no label
            features = self._head_features(counts, self._fold_leveled(counts), *views)
            with thread_pools().limit(limits=1):  # on so small a problem, threads only wait for each other
                self.head_ = Logistic(**self._head_settings).fit(features, codes)

    def _fold_leveled(self, counts: csr_array) -> NDArray:
        return fold_in(Documents(counts, len(self.word_given_aspect_)), self.word_given_aspect_, FOLDING_STEPS)

    def _sharpened(self, mixtures: NDArray) -> NDArray:
        return normalize((self._class_given_doc(mixtures).astype(np.float64) + 1e-6) ** POWER)

    def _head_features(self, counts: csr_array, mixtures: NDArray, *views: NDArray) -> csr_array:
        dense = csr_array(np.hstack([ASPECT_FEATURE_WEIGHT * np.sqrt(mixtures), *views]))
        return hstack([unit_length(counts[:, self._common_words]), dense], format="csr", dtype=np.float64)

    def _prior_weights(self, codes: NDArray) -> NDArray:
        if self.class_prior is None:
            return prior_weights(codes, len(self.classes_))
        return check_prior(self.class_prior, self.classes_.tolist())
