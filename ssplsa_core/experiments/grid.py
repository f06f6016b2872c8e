"""Which runs make up the whole evaluation."""

from collections.abc import Collection, Iterator
from itertools import product

from ssplsa_core.active import STRATEGIES
from ssplsa_core.experiments.peers import PEERS
from ssplsa_core.experiments.runs import MODELS, TWO_VIEWS, WITHOUT_LABELS, Run, corpus_named
from ssplsa_core.experiments.search import (
    HEADLINE_RATIOS,
    SEARCHES,
    VECTOR_CORPORA,
    VECTOR_SEARCHES,
    chosen_settings,
    search_runs,
)

EXPERIMENTS = ("ratio", "aspects", "active", "active target", "search", "tuned", "vectors", "no labels")
# The talk's |A|, but 16 in place of its 14 for our eight Reuters classes.
TALK_ASPECTS = {"newsgroups": 40, "reuters": 16, "webkb": 16, "pc_vs_mac": 4}
RATIOS = (0.003, 0.005, 0.008, 0.01, 0.05, 0.2, 0.4)
SWEPT_MODELS = ("supervised PLSA", "fake label", "mislabeling, hard", "balanced")
SWEPT_ASPECTS_PER_CLASS = (1, 2, 4, 8)
SHORT_TEXT_RATIOS = {"sentiment": (0.01, 0.05, 0.2), "snippets": (0.02, 0.05, 0.2)}
NOT_TUNED = {("self-training", 0.005), ("self-training", 0.008)}  # slow, and in none of the manual's tables
TARGET_SEEDS = 5
RANDOM_RUNS_LONGER = 3  # to find out how many random queries match a strategy's


def whole_grid(n_seeds: int = 10, webkb: str | None = None) -> list[Run]:
    """Every run but the search's. WebKB is left out unless its folder is given."""
    others = [run for name in ("tuned", "vectors", "no labels") for run in runs_of(name, n_seeds, webkb)]
    return _untuned(n_seeds, webkb) + others


def runs_of(
    experiment: str, n_seeds: int = 10, webkb: str | None = None, methods: Collection[str] | None = None
) -> list[Run]:
    """The runs of one of `EXPERIMENTS`, or those of some of its methods."""
    if experiment == "search":
        runs = [run for run in search_runs() if run.corpus != "webkb" or webkb]
    elif experiment == "tuned":
        runs = list(_tuned(n_seeds, webkb))
    elif experiment in ("vectors", "no labels"):
        runs = [run for run in _with_vectors(n_seeds) if run.experiment == experiment]
    else:
        runs = [run for run in _untuned(n_seeds, webkb) if run.experiment == experiment]
    known = list(dict.fromkeys(run.method for run in runs))
    if unknown := set(methods or ()) - set(known):
        raise ValueError(f"The experiment {experiment!r} has no method {min(unknown)!r}. It has {known}.")
    runs = [run for run in runs if not methods or run.method in methods]
    tuned = {"tuned": SEARCHES, "vectors": VECTOR_SEARCHES}.get(experiment, {})
    runs = [run._replace(settings=chosen_settings(run.method)) if run.method in tuned else run for run in runs]
    return sorted(runs, key=lambda run: (run.seed, run.corpus))  # one split's runs in a row share its features


def target_runs(method: str, n_seeds: int = TARGET_SEEDS) -> list[Run]:
    """Five batches of 30 queries on 20 Newsgroups: the setting in which a strategy should beat random."""
    return [
        Run("active target", "newsgroups", method, 0.003, seed, None, strategy, batch_size=30, n_batches=5)
        for seed in range(n_seeds)
        for strategy in ("random", "vote_entropy", "top_two_margin")
    ]


def _corpora(webkb: str | None) -> dict[str, tuple[float, ...]]:
    """Each corpus with its labeled ratios."""
    return {**{name: RATIOS for name in TALK_ASPECTS if name != "webkb" or webkb}, **SHORT_TEXT_RATIOS}


def _untuned(n_seeds: int, webkb: str | None) -> list[Run]:
    runs: list[Run] = []
    for seed in range(n_seeds):
        for corpus, ratios in _corpora(webkb).items():
            if corpus in TALK_ASPECTS:
                runs += [*_active(corpus, seed), *_ratios(corpus, seed, ratios), *_aspects(corpus, seed, webkb)]
            else:
                runs += _ratios(corpus, seed, ratios)
    return runs + target_runs("balanced", min(n_seeds, TARGET_SEEDS))


def _tuned(n_seeds: int, webkb: str | None) -> Iterator[Run]:
    for seed in range(n_seeds):
        for corpus, ratios in _corpora(webkb).items():
            for ratio, method in product(ratios, SEARCHES):
                if (method, ratio) not in NOT_TUNED:
                    yield Run("tuned", corpus, method, ratio, seed)


def _with_vectors(n_seeds: int) -> Iterator[Run]:
    for seed, corpus in product(range(n_seeds), VECTOR_CORPORA):
        yield from (Run("no labels", corpus, method, 0, seed) for method in WITHOUT_LABELS)
        for ratio in HEADLINE_RATIOS:
            yield from (Run("vectors", corpus, method, ratio, seed) for method in (TWO_VIEWS, *VECTOR_SEARCHES))
            if ratio not in _corpora(None)[corpus]:  # "ratio" has the other cells
                yield Run("vectors", corpus, "balanced", ratio, seed)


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
