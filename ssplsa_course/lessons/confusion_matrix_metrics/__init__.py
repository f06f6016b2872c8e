"""All that lesson 3 imports."""

from ssplsa_course.kit.plotting import matrix_figure, show
from ssplsa_course.lessons.confusion_matrix_metrics import figures
from ssplsa_course.lessons.confusion_matrix_metrics.exercises import (
    precision_recall_exercise,
    proportions_exercise,
    threshold_exercise,
)
from ssplsa_course.lessons.confusion_matrix_metrics.explorers import screening_explorer

__all__ = [
    "figures",
    "matrix_figure",
    "proportions_exercise",
    "precision_recall_exercise",
    "threshold_exercise",
    "screening_explorer",
    "show",
]
