"""All that lesson 1 imports."""

from ssplsa_course.kit.plotting import matrix_figure, show, spread_figure
from ssplsa_course.lessons.classification.exercises import bag_exercise, posterior_exercise, weights_exercise
from ssplsa_course.lessons.classification.explorers import evidence_explorer
from ssplsa_course.lessons.classification.figures import word_tables_figure

__all__ = [
    "bag_exercise",
    "evidence_explorer",
    "matrix_figure",
    "posterior_exercise",
    "show",
    "spread_figure",
    "weights_exercise",
    "word_tables_figure",
]
