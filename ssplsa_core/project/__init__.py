"""A project on your own texts: from a file to a graded model, the class shares and an export.

project.py      `Project`, which reads the data and the answers afresh for every result
labels.py       the labels at one moment, and the models that are fitted to them
grading.py      scores on the test set, with their intervals
baselines.py    the methods that a model is compared with
shares.py       the class shares of the file's rows
"""

from ssplsa_core.project.labels import TooFewLabels
from ssplsa_core.project.project import Project

__all__ = ["Project", "TooFewLabels"]
