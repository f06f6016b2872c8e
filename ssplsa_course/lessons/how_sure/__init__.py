"""All that lesson 14 imports."""

from ssplsa_course.kit.plotting import show
from ssplsa_course.lessons.how_sure import figures
from ssplsa_course.lessons.how_sure.exercises import brier_exercise, thresholds_exercise, weight_exercise
from ssplsa_course.lessons.how_sure.explorers import temperature_explorer

__all__ = ["brier_exercise", "figures", "show", "temperature_explorer", "thresholds_exercise", "weight_exercise"]
