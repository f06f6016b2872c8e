"""A layout of word counts that makes the EM step fast. It changes no result.

Documents with about the same number of distinct words are padded to one width with zero counts,
so a block of them is a plain rectangle, and its sums are matrix products that fit in the cache.
"""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array
from threadpoolctl import ThreadpoolController

from ssplsa_core.em import working_dtype

BLOCK_CELLS = 400_000  # documents × width × aspects: about the size of a core's cache
MAX_PADDING = 0.06  # of BLOCK_CELLS: beyond it, a further block costs less than the zeros do
COUNTS_PER_SHARD = 50_000
MAX_SHARDS = 2  # each one costs a copy of P(w|α)

Result = TypeVar("Result")


thread_pools = cache(ThreadpoolController)


def one_thread_allowed() -> bool:
    """As in joblib's workers, which fill the cores already, or under `threadpool_limits(1)`."""
    return os.environ.get("OMP_NUM_THREADS") == "1" or any(pool["num_threads"] == 1 for pool in thread_pools().info())


class Block(NamedTuple):
    docs: NDArray  # (documents,) rows of the count matrix
    words: NDArray  # (documents, width) their columns
    counts: NDArray  # (documents, width) n(w,x)


class Shard:
    """The blocks that one thread works through, laid end to end, and memory that it reuses from step to step.

    Threads take turns between NumPy calls, so whatever can be done once per shard is not done once per block.
    """

    def __init__(self, blocks: list[Block], n_words: int, n_aspects: int) -> None:
        self.docs, words, self.counts = (np.concatenate(parts, axis=None) for parts in zip(*blocks, strict=True))
        widths = np.concatenate([np.full(len(block.docs), block.words.shape[1]) for block in blocks])
        starts = np.cumsum(np.r_[0, widths], dtype=words.dtype)
        # Counts are kept once, and words in the integers that `take` would otherwise convert them to every time.
        parts = np.split(self.counts, np.cumsum([block.words.size for block in blocks[:-1]], dtype=int))
        self.blocks = [
            Block(block.docs, block.words.astype(np.intp), counts.reshape(block.words.shape))
            for block, counts in zip(blocks, parts, strict=True)
        ]
        blocks.clear()
        self.probabilities = np.empty_like(self.counts)  # s
        self.ratios = csc_array((np.zeros_like(self.counts), words, starts), (n_words, len(self.docs)))  # n/s
        self._scratch = np.empty((max(part.size for part in parts), n_aspects), self.counts.dtype)

    def visit(self, by_word: NDArray, by_doc: NDArray) -> Iterator[tuple[NDArray, ...]]:
        """For each block: the rows of `by_word` for its words, and its parts of `by_doc`, n, s and n/s."""
        rows = cells = slice(0)
        for docs, words, counts in self.blocks:
            rows, cells = slice(rows.stop, rows.stop + len(docs)), slice(cells.stop, cells.stop + words.size)
            room = self._scratch[: words.size].reshape(*words.shape, by_word.shape[1])
            own_words = by_word.take(words, axis=0, out=room, mode="clip")  # "raise" would copy
            probabilities, ratios = (
                flat[cells].reshape(words.shape) for flat in (self.probabilities, self.ratios.data)
            )
            yield own_words, by_doc[rows], counts, probabilities, ratios


class Documents:
    """A count matrix, cut into blocks and shards."""

    def __init__(self, counts: csr_array | NDArray, n_aspects: int) -> None:
        counts = csr_array(counts, dtype=working_dtype(counts))
        self.counts, (self.n_docs, self.n_words), self.dtype = counts, counts.shape, counts.dtype
        widths = np.diff(counts.indptr)
        waiting, blocks = np.argsort(-widths, kind="stable"), []
        while len(waiting):
            width = int(widths[waiting[0]])
            room = max(1, BLOCK_CELLS // (n_aspects * max(width, 1)))
            padding = np.cumsum(width - widths[waiting[:room]]) * n_aspects
            docs, waiting = np.split(waiting, [np.count_nonzero(padding <= MAX_PADDING * BLOCK_CELLS)])
            is_real = np.arange(width) < widths[docs, None]
            entries = (counts.indptr[docs, None] + np.arange(width)) * is_real
            blocks.append(Block(docs, counts.indices[entries], counts.data[entries] * is_real))
        # The shards depend on the data, not on the cores, so every machine adds in the same order.
        n_shards = min(max(1, counts.nnz // COUNTS_PER_SHARD), MAX_SHARDS, len(blocks))
        piles: list[list[Block]] = [[] for _ in range(n_shards)]
        loads = np.zeros(n_shards)
        while blocks:  # each goes to the smaller shard, so that the threads finish together
            lightest, block = loads.argmin(), blocks.pop(0)
            piles[lightest].append(block)
            loads[lightest] += block.words.size + 1
        self.shards = [Shard(pile, self.n_words, n_aspects) for pile in piles]
        self._threads = ThreadPoolExecutor(MAX_SHARDS - 1)  # they start when needed, and end with this object

    def map(self, work: Callable[[Shard], Result]) -> list[Result]:
        """Run `work` on every shard, in parallel."""
        if len(self.shards) == 1 or one_thread_allowed():
            return [work(shard) for shard in self.shards]
        first, *others = self.shards
        pending = self._threads.map(work, others)
        return [work(first), *pending]
