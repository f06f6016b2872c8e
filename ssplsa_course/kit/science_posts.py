"""The small corpus of the lessons on wrong labels: four classes, so that a table of β can be read."""

from dataclasses import replace
from functools import cache

import numpy as np

from ssplsa_core import Corpus
from ssplsa_core.experiments.protocol import cached_corpus

GROUPS = ("sci.crypt", "sci.electronics", "sci.med", "sci.space")
SHORT_NAMES = ("crypt", "elec", "med", "space")
POSTS_PER_GROUP = 400


@cache
def science_posts() -> Corpus:
    """A fixed sample of the four science newsgroups, over the words that are in five of its posts or more."""
    corpus, rng = cached_corpus("newsgroups"), np.random.default_rng(0)
    group = corpus.class_names[corpus.labels]
    rows = [rng.choice(np.flatnonzero(group == name), POSTS_PER_GROUP, replace=False) for name in GROUPS]
    sample = corpus.take(np.concatenate(rows))
    common = np.flatnonzero((sample.counts > 0).sum(axis=0) >= 5)
    return replace(
        sample,
        counts=sample.counts[:, common],
        vocabulary=sample.vocabulary[common],
        labels=np.repeat(np.arange(len(GROUPS)), POSTS_PER_GROUP),
        class_names=np.array(GROUPS, dtype=object),
    )
