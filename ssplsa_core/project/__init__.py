"""A project on your own texts: it evaluates a model, estimates the class proportions and exports predictions.

project.py      `Project`, which reads the data and the answers again for every result
labels.py       the labels at one moment, and the models that are fitted to them
grading.py      scores on the test set, with their intervals
baselines.py    the methods that a model is compared with
shares.py       the class proportions of the file's rows
"""

from ssplsa_core.project.labels import TooFewLabels
from ssplsa_core.project.project import Project

__all__ = ["Project", "TooFewLabels"]
