"""The controls of an explorer, described without widgets so that tests can walk through their values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import EllipsisType
from typing import Any

from ssplsa_core.experiments.protocol import cached_corpus
from ssplsa_course.kit.plotting import percent

Settings = Mapping[str, Any]
Grid = Mapping[str, Sequence[Any] | EllipsisType]


@dataclass(frozen=True)
class Control:
    """A setting with a list of values, which may depend on the settings before it."""

    label: str
    values: Sequence[Any] | Callable[[Settings], Sequence[Any]]
    start: int = 0  # the position of the first value shown
    text: Callable[[Any], str] = str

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


def corpus_choice(names: Sequence[str] = ("reuters", "newsgroups")) -> Choice:
    return Choice("corpus", names, text=lambda name: f"{name} (slower)" if name == "newsgroups" else name)


def aspects_slider(per_class: Sequence[int] = (1, 2, 3, 4, 5, 6)) -> Slider:
    """|A| in multiples of the number of classes, so never too few. It follows a control named `corpus`."""

    def values(settings: Settings) -> list[int]:
        return [n * len(cached_corpus(settings["corpus"]).class_names) for n in per_class]

    return Slider("aspects |A|", values, start=1)


def ratio_slider(ratios: Sequence[float] = (0.003, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4), start: int = 2) -> Slider:
    return Slider("labeled ratio", ratios, start, percent)


def seed_slider() -> Slider:
    return Slider("seed", range(10))
