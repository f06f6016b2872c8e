"""What each word of a sentence contributes to naive Bayes' prediction."""

from functools import cache
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy.special import softmax

from ssplsa_core import NaiveBayesEM
from ssplsa_core.corpora.words import fold, split_words
from ssplsa_core.experiments.protocol import cached_corpus
from ssplsa_course.kit.controls import Slider, TextBox
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import BLACK, CLASS_COLORS, PALE, as_typed, new_figure

MOST_WORDS = 10
EXAMPLES = ("The food was great but the service was awful", "not good", "not bad", "awful", "awful awful awful", "")


class Reading(NamedTuple):
    """What naive Bayes makes of one text."""

    names: list[str]  # the prior, then the words
    evidence: NDArray  # (names, classes); the columns sum to the log scores, up to one constant
    unknown: list[str]


@cache
def sentiment_model(smoothing: float) -> NaiveBayesEM:
    posts = cached_corpus("sentiment")
    return NaiveBayesEM(max_iter=0, smoothing=smoothing).fit(posts.counts.astype(float), posts.labels)


def read_text(text: str, smoothing: float) -> Reading:
    """The contributions of the words in their order. In a long text, the weakest are added together."""
    posts, model = cached_corpus("sentiment"), sentiment_model(smoothing)
    column = {word: index for index, word in enumerate(posts.vocabulary)}
    words = dict.fromkeys(split_words(fold(text)))
    known = [word for word in words if word in column]
    columns = [column[word] for word in known]
    counts = posts.count([text]).toarray()[0, columns]
    terms = counts[:, None] * np.log(model.word_given_class_.T[columns])
    names = [_shorten(word, 12) + (f" ×{n:,}" if n > 1 else "") for word, n in zip(known, counts, strict=True)]
    if len(known) > MOST_WORDS:
        strongest, rest = np.split(np.argsort(-np.ptp(terms, axis=1), kind="stable"), [MOST_WORDS - 1])
        strongest.sort()
        names = [*(names[row] for row in strongest), f"({len(rest):,} others)"]
        terms = np.vstack([terms[strongest], terms[rest].sum(axis=0)])
    terms = np.vstack([np.log(model.class_prior_), terms])
    unknown = [word for word in words if word not in column]
    return Reading(["(prior)", *names], terms - terms.mean(axis=1, keepdims=True), unknown)


def _shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _ignored(unknown: list[str]) -> str:
    # The font lacks many alphabets, so only words in Latin letters are spelled out.
    drawable = (word if max(word) <= "ſ" else "…" for word in unknown)
    return f"not in the vocabulary ({len(unknown):,}): {_shorten(', '.join(drawable), 30)}" if unknown else ""


def _as_percent(probability: float) -> str:
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"


def draw_evidence(text: str, smoothing: float) -> Figure:
    names, evidence, unknown = read_text(text, smoothing)
    class_names, posterior = cached_corpus("sentiment").class_names, softmax(evidence.sum(axis=0))
    title = f"Prediction: {class_names[posterior.argmax()]} ({_as_percent(posterior.max())})"
    if len(names) == 1:
        title += ", from the prior alone"
    figure, (words, prediction) = new_figure(title, columns=2, height=4.2, width_ratios=[4, 1])

    width, colors = 0.8 / len(class_names), CLASS_COLORS[: len(class_names)]
    for label, name in enumerate(class_names):
        centers = np.arange(len(names)) - 0.4 + width * (label + 0.5)
        words.bar(centers, evidence[:, label], width, color=colors[label], label=name)
    words.set_xticks(range(len(names)), map(as_typed, names), rotation=35, ha="right", rotation_mode="anchor")
    words.vlines(np.arange(len(names)) + 0.5, 0, 1, color=PALE, linewidth=1, transform=words.get_xaxis_transform())
    words.axhline(0, color=BLACK, linewidth=1)
    reach = max(2, 1.05 * np.abs(evidence).max())
    words.set(xlim=(-0.5, max(len(names), 5) - 0.5), ylim=(-reach, reach), ylabel="contribution to a class")
    words.set_xlabel(as_typed(_ignored(unknown)))
    words.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=len(class_names), borderaxespad=0)

    bars = prediction.bar(range(len(class_names)), posterior, color=colors)
    prediction.bar_label(bars, [_as_percent(probability) for probability in posterior], size=12)
    prediction.set_xticks(range(len(class_names)), class_names, rotation=35, ha="right", rotation_mode="anchor")
    prediction.set(ylim=(0, 1.1), yticks=[], ylabel="posterior P(y | x)")
    prediction.spines["left"].set_visible(False)
    return figure


evidence_explorer = Explorer(
    draw_evidence,
    alt="Bars for each word of a sentence: its contribution to each class. Then the probability of each class.",
    text=TextBox("text", EXAMPLES),
    smoothing=Slider("smoothing", (0.001, 0.01, 0.1, 1, 10, 100), start=3),
).on_site(dict(text=..., smoothing=...))
