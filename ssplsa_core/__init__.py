"""Learning from few labels: PLSA, its semi-supervised models, and active learning."""

from ssplsa_core import metrics, splits
from ssplsa_core.active import ActiveLearner
from ssplsa_core.balanced import BalancedPLSA
from ssplsa_core.calibration import calibrate
from ssplsa_core.classifier import PLSAClassifier
from ssplsa_core.corpora import Corpus, load_corpus, read_corpus, sample_corpus
from ssplsa_core.corpora.views import join_views
from ssplsa_core.fake_label import FakeLabelPLSA
from ssplsa_core.mislabeling import MislabelingPLSA
from ssplsa_core.naive_bayes import NaiveBayesEM
from ssplsa_core.noisy_label import NoisyLabelPLSA
from ssplsa_core.plsa import PLSA
from ssplsa_core.project import Project
from ssplsa_core.shares import class_shares
from ssplsa_core.two_view import TwoViewPLSA

__all__ = [
    "PLSA",
    "ActiveLearner",
    "BalancedPLSA",
    "Corpus",
    "FakeLabelPLSA",
    "MislabelingPLSA",
    "NaiveBayesEM",
    "NoisyLabelPLSA",
    "PLSAClassifier",
    "Project",
    "TwoViewPLSA",
    "calibrate",
    "class_shares",
    "join_views",
    "load_corpus",
    "metrics",
    "read_corpus",
    "sample_corpus",
    "splits",
]
