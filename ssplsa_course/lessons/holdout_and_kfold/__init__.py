"""All that lesson 2 imports."""

from ssplsa_course.kit.plotting import matrix_figure, show, spread_figure
from ssplsa_course.lessons.holdout_and_kfold import figures
from ssplsa_course.lessons.holdout_and_kfold.exercises import baseline_exercise, error_bar_exercise, tuning_exercise
from ssplsa_course.lessons.holdout_and_kfold.explorers import folds_explorer

__all__ = [
    "baseline_exercise",
    "error_bar_exercise",
    "figures",
    "folds_explorer",
    "matrix_figure",
    "show",
    "spread_figure",
    "tuning_exercise",
]
