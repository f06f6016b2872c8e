"""All that lesson 11 imports."""

from ssplsa_course.kit.plotting import show, spread_figure
from ssplsa_course.kit.verdict_grid import verdict_figure
from ssplsa_course.lessons.beyond_the_talk import figures
from ssplsa_course.lessons.beyond_the_talk.exercises import logistic_exercise, scale_exercise, shares_exercise
from ssplsa_course.lessons.beyond_the_talk.explorers import prior_explorer
from ssplsa_course.lessons.beyond_the_talk.problems import small_problem

__all__ = [
    "figures",
    "logistic_exercise",
    "prior_explorer",
    "scale_exercise",
    "shares_exercise",
    "show",
    "small_problem",
    "spread_figure",
    "verdict_figure",
]
