"""All that lesson 13 imports."""

from ssplsa_course.kit.plotting import show
from ssplsa_course.lessons.how_sure import figures
from ssplsa_course.lessons.how_sure.exercises import brier_exercise, shift_exercise, threshold_exercise
from ssplsa_course.lessons.how_sure.explorers import temperature_explorer

__all__ = ["brier_exercise", "figures", "shift_exercise", "show", "temperature_explorer", "threshold_exercise"]
