"""All that lesson 15 imports."""

from ssplsa_course.kit.plotting import show
from ssplsa_course.labeling import label_test_set, label_training_set, review_labels
from ssplsa_course.lessons.your_own_texts import figures
from ssplsa_course.lessons.your_own_texts.exercises import rare_class_exercise, split_exercise, stratified_exercise
from ssplsa_course.lessons.your_own_texts.explorers import budget_explorer
from ssplsa_course.lessons.your_own_texts.guide import guide_figure
from ssplsa_course.lessons.your_own_texts.practice import plain_advice, practice_file

__all__ = [
    "budget_explorer",
    "figures",
    "guide_figure",
    "label_test_set",
    "label_training_set",
    "plain_advice",
    "practice_file",
    "rare_class_exercise",
    "review_labels",
    "show",
    "split_exercise",
    "stratified_exercise",
]
