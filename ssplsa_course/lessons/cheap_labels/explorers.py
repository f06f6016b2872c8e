"""Choose a corpus and a prompt, and see whether gold labels do more to correct a language model or to replace it."""

from matplotlib.figure import Figure

from ssplsa_course.kit.controls import CORPUS_TITLES, Choice, Slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import fix_margins, new_figure, plot_spread
from ssplsa_course.lessons.cheap_labels.gold import accuracies


def draw_gold_labels(corpus: str, prompt: str, n_gold: int) -> Figure:
    scores = accuracies(corpus, prompt, n_gold)
    best = max(scores, key=lambda method: scores[method].mean())
    figure, axes = new_figure(f"Highest mean with {n_gold} gold labels: {best}", height=3.6)
    fix_margins(figure, left=0.29, right=0.91, bottom=0.18, top=0.87)
    plot_spread(axes, scores, "test accuracy (one dot per seed)")
    axes.set_xlim(0, 1.02)
    return figure


gold_labels_explorer = Explorer(
    draw_gold_labels,
    alt="Test accuracy of the raw and the corrected language model, of a classifier on the gold labels alone, "
    "and of the majority class.",
    corpus=Choice("corpus", ("sentiment", "snippets", "reuters"), text=lambda name: CORPUS_TITLES.get(name, name)),
    prompt=Choice("prompt", ("question", "options", "open")),
    n_gold=Slider("gold labels", (10, 20, 40, 80, 160), start=2),
).on_site(dict(corpus=..., prompt=..., n_gold=...))
