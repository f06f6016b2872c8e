"""Which column holds the texts, and which the labels."""

from itertools import chain

from openpyxl.utils import get_column_letter

from ssplsa_core.corpora.names import class_key, tidy
from ssplsa_core.corpora.reading.dates import are_dates
from ssplsa_core.corpora.reading.header import NAME_WORDS, heads_dates, holds_names
from ssplsa_core.corpora.reading.table import Options, Table
from ssplsa_core.corpora.wording import quoted, some
from ssplsa_core.corpora.words import n_words

SAMPLE_ROWS = 2000  # enough to tell sentences from classes


def texts_and_labels(table: Table, options: Options) -> tuple[list[str], list[str]]:
    """The two columns as typed. Every choice made is added to the table's notes."""
    columns = _Columns(table)
    text, label = columns.choose(options)
    if not any(map(str.strip, table.values(text))):
        raise columns.error(f"the column {columns.shown[text]} is empty, so there are no texts.")
    if columns.keys[text] != options.keys[0]:
        table.notes.append(f"Took the texts from the column {columns.shown[text]}; text= names another.")
    if label is not None and columns.keys[label] != options.keys[1]:
        table.notes.append(f"Took the labels from the column {columns.shown[label]}; label=False reads none.")
    unused = {column: name for column, name in columns.shown.items() if column != text}
    if label is None and options.label is None and unused:
        table.notes.append(f"Found no labels in the other columns ({some([*unused.values()])}); label= names one.")
    if options.label is False and any(columns.keys[n] == "label" and any(table.values(n)) for n in unused):
        table.notes.append("Ignored the column 'label' because of label=False. Leave that out to read its labels.")
    return table.values(text), [""] * len(table.body) if label is None else table.values(label)


class _Columns:
    """The columns that have a name or a value. A column with no name is called by its letter."""

    def __init__(self, table: Table) -> None:
        names = {column: tidy(cell) for column, cell in enumerate(table.header.cells) if tidy(cell)}
        filled = {n for row in table.body for n, cell in enumerate(row.cells) if n not in names and cell.strip()}
        names |= {column: f"column {get_column_letter(column + 1)}" for column in filled}
        self.table = table
        self.keys = {column: class_key(names[column]) for column in sorted(names)}
        self.shown = {column: quoted(names[column], 5000) for column in self.keys}  # whole, to be pasted back

    def error(self, problem: str) -> ValueError:
        listed = some([*self.shown.values()], 500)
        return ValueError(
            f"{self.table.name}: {problem} The columns, going by {self.table.header.place}, are {listed}."
        )

    def choose(self, options: Options) -> tuple[int, int | None]:
        text = self._named(options.text, "text")
        label = None if options.label is False else self._named(options.label, "label")
        if text is not None and text == label:
            if options.text and options.label:
                raise self.error("text= and label= name the same column.")
            text, label = (text, None) if options.text else (None, label)
        if text is None:
            text = self._only_text(label)
        return text, self._only_label(text) if label is None and options.label is None else label

    def _named(self, asked: str | None, default: str) -> int | None:
        found = [column for column, key in self.keys.items() if key == class_key(asked or default)]
        if len(found) > 1:
            raise self.error(f"{len(found)} columns are called {asked or default!r}. Rename all but one.")
        if asked and not found:
            raise self.error(f"no column is called {asked!r}.")
        return found[0] if found else None

    def _only_text(self, label: int | None) -> int:
        if label is None and not heads_dates(self.table) and self._is_header_doubtful():
            raise self.error(
                'cannot tell which row is the header. Add one that calls the columns "text" and "label", '
                'or, if there is one, name its text column, as in text="NAME".'
            )
        others = {column: self.table.values(column) for column in self.keys if column != label}
        others = {column: cells for column, cells in others.items() if not are_dates(cells)}
        lettered = [column for column, cells in others.items() if any(map(str.isalpha, chain.from_iterable(cells)))]
        found = [column for column in lettered if len(others) == 1 or _is_prose(others[column])]
        if len(found) != 1:
            raise self.error('say which column holds the texts, as in text="NAME".')
        return found[0]

    def _is_header_doubtful(self) -> bool:
        """Whether a header, found by its position alone, may be a document or a title."""
        first, *rest = self.table.body[:SAMPLE_ROWS]
        below = {(column, class_key(row.cell(column))) for row in rest for column in self.keys}
        is_document = not holds_names(self.table.header) or not below.isdisjoint(self.keys.items())
        return is_document or (
            holds_names(first) and below.isdisjoint((n, class_key(first.cell(n))) for n in self.keys)
        )

    def _only_label(self, text: int) -> int | None:
        found = [column for column in self.keys if column != text and _may_be_labels(self.table.values(column))]
        if not any(cell.strip() for column in found for cell in self.table.values(column)):
            return None
        if len(found) > 1:
            raise self.error('say which column holds the labels, as in label="NAME", or label=False if none does.')
        return found[0]


def _is_prose(cells: list[str]) -> bool:
    lengths = [n_words(cell) for cell in [cell for cell in cells if cell.strip()][:SAMPLE_ROWS]]
    return sum(lengths) > NAME_WORDS * len(lengths)


def _may_be_labels(cells: list[str]) -> bool:
    """False for dates, for remarks, and for ids and the like, which seldom repeat."""
    if are_dates(cells):
        return False
    filled = [cell for cell in cells if cell.strip()]
    n_distinct = len(set(filled))
    if n_distinct == len(cells):
        return n_distinct < 10 and not _is_prose(cells) and not all(any(map(str.isdigit, cell)) for cell in cells)
    return n_distinct <= max(10, len(filled) / 2) and not (n_distinct > len(filled) / 2 and _is_prose(cells))
