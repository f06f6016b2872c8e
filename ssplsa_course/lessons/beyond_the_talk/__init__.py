"""All that lesson 11 imports."""

from ssplsa_course.kit.plotting import show
from ssplsa_course.kit.scenes import playground
from ssplsa_course.lessons.beyond_the_talk import figures
from ssplsa_course.lessons.beyond_the_talk.exercises import (
    neighbors_exercise,
    prior_exercise,
    true_proportions_exercise,
)
from ssplsa_course.lessons.beyond_the_talk.explorers import proportions_explorer

__all__ = [
    "figures",
    "neighbors_exercise",
    "playground",
    "prior_exercise",
    "proportions_explorer",
    "show",
    "true_proportions_exercise",
]
