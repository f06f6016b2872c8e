"""The one widget behind every explorer: controls above a picture, which is dimmed while it is out of date."""

import html
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Protocol, Self

import ipywidgets as widgets
from matplotlib.figure import Figure

from ssplsa_core.experiments.protocol import AnyCorpus, cached_corpus, class_sizes, is_shipped
from ssplsa_course.kit.controls import Control, Grid, Settings, Slider, TextBox, corpus_choice, settings_in
from ssplsa_course.kit.live import BANNER, display_live, style_sheet
from ssplsa_course.kit.plotting import PIXELS_WIDE, picture, styled, to_png

STALE = "ssplsa-stale"
OUT_OF_DATE = "<b>The picture is out of date.</b>"
# The status lies over the picture's title, so it is next to the controls and moves nothing when it appears.
CSS = f"""
.ssplsa-status {{ z-index: 1 }}
.ssplsa-status > .widget-html-content:not(:empty) {{ {BANNER} }}
img.{STALE} {{ opacity: 0.25 }}
"""


class Progress(Protocol):
    """Takes the share of the work done, and a function that draws the results so far, in case anyone watches."""

    def __call__(self, share: float, so_far: Callable[[], Figure] | None = None, /) -> None: ...


def _unwatched(share: float, so_far: Callable[[], Figure] | None = None) -> None:
    pass


class Explorer:
    """A function from settings to a figure, with a control for each of its arguments.

    Make it the last line of a cell to show it. Settings that were seen before are not drawn again.

    Parameters
    ----------
    draw : function
        Takes one keyword argument for each control, and returns a matplotlib figure.
    alt : str
        Describes the picture for someone who cannot see it.
    run_button : bool
        For slow work: a changed setting waits until Run is pressed, and `draw` also gets `progress`,
        a function to call with the share of the work done. To show the results so far as well,
        call `progress(share, so_far)`, where `so_far()` returns a figure.
    **controls : Slider, Choice or TextBox
        Named after the arguments of `draw`.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from ssplsa_course.kit import Explorer, Slider
    >>> def draw_powers(power):
    ...     figure = Figure(figsize=(10, 4))
    ...     figure.subplots().plot([x**power for x in range(10)])
    ...     return figure
    >>> powers = Explorer(draw_powers, alt="A power of x.", power=Slider("power", [1, 2, 3], start=1))
    >>> powers.settings()
    {'power': 2}
    """

    def __init__(self, draw: Callable[..., Figure], alt: str, *, run_button: bool = False, **controls: Control):
        self.draw, self.alt, self.run_button, self.controls = styled(draw), alt, run_button, controls
        self.progress: Progress = _unwatched
        self._remembered = lru_cache(maxsize=256)(self._png)
        self._grids: tuple[Grid, ...] = ()

    def settings(self, **positions: int) -> dict[str, Any]:
        """The starting settings, with the named controls moved to the given positions."""
        settings: dict[str, Any] = {}
        for name, control in self.controls.items():
            settings[name] = control.options(settings)[positions.get(name, control.start)]
        return settings

    def with_corpus(self, corpus: AnyCorpus) -> "Explorer":
        """A new explorer on your own texts: a path for `read_corpus`, a `Corpus`, or a shipped corpus's name.

        Its sliders suit the corpus's classes and size. After you edit the file, call this again.
        """
        if not self._chooses_corpus():
            raise ValueError(
                "This explorer shows a fixed example or saved results, so it takes no other corpus. Those that do "
                "are few_labels_explorer, fake_label_explorer, temperature_explorer, and any with "
                "corpus=corpus_choice()."
            )
        texts = cached_corpus(corpus)
        class_sizes(texts)
        controls = {name: old.for_corpus(texts) if old.for_corpus else old for name, old in self.controls.items()}
        controls["corpus"] = corpus_choice([corpus if is_shipped(corpus) else texts])
        return Explorer(self.draw, self.alt, run_button=self.run_button, **controls)

    def figure(self, **settings: Any) -> Figure:
        extra = {"progress": self.progress} if self.run_button else {}
        return self.draw(**settings, **extra)

    def png(self, **settings: Any) -> bytes:
        """The finished picture for these settings."""
        # A file's name is no key to its picture: the file may have been edited.
        return self._remembered(cached_corpus(settings["corpus"]) if self._chooses_corpus() else None, **settings)

    def on_site(self, *grids: Grid) -> Self:
        """Name the settings that the site draws ahead of time.

        A grid gives values for some controls, or `...` for all their values, and leaves the others at their start.
        """
        self._grids = grids
        return self

    def site_settings(self) -> list[dict[str, Any]]:
        """The starting settings, then every other one in the grids."""
        found = (settings for grid in ({}, *self._grids) for settings in settings_in(grid, self.controls))
        return list({tuple(settings.values()): settings for settings in found}.values())

    def _chooses_corpus(self) -> bool:
        return "corpus" in self.controls and self.controls["corpus"].for_corpus is corpus_choice

    def _png(self, _version: object, /, **settings: Any) -> bytes:
        return _finished(self.figure(**settings))

    def _ipython_display_(self) -> None:
        Panel(self).display()


