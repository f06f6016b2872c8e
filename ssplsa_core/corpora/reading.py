"""Your own texts, from a spreadsheet or a folder."""

import os
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from ssplsa_core.checks import check_number
from ssplsa_core.corpora.columns import Table, table_documents
from ssplsa_core.corpora.corpus import Corpus, fold
from ssplsa_core.corpora.delimited import read_delimited
from ssplsa_core.corpora.folder import read_folder
from ssplsa_core.corpora.header import Row, Wanted
from ssplsa_core.corpora.names import class_key, shown_names
from ssplsa_core.corpora.source import Documents, check_size
from ssplsa_core.corpora.summary import summarize
from ssplsa_core.corpora.workbook import read_workbook


def read_corpus(
    path: str | os.PathLike[str],
    text: str | None = None,
    label: str | Literal[False] | None = None,
    *,
    encoding: str = "utf-8",
    stop_words: str | Iterable[str] | None = "english",
    min_df: int | None = None,
    sheet: str | None = None,
) -> Corpus:
    """Read your own documents, in the file's order, and print a summary of them.

    Parameters
    ----------
    path : path
        A CSV, TSV or xlsx file with a header row, or a folder of .txt files with a subfolder for each class.
        The limits are 200 MB (unpacked, for xlsx) and 500,000 rows or files.
    text, label : str, optional
        The columns' names. By default "text" and "label", or else the only column that fits.
        An empty label means unlabeled; `label=False` reads no labels at all.
    encoding : str
        That of a CSV, TSV or .txt file.
    stop_words : "english", list of str, or None
        Words to leave out of the vocabulary.
    min_df : int, optional
        Leave out words in fewer documents than this. By default 1, from 100 documents 2, and from 5,000 on 5.
    sheet : str, optional
        The sheet to read, where a workbook has several that fit.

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
    if min_df is not None:
        check_number("min_df", min_df, 1, whole=True)
    stop_list = _stop_list(stop_words)
    path = Path(path).expanduser()
    try:
        documents = _read(path, Wanted(text, label), encoding, sheet)
    except PermissionError as error:
        raise PermissionError(
            f"Cannot read {error.filename}. Close it in any other program, and check that you may open it."
        ) from None
    documents = documents._replace(texts=[unicodedata.normalize("NFC", text).strip() for text in documents.texts])
    min_df = min_df or _default_min_df(len(documents.texts))
    corpus = _count_words(path, documents, stop_list, min_df)
    print(summarize(path.resolve().name, corpus, documents, min_df))
    return replace(
        corpus, row_numbers=np.array(documents.row_numbers), read_options=(Wanted(text, label), encoding, sheet)
    )


class SourceTable(NamedTuple):
    """A file as a spreadsheet shows it: row n is `rows[n - 1]`, and all rows are equally long."""

    rows: list[list[str]]
    header_row: int  # 0 if there is none


def source_table(corpus: Corpus) -> SourceTable:
    """Read the corpus's source again, with every column, title and blank row."""
    if corpus.source is None or corpus.texts is None or corpus.row_numbers is None:
        raise ValueError("This corpus was not read from a file or folder, so it has no table. Use read_corpus.")
    path, (wanted, encoding, sheet) = corpus.source, corpus.read_options
    if path.is_dir():
        found = read_folder(path, encoding)
        body = [
            Row("", list(cells), n)
            for n, *cells in zip(found.row_numbers, found.places, found.texts, found.labels, strict=True)
        ]
        table = Table(path.name, [], Row("", ["file", "text", "label"], 1), body)
    else:
        table = (
            read_workbook(path, wanted, sheet)
            if ".xls" in path.suffix.lower()
            else read_delimited(path, wanted, encoding)
        )
    cells = {row.number: row.cells[: row.width] for row in [*table.titles, table.header, *table.body]}
    for number, text in zip(corpus.row_numbers, corpus.texts, strict=True):
        if text and text not in (unicodedata.normalize("NFC", cell).strip() for cell in cells.get(number, [])):
            raise ValueError(f"Row {number} of {path.name} has changed since it was read. Run read_corpus again.")
    width = max(map(len, cells.values()))
    return SourceTable(
        [(cells.get(n, []) + [""] * width)[:width] for n in range(1, max(cells) + 1)], table.header.number
    )


def _read(path: Path, wanted: Wanted, encoding: str, sheet: str | None) -> Documents:
    suffix = path.suffix.lower()
    if not path.exists():
        raise FileNotFoundError(f"There is no file or folder {path.absolute()}. Check the spelling and the suffix.")
    if sheet is not None and suffix not in (".xlsx", ".xlsm"):
        raise ValueError(f"{path.name} is not a workbook, so leave out sheet.")
    if path.is_dir():
        if wanted.text or wanted.label:
            raise ValueError(f"{path} is a folder and has no columns, so leave out text and label.")
        documents = read_folder(path, encoding)
        return documents._replace(labels=[""] * len(documents.texts)) if wanted.label is False else documents
    check_size(path, path.stat().st_size)
    if suffix in (".xlsx", ".xlsm"):
        return table_documents(read_workbook(path, wanted, sheet), wanted)
    if suffix in (".csv", ".tsv", ".tab", ".txt"):
        return table_documents(read_delimited(path, wanted, encoding), wanted)
    raise ValueError(f"Cannot read {path.name}. Save it as .xlsx, .csv or .tsv, or give a folder of .txt files.")


def _stop_list(stop_words: str | Iterable[str] | None) -> str | list[str] | None:
    if stop_words is None:
        return None
    if not isinstance(stop_words, str):
        return [fold(word).strip() for word in stop_words]
    if stop_words.lower() != "english":
        raise ValueError(f'stop_words is "english", None or a list of your own words, not {stop_words!r}.')
    return "english"


def _default_min_df(n_docs: int) -> int:
    """A small file needs every word; in a large one, the rare words are most of the vocabulary and say little."""
    return 1 if n_docs < 100 else 2 if n_docs < 5000 else 5


def _count_words(path: Path, documents: Documents, stop_words: str | list[str] | None, min_df: int) -> Corpus:
    keys = {label: class_key(label) or None for label in set(documents.labels)}
    labels = [keys[label] for label in documents.labels]
    try:
        corpus = Corpus.from_texts(documents.texts, labels, stop_words=stop_words, min_df=min_df)
    except ValueError as error:
        raise ValueError(
            f"No word of {path.name} is left after the stop words and min_df={min_df}. Check that the texts "
            "are in the column being read, or keep every word with stop_words=None and min_df=1."
        ) from error
    names = np.array(list(shown_names(documents.labels).values()), dtype=object)
    return replace(corpus, class_names=names, source=path.resolve())
