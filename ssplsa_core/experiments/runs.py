"""One run of the experiments: its settings in, its rows of the results out."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ssplsa_core import ActiveLearner, BalancedPLSA, Corpus, FakeLabelPLSA, MislabelingPLSA, PLSAClassifier
from ssplsa_core.classifier import AspectClassifier
from ssplsa_core.experiments.peers import PEERS
from ssplsa_core.experiments.protocol import cached_corpus, make_task
from ssplsa_core.labels import UNLABELED
from ssplsa_core.metrics import f1

MODELS: dict[str, Callable[..., AspectClassifier]] = {
    "supervised PLSA": PLSAClassifier,
    "fake label": FakeLabelPLSA,
    "hard, ỹ fixed": partial(MislabelingPLSA, relabel=False),
    "soft, ỹ fixed": partial(MislabelingPLSA, clustering="soft", relabel=False),
    "mislabeling, hard": MislabelingPLSA,
    "mislabeling, soft": partial(MislabelingPLSA, clustering="soft"),
    "balanced": BalancedPLSA,
}
PC_AND_MAC = ("comp.sys.ibm.pc.hardware", "comp.sys.mac.hardware")
NAMING_COLUMNS = ("experiment", "corpus", "method", "ratio", "seed", "n_aspects", "strategy")

Row = dict[str, Any]


class Run(NamedTuple):
    """The settings of one job. `method` names one of `MODELS` or `PEERS`."""

    experiment: str
    corpus: str
    method: str
    ratio: float
    seed: int
    n_aspects: int | None = None  # None: the model's default
    strategy: str | None = None
    batch_size: int = 0
    n_batches: int = 0
    settings: str = ""  # JSON: the parameters that differ from the method's own


@cache
def corpus_named(name: str, webkb: str | None = None) -> Corpus:
    """A corpus of `load_corpus`, or `pc_vs_mac`: two close newsgroups, in place of the talk's private XLS."""
    if name != "pc_vs_mac":
        return cached_corpus(name, webkb) if name == "webkb" else cached_corpus(name)
    newsgroups = cached_corpus("newsgroups")
    pair = newsgroups.take(np.isin(newsgroups.class_names[newsgroups.labels], PC_AND_MAC))
    words = np.flatnonzero((pair.counts > 0).sum(axis=0) >= 5)
    class_names, labels = np.unique(pair.class_names[pair.labels], return_inverse=True)
    counts, vocabulary = pair.counts[:, words], pair.vocabulary[words]
    return replace(pair, counts=counts, labels=labels, class_names=class_names, vocabulary=vocabulary)


def perform(run: Run, webkb: str | None = None) -> list[Row]:
    """One row for a fit; for active learning, one at the start and one after each batch."""
    task = make_task(corpus_named(run.corpus, webkb), run.ratio, run.seed)
    settings = json.loads(run.settings or "{}")

    def row(predicted: NDArray, n_queries: int = 0) -> Row:
        names = {name: getattr(run, name) for name in NAMING_COLUMNS}
        n_labeled = int(np.count_nonzero(task.y_train != UNLABELED)) + n_queries
        scores = {f"{average}_f1": round(f1(task.y_test, predicted, average), 4) for average in ("micro", "macro")}
        searched = {"settings": run.settings} if run.settings else {}
        return names | {"n_queries": n_queries, "n_labeled": n_labeled} | scores | searched

    if run.method in PEERS:
        return [row(PEERS[run.method].with_settings(**settings)(task, run.seed))]
    model = MODELS[run.method](run.n_aspects, random_state=run.seed).set_params(**settings)
    if run.strategy is None:
        return [row(model.fit(task.X_train, task.y_train).predict(task.X_test))]
    learner = ActiveLearner(model, task.X_train, task.y_train, run.strategy, random_state=run.seed)
    rows = [row(learner.model.predict(task.X_test))]
    for batch in range(1, run.n_batches + 1):
        asked = learner.query(run.batch_size)
        learner.teach(asked, task.y_oracle[asked])
        rows.append(row(learner.model.predict(task.X_test), batch * run.batch_size))
    return rows
