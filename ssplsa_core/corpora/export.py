"""A model's predictions as a spreadsheet."""

import csv
import os
import re
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4
from zipfile import BadZipFile

import numpy as np
from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell

from ssplsa_core.corpora.corpus import Corpus
from ssplsa_core.labels import UNLABELED

HEADER = ("text", "given label", "predicted class", "confidence")
# A spreadsheet changes both marks when it saves, so an export that has been worked in is not replaced.
CSV_MARK = ("\ufeff" + ",".join(f'"{name}"' for name in HEADER) + "\r\n").encode()
XLSX_MARK = "ssplsa_core export"
CELL_LENGTH = 32_767  # the most that Excel takes, in UTF-16 units
NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


class Prediction(NamedTuple):
    text: str
    given: str
    predicted: str
    confidence: float


def export_predictions(path: str | os.PathLike[str], corpus: Corpus, model: Any) -> None:
    """Write each document's text, given label, predicted class and confidence to a .csv or .xlsx file.

    `model` was fitted on `corpus.labels`, or on some of them. The confidence is the probability that it gives
    the predicted class. An earlier export at `path` is replaced; any other file is refused.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> from ssplsa_core import NaiveBayesEM
    >>> corpus = Corpus.from_texts(["late goal", "high prices", "fine goal"], ["sport", "money", None])
    >>> model = NaiveBayesEM().fit(corpus.counts, corpus.labels)
    >>> with TemporaryDirectory() as folder:
    ...     export_predictions(Path(folder, "predictions.xlsx"), corpus, model)
    Wrote 3 predictions to predictions.xlsx.
    """
    path = Path(path).expanduser()
    write = {".csv": _write_csv, ".xlsx": _write_xlsx}.get(path.suffix.lower())
    if write is None:
        raise ValueError(f"Cannot export to {path.name}. End the name with .xlsx or .csv.")
    predictions = _predict(corpus, model)
    try:
        _check_replaceable(path, corpus)
        _write_whole(path.resolve(), write, predictions)
    except FileExistsError:
        raise
    except OSError as error:
        is_missing = not path.parent.is_dir()
        fix = "Create its folder first." if is_missing else "If it is open in a spreadsheet, close it."
        raise type(error)(f"Cannot write {path}: {error.strerror or error}. {fix} Or choose another path.") from error
    print(f"Wrote {len(predictions):,} predictions to {path.name}.")
    if n_long := sum(not _fits_cell(prediction.text) for prediction in predictions):
        fate = "They continue in the last columns." if write is _write_xlsx else "Excel will cut them; .xlsx is safe."
        print(f"- Texts too long for a spreadsheet's cell: {n_long:,}. {fate}")


def _predict(corpus: Corpus, model: Any) -> list[Prediction]:
    if corpus.texts is None:
        raise ValueError("This corpus has only word counts, and no texts to export. read_corpus gives one with texts.")
    if not hasattr(model, "predict_proba"):
        raise TypeError(f"{type(model).__name__} has no predict_proba, so it gives no confidence. Use a classifier.")
    probabilities = model.predict_proba(corpus.counts)
    classes = np.asarray(model.classes_)
    if classes.dtype.kind not in "iu" or not np.isin(classes, np.arange(len(corpus.class_names))).all():
        raise ValueError(
            f"The model's classes, {classes.tolist()}, are not positions among the corpus's "
            f"{len(corpus.class_names)} classes. Fit it on corpus.labels (a scikit-learn model on those other than -1)."
        )
    names = dict(enumerate(map(str, corpus.class_names))) | {UNLABELED: ""}
    predicted = classes[probabilities.argmax(axis=1)]
    rows = zip(corpus.texts, corpus.labels, predicted, probabilities.max(axis=1).tolist(), strict=True)
    return [Prediction(str(text), names[given], names[guess], round(chance, 4)) for text, given, guess, chance in rows]


def _check_replaceable(path: Path, corpus: Corpus) -> None:
    if not path.exists():
        return
    if corpus.source and corpus.source.exists() and path.samefile(corpus.source):
        raise FileExistsError(f"{path} is the file that your texts came from. Export under another name.")
    if not (path.is_file() and _is_export(path)):
        raise FileExistsError(
            f"{path} exists, and is not an earlier export or has been saved since. Export under another name."
        )
    path.open("r+b").close()  # replacing a file would ignore that it is read-only


def _is_export(path: Path) -> bool:
    with path.open("rb") as file:
        if path.suffix.lower() == ".csv":
            return file.read(len(CSV_MARK)) == CSV_MARK
        try:
            with closing(load_workbook(file, read_only=True)) as book:
                return book.properties.lastModifiedBy == XLSX_MARK and book.sheetnames == ["predictions"]
        except (BadZipFile, KeyError, SyntaxError, ValueError):
            return False


def _write_whole(path: Path, write: Callable[[Path, list[Prediction]], None], predictions: list[Prediction]) -> None:
    """Write beside `path` and then swap, so that a failure leaves the earlier export as it was."""
    draft = path.with_name(f".{uuid4().hex}.tmp")
    draft.touch()
    try:
        write(draft, predictions)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write_csv(path: Path, predictions: list[Prediction]) -> None:
    def as_text(cell: str) -> str:
        return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell

    with path.open("w", encoding="utf-8-sig", newline="") as file:  # without the mark, Excel garbles accents
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(HEADER)
        writer.writerows([*map(as_text, row[:3]), row.confidence] for row in predictions)


def _write_xlsx(path: Path, predictions: list[Prediction]) -> None:
    if not all(map(_fits_cell, {name for row in predictions for name in (row.given, row.predicted)})):
        raise ValueError("A class's name is too long for a spreadsheet's cell. Is the label column the right one?")
    book = Workbook(write_only=True)
    book.properties.lastModifiedBy = XLSX_MARK
    sheet = book.create_sheet("predictions")
    sheet.freeze_panes = "A2"
    for column, width in zip("ABCD", (80, 18, 18, 12), strict=True):
        sheet.column_dimensions[column].width = width

    def as_text(text: str) -> Any:
        cell = WriteOnlyCell(sheet, _escape(text))
        cell.data_type = "s"  # openpyxl would take =1+1 for a formula and #N/A for an error
        cell.quotePrefix = True  # and so would Excel, once the cell is edited
        return cell if text else None

    texts = [_pieces(row.text) for row in predictions]
    sheet.append([*HEADER, *(f"text, part {part}" for part in range(2, max(map(len, texts), default=1) + 1))])
    for row, (first, *rest) in zip(predictions, texts, strict=True):
        sheet.append([*map(as_text, (first, row.given, row.predicted)), row.confidence, *map(as_text, rest)])
    book.save(path)


def _escape(text: str) -> str:
    """`text` with the control characters, which XML forbids, written as a spreadsheet writes them."""
    return NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _fits_cell(text: str) -> bool:
    return len(_escape(text).encode("utf-16-le")) <= 2 * CELL_LENGTH


def _pieces(text: str) -> list[str]:
    middle = len(text) // 2
    return [text] if _fits_cell(text) else _pieces(text[:middle]) + _pieces(text[middle:])
