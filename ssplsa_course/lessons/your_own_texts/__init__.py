"""All that lesson 12 imports."""

from ssplsa_course.kit.plotting import show
from ssplsa_course.labeling import label_test_set, label_training_set, review_labels
from ssplsa_course.lessons.your_own_texts.exercises import fair_exercise, growing_exercise, hand_over_exercise
from ssplsa_course.lessons.your_own_texts.explorers import grading_explorer
from ssplsa_course.lessons.your_own_texts.figures import (
    confidence_figure,
    grade_figure,
    labels_figure,
    students_figure,
    topics_figure,
)
from ssplsa_course.lessons.your_own_texts.practice import enough_labels, plain_advice, practice_file

__all__ = [
    "confidence_figure",
    "enough_labels",
    "fair_exercise",
    "grade_figure",
    "grading_explorer",
    "growing_exercise",
    "hand_over_exercise",
    "label_test_set",
    "label_training_set",
    "labels_figure",
    "plain_advice",
    "practice_file",
    "review_labels",
    "show",
    "students_figure",
    "topics_figure",
]
