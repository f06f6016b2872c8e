"""What a temperature does to a model's confidence, and what it leaves alone."""

from functools import lru_cache

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ssplsa_core import BalancedPLSA, Corpus, NaiveBayesEM, metrics
from ssplsa_core.calibration import at_temperature
from ssplsa_core.experiments.protocol import AnyCorpus, cached_corpus, make_task
from ssplsa_course.kit.controls import Choice, Slider, corpus_choice, ratio_slider, seed_slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import BLUE, RED, fix_margins, new_figure
from ssplsa_course.lessons.how_sure.figures import MODEL_COLORS, plot_reliability

BINS = np.linspace(0, 1, 21)


@lru_cache(maxsize=64)
def predictions(corpus: Corpus, model: str, ratio: float, seed: int) -> tuple[NDArray, NDArray]:
    """Each test document's column, and the probabilities."""
    task = make_task(corpus, ratio, seed)
    chosen = BalancedPLSA(random_state=seed) if model == "BalancedPLSA" else NaiveBayesEM()
    chosen.fit(task.X_train, task.y_train)
    return np.searchsorted(chosen.classes_, task.y_test), chosen.predict_proba(task.X_test)


def draw_temperature(temperature: float, corpus: AnyCorpus, model: str, ratio: float, seed: int) -> Figure:
    truth, probabilities = predictions(cached_corpus(corpus), model, ratio, seed)
    probabilities = at_temperature(probabilities, temperature)
    is_right = probabilities.argmax(axis=1) == truth
    error, loss = metrics.calibration_error(truth, probabilities), metrics.log_loss(truth, probabilities)
    title = f"Accuracy {is_right.mean():.1%}, calibration error {error:.2f}, log loss {loss:.2f}"
    figure, (diagram, histogram) = new_figure(title, columns=2)
    fix_margins(figure, left=0.07, right=0.98, wspace=0.25)
    plot_reliability(diagram, metrics.reliability(truth, probabilities), MODEL_COLORS[model])
    for chosen, color, name in ((is_right, BLUE, "right"), (~is_right, RED, "wrong")):
        counts, _ = np.histogram(probabilities[chosen].max(axis=1), BINS)
        histogram.stairs(counts, BINS, color=color, fill=name == "right", linewidth=2.5, label=f"{name} predictions")
    histogram.set(xlabel="confidence", ylabel="test documents", xlim=(0, 1), xticks=(0, 0.5, 1))
    histogram.legend(loc="upper left")
    return figure


temperature_explorer = Explorer(
    draw_temperature,
    alt="A reliability diagram, and a histogram of the confidence of right and wrong predictions, at one temperature.",
    temperature=Slider("temperature T", (0.5, 1, 2, 4, 8, 16, 32, 64), start=1),
    corpus=corpus_choice(("sentiment", "reuters")),
    model=Choice("model", tuple(MODEL_COLORS)),
    ratio=ratio_slider((0.01, 0.05, 0.2), start=0),
    seed=seed_slider(),
).on_site(
    dict(temperature=..., corpus=..., model=..., ratio=...),
    dict(temperature=..., seed=range(3)),
)
