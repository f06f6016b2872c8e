"""All that lesson 14 imports."""

from ssplsa_course.kit.plotting import show
from ssplsa_course.lessons.pretrained_representations import figures
from ssplsa_course.lessons.pretrained_representations.exercises import (
    handover_exercise,
    pooling_exercise,
    search_exercise,
)
from ssplsa_course.lessons.pretrained_representations.explorers import shares_explorer
from ssplsa_course.lessons.pretrained_representations.saved import saved_with_labels, saved_without_labels

__all__ = [
    "figures",
    "handover_exercise",
    "pooling_exercise",
    "saved_with_labels",
    "saved_without_labels",
    "search_exercise",
    "shares_explorer",
    "show",
]
