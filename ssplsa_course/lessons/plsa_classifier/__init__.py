"""All that lesson 6 imports."""

from ssplsa_course.kit.plotting import matrix_figure, ratio_figure, show
from ssplsa_course.lessons.plsa_classifier.exercises import (
    assignment_exercise,
    class_words_exercise,
    likelihood_exercise,
)
from ssplsa_course.lessons.plsa_classifier.explorers import aspects_explorer
from ssplsa_course.lessons.plsa_classifier.figures import bars_figure, curves_figure

__all__ = [
    "aspects_explorer",
    "class_words_exercise",
    "curves_figure",
    "likelihood_exercise",
    "matrix_figure",
    "ratio_figure",
    "assignment_exercise",
    "bars_figure",
    "show",
]
