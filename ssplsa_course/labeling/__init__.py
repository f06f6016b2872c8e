"""The widgets in which people label texts, and review the labels."""

from ssplsa_course.labeling.review import review_labels
from ssplsa_course.labeling.widget import label_test_set, label_training_set

__all__ = ["label_test_set", "label_training_set", "review_labels"]
