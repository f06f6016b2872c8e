"""All that lesson 6 imports."""

from ssplsa_course.kit.plotting import matrix_figure, ratio_figure, show
from ssplsa_course.lessons.plsa_classifier.exercises import (
    class_words_exercise,
    likelihood_exercise,
    share_out_exercise,
)
from ssplsa_course.lessons.plsa_classifier.explorers import aspects_explorer
from ssplsa_course.lessons.plsa_classifier.figures import colored_text_figure, curves_figure, shares_figure

__all__ = [
    "aspects_explorer",
    "class_words_exercise",
    "colored_text_figure",
    "curves_figure",
    "likelihood_exercise",
    "matrix_figure",
    "ratio_figure",
    "share_out_exercise",
    "shares_figure",
    "show",
]
