"""All that lesson 12 imports."""

from ssplsa_course.kit.plotting import show
from ssplsa_course.lessons.pretrained_representations import figures
from ssplsa_course.lessons.pretrained_representations.exercises import (
    pooling_exercise,
    propagation_exercise,
    zero_shot_exercise,
)
from ssplsa_course.lessons.pretrained_representations.explorers import spreading_explorer
from ssplsa_course.lessons.pretrained_representations.saved import saved_with_labels, saved_without_labels
from ssplsa_course.lessons.pretrained_representations.tasks import CORPORA, few_shot_task

__all__ = [
    "CORPORA",
    "few_shot_task",
    "figures",
    "pooling_exercise",
    "propagation_exercise",
    "saved_with_labels",
    "saved_without_labels",
    "show",
    "spreading_explorer",
    "zero_shot_exercise",
]
