"""Which runs make up the whole evaluation."""

from collections.abc import Callable, Collection, Iterator
from itertools import product

from ssplsa_core.active import STRATEGIES
from ssplsa_core.experiments.runs import MODELS, TWO_VIEWS, WITH_VECTORS, WITHOUT_LABELS, Run
from ssplsa_core.experiments.search import (
    DESIGN_CORPORA,
    PER_CLASS,
    REAL_DRAWS,
    SEARCHES,
    VECTOR_CORPORA,
    VECTOR_SEARCHES,
    chosen_settings,
    search_runs,
)

# With labels as people draw them
MAIN_CORPORA = (*DESIGN_CORPORA, "banking")
DRAWN_MODELS = ("supervised PLSA", "mislabeling, hard", "balanced")
MANY_PER_CLASS = 200
FIRST_LABELS_PER_CLASS = 5

# The talk's experiments, with stratified labels. |A| is the talk's, but 16 (not 14) for eight Reuters classes.
TALK_ASPECTS = {"newsgroups": 40, "reuters": 16, "webkb": 16, "pc_vs_mac": 4}
RATIOS = (0.003, 0.005, 0.008, 0.01, 0.05, 0.2, 0.4)
SHORT_TEXT_RATIOS = {"sentiment": (0.01, 0.05, 0.2), "snippets": (0.02, 0.05, 0.2)}
RATIOS_OF = dict.fromkeys(TALK_ASPECTS, RATIOS) | SHORT_TEXT_RATIOS
UNTUNED_BASELINES = ("naive Bayes", "naive Bayes with EM")
TUNED_BASELINES = (*UNTUNED_BASELINES, "linear SVM")
SWEPT_MODELS = ("supervised PLSA", "fake label", "mislabeling, hard")
SWEPT_ASPECTS_PER_CLASS = (1, 2, 4, 8)
RANDOM_RUNS_LONGER = 3  # to find out how many random queries match a strategy's
N_CLASSES = {"newsgroups": 20, "reuters": 8, "webkb": 4, "pc_vs_mac": 2, "skewed": 10, "banking": 6}


def whole_grid(n_seeds: int = 10, webkb: str | None = None, banking: str | None = None) -> list[Run]:
    """Every run but the search's. WebKB and banking are left out unless their paths are given."""
    return _in_order([run for name in PLANS for run in runs_of(name, n_seeds, webkb, banking=banking)])


def runs_of(
    experiment: str,
    n_seeds: int = 10,
    webkb: str | None = None,
    methods: Collection[str] | None = None,
    banking: str | None = None,
) -> list[Run]:
    """The runs of one of `EXPERIMENTS`, or those of some of its methods."""
    if experiment == "search":
        runs = list(search_runs())
    else:
        runs = [run for seed in range(n_seeds) for run in PLANS[experiment](seed)]
    known = list(dict.fromkeys(run.method for run in runs))
    if unknown := set(methods or ()) - set(known):
        raise ValueError(f"The experiment {experiment!r} has no method {min(unknown)!r}. It has {known}.")
    absent = [name for name, path in (("webkb", webkb), ("banking", banking)) if not path]
    runs = [run for run in runs if run.corpus not in absent and run.method in (methods or known)]
    if experiment in ("draws", "tuned", "vectors"):
        runs = [_tuned(run) for run in runs]
    return _in_order([run._replace(corpus=banking) if banking and run.corpus == "banking" else run for run in runs])


def _tuned(run: Run) -> Run:
    is_searched = run.method in SEARCHES or run.method in VECTOR_SEARCHES
    return run._replace(settings=chosen_settings(run.method, run.draw)) if is_searched else run


def _in_order(runs: list[Run]) -> list[Run]:
    """The runs of one split come together, so that they can reuse its features."""
    return sorted(runs, key=lambda run: (run.seed, str(run.corpus), run.method in WITH_VECTORS))


def _draws(seed: int) -> Iterator[Run]:
    cells = [*product(REAL_DRAWS, PER_CLASS), ("stratified", 5)]
    for corpus in (*MAIN_CORPORA, "sentiment"):
        for (draw, size), method in product([*cells, ("random", MANY_PER_CLASS)], [*DRAWN_MODELS, *SEARCHES]):
            yield Run("draws", corpus, method, None, seed, draw=draw, per_class=size)


def _first_labels(seed: int) -> Iterator[Run]:
    """From no labels, with ActiveLearner's default strategy, against twice as many random labels."""
    for corpus in MAIN_CORPORA:
        n_labels = FIRST_LABELS_PER_CLASS * N_CLASSES[corpus]
        yield Run("first labels", corpus, "balanced", 0, seed, None, "default", 10, n_labels // 10)
        for size in (FIRST_LABELS_PER_CLASS, 2 * FIRST_LABELS_PER_CLASS):
            yield Run("first labels", corpus, "balanced", None, seed, draw="random", per_class=size)


def _vectors(seed: int) -> Iterator[Run]:
    for corpus, draw, size, method in product(VECTOR_CORPORA, REAL_DRAWS, PER_CLASS, [TWO_VIEWS, *VECTOR_SEARCHES]):
        yield Run("vectors", corpus, method, None, seed, draw=draw, per_class=size)


def _no_labels(seed: int) -> Iterator[Run]:
    for corpus, method in product(VECTOR_CORPORA, WITHOUT_LABELS):
        yield Run("no labels", corpus, method, 0, seed)


def _ratio(seed: int) -> Iterator[Run]:
    for corpus, ratios in RATIOS_OF.items():
        for ratio, method in product(ratios, [*MODELS, *UNTUNED_BASELINES]):
            keeps_its_defaults = method in ("balanced", *UNTUNED_BASELINES)
            yield Run("ratio", corpus, method, ratio, seed, None if keeps_its_defaults else TALK_ASPECTS.get(corpus))


def _tuned_at_ratios(seed: int) -> Iterator[Run]:
    for corpus, ratios in RATIOS_OF.items():
        for ratio, method in product(ratios, TUNED_BASELINES):
            yield Run("tuned", corpus, method, ratio, seed)


def _aspects(seed: int) -> Iterator[Run]:
    for corpus, per_class, method in product(TALK_ASPECTS, SWEPT_ASPECTS_PER_CLASS, SWEPT_MODELS):
        yield Run("aspects", corpus, method, 0.01, seed, per_class * N_CLASSES[corpus])


def _active(seed: int) -> Iterator[Run]:
    for (corpus, n_aspects), strategy in product(TALK_ASPECTS.items(), STRATEGIES):
        batch_size, n_batches = (30, 5) if corpus == "newsgroups" else (10, 10)
        length = n_batches * (RANDOM_RUNS_LONGER if strategy == "random" else 1)
        yield Run("active", corpus, "mislabeling, hard", 0.003, seed, n_aspects, strategy, batch_size, length)


PLANS: dict[str, Callable[[int], Iterator[Run]]] = {
    "draws": _draws,
    "first labels": _first_labels,
    "vectors": _vectors,
    "no labels": _no_labels,
    "ratio": _ratio,
    "tuned": _tuned_at_ratios,
    "aspects": _aspects,
    "active": _active,
}
EXPERIMENTS = (*PLANS, "search")
