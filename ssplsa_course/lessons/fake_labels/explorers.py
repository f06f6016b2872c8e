"""The fake-label model: how much of each aspect is labeled, and what λ does to the predictions."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from ssplsa_core import FakeLabelPLSA
from ssplsa_core.em import normalize
from ssplsa_core.experiments.protocol import AnyCorpus, cached_corpus, make_task
from ssplsa_course.kit.controls import Slider, aspects_slider, corpus_choice, ratio_slider, seed_slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import BLACK, BLUE, RED, SERIES_COLORS, fix_margins, new_figure, percent


class Fit(NamedTuple):
    labeled_fraction: NDArray  # 1 − P(y₀|α)
    label_given_doc: NDArray  # P(z|x) of the test documents
    is_correct: NDArray
    supervised_accuracy: float
    known_fraction: float  # of the training documents, before any label is hidden


@lru_cache(maxsize=64)
def fit(corpus: AnyCorpus, n_aspects: int, ratio: float, seed: int) -> Fit:
    """Everything that does not depend on λ."""
    task = make_task(corpus, ratio, seed)
    model = FakeLabelPLSA(n_aspects, random_state=seed)
    snapshots = model.iterate(task.X_train, task.y_train)
    supervised = next(snapshots)
    for _ in snapshots:  # not kept: fresh memory for each would slow the fit
        pass
    label_given_doc = model.fold_in(task.X_test).astype(float) @ model.label_given_aspect_
    is_correct = model.classes_[label_given_doc[:, :-1].argmax(axis=1)] == task.y_test
    accuracy = supervised.score(task.X_test, task.y_test)
    known_fraction = float(np.mean(task.y_oracle >= 0))
    return Fit(model.class_given_aspect_.sum(axis=1), label_given_doc, is_correct, accuracy, known_fraction)


def confidence(label_given_doc: NDArray, fake_weight: float) -> NDArray:
    """The probability of each document's predicted class."""
    return normalize(label_given_doc[:, :-1] + fake_weight * label_given_doc[:, -1:]).max(axis=1)


def draw_fake_label(corpus: AnyCorpus, n_aspects: int, ratio: float, fake_weight: float, seed: int) -> Figure:
    labeled_fraction, label_given_doc, is_correct, supervised_accuracy, known_fraction = fit(
        cached_corpus(corpus), n_aspects, ratio, seed
    )
    title = f"Accuracy: {is_correct.mean():.1%} with the fake label, {supervised_accuracy:.1%} from the labels alone"
    figure, (aspects, predictions) = new_figure(title, columns=2)
    fix_margins(figure, left=0.105, right=0.98, top=0.82, wspace=0.27)
    edges = np.arange(n_aspects + 1)
    aspects.stairs(np.sort(labeled_fraction)[::-1], edges, fill=True, color=SERIES_COLORS["fake label"])
    aspects.axhline(ratio * known_fraction, color=BLACK, linestyle="--", linewidth=1.5, label="labeled ratio")
    aspects.set(title="aspects", xlim=(0, n_aspects))
    aspects.set(xlabel="aspects, most labeled first", ylabel="labeled fraction")
    aspects.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    aspects.yaxis.set_major_formatter(lambda fraction, _: percent(fraction))
    aspects.legend(loc="upper right")

    confidences, bins = np.minimum(confidence(label_given_doc, fake_weight), 1), np.linspace(0, 1, 21)
    for chosen, color, name in ((is_correct, BLUE, "correct"), (~is_correct, RED, "wrong")):
        counts, _ = np.histogram(confidences[chosen], bins)
        predictions.stairs(counts, bins, color=color, fill=name == "correct", linewidth=2.5, label=name)
    predictions.set(title="predictions", xlim=(0, 1), xticks=(0, 0.5, 1))
    predictions.set(xlabel=f"confidence, at λ = {fake_weight:g}", ylabel="test documents")
    predictions.legend(loc="best")
    return figure


fake_label_explorer = Explorer(
    draw_fake_label,
    alt="The labeled fraction of each aspect, and a histogram of the confidence of correct and wrong predictions.",
    corpus=corpus_choice(),
    n_aspects=aspects_slider((1, 2, 3, 4)),
    ratio=ratio_slider((0.003, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)),
    fake_weight=Slider("λ", (0, 0.0001, 0.001, 0.01, 0.1, 1), start=3),
    seed=seed_slider(),
).on_site(
    dict(n_aspects=..., ratio=...),
    dict(fake_weight=..., ratio=...),
    dict(fake_weight=..., seed=range(5)),
    dict(corpus=..., ratio=...),
    dict(corpus=..., fake_weight=...),
)
