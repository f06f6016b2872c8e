"""The controls of an explorer, described without widgets so that tests can walk through their values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import EllipsisType
from typing import Any

import numpy as np

from ssplsa_core import Corpus
from ssplsa_core.experiments.protocol import TEST_RATIO, AnyCorpus, cached_corpus, class_sizes, corpus_name
from ssplsa_course.kit.plotting import percent

Settings = Mapping[str, Any]
Grid = Mapping[str, Sequence[Any] | EllipsisType]

CORPUS_TITLES = {"reuters": "Reuters", "newsgroups": "20 Newsgroups", "sentiment": "tweets", "webkb": "WebKB"}
RATIOS = (0.003, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4)
LARGE_RATIOS = (0.6, 0.8, 1)  # for a corpus so small that the lowest ratios keep no label


@dataclass(frozen=True)
class Control:
    """A setting with a list of values, which may depend on the settings before it."""

    label: str
    values: Sequence[Any] | Callable[[Settings], Sequence[Any]]
    start: int = 0  # the position of the first value shown
    text: Callable[[Any], str] = str
    for_corpus: Callable[[Corpus], "Control"] | None = field(default=None, kw_only=True)  # see `with_corpus`

    def options(self, settings: Settings) -> Sequence[Any]:
        return self.values(settings) if callable(self.values) else self.values


class Slider(Control):
    """A slider over the values."""


class Choice(Control):
    """A dropdown of the values."""


class TextBox(Control):
    """Free text. The values are examples: one is shown first, and the site offers them all."""


def settings_in(grid: Grid, controls: Mapping[str, Control]) -> list[dict[str, Any]]:
    """Every combination of the grid's values. A control that it does not name stays at its start."""
    if unknown := grid.keys() - controls.keys():
        raise ValueError(f"The explorer has no control named {', '.join(sorted(unknown))}.")

    def values(name: str, settings: Settings) -> Sequence[Any]:
        options = controls[name].options(settings)
        wanted = grid.get(name, [options[controls[name].start]])
        return options if wanted is ... else [options[options.index(value)] for value in wanted]

    combinations: list[dict[str, Any]] = [{}]
    for name in controls:
        combinations = [{**settings, name: value} for settings in combinations for value in values(name, settings)]
    return combinations


def corpus_choice(names: Sequence[AnyCorpus] | AnyCorpus = ("reuters", "newsgroups")) -> Choice:
    """A dropdown of names, `Corpus` objects or paths. An explorer that has it as `corpus` offers `with_corpus`."""

    def text(corpus: AnyCorpus) -> str:
        return CORPUS_TITLES.get(corpus_name(corpus), corpus_name(corpus))

    corpora = names if isinstance(names, Sequence) and not isinstance(names, str) else [names]
    return Choice("corpus", corpora, text=text, for_corpus=corpus_choice)


def aspects_slider(per_class: Sequence[int] = (1, 2, 3, 4, 5, 6)) -> Slider:
    """|A| in multiples of the number of classes, so never too few. It follows a control named `corpus`."""

    def values(settings: Settings) -> list[int]:
        n_classes = int(np.count_nonzero(class_sizes(cached_corpus(settings["corpus"]))))
        return [n * n_classes for n in per_class]

    return Slider("aspects |A|", values, start=1)


def ratio_slider(ratios: Sequence[float] = RATIOS, start: int = 2) -> Slider:
    def for_corpus(corpus: Corpus) -> Slider:
        """Every class keeps a label at any ratio, so the ratios that ask for no more would all draw one picture."""
        sizes = class_sizes(corpus)
        floor = np.count_nonzero(sizes) / ((1 - TEST_RATIO) * sizes.sum())
        if min(ratios) >= floor:
            return slider
        offered = sorted({*ratios, *RATIOS, *LARGE_RATIOS})
        offered = offered[max(0, sum(ratio <= floor for ratio in offered) - 1) :]
        return replace(slider, values=offered, start=min(sum(ratio < 2 * floor for ratio in offered), len(offered) - 1))

    slider = Slider("labeled ratio", ratios, start, percent, for_corpus=for_corpus)
    return slider


def seed_slider() -> Slider:
    return Slider("seed", range(10))


def half_step_name(step: int) -> str:
    """0 is the start; then E 1, M 1, E 2, and so on."""
    return f"{'ME'[step % 2]} {(step + 1) // 2}" if step else "start"
