"""Which runs make up the whole evaluation."""

from collections.abc import Iterator

from ssplsa_core.active import STRATEGIES
from ssplsa_core.experiments.peers import PEERS
from ssplsa_core.experiments.runs import MODELS, Run, corpus_named

# The talk's |A|, but 16 in place of its 14 for our eight Reuters classes.
TALK_ASPECTS = {"newsgroups": 40, "reuters": 16, "webkb": 16, "pc_vs_mac": 4}
RATIOS = (0.003, 0.005, 0.008, 0.01, 0.05, 0.2, 0.4)
SWEPT_MODELS = ("supervised PLSA", "fake label", "mislabeling, hard", "balanced")
SWEPT_ASPECTS_PER_CLASS = (1, 2, 4, 8)
SHORT_TEXT_RATIOS = {"sentiment": (0.01, 0.05, 0.2), "snippets": (0.02, 0.05, 0.2)}
TARGET_SEEDS = 5
RANDOM_RUNS_LONGER = 3  # to find out how many random queries match a strategy's


def whole_grid(n_seeds: int = 10, webkb: str | None = None) -> list[Run]:
    """Every run. WebKB is left out unless its folder is given."""
    corpora = [name for name in TALK_ASPECTS if name != "webkb" or webkb]
    runs: list[Run] = []
    for seed in range(n_seeds):
        for corpus in corpora:
            runs += [*_active(corpus, seed), *_ratios(corpus, seed, RATIOS), *_aspects(corpus, seed, webkb)]
        for corpus, ratios in SHORT_TEXT_RATIOS.items():
            runs += _ratios(corpus, seed, ratios)
    return runs + target_runs("balanced", min(n_seeds, TARGET_SEEDS))


def target_runs(method: str, n_seeds: int = TARGET_SEEDS) -> list[Run]:
    """Five batches of 30 queries on 20 Newsgroups: the setting in which a strategy should beat random."""
    return [
        Run("active target", "newsgroups", method, 0.003, seed, None, strategy, batch_size=30, n_batches=5)
        for seed in range(n_seeds)
        for strategy in ("random", "vote_entropy", "top_two_margin")
    ]


def _ratios(corpus: str, seed: int, ratios: tuple[float, ...]) -> Iterator[Run]:
    for ratio in ratios:
        for method in [*MODELS, *PEERS]:
            keeps_its_defaults = method in ("balanced", *PEERS)
            yield Run("ratio", corpus, method, ratio, seed, None if keeps_its_defaults else TALK_ASPECTS.get(corpus))


def _aspects(corpus: str, seed: int, webkb: str | None) -> Iterator[Run]:
    n_classes = len(corpus_named(corpus, webkb).class_names)
    for per_class in SWEPT_ASPECTS_PER_CLASS:
        for method in SWEPT_MODELS:
            yield Run("aspects", corpus, method, 0.01, seed, per_class * n_classes)


def _active(corpus: str, seed: int) -> Iterator[Run]:
    batch_size, n_batches = (30, 5) if corpus == "newsgroups" else (10, 10)
    for strategy in STRATEGIES:
        length = n_batches * (RANDOM_RUNS_LONGER if strategy == "random" else 1)
        yield Run(
            "active", corpus, "mislabeling, hard", 0.003, seed, TALK_ASPECTS[corpus], strategy, batch_size, length
        )
