"""All that lesson 12 imports."""

from ssplsa_course.kit.plotting import show
from ssplsa_course.labeling import label_test_set, label_training_set, review_labels
from ssplsa_course.lessons.your_own_texts import figures
from ssplsa_course.lessons.your_own_texts.exercises import fair_exercise, hand_over_exercise, share_exercise
from ssplsa_course.lessons.your_own_texts.explorers import grading_explorer
from ssplsa_course.lessons.your_own_texts.practice import plain_advice, practice_file

__all__ = [
    "fair_exercise",
    "figures",
    "grading_explorer",
    "hand_over_exercise",
    "label_test_set",
    "label_training_set",
    "plain_advice",
    "practice_file",
    "review_labels",
    "share_exercise",
    "show",
]
