"""Your own texts, from a spreadsheet or a folder."""

import os
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from ssplsa_core.checks import check_number
from ssplsa_core.corpora.corpus import Corpus
from ssplsa_core.corpora.names import class_key, shown_names
from ssplsa_core.corpora.reading.columns import texts_and_labels
from ssplsa_core.corpora.reading.delimited import read_delimited
from ssplsa_core.corpora.reading.folder import read_folder
from ssplsa_core.corpora.reading.summary import check_placeholders, not_english, summarize
from ssplsa_core.corpora.reading.table import Options, Table, check_size
from ssplsa_core.corpora.reading.workbook import WORKBOOKS, read_workbook
from ssplsa_core.corpora.words import fold, split_words
from ssplsa_core.labels import UNLABELED


def read_corpus(
    path: str | os.PathLike[str],
    text: str | None = None,
    label: str | Literal[False] | None = None,
    *,
    encoding: str = "utf-8",
    stop_words: str | Iterable[str] | None = "english",
    min_df: int | None = None,
    sheet: str | None = None,
    header_rows: int | None = None,
    unlabeled: str | int | Iterable[str | int] | None = None,
) -> Corpus:
    """Read your own documents, in the file's order, and print a summary of them.

    Parameters
    ----------
    path : path
        A CSV, TSV or workbook with a header row, a .txt file with one text per line, or a folder of .txt files with
        a subfolder for each class. The limits are 200 MB (unpacked, for a workbook) and 500,000 rows or files.
    text, label : str, optional
        The columns' names. By default "text" and "label", or else the only column that fits.
        An empty label means unlabeled; `label=False` reads no labels at all.
    encoding : str
        The encoding of a CSV, TSV or .txt file, unless it starts with a byte-order mark.
    stop_words : "english", list of str, or None
        Words to leave out of the vocabulary. "english" keeps negations, such as "not".
    min_df : int, optional
        Leave out words in fewer documents than this. The default is 1, 2 from 100 documents, 5 from 5,000.
    sheet : str, optional
        The sheet to read, where a workbook has several that fit.
    header_rows : int, optional
        How many rows the header takes. By default 1, or as many as Qualtrics or SurveyMonkey wrote.
    unlabeled : str or list of str, optional
        Labels that mean "no label", such as "NA" or "-1". If such a label is on most rows, you must give this
        argument. `unlabeled=[]` keeps the label as a class.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     path = Path(folder, "news.csv")
    ...     _ = path.write_text("Text;Label\\nLate goal;sport\\nFine goal;Sport\\nPrices rise;money\\nLate prices;")
    ...     corpus = read_corpus(path)
    Documents in news.csv: 4
    Labeled: 3 ('sport' 2, 'money' 1)
    Vocabulary: 5 words (min_df=1)
    - Classes with one example: 'money'.
    >>> corpus.labels.tolist()
    [1, 1, 0, -1]
    """
    for option, name in {"text": text, "label": None if label is False else label, "sheet": sheet}.items():
        if not isinstance(name, str | None):
            raise TypeError(f'{option} takes a name in quotes, as in {option}="NAME", not {name!r}.')
    for option, number in {"min_df": min_df, "header_rows": header_rows}.items():
        check_number(option, 1 if number is None else number, 1, whole=True)
    stop_list = _stop_list(stop_words)
    marks = () if unlabeled is None else [unlabeled] if isinstance(unlabeled, str | int) else unlabeled
    blank = {"", *(class_key(str(mark)) for mark in marks)}
    path, options = Path(path).expanduser(), Options(text, label, encoding, sheet, header_rows)

    table = _read(path, options)
    texts, labels = texts_and_labels(table, options)
    if unlabeled is None:
        check_placeholders(table.name, labels)
    places, numbers = [row.place for row in table.body], np.array([row.number for row in table.body])
    notes = [*table.notes, *(not_english(texts) if stop_list == "english" else [])]
    del table  # the other columns are not kept while the words are counted
    texts = [_trimmed(text) for text in texts]
    keys = {label: key for label in set(labels) if (key := class_key(label)) not in blank}
    spellings = shown_names(label for label in labels if label in keys)
    position = {key: code for code, key in enumerate(spellings)}
    codes = [position[keys[label]] if label in keys else UNLABELED for label in labels]
    # A small file needs every word; in a large one, the rare words are most of the vocabulary and say little.
    min_df = min_df or (1 if len(texts) < 100 else 2 if len(texts) < 5000 else 5)
    try:
        corpus = Corpus.from_texts(texts, codes, stop_words=stop_list, min_df=min_df)
    except ValueError as error:
        raise ValueError(
            f"No word of {path.name} is left after the stop words and min_df={min_df}. Check that the texts "
            "are in the column being read, or keep every word with stop_words=None and min_df=1."
        ) from error
    names = np.array(list(spellings.values()), dtype=object)
    corpus = replace(corpus, class_names=names, source=path.resolve(), row_numbers=numbers, read_options=options)
    print(summarize(path.resolve().name, corpus, places, notes, min_df))
    return corpus


class SourceTable(NamedTuple):
    rows: list[list[str]]  # row n is rows[n - 1], and all are equally long
    header_row: int  # 0 if there is none
    values: dict[int, list[Any]]  # by row, what a workbook stores: its numbers and dates are not texts


def source_table(corpus: Corpus) -> SourceTable:
    """The corpus's source, read again as a spreadsheet shows it: with every column, title and blank row."""
    if corpus.source is None or corpus.texts is None or corpus.row_numbers is None:
        raise ValueError("This corpus was not read from a file or folder, so it has no table. Use read_corpus.")
    table = _read(corpus.source, corpus.read_options)
    cells = {row.number: row.cells[: row.width] for row in table.rows}
    for number, text in zip(corpus.row_numbers, corpus.texts, strict=True):
        if text and text not in map(_trimmed, cells.get(number, [])):
            raise ValueError(f"Row {number} of {table.name} has changed since it was read. Run read_corpus again.")
    padding = [""] * max(map(len, cells.values()))
    rows = [(cells.get(number, []) + padding)[: len(padding)] for number in range(1, max(cells) + 1)]
    return SourceTable(rows, table.header.number, {row.number: row.values for row in table.rows if row.values})


def _read(path: Path, options: Options) -> Table:
    suffix = path.suffix.lower()
    if not path.exists():
        raise FileNotFoundError(f"There is no file or folder {path.absolute()}. Check the spelling and the suffix.")
    if options.sheet is not None and suffix not in WORKBOOKS:
        raise ValueError(f"{path.name} is not a workbook, so leave out sheet.")
    if not path.is_dir() and suffix not in (*WORKBOOKS, ".csv", ".tsv", ".tab", ".txt"):
        raise ValueError(f"Cannot read {path.name}. Save it as .xlsx, .csv or .tsv, or give a folder of .txt files.")
    check_size(path, 0 if path.is_dir() else path.stat().st_size)
    try:
        return (read_folder if path.is_dir() else read_workbook if suffix in WORKBOOKS else read_delimited)(
            path, options
        )
    except PermissionError as error:
        advice = "Close it in any other program, and check that you may open it."
        raise PermissionError(f"Cannot read {error.filename}. {advice}") from None


def _trimmed(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip()


def _stop_list(stop_words: str | Iterable[str] | None) -> str | list[str] | None:
    if isinstance(stop_words, str):
        if stop_words.lower() != "english":
            raise ValueError(f'stop_words is "english", None or a list of your own words, not {stop_words!r}.')
        return "english"
    return None if stop_words is None else [word for entry in stop_words for word in split_words(fold(entry))]
