"""Where documents come from: the shipped corpora, a sampler, and your own files."""

from ssplsa_core.corpora.corpus import Corpus
from ssplsa_core.corpora.reading.read import read_corpus
from ssplsa_core.corpora.sampler import sample_corpus
from ssplsa_core.corpora.shipped import load_corpus

__all__ = ["Corpus", "load_corpus", "read_corpus", "sample_corpus"]
