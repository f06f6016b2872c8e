"""All that lesson 11 imports."""

from ssplsa_course.kit.plotting import show, spread_figure
from ssplsa_course.lessons.beyond_the_talk import figures
from ssplsa_course.lessons.beyond_the_talk.exercises import fold_exercise, logistic_exercise, shares_exercise
from ssplsa_course.lessons.beyond_the_talk.explorers import prior_explorer
from ssplsa_course.lessons.experiments.figures import verdict_figure

__all__ = [
    "figures",
    "fold_exercise",
    "logistic_exercise",
    "prior_explorer",
    "shares_exercise",
    "show",
    "spread_figure",
    "verdict_figure",
]
