"""What a baseline sees in place of the counts. None of it reads a label, so one split's features serve all its runs."""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize as unit_length

from ssplsa_core.corpora import Corpus
from ssplsa_core.corpora.views import join_views
from ssplsa_core.experiments.protocol import make_task
from ssplsa_core.representations import centered
from ssplsa_core.two_view import VECTOR_SIZE

SVD_SIZE = 100  # fewer dimensions are its first columns
MOST_NEIGHBORS = 50  # fewer neighbors are the first of these


class Parts(NamedTuple):
    """A table for the training documents, and one for the test documents."""

    train: Any
    test: Any


class Features:
    """One split's documents in every form. The SVD and the neighbors take most of the time, so they are kept."""

    def __init__(self, counts: Parts, seed: int) -> None:
        self.counts = counts
        self.seed = seed
        self._neighbors: dict[tuple[str, int], Parts] = {}

    def named(self, name: str) -> Parts:
        """The form called "counts", "tf-idf", "vectors", "tf-idf and vectors", or "LSA" with a size, as "LSA 50"."""
        match name.split():
            case ["counts"]:
                return self.counts
            case ["tf-idf"]:
                return self._tf_idf
            case ["vectors"]:
                return self._vectors
            case ["tf-idf", "and", "vectors"]:
                return self._tf_idf_and_vectors
            case ["LSA", size] if size.isdigit() and int(size) <= SVD_SIZE:
                return Parts(*(unit_length(part[:, : int(size)]) for part in self._svd))
        raise ValueError(f"No features are called {name!r}. LSA has at most {SVD_SIZE} dimensions.")

    def neighbors(self, name: str, n_neighbors: int) -> Parts:
        """The nearest training documents of each document, in the form called `name`."""
        size = min(max(n_neighbors, MOST_NEIGHBORS), self.counts.train.shape[0])
        if (name, size) not in self._neighbors:
            parts = self.named(name)
            index = NearestNeighbors(n_neighbors=size).fit(parts.train)
            self._neighbors[name, size] = Parts(*(index.kneighbors(part, return_distance=False) for part in parts))
        return Parts(*(part[:, :n_neighbors] for part in self._neighbors[name, size]))

    @cached_property
    def _tf_idf(self) -> Parts:
        return _weighted(self.counts)

    @cached_property
    def _svd(self) -> Parts:
        svd = TruncatedSVD(min(SVD_SIZE, *self.counts.train.shape), random_state=self.seed)
        return Parts(svd.fit_transform(self._tf_idf.train), svd.transform(self._tf_idf.test))

    @cached_property
    def _vectors(self) -> Parts:
        """The last columns of a corpus with both views: centered and at length 1, as `TwoViewPLSA` has them."""
        train, test = (part[:, -VECTOR_SIZE:].toarray() for part in self.counts)
        center = train.mean(axis=0)
        return Parts(centered(train, center), centered(test, center))

    @cached_property
    def _tf_idf_and_vectors(self) -> Parts:
        words = _weighted(Parts(*(part[:, :-VECTOR_SIZE] for part in self.counts)))
        return Parts(*map(join_views, words, self._vectors))


@lru_cache(maxsize=1)
def features_of(corpus: Corpus, seed: int) -> Features:
    """Those of `make_task`'s split, which is the same for every labeled ratio."""
    task = make_task(corpus, 1, seed)
    return Features(Parts(task.X_train, task.X_test), seed)


def _weighted(counts: Parts) -> Parts:
    weighting = TfidfTransformer(sublinear_tf=True).fit(counts.train)
    return Parts(*map(weighting.transform, counts))
