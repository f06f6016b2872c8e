"""All that lesson 7 imports."""

from ssplsa_course.kit.plotting import matrix_figure, ratio_figure, show, spread_figure
from ssplsa_course.lessons.fake_labels.exercises import lambda_exercise, smoothing_exercise, weights_exercise
from ssplsa_course.lessons.fake_labels.explorers import fake_label_explorer
from ssplsa_course.lessons.fake_labels.figures import evidence_figure, starts_figure
from ssplsa_course.lessons.fake_labels.steps import em_step_for

__all__ = [
    "em_step_for",
    "evidence_figure",
    "fake_label_explorer",
    "lambda_exercise",
    "matrix_figure",
    "ratio_figure",
    "show",
    "smoothing_exercise",
    "spread_figure",
    "starts_figure",
    "weights_exercise",
]
