"""All that lesson 10 imports."""

from ssplsa_course.kit.plotting import show
from ssplsa_course.lessons.experiments import figures
from ssplsa_course.lessons.experiments.exercises import gain_exercise, luck_exercise, survivors_exercise
from ssplsa_course.lessons.experiments.explorers import duel_explorer
from ssplsa_course.lessons.experiments.verdict_grid import verdict_figure

__all__ = ["duel_explorer", "figures", "gain_exercise", "luck_exercise", "show", "survivors_exercise", "verdict_figure"]
