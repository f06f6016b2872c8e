"""All that lesson 5 imports."""

from ssplsa_course.kit.plotting import matrix_figure, show
from ssplsa_course.kit.scenes import playground
from ssplsa_course.lessons.plsa_em.exercises import (
    aspect_counts_exercise,
    background_exercise,
    responsibilities_exercise,
)
from ssplsa_course.lessons.plsa_em.explorers import steps_explorer
from ssplsa_course.lessons.plsa_em.figures import objectives_figure, overfitting_figure, plate_figure, product_figure

__all__ = [
    "aspect_counts_exercise",
    "background_exercise",
    "objectives_figure",
    "matrix_figure",
    "overfitting_figure",
    "plate_figure",
    "playground",
    "product_figure",
    "show",
    "steps_explorer",
    "responsibilities_exercise",
]
