"""All that the classroom demo imports."""

from ssplsa_course.lessons.active_learning import explorers as active_learning
from ssplsa_course.lessons.classification import explorers as classification
from ssplsa_course.lessons.classroom_demo.room import Projected
from ssplsa_course.lessons.confusion_matrix_metrics import explorers as metrics
from ssplsa_course.lessons.experiments import explorers as experiments
from ssplsa_course.lessons.fake_labels import explorers as fake_labels
from ssplsa_course.lessons.holdout_and_kfold import explorers as holdout
from ssplsa_course.lessons.mislabeling_model import explorers as mislabeling
from ssplsa_course.lessons.mixtures_and_em import explorers as mixtures
from ssplsa_course.lessons.plsa_em import explorers as plsa
from ssplsa_course.lessons.start_here import explorers as start_here

few_labels_explorer = Projected(start_here.few_labels_explorer, "ratio", "seed")
evidence_explorer = Projected(classification.evidence_explorer, "text")
folds_explorer = Projected(holdout.folds_explorer, "k", "n_tweets")
screening_explorer = Projected(metrics.screening_explorer, "threshold", "prevalence")
bound_explorer = Projected(mixtures.bound_explorer, "step", "start")
steps_explorer = Projected(plsa.steps_explorer, "step", step=0)
fake_label_explorer = Projected(fake_labels.fake_label_explorer, "fake_weight", "seed")
mislabeling_explorer = Projected(
    mislabeling.mislabeling_explorer, "variant", "iteration", variant="hard, ỹ fixed", iteration=0
)
queries_explorer = Projected(active_learning.queries_explorer, "strategy")
duel_explorer = Projected(experiments.duel_explorer, "corpus", "n_seeds")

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
