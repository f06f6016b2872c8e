"""One run of the experiments: its settings in, its rows of the results out."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ssplsa_core import ActiveLearner, BalancedPLSA, FakeLabelPLSA, MislabelingPLSA, PLSAClassifier
from ssplsa_core.classifier import AspectClassifier
from ssplsa_core.corpora.vectors import ENCODED, load_class_vectors, load_descriptions
from ssplsa_core.experiments.baselines import BASELINES
from ssplsa_core.experiments.features import features_of
from ssplsa_core.experiments.named_corpora import corpus_named
from ssplsa_core.experiments.protocol import AnyCorpus, Task, cached_corpus, corpus_name, make_task, two_view_corpus
from ssplsa_core.experiments.vector_baselines import VECTOR_BASELINES, nearest_description
from ssplsa_core.labels import UNLABELED
from ssplsa_core.metrics import f1
from ssplsa_core.two_view import TwoViewPLSA

MODELS: dict[str, Callable[..., AspectClassifier]] = {
    "supervised PLSA": PLSAClassifier,
    "fake label": FakeLabelPLSA,
    "hard, ỹ fixed": partial(MislabelingPLSA, relabel=False),
    "soft, ỹ fixed": partial(MislabelingPLSA, clustering="soft", relabel=False),
    "mislabeling, hard": MislabelingPLSA,
    "mislabeling, soft": partial(MislabelingPLSA, clustering="soft"),
    "balanced": BalancedPLSA,
}
TWO_VIEWS = "two views"
WITHOUT_LABELS = NEAREST, ESTIMATED_PROPORTIONS, TRUE_PROPORTIONS = (
    "nearest description",
    "two views, estimated proportions",
    "two views, true proportions",
)
WITH_VECTORS = (TWO_VIEWS, *VECTOR_BASELINES, *WITHOUT_LABELS)
NAMING_COLUMNS = ("experiment", "corpus", "method", "draw", "ratio", "per_class", "seed", "n_aspects", "strategy")

ResultRow = dict[str, Any]


class Run(NamedTuple):
    """One job. `method` is `TWO_VIEWS` or in `MODELS`, `BASELINES`, `VECTOR_BASELINES` or `WITHOUT_LABELS`."""

    experiment: str
    corpus: AnyCorpus  # a name, a Corpus or a path
    method: str
    ratio: float | None  # None if `per_class` says how many labels there are
    seed: int
    n_aspects: int | None = None  # None: the model's default
    strategy: str | None = None  # for active learning: its name, or "default". With a ratio of 0 it starts unlabeled
    batch_size: int = 0
    n_batches: int = 0
    settings: str = ""  # JSON: the parameters that differ from the method's own
    draw: str = "stratified"  # how the labels are chosen, as in `make_task`
    per_class: int | None = None


def check_method(run: Run) -> None:
    """Refuse a method that does not exist, or that the run's corpus has no vectors for."""
    if run.method not in (known := [*MODELS, *BASELINES, *WITH_VECTORS]):
        raise ValueError(f"No method is called {run.method!r}. Choose from {known}.")
    if run.method in WITH_VECTORS and not (isinstance(run.corpus, str) and run.corpus.strip().lower() in ENCODED):
        raise ValueError(
            f"The method {run.method!r} needs sentence vectors, which ship with {', '.join(ENCODED)}, and not with "
            f"{corpus_name(run.corpus)}. Choose another method, or fit TwoViewPLSA to the vectors of encode_texts."
        )


def perform(run: Run, webkb: str | None = None) -> list[ResultRow]:
    """One row for a fit; for active learning, one at the start and one after each batch."""
    check_method(run)
    corpus = two_view_corpus(str(run.corpus)) if run.method in WITH_VECTORS else corpus_named(run.corpus, webkb)
    task = make_task(corpus, run.ratio, run.seed, per_class=run.per_class, draw=run.draw)
    if run.ratio == 0 and (run.method in WITHOUT_LABELS or run.strategy is not None):
        task = task._replace(y_train=np.full_like(task.y_train, UNLABELED))
    settings = json.loads(run.settings or "{}")

    def row(predicted: NDArray, n_queries: int = 0) -> ResultRow:
        names = {name: getattr(run, name) for name in NAMING_COLUMNS} | {"corpus": corpus_name(run.corpus)}
        n_labeled = int(np.count_nonzero(task.y_train != UNLABELED)) + n_queries
        scores = {f"{average}_f1": round(f1(task.y_test, predicted, average), 4) for average in ("micro", "macro")}
        searched = {"settings": run.settings} if run.settings else {}
        return names | {"n_queries": n_queries, "n_labeled": n_labeled} | scores | searched

    if run.method in WITHOUT_LABELS:
        return [row(_from_descriptions(task, run))]
    if baseline := (BASELINES | VECTOR_BASELINES).get(run.method):
        return [row(baseline.with_settings(**settings).predict(features_of(corpus, run.seed), task.y_train))]
    make_model = TwoViewPLSA if run.method == TWO_VIEWS else MODELS[run.method]
    model = make_model(run.n_aspects, random_state=run.seed).set_params(**settings)
    if run.strategy is None:
        return [row(model.fit(task.X_train, task.y_train).predict(task.X_test))]
    strategy = None if run.strategy == "default" else run.strategy
    learner = ActiveLearner(model, task.X_train, task.y_train, strategy, random_state=run.seed)
    rows = []
    n_queries = 0
    has_answer = task.y_oracle != UNLABELED
    for batch in range(run.n_batches + 1):
        if batch:
            ranked = learner.query(run.batch_size + int(np.count_nonzero(~has_answer)))
            asked = ranked[has_answer[ranked]][: run.batch_size]
            learner.teach(asked, task.y_oracle[asked])
            n_queries += len(asked)
        if hasattr(learner.model, "classes_"):  # there is no model until two classes have a label
            rows.append(row(learner.model.predict(task.X_test), n_queries))
    return rows


def _from_descriptions(task: Task, run: Run) -> NDArray:
    """Predictions from no label at all. The true proportions are the one thing read from the oracle."""
    class_vectors = load_class_vectors(str(run.corpus))
    if run.method == NEAREST:
        return nearest_description(task.X_test[:, -class_vectors.shape[1] :].toarray(), class_vectors)
    prior = np.bincount(task.y_oracle) if run.method == TRUE_PROPORTIONS else None
    class_words = cached_corpus(run.corpus).count(load_descriptions(str(run.corpus)).values())
    model = TwoViewPLSA(class_vectors=class_vectors, class_words=class_words, class_prior=prior, random_state=run.seed)
    return model.fit(task.X_train).predict(task.X_test)
