"""All that lesson 4 imports."""

from ssplsa_course.kit.plotting import matrix_figure, show
from ssplsa_course.kit.scenes import playground
from ssplsa_course.lessons.mixtures_and_em.exercises import gap_exercise, gaussian_exercise, m_step_exercise
from ssplsa_course.lessons.mixtures_and_em.explorers import bound_explorer
from ssplsa_course.lessons.mixtures_and_em.figures import iterations_figure, likelihood_figure, trials_figure

__all__ = [
    "bound_explorer",
    "gap_exercise",
    "gaussian_exercise",
    "iterations_figure",
    "likelihood_figure",
    "m_step_exercise",
    "matrix_figure",
    "playground",
    "trials_figure",
    "show",
]
