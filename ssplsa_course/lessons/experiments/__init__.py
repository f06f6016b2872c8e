"""All that lesson 10 imports."""

from ssplsa_course.kit.plotting import show
from ssplsa_course.lessons.experiments import figures
from ssplsa_course.lessons.experiments.exercises import gain_exercise, holm_exercise, p_value_exercise
from ssplsa_course.lessons.experiments.explorers import duel_explorer

__all__ = ["duel_explorer", "figures", "gain_exercise", "holm_exercise", "p_value_exercise", "show"]
