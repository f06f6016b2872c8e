"""All that the classroom demo imports."""

from ssplsa_course.kit.scenes import playground
from ssplsa_course.lessons.cheap_labels import explorers as cheap_labels
from ssplsa_course.lessons.classroom_demo.room import Projected
from ssplsa_course.lessons.holdout_and_kfold import explorers as holdout
from ssplsa_course.lessons.plsa_em import explorers as plsa
from ssplsa_course.lessons.start_here import explorers as start_here

few_labels_explorer = Projected(start_here.few_labels_explorer, "ratio", "seed")
folds_explorer = Projected(holdout.folds_explorer, "k", "n_tweets")
steps_explorer = Projected(plsa.steps_explorer, "step", step=0)
gold_labels_explorer = Projected(cheap_labels.gold_labels_explorer, "prompt", corpus="reuters", prompt="options")

__all__ = ["few_labels_explorer", "folds_explorer", "gold_labels_explorer", "playground", "steps_explorer"]
