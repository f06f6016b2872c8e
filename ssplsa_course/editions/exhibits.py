"""An explorer as a page or a slide offers it: which controls show, where they start, and the settings within reach."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ssplsa_course.editions.sources import imported
from ssplsa_course.kit.controls import Settings, settings_in
from ssplsa_course.kit.explorer import Explorer


class Exhibit(NamedTuple):
    notebook: str
    name: str
    explorer: Explorer
    shown: tuple[str, ...]
    start: Settings

    def settings(self) -> list[Settings]:
        """The start, then the explorer's other settings for the site in which no hidden control has moved."""
        hidden = self.explorer.controls.keys() - set(self.shown)
        start = self.positions(self.start)
        others = ((settings, self.positions(settings)) for settings in self.explorer.site_settings())
        return [self.start, *(s for s, at in others if at != start and all(at[name] == start[name] for name in hidden))]

    def sample(self) -> list[Settings]:
        """The start, and for each control a setting near it in which that control has moved."""
        start, chosen = self.positions(self.start), [self.start]
        offered = [(self.positions(settings), settings) for settings in self.settings()]
        offered.sort(key=lambda pair: sum(pair[0][name] != start[name] for name in start))
        for name in self.shown:
            chosen += [settings for at, settings in offered if at[name] != start[name] and settings not in chosen][:1]
        return chosen

    def positions(self, settings: Settings) -> dict[str, int]:
        controls = self.explorer.controls
        return {name: control.options(settings).index(settings[name]) for name, control in controls.items()}


def exhibit_of(notebook: str, name: str, shown: Sequence[str] = (), starts: Mapping[str, Any] | None = None) -> Exhibit:
    """As the notebook shows it, unless `shown` names the controls to keep, or `starts` gives some another value."""
    found = imported(notebook, name)
    if isinstance(found, Explorer):
        explorer, shown = found, shown or list(found.controls)
    else:  # the classroom demo has made these choices itself
        explorer, shown, starts = found.explorer, shown or found.shown, starts or found.starts
    if unknown := set(shown) - explorer.controls.keys():
        raise ValueError(f"{name} has no control {min(unknown)!r}. It has {', '.join(explorer.controls)}.")
    (start,) = settings_in({control: [value] for control, value in (starts or {}).items()}, explorer.controls)
    return Exhibit(notebook, name, explorer, tuple(shown), start)
