"""All that lesson 13 imports."""

from ssplsa_course.kit.plotting import show
from ssplsa_course.lessons.calibration import figures
from ssplsa_course.lessons.calibration.exercises import brier_exercise, shift_exercise, threshold_exercise
from ssplsa_course.lessons.calibration.explorers import temperature_explorer

__all__ = ["brier_exercise", "figures", "shift_exercise", "show", "temperature_explorer", "threshold_exercise"]
