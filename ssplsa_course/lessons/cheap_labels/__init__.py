"""All that lesson 13 imports."""

from ssplsa_course.kit.plotting import show, spread_figure
from ssplsa_course.lessons.cheap_labels import figures
from ssplsa_course.lessons.cheap_labels.exercises import conflict_exercise, majority_exercise, reply_exercise
from ssplsa_course.lessons.cheap_labels.explorers import gold_labels_explorer
from ssplsa_course.lessons.cheap_labels.gold import accuracies

__all__ = [
    "accuracies",
    "conflict_exercise",
    "figures",
    "gold_labels_explorer",
    "majority_exercise",
    "reply_exercise",
    "show",
    "spread_figure",
]
