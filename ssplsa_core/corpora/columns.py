"""Which column holds the texts, and which the labels."""

from dataclasses import dataclass, field
from functools import cached_property

from openpyxl.utils import get_column_letter

from ssplsa_core.corpora.header import NAME_WORDS, Row, Wanted, holds_names
from ssplsa_core.corpora.names import class_key, tidy
from ssplsa_core.corpora.source import Documents, quoted, some

SAMPLE_ROWS = 2000  # enough to tell sentences from classes


@dataclass
class Table:
    """A file's rows, other than the empty ones."""

    name: str
    titles: list[Row]
    header: Row
    body: list[Row]
    notes: list[str] = field(default_factory=list)

    @cached_property
    def columns(self) -> dict[int, str]:
        """The name of each column that has a name or a value. One with no name goes by its letter."""
        names = {column: tidy(cell) for column, cell in enumerate(self.header.cells) if tidy(cell)}
        for row in self.body:
            for column, cell in enumerate(row.cells):
                if column not in names and cell.strip():
                    names[column] = f"column {get_column_letter(column + 1)}"
        return dict(sorted(names.items()))

    def values(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.body]

    def error(self, problem: str) -> ValueError:
        listed = some([quoted(name) for name in self.columns.values()], 30)
        return ValueError(f"{self.name}: {problem} The columns, going by {self.header.place}, are {listed}.")


def table_documents(table: Table, wanted: Wanted) -> Documents:
    """The table's texts and labels, with a note on every choice made and every row left out."""
    notes = list(table.notes)
    if table.titles:
        titles = [quoted(" ".join(filter(None, row.cells))) for row in table.titles]
        notes.append(f"Skipped above the header on {table.header.place}: {some(titles)}.")
    names = table.header.cells[: table.header.width]
    if len(names) > 1 and (repeats := [row.place for row in table.body if row.cells[: len(names)] == names]):
        table.body = [row for row in table.body if row.cells[: len(names)] != names]
        notes.append(f"Skipped as a repeat of the header: {some(repeats)}.")
    if not table.body:
        raise ValueError(f"{table.name} has no documents below its header on {table.header.place}.")

    text, label = _choose(table, wanted)
    if not any(map(str.strip, table.values(text))):
        raise table.error(f"the column {quoted(table.columns[text])} is empty, so there are no texts.")
    if class_key(table.columns[text]) != wanted.keys[0]:
        notes.append(f"Took the texts from the column {quoted(table.columns[text])}; text= names another.")
    if label is not None and class_key(table.columns[label]) != wanted.keys[1]:
        notes.append(f"Took the labels from the column {quoted(table.columns[label])}; label=False reads none.")
    unused = [quoted(name) for column, name in table.columns.items() if column != text]
    if label is None and wanted.label is None and unused:
        notes.append(f"Found no labels in the other columns ({some(unused)}); label= names one.")
    labels = [""] * len(table.body) if label is None else table.values(label)
    return Documents(
        table.values(text), labels, [row.place for row in table.body], notes, [row.number for row in table.body]
    )


def _choose(table: Table, wanted: Wanted) -> tuple[int, int | None]:
    text = _named(table, wanted.text, "text")
    label = None if wanted.label is False else _named(table, wanted.label, "label")
    if text is not None and text == label:
        if wanted.text and wanted.label:
            raise table.error("text= and label= name the same column.")
        text, label = (text, None) if wanted.text else (None, label)
    if text is None:
        text = _only_text_column(table, label)
    if label is None and wanted.label is None:
        label = _only_label_column(table, text)
    return text, label


def _named(table: Table, asked: str | None, default: str) -> int | None:
    name = asked or default
    found = [column for column, other in table.columns.items() if class_key(other) == class_key(name)]
    if len(found) > 1:
        raise table.error(f"{len(found)} columns are called {name!r}. Rename all but one.")
    if asked and not found:
        raise table.error(f"no column is called {name!r}.")
    return found[0] if found else None


def _only_text_column(table: Table, label: int | None) -> int:
    if label is None:
        _check_header(table)
    others = [column for column in table.columns if column != label and _has_letters(table.values(column))]
    is_last = len(table.columns) - (label is not None) == 1
    candidates = [column for column in others if is_last or _is_prose(table.values(column))]
    if len(candidates) != 1:
        raise table.error('say which column holds the texts, as in text="NAME".')
    return candidates[0]


def _check_header(table: Table) -> None:
    """Refuse a header, found by its position alone, that may be a document or a title."""
    header, first = table.header, table.body[0]
    keys = {column: class_key(name) for column, name in table.columns.items()}

    def recurs(cell: str, column: int) -> bool:
        return any(class_key(row.cell(column)) == class_key(cell) for row in table.body[1:SAMPLE_ROWS])

    is_document = not holds_names(header) or any(recurs(key, column) for column, key in keys.items())
    is_title = holds_names(first) and not any(recurs(first.cell(column), column) for column in keys)
    if is_document or is_title:
        raise table.error(
            'cannot tell which row is the header. Add one that calls the columns "text" and "label", '
            'or, if there is one, name its text column, as in text="NAME".'
        )


def _only_label_column(table: Table, text: int) -> int | None:
    candidates = [column for column in table.columns if column != text and _may_be_labels(table.values(column))]
    if not any(cell.strip() for column in candidates for cell in table.values(column)):
        return None
    if len(candidates) > 1:
        raise table.error('say which column holds the labels, as in label="NAME", or label=False if none does.')
    return candidates[0]


def _has_letters(cells: list[str]) -> bool:
    return any(character.isalpha() for cell in cells for character in cell)


def _is_prose(cells: list[str]) -> bool:
    lengths = [len(cell.split()) for cell in [cell for cell in cells if cell.strip()][:SAMPLE_ROWS]]
    return sum(lengths) > NAME_WORDS * len(lengths)


def _may_be_labels(cells: list[str]) -> bool:
    """False for remarks, and for ids, dates and the like, which seldom repeat."""
    filled = [cell for cell in cells if cell.strip()]
    n_distinct = len(set(filled))
    if n_distinct == len(cells):
        return n_distinct < 10 and not _is_prose(cells) and not all(any(map(str.isdigit, cell)) for cell in cells)
    return n_distinct <= max(10, len(filled) / 2) and not (n_distinct > len(filled) / 2 and _is_prose(cells))
