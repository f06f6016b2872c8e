"""All that lesson 0 imports."""

from ssplsa_course.kit.plotting import show, spread_figure
from ssplsa_course.kit.scenes import playground
from ssplsa_course.lessons.start_here.explorers import few_labels_explorer

__all__ = ["few_labels_explorer", "playground", "show", "spread_figure"]
