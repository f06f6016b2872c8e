"""A threshold on one measurement, in a population where the disease is common or rare."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from sklearn.datasets import load_breast_cancer

from ssplsa_course.kit.controls import Slider
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.plotting import fix_margins, new_figure, percent
from ssplsa_course.lessons.confusion_matrix_metrics.figures import plot_four_counts, plot_radii

POPULATION = 10_000


@cache
def patients() -> tuple[NDArray, NDArray]:
    """Each patient's mean radius, and whether the tumor is malignant (class 0 in scikit-learn)."""
    cancer = load_breast_cancer()
    return cancer.data[:, 0], cancer.target == 0


def patient_weights(prevalence: float) -> NDArray:
    """How many of the imagined population each real patient stands for."""
    sick = patients()[1]
    return POPULATION * np.where(sick, prevalence / sick.sum(), (1 - prevalence) / (~sick).sum())


def expected_matrix(threshold: float, prevalence: float) -> NDArray:
    radius, sick = patients()
    return np.bincount(2 * sick + (radius >= threshold), patient_weights(prevalence), minlength=4).reshape(2, 2)


def draw_screening(threshold: float, prevalence: float) -> Figure:
    (tn, fp), (fn, tp) = matrix = expected_matrix(threshold, prevalence)
    scores = {
        "accuracy": (tp + tn) / POPULATION,
        "precision": tp / (tp + fp) if tp else 0,
        "recall": tp / (tp + fn),
        "F1": 2 * tp / (2 * tp + fp + fn),
    }
    title = "     ".join(f"{name} {score:.1%}" for name, score in scores.items())
    figure, (left, right) = new_figure(title, columns=2, width_ratios=(3, 2))
    fix_margins(figure, left=0.09, top=0.825, wspace=0.37)
    plot_radii(left, *patients(), patient_weights(prevalence), threshold)
    plot_four_counts(right, matrix)
    return figure


screening_explorer = Explorer(
    draw_screening,
    alt="Histograms of the radius for benign and malignant tumors, cut by a threshold, and the resulting four counts.",
    threshold=Slider("threshold", range(6, 30), start=9),
    prevalence=Slider("prevalence", (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.37, 0.5, 0.9), start=6, text=percent),
).on_site(
    dict(threshold=..., prevalence=(0.01, 0.1, 0.37, 0.5)),
    dict(threshold=(12, 15, 18, 21), prevalence=...),
)