class Panel:
    """One live copy of an explorer, whose named controls start at the given positions."""

    def __init__(self, explorer: Explorer, **positions: int) -> None:
        self.explorer = explorer
        settings = explorer.settings(**positions)
        self._drawn: Settings | None = settings  # None while the picture is unfinished
        self.inputs = {name: _widget(control, settings, settings[name]) for name, control in explorer.controls.items()}
        # Outside any `try`, so that a broken explorer fails the notebook's test.
        self.image = widgets.Image(value=explorer.png(**settings), format="png")
        self.image.layout = widgets.Layout(grid_area="1 / 1", width="100%", object_fit="contain", margin="0")
        self.status = widgets.HTML(layout={"grid_area": "1 / 1", "align_self": "flex-start", "margin": "0"})
        self.status.add_class("ssplsa-status")
        self.run = widgets.Button(description="Run", button_style="primary", icon="play")
        self.bar = widgets.FloatProgress(max=1)
        self.run.on_click(lambda _: self._answer(self._redraw))
        self._answering = False
        for widget in self.inputs.values():
            widget.observe(lambda _: self._answer(self._ask_for_run if explorer.run_button else self._redraw), "value")
        buttons = [self.run, self.bar] if explorer.run_button else []
        row = widgets.HBox([*self.inputs.values(), *buttons], layout={"flex_flow": "row wrap"})
        frame = widgets.GridBox([self.image, self.status], layout={"grid_template_columns": "100%"})
        self.box = widgets.VBox([style_sheet(CSS), row, frame], layout={"max_width": f"{PIXELS_WIDE}px"})

    def display(self) -> None:
        display_live(self.box, *picture(bytes(self.image.value), self.explorer.alt))

    def settings(self) -> dict[str, Any]:
        return {name: widget.value for name, widget in self.inputs.items()}

    def _answer(self, action: Callable[[], None]) -> None:
        """Respond to the user. Jupyter would swallow a failure here, and leave the old picture up as if it were new."""
        if self._answering:  # a control whose values depend on another's has followed it
            return
        self._answering = True
        try:
            self._report("Refitting…")
            for name, control in self.explorer.controls.items():
                if callable(control.values):
                    _replace_options(self.inputs[name], _options(control, self.settings()))
            action()
        except KeyboardInterrupt:
            again = "Press Run" if self.explorer.run_button else "Move a control"
            self._report(f"{OUT_OF_DATE} The fit was interrupted. {again} to draw it again.")
        except Exception as error:
            self._report(f"{OUT_OF_DATE} {type(error).__name__}: {html.escape(str(error))}")
        finally:
            self._answering = False

    def _redraw(self) -> None:
        self.bar.value, settings = 0, self.settings()
        self.explorer.progress = self._show_progress
        try:
            self.image.value = self.explorer.png(**settings)
        finally:  # or another copy's first picture would be drawn into this one
            self.explorer.progress = _unwatched
        self.bar.value, self._drawn = 1, settings
        self._report("")

    def _show_progress(self, share: float, so_far: Callable[[], Figure] | None = None) -> None:
        self.bar.value = share
        if so_far:
            self._drawn = None
            self.image.value = _finished(styled(so_far)())
            self._report("")

    def _ask_for_run(self) -> None:
        self._report("" if self.settings() == self._drawn else "The settings have changed. Press Run.")

    def _report(self, why_stale: str) -> None:
        self.status.value = why_stale
        (self.image.add_class if why_stale else self.image.remove_class)(STALE)


def _finished(figure: Figure) -> bytes:
    if not isinstance(figure, Figure):
        raise TypeError(f"The explorer's function must return a matplotlib figure, not {type(figure).__name__}.")
    if figure.canvas.manager:  # made by pyplot, which would show it a second time
        from matplotlib import pyplot

        pyplot.close(figure)
    return to_png(figure)


def _options(control: Control, settings: Settings) -> tuple[tuple[str, Any], ...]:
    return tuple((control.text(value), value) for value in control.options(settings))


def _replace_options(widget: Any, options: tuple[tuple[str, Any], ...]) -> None:
    if options != tuple(widget.options):
        position = min(widget.index, len(options) - 1)
        widget.options = options
        widget.index = position


def _widget(control: Control, settings: Settings, value: Any) -> Any:
    shared = {"description": control.label, "value": value, "style": {"description_width": "110px"}}
    if isinstance(control, TextBox):
        return widgets.Text(**shared, continuous_update=False, layout={"width": "99%"})
    shared |= {"options": _options(control, settings), "layout": {"width": "400px", "max_width": "100%"}}
    if isinstance(control, Slider):
        return widgets.SelectionSlider(**shared, continuous_update=False)
    return widgets.Dropdown(**shared)
