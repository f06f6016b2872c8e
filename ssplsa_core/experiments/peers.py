"""The usual methods that the course's models are compared with, built from scikit-learn's parts."""

from collections.abc import Callable
from functools import partial

import joblib
from numpy.typing import NDArray
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer
from sklearn.semi_supervised import LabelSpreading, SelfTrainingClassifier
from sklearn.svm import LinearSVC

from ssplsa_core.experiments.protocol import Task
from ssplsa_core.labels import UNLABELED
from ssplsa_core.naive_bayes import NaiveBayesEM

Method = Callable[[Task, int], NDArray]  # from a task and a seed to the predictions for its test documents
LSA_DIMENSIONS = 100

_last_lsa: dict[str, tuple[NDArray, NDArray]] = {}


def naive_bayes(task: Task, seed: int, max_iter: int) -> NDArray:
    # 0.1 suits both naive Bayes peers better than the PLSA models' smoothing does.
    return NaiveBayesEM(max_iter=max_iter, smoothing=0.1).fit(task.X_train, task.y_train).predict(task.X_test)


def linear_svm(task: Task, seed: int) -> NDArray:
    return _from_labeled(LinearSVC(class_weight="balanced", random_state=seed), _tf_idf(task))


def self_training(task: Task, seed: int) -> NDArray:
    task = _tf_idf(task)
    model = SelfTrainingClassifier(SGDClassifier(loss="log_loss", alpha=1e-5, random_state=seed))
    return model.fit(task.X_train, task.y_train).predict(task.X_test)


def lsa_logistic(task: Task, seed: int) -> NDArray:
    return _from_labeled(LogisticRegression(C=10, class_weight="balanced", max_iter=1000), _lsa(task, seed))


def lsa_spreading(task: Task, seed: int) -> NDArray:
    task = _lsa(task, seed)
    model = LabelSpreading(kernel="knn", n_neighbors=15, alpha=0.8, max_iter=100)
    return model.fit(task.X_train, task.y_train).predict(task.X_test)


PEERS: dict[str, Method] = {
    "naive Bayes": partial(naive_bayes, max_iter=0),
    "naive Bayes with EM": partial(naive_bayes, max_iter=30),
    "linear SVM": linear_svm,
    "self-training": self_training,
    "LSA + logistic": lsa_logistic,
    "LSA + label spreading": lsa_spreading,
}


def _tf_idf(task: Task) -> Task:
    weighting = TfidfTransformer(sublinear_tf=True).fit(task.X_train)
    return task._replace(X_train=weighting.transform(task.X_train), X_test=weighting.transform(task.X_test))


def _lsa(task: Task, seed: int) -> Task:
    # LSA ignores the labels, so one serves both peers at every ratio. It is most of their time.
    key = joblib.hash((task.X_train, task.X_test, seed))
    if (vectors := _last_lsa.get(key)) is None:
        weighted, size = _tf_idf(task), min(LSA_DIMENSIONS, *task.X_train.shape)
        lsa = make_pipeline(TruncatedSVD(size, random_state=seed), Normalizer())
        vectors = lsa.fit_transform(weighted.X_train), lsa.transform(weighted.X_test)
        _last_lsa.clear()
        _last_lsa[key] = vectors
    return task._replace(X_train=vectors[0], X_test=vectors[1])


def _from_labeled(model: LinearSVC | LogisticRegression, task: Task) -> NDArray:
    labeled = task.y_train != UNLABELED
    return model.fit(task.X_train[labeled], task.y_train[labeled]).predict(task.X_test)
