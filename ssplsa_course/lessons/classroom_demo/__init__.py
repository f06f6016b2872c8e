"""All that the classroom demo imports."""

from ssplsa_course.lessons.active_learning.explorers import queries_explorer
from ssplsa_course.lessons.classification.explorers import evidence_explorer
from ssplsa_course.lessons.confusion_matrix_metrics.explorers import screening_explorer
from ssplsa_course.lessons.experiments.explorers import duel_explorer
from ssplsa_course.lessons.fake_labels.explorers import fake_label_explorer
from ssplsa_course.lessons.holdout_and_kfold.explorers import folds_explorer
from ssplsa_course.lessons.mislabeling_model.explorers import mislabeling_explorer
from ssplsa_course.lessons.mixtures_and_em.explorers import bound_explorer
from ssplsa_course.lessons.plsa_em.explorers import steps_explorer
from ssplsa_course.lessons.start_here.explorers import few_labels_explorer

__all__ = [
    "bound_explorer",
    "duel_explorer",
    "evidence_explorer",
    "fake_label_explorer",
    "few_labels_explorer",
    "folds_explorer",
    "mislabeling_explorer",
    "queries_explorer",
    "screening_explorer",
    "steps_explorer",
]
