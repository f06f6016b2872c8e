"""Temperature scaling: P(y|x) to the power 1/T, with T fitted to labels that the model has not seen."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator

from ssplsa_core.checks import check_probabilities
from ssplsa_core.labels import as_labels, is_labeled

LOG_TEMPERATURES = np.linspace(-2, 6, 161)
PRIOR_WIDTH = 0.1  # of a Cauchy prior on log T, so that a few labels correct only a large miscalibration
SMALLEST = 1e-30  # replaces a probability that was rounded to 0, since every power of 0 is 0


def at_temperature(probabilities: NDArray, temperature: float) -> NDArray:
    return softmax(np.log(probabilities.astype(float) + SMALLEST) / temperature, axis=1)


def fit_temperature(y: ArrayLike, probabilities: ArrayLike, classes: ArrayLike | None = None) -> float:
    """T from the posterior mean of log T. A value above 1 means that the model was overconfident."""
    codes, table = check_probabilities(y, probabilities, classes)
    rows, log_table = np.arange(len(codes)), np.log(table.astype(float) + SMALLEST)
    log_likelihoods = [log_softmax(log_table / t, axis=1)[rows, codes].sum() for t in np.exp(LOG_TEMPERATURES)]
    posterior = softmax(log_likelihoods - np.log1p((LOG_TEMPERATURES / PRIOR_WIDTH) ** 2))
    return float(np.exp(posterior @ LOG_TEMPERATURES))


@dataclass(frozen=True)
class Calibrated:
    """A fitted model and its temperature. It predicts the same classes, with other probabilities."""

    model: BaseEstimator
    temperature: float

    @property
    def classes_(self) -> NDArray:
        return self.model.classes_

    def predict(self, X: ArrayLike) -> NDArray:
        return self.model.predict(X)

    def predict_proba(self, X: ArrayLike) -> NDArray:
        return at_temperature(self.model.predict_proba(X), self.temperature)


def calibrate(model: BaseEstimator, X: ArrayLike, y: ArrayLike) -> Calibrated:
    """Calibrate any fitted classifier on the labeled rows of `X`: a random sample that it was not trained on.

    Returns an object with `predict`, `predict_proba`, `classes_` and `temperature`. The model is not changed.

    >>> from ssplsa_core import NaiveBayesEM
    >>> model = NaiveBayesEM().fit([[9, 0], [0, 9]], ["food", "music"])
    >>> calibrate(model, [[5, 0], [0, 5], [4, 1], [1, 4]], ["food", "music", "food", "food"]).temperature > 10
    True
    """
    labels, probabilities = as_labels(y), model.predict_proba(X)
    if len(labels) != len(probabilities) or not (labeled := is_labeled(labels)).any():
        raise ValueError(f"Give y an entry for each of the {len(probabilities)} documents, and label at least one.")
    if unknown := set(labels[labeled].tolist()) - set(model.classes_.tolist()):
        raise ValueError(f"The model never learned the class {unknown.pop()!r}. Train it on that class, or omit it.")
    return Calibrated(model, fit_temperature(labels[labeled], probabilities[labeled], model.classes_))
