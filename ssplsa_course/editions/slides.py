"""A notebook's slides: the cells tagged `slide`, and what each quotes from the lesson. docs/site.md has the format."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from nbformat import NotebookNode

from ssplsa_course.editions.exhibits import Exhibit, exhibit_of
from ssplsa_course.editions.sources import FOLD, explorer_in, has_tag, question_in
from ssplsa_course.editions.student import cells_for

TAG = "slide"
KINDS = {
    "question": "The question",
    "case": "On paper",
    "formula": "The formula",
    "result": "What we find",
    "explorer": "Vote, then try",
    "quiz": "Quiz",
    "recap": "Recap",
}
LETTERS = "ABCDEFG"
KEYS = {"kind", "title", "show", "vote", "answer", "say", "controls", "start"}

Part = str | NotebookNode | Exhibit  # Markdown, a cell's output, or an explorer


class Slide(NamedTuple):
    kind: str
    title: str
    show: list[Part]
    vote: list[str]
    right: int | None  # the position of the vote's right option
    answer: list[Part]  # each appears on a key press
    say: str


def slides_of(name: str, notebook: NotebookNode) -> list[Slide]:
    cells, slides = cells_for("site", notebook).cells, []
    for position, cell in enumerate(cells):
        for choice in cell.metadata.get("slides", [{}]) if has_tag(cell, TAG) else []:
            try:
                slides.append(_slide(name, cells[position:], choice, _heading_over(cells[: position + 1])))
            except ValueError as error:
                raise ValueError(f"{name}, slide {len(slides) + 1}: {error}") from None
    return slides


def _slide(name: str, cells: Sequence[NotebookNode], choice: Mapping[str, Any], heading: str) -> Slide:
    if unknown := choice.keys() - KEYS:
        raise ValueError(f"a slide has no {min(unknown)!r}, only {', '.join(sorted(KEYS))}.")
    cell, kind, say = cells[0], choice.get("kind", "result"), choice.get("say", "")
    if kind not in KINDS:
        raise ValueError(f"its kind must be one of {', '.join(KINDS)}.")
    if "[fold]" in say:
        say = say.replace("[fold]", next((fold[2] for later in cells if (fold := FOLD.search(later.source))), ""))
    if has_tag(cell, "quiz"):
        _, text, options = question_in(cell)
        lettered = list(zip(LETTERS, options, strict=False))
        why: list[Part] = [f"**{letter}.** {option.why}" for letter, option in lettered if option.is_right]
        wrong = [f"Why not {letter}: {option.why}" for letter, option in lettered if not option.is_right]
        right = [option.is_right for option in options].index(True)
        return Slide("quiz", text, [], [option.text for option in options], right, why, "\n\n".join([say, *wrong]))
    quotes, answers = choice.get("show", [_whole(cell)]), choice.get("answer", [])
    parts = list(_quoted(name, cells, [*quotes, *answers], choice))
    title = choice.get("title", heading)
    if "…" in title:
        (title,) = _quoted(name, cells, [title], choice)
    vote = choice.get("vote", [])
    return Slide(kind, title, parts[: len(quotes)], vote, *_with_letter(vote, parts[len(quotes) :]), say)


def _with_letter(vote: list[str], answer: list[Part]) -> tuple[int | None, list[Part]]:
    """The option with which the answer begins, in bold, and the answer with that option's letter."""
    first = answer[0] if answer else None
    named = re.match(r"\*\*(.+?)\.?\*\*", first) if isinstance(first, str) else None
    options = [option.rstrip(".") for option in vote]
    if not named or named[1] not in options:
        return None, answer
    right = options.index(named[1])
    return right, [f"**{LETTERS[right]} · {named.string[2:]}", *answer[1:]]


def _heading_over(cells: Sequence[NotebookNode]) -> str:
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return re.findall(r"^#+ (.*)", prose, flags=re.MULTILINE)[-1]


def _whole(cell: NotebookNode) -> str:
    if cell.cell_type == "markdown":
        return "+" + re.sub(r"^#+ .*", "", cell.source, flags=re.MULTILINE)
    if explorer_in(cell):
        return "[explorer]"
    return "[figure]" if _outputs(cell, "[figure]") else "[output]" if cell.outputs else "[code]"


def _outputs(cell: NotebookNode, what: str) -> list[NotebookNode]:
    return [out for out in cell.get("outputs", []) if ("image/png" in out.get("data", {})) == (what == "[figure]")]


def _quoted(name: str, cells: Sequence[NotebookNode], quotes: list[str], choice: Mapping[str, Any]) -> Iterator[Part]:
    """Each quote is looked for from the cell of the one before it on."""

    def find(quote: str, cell: NotebookNode) -> Part | None:
        if quote.startswith("+"):
            return quote[1:].strip()
        if quote == "[explorer]":
            explorer = explorer_in(cell)
            return exhibit_of(name, explorer, choice.get("controls", ()), choice.get("start")) if explorer else None
        if quote in ("[figure]", "[output]"):
            return next(iter(_outputs(cell, quote)), None)
        if quote == "[code]":
            return _fenced(cell.source) if cell.cell_type == "code" else None
        if (text := _passage(quote, cell.source)) is None:
            return None
        return _fenced(text) if cell.cell_type == "code" else re.sub(r"^\**[a-z]{2}", lambda at: at[0].title(), text)

    for quote in quotes:
        while cells and (part := find(quote, cells[0])) is None:
            cells = cells[1:]
        if part is None or not cells:
            raise ValueError(f"{quote!r} is not in the notebook, from this slide's cell and its earlier quotes on.")
        yield part


def _passage(quote: str, source: str) -> str | None:
    """From the opening words to the closing ones, or else to the paragraph's end. Part of a formula gives all of it."""
    opening, _, closing = (words.strip() for words in quote.partition("…"))
    ending = re.escape(closing) if closing else r"(?=\n\n|\Z)"
    if not (found := re.search(f"{re.escape(opening)}.*?{ending}", source, flags=re.DOTALL)):
        return None
    start, end = found.span()
    for formula in re.finditer(r"\$\$.*?\$\$", source, flags=re.DOTALL):
        start = formula.start() if formula.start() < start < formula.end() else start
        end = formula.end() if formula.start() < end < formula.end() else end
    return source[start:end]


def _fenced(code: str) -> str:
    return f"```\n{code}\n```"
