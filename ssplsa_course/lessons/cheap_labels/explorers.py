"""Spoil the labels of the science posts, and see how much of β and of the truth comes back."""

import numpy as np
from matplotlib.figure import Figure

from ssplsa_core import NoisyLabelPLSA
from ssplsa_course.kit.controls import Choice, Slider, seed_slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import fix_margins, new_figure, percent
from ssplsa_course.kit.science_posts import SHORT_NAMES, science_posts
from ssplsa_course.lessons.cheap_labels.figures import plot_beta
from ssplsa_course.lessons.cheap_labels.noise import counted_beta, move_labels, redraw_labels

NOISES = {"moved to the next class": move_labels, "redrawn at random": redraw_labels}


def draw_noise(noise: str, share: float, n_labels: int, seed: int) -> Figure:
    posts = science_posts()
    labeled = np.arange(len(posts)) % (len(posts) // n_labels) == 0
    given = NOISES[noise](posts.labels, share, seed)
    model = NoisyLabelPLSA(random_state=seed).fit(posts.counts, np.where(labeled, given, -1))
    truth, given, mended = posts.labels[labeled], given[labeled], model.transduction_[labeled]
    figure, (counted, estimated) = new_figure(
        f"Labels right: {np.mean(given == truth):.0%} as given, {np.mean(mended == truth):.0%} after mending", columns=2
    )
    fix_margins(figure, left=0.1, right=0.98, bottom=0.16, top=0.8, wspace=0.3)
    plot_beta(counted, "β, counted from the truth", counted_beta(truth, given), SHORT_NAMES)
    plot_beta(estimated, "β, estimated without it", model.mislabeling_, SHORT_NAMES)
    return figure


noise_explorer = Explorer(
    draw_noise,
    alt="Two tables of error rates, one counted and one estimated, under the share of right labels before and after.",
    noise=Choice("labels are", tuple(NOISES)),
    share=Slider("share spoiled", (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8), start=4, text=percent),
    n_labels=Slider("labels", (40, 100, 400, 1600), start=3),
    seed=seed_slider(),
).on_site(dict(noise=..., share=..., n_labels=...), dict(noise=..., share=..., seed=range(3)))
