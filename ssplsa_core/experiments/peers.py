"""The usual methods that the course's models are compared with, built from scikit-learn's parts."""

from collections.abc import Callable
from functools import partial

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
    task = _tf_idf(task)
    lsa = make_pipeline(TruncatedSVD(min(LSA_DIMENSIONS, *task.X_train.shape), random_state=seed), Normalizer())
    return task._replace(X_train=lsa.fit_transform(task.X_train), X_test=lsa.transform(task.X_test))


def _from_labeled(model: LinearSVC | LogisticRegression, task: Task) -> NDArray:
    labeled = task.y_train != UNLABELED
    return model.fit(task.X_train[labeled], task.y_train[labeled]).predict(task.X_test)
