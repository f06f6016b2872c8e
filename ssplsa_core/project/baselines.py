"""The methods that a project's model is compared with, all fitted to the same labels."""

import json
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ssplsa_core.balanced import BalancedPLSA
from ssplsa_core.experiments.baselines import BASELINES, Baseline
from ssplsa_core.experiments.features import Features, Parts
from ssplsa_core.experiments.search import chosen_settings
from ssplsa_core.labels import UNLABELED
from ssplsa_core.logistic import Logistic
from ssplsa_core.mislabeling import MislabelingPLSA
from ssplsa_core.project.labels import Labels
from ssplsa_core.representations import centered


def predictions(labels: Labels, taught: NDArray[np.intp], seed: int) -> dict[str, NDArray]:
    """Each method's classes for the test sample, from the labels of the rows `taught`. The project's model is first."""
    X_test = labels.corpus.counts[labels.sample]
    own = labels.fit(labels.train, taught).predict(X_test)
    X, y = labels.training_data(labels.train, taught)
    labeled = y != UNLABELED
    n_words = len(labels.corpus.vocabulary)
    words = Parts(X[:, :n_words], X_test[:, :n_words])

    found = {type(labels.model).__name__: own, "majority class": np.full(len(own), np.bincount(y[labeled]).argmax())}
    features = Features(words, seed)
    for name in ("naive Bayes", "linear SVM", "naive Bayes with EM"):
        found[name] = _tuned(name).predict(features, y)
    found["MislabelingPLSA"] = MislabelingPLSA(random_state=seed).fit(words.train, y).predict(words.test)
    if X.shape[1] > n_words:
        found["BalancedPLSA"] = BalancedPLSA(random_state=seed).fit(words.train, y).predict(words.test)
        center = X[:, n_words:].mean(axis=0)
        train, test = (centered(part[:, n_words:].toarray(), center) for part in (X[labeled], X_test))
        found["vectors + logistic"] = Logistic(C=10, class_weight="balanced").fit(train, y[labeled]).predict(test)
    return found


@cache
def _tuned(name: str) -> Baseline:
    """With the settings that won the course's own search, since the user's test set must decide none."""
    return BASELINES[name].with_settings(**json.loads(chosen_settings(name)))
