"""Reuters with no labels: what the class proportions that we claim do to the predictions."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ssplsa_core import TwoViewPLSA
from ssplsa_core.corpora.vectors import load_class_vectors, load_descriptions
from ssplsa_core.experiments.protocol import TEST_RATIO, Task, cached_corpus, two_view_corpus
from ssplsa_core.labels import UNLABELED
from ssplsa_core.splits import hold_out
from ssplsa_course.kit.controls import Slider, seed_slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import fix_margins, percent
from ssplsa_course.lessons.pretrained_representations.figures import shares_figure

POOL_STRIDE = 3  # every third training article is kept
ITERATIONS = 4


@cache
def _small_task(seed: int) -> Task:
    reuters = two_view_corpus("reuters")
    train, test = hold_out(reuters.labels, TEST_RATIO, groups=reuters.text_ids, random_state=seed)
    pool = train[::POOL_STRIDE]
    X_pool, X_test = (reuters.counts[rows] for rows in (pool, test))
    return Task(X_pool, np.full(len(pool), UNLABELED), X_test, reuters.labels[test], reuters.labels[pool])


def claimed_shares(labels: NDArray, evenness: float) -> NDArray:
    true_shares = np.bincount(labels) / len(labels)
    return (1 - evenness) * true_shares + evenness / len(true_shares)


def draw_shares(evenness: float, seed: int) -> Figure:
    task = _small_task(seed)
    claimed = claimed_shares(task.y_oracle, evenness)
    class_words = cached_corpus("reuters").count(load_descriptions("reuters").values())
    model = TwoViewPLSA(
        class_vectors=load_class_vectors("reuters"), class_words=class_words, class_prior=claimed, random_state=seed
    )
    predicted = model.set_params(max_iter=ITERATIONS).fit(task.X_train).predict(task.X_test)
    title = f"With this claim and no labels, {np.mean(predicted == task.y_test):.1%} of the test articles are right"
    figure = shares_figure(title, task.y_test, predicted, cached_corpus("reuters").class_names, claimed)
    fix_margins(figure, left=0.08)
    return figure


shares_explorer = Explorer(
    draw_shares,
    alt="Bars for each Reuters topic: its true share and its predicted share, with a line at the share that we claim.",
    evenness=Slider("towards even", (0, 0.1, 0.25, 0.5, 0.75, 1), text=percent),
    seed=seed_slider(),
).on_site(dict(evenness=..., seed=range(3)))
