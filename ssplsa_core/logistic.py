"""scikit-learn's logistic regression, under one name for its penalty in every version."""

import warnings
from typing import Self

from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression


class Logistic(ClassifierMixin, BaseEstimator):
    """`LogisticRegression` with a given C. scikit-learn 1.10 replaces C by alpha = 1/C, and older ones have only C.

    Parameters
    ----------
    C : float
        The larger it is, the weaker is the penalty on large weights.
    class_weight : "balanced" or None
        "balanced" gives every class the same total weight.

    Examples
    --------
    >>> Logistic(C=10).fit([[1, 0], [0, 1]], ["food", "music"]).predict([[2, 1]]).tolist()
    ['food']
    """

    def __init__(self, C: float = 1.0, class_weight: str | None = None) -> None:
        self.C = C
        self.class_weight = class_weight

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        regression = LogisticRegression(class_weight=self.class_weight, max_iter=1000)
        penalty = {"alpha": 1 / self.C} if "alpha" in regression.get_params() else {"C": self.C}
        with warnings.catch_warnings():
            # scikit-learn suspects a regression target when there are under two labels per class. Here that is usual.
            warnings.filterwarnings("ignore", "The number of unique classes")
            self.regression_ = regression.set_params(**penalty).fit(X, y)
        self.classes_ = regression.classes_
        self.coef_ = regression.coef_
        self.intercept_ = regression.intercept_
        return self

    def predict_proba(self, X: ArrayLike) -> NDArray:
        return self.regression_.predict_proba(X)

    def predict(self, X: ArrayLike) -> NDArray:
        return self.regression_.predict(X)
