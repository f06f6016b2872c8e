"""All that lesson 8 imports."""

from ssplsa_course.kit.plotting import show, spread_figure
from ssplsa_course.kit.scenes import playground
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
    "mislabeling_explorer",
    "playground",
    "posterior_exercise",
    "show",
    "spread_figure",
]
