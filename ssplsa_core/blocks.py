"""A layout of word counts that makes the EM step fast. It changes no result.

Documents with about the same number of distinct words are padded to one width with zero counts,
so a block of them is a plain rectangle, and its sums are matrix products that fit in the cache.
"""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

BLOCK_CELLS = 400_000  # documents × width × aspects: about the size of a core's cache
COUNTS_PER_SHARD = 100_000
MAX_SHARDS = 2  # each one costs a copy of P(w|α)

Result = TypeVar("Result")


def working_dtype(counts: csr_array | NDArray) -> type[np.floating]:
    """float64 input is computed in float64, and the rest in the faster float32."""
    return np.float64 if counts.dtype == np.float64 else np.float32


class Block(NamedTuple):
    docs: NDArray  # (documents,) rows of the count matrix
    words: NDArray  # (documents, width) their columns
    counts: NDArray  # (documents, width) n(w,x)


class Shard:
    """The blocks that one thread works through, and the memory that it reuses from step to step."""

    def __init__(self, blocks: list[Block], n_words: int, n_aspects: int) -> None:
        self.blocks = blocks
        self.docs = np.concatenate([block.docs for block in blocks])
        words = np.concatenate([block.words.ravel() for block in blocks])
        widths = np.concatenate([np.full(len(block.docs), block.words.shape[1]) for block in blocks])
        starts = np.cumsum(np.r_[0, widths], dtype=words.dtype)
        dtype = blocks[0].counts.dtype
        # n/s twice over the same memory: as a sparse (words, documents) matrix, and block by block.
        self.ratios = csc_array((np.zeros(len(words), dtype), words, starts), (n_words, len(self.docs)))
        sizes = [block.words.size for block in blocks]
        self._block_ratios = np.split(self.ratios.data, np.cumsum(sizes[:-1], dtype=int))
        self._scratch = np.empty((max(sizes), n_aspects), dtype)

    def visit(self, by_word: NDArray) -> Iterator[tuple[Block, NDArray, NDArray]]:
        """Each block, with the rows of `by_word` for its words and its part of `ratios`."""
        for block, ratios in zip(self.blocks, self._block_ratios, strict=True):
            room = self._scratch[: block.words.size].reshape(*block.words.shape, by_word.shape[1])
            own_words = by_word.take(block.words, axis=0, out=room, mode="clip")  # "raise" would copy
            yield block, own_words, ratios.reshape(block.words.shape)


class Documents:
    """A count matrix, cut into blocks and shards."""

    def __init__(self, counts: csr_array | NDArray, n_aspects: int) -> None:
        counts = csr_array(counts, dtype=working_dtype(counts))
        (self.n_docs, self.n_words), self.dtype = counts.shape, counts.dtype
        widths = np.diff(counts.indptr)
        waiting, blocks = np.argsort(-widths, kind="stable"), []
        while len(waiting):
            width = int(widths[waiting[0]])
            docs, waiting = np.split(waiting, [max(1, BLOCK_CELLS // (n_aspects * max(width, 1)))])
            is_real = np.arange(width) < widths[docs, None]
            entries = (counts.indptr[docs, None] + np.arange(width)) * is_real
            blocks.append(Block(docs, counts.indices[entries], counts.data[entries] * is_real))
        # The shards depend on the data, not on the cores, so every machine adds in the same order.
        n_shards = min(max(1, counts.nnz // COUNTS_PER_SHARD), MAX_SHARDS, len(blocks))
        self.shards = [Shard(blocks[first::n_shards], self.n_words, n_aspects) for first in range(n_shards)]

    def map(self, work: Callable[[Shard], Result]) -> list[Result]:
        """Run `work` on every shard, side by side."""
        if os.environ.get("OMP_NUM_THREADS") == "1":  # as in joblib's workers, which fill the cores already
            return [work(shard) for shard in self.shards]
        first, *others = self.shards
        with ThreadPoolExecutor(MAX_SHARDS) as threads:
            pending = threads.map(work, others)
            return [work(first), *pending]
