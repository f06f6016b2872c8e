"""The PLSA classifier on Reuters: its scores beside naive Bayes, and the aspects of one class."""

from functools import lru_cache

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ssplsa_core import NaiveBayesEM, PLSAClassifier
from ssplsa_core.experiments.protocol import cached_corpus, make_task
from ssplsa_core.metrics import f1
from ssplsa_course.kit.controls import Choice, Slider, ratio_slider, seed_slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import SERIES_COLORS, fix_margins, new_figure
from ssplsa_course.kit.word_lists import plot_word_lists

TOPICS = ("crude", "acq", "earn", "grain", "interest", "money-fx", "ship", "trade")
AVERAGES = {"accuracy": "micro", "macro-F1": "macro"}  # with one class per document, micro-F1 is the accuracy
MAX_ASPECTS_PER_CLASS = 6


@lru_cache(maxsize=32)
def compare(n_aspects: int, ratio: float, smoothing: float, seed: int) -> tuple[NDArray, NDArray, dict[str, list]]:
    """P(w|α), the number of labeled documents in each class, and each model's accuracy and macro-F1."""
    task = make_task("reuters", ratio, seed)
    plsa = PLSAClassifier(n_aspects, smoothing=smoothing, random_state=seed)
    scores = {}
    for name, model in {"naive Bayes": NaiveBayesEM(max_iter=0, smoothing=smoothing), "supervised PLSA": plsa}.items():
        predicted = model.fit(task.X_train, task.y_train).predict(task.X_test)
        scores[name] = [f1(task.y_test, predicted, average) for average in AVERAGES.values()]
    return plsa.word_given_aspect_, np.bincount(task.y_train[task.y_train >= 0]), scores


def top_words(probabilities: NDArray, vocabulary: NDArray) -> str:
    if probabilities.max() < 2 * probabilities.min():
        return "(empty: only the smoothing)"
    return " ".join(vocabulary[np.argsort(-probabilities, kind="stable")[:6]])


def draw_aspects(n_aspects: int, ratio: float, smoothing: float, topic: str, seed: int) -> Figure:
    reuters = cached_corpus("reuters")
    word_given_aspect, n_labeled, scores = compare(n_aspects, ratio, smoothing, seed)
    (bayes, _), (plsa, _) = scores.values()
    title = f"{n_labeled.sum():,} labels: the accuracy is {plsa:.1%} for PLSA and {bayes:.1%} for naive Bayes"
    figure, (bars_panel, words_panel) = new_figure(title, columns=2, width_ratios=(2, 3))
    fix_margins(figure, left=0.07, right=0.996, bottom=0.08, top=0.84, wspace=0.022)
    for shift, (name, values) in zip((-0.2, 0.2), scores.items(), strict=True):
        bars = bars_panel.bar(np.arange(2) + shift, values, 0.4, color=SERIES_COLORS[name], label=name)
        bars_panel.bar_label(bars, fmt="{:.2f}")
    bars_panel.set_xticks(range(2), list(AVERAGES))
    bars_panel.set(ylim=(0, 1.45), yticks=(0, 0.5, 1), ylabel="score on the test set")
    bars_panel.legend(loc="upper left", borderaxespad=0)

    y, n_classes = list(reuters.class_names).index(topic), len(reuters.class_names)
    own_aspects = range(y, n_aspects, n_classes)
    lines = [f"{aspect}:  {top_words(word_given_aspect[aspect], reuters.vocabulary)}" for aspect in own_aspects]
    plot_word_lists(words_panel, lines, MAX_ASPECTS_PER_CLASS)
    words_panel.set_title(f"aspects of “{topic}” ({n_labeled[y]:,} labeled)", loc="left")
    return figure


aspects_explorer = Explorer(
    draw_aspects,
    alt="The test scores of naive Bayes and the PLSA classifier, beside the top words of one class's aspects.",
    n_aspects=Slider("aspects |A|", [len(TOPICS) * n for n in range(1, MAX_ASPECTS_PER_CLASS + 1)], start=1),
    ratio=ratio_slider(),
    smoothing=Slider("smoothing", (0.01, 0.1, 1.0)),
    topic=Choice("class", TOPICS),
    seed=seed_slider(),
).on_site(
    dict(n_aspects=..., ratio=(0.01, 0.4), smoothing=(0.01, 0.1)),
    dict(n_aspects=..., ratio=...),
    dict(n_aspects=(8, 16), smoothing=...),
    dict(n_aspects=(8, 16), smoothing=(0.01, 0.1), seed=range(3)),
    dict(topic=...),
    dict(n_aspects=(48,), ratio=(0.01, 0.4), topic=...),
)
