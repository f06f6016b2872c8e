"""All that lesson 8 imports."""

from ssplsa_course.kit.plotting import matrix_figure, show, spread_figure
from ssplsa_course.lessons.mislabeling_model import figures
from ssplsa_course.lessons.mislabeling_model.exercises import (
    beta_step_exercise,
    likelihood_exercise,
    posterior_exercise,
)
from ssplsa_course.lessons.mislabeling_model.explorers import mislabeling_explorer

__all__ = [
    "beta_step_exercise",
    "figures",
    "likelihood_exercise",
    "matrix_figure",
    "mislabeling_explorer",
    "posterior_exercise",
    "show",
    "spread_figure",
]
