"""All that lesson 5 imports."""

from ssplsa_course.kit.plotting import matrix_figure, show
from ssplsa_course.lessons.plsa_em.exercises import aspect_counts_exercise, background_exercise, word_shares_exercise
from ssplsa_course.lessons.plsa_em.explorers import aspects_explorer, steps_explorer
from ssplsa_course.lessons.plsa_em.figures import climbs_figure, overfitting_figure, plate_figure, product_figure

__all__ = [
    "aspect_counts_exercise",
    "aspects_explorer",
    "background_exercise",
    "climbs_figure",
    "matrix_figure",
    "overfitting_figure",
    "plate_figure",
    "product_figure",
    "show",
    "steps_explorer",
    "word_shares_exercise",
]
