"""A model's predictions as a spreadsheet."""

import os
import re
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ssplsa_core.calibration import Calibrated
from ssplsa_core.corpora.corpus import Corpus
from ssplsa_core.corpora.export.spreadsheet import Cells, fits_cell, write_table
from ssplsa_core.corpora.reading.read import source_table
from ssplsa_core.labels import UNLABELED

NOT_CALIBRATED = "confidence (not calibrated)"
PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{0,3}[1-9])?")  # one that prints as it was typed
MOST_DIGITS = 15  # a spreadsheet rounds a longer number
ISO_DATE = re.compile(r"(19|2[0-9])[0-9]{2}-[0-9]{2}-[0-9]{2}( [0-9]{2}:[0-9]{2}:[0-9]{2})?")


def export_predictions(
    path: str | os.PathLike[str], corpus: Corpus, model: Any, *, source_columns: bool = False
) -> None:
    """Write each document's text, given label, predicted class and confidence to a .csv or .xlsx file.

    `model` was fitted on `corpus.labels`, or on some of them. The confidence is the probability that it gives
    the predicted class, and its heading says "not calibrated" unless `model` came from `calibrate`. A text with no
    known word gets no prediction. Only an unchanged export at `path` is replaced.

    With `source_columns`, the export is the table that `corpus` was read from, row for row, with the predictions in
    further columns.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> from ssplsa_core import NaiveBayesEM
    >>> corpus = Corpus.from_texts(["late goal", "high prices", "fine goal"], ["sport", "money", None])
    >>> model = NaiveBayesEM().fit(corpus.counts, corpus.labels)
    >>> with TemporaryDirectory() as folder:
    ...     export_predictions(Path(folder, "predictions.xlsx"), corpus, model)
    Wrote 3 predictions to predictions.xlsx.
    - Counting them gives biased class proportions. Use Project.shares or class_shares instead.
    """
    path = Path(path).expanduser()
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise ValueError(f"Cannot export to {path.name}. End the name with .xlsx or .csv.")
    if corpus.source and corpus.source.exists() and path.exists() and path.samefile(corpus.source):
        raise FileExistsError(f"{path} is the file that your texts came from. Export under another name.")
    predictions = _predict(corpus, model)
    is_calibrated = isinstance(model, Calibrated)
    if source_columns:
        table, header = _beside_the_source(corpus, predictions, is_calibrated)
    else:
        names = ["text", "given label", "predicted class", "confidence" if is_calibrated else NOT_CALIBRATED]
        table, header = [names, *predictions], 0
    try:
        write_table(path.resolve(), table, header)
    except FileExistsError:
        raise
    except OSError as error:
        is_missing = not path.parent.is_dir()
        fix = "Create its folder first." if is_missing else "If it is open in a spreadsheet, close it."
        raise type(error)(f"Cannot write {path}: {error.strerror or error}. {fix} Or choose another path.") from error
    print(f"Wrote {sum(row[-1] != '' for row in predictions):,} predictions to {path.name}.")
    print("- Counting them gives biased class proportions. Use Project.shares or class_shares instead.")
    if n_unknown := sum(bool(row[0].strip()) and row[-1] == "" for row in predictions):
        print(f"- Texts with no known word, and so no prediction: {n_unknown:,}.")
    if n_long := sum(not fits_cell(cell) for row in table for cell in row if isinstance(cell, str)):
        is_csv = path.suffix.lower() == ".csv"
        advice = "Excel will cut them; .xlsx is safe." if is_csv else "They continue in the last columns."
        print(f"- Texts too long for a spreadsheet's cell: {n_long:,}. {advice}")


def is_legible(corpus: Corpus) -> NDArray[np.bool_]:
    """Whether a model can know a word of each text: one of the vocabulary or, with sentence vectors, any word."""
    if corpus.counts.shape[1] > len(corpus.vocabulary) and corpus.texts is not None:
        return np.array([any(map(str.isalpha, text)) for text in corpus.texts], dtype=bool)
    return corpus.counts.sum(axis=1) > 0


def _predict(corpus: Corpus, model: Any) -> Cells:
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
    rows = zip(
        corpus.texts, corpus.labels, predicted, probabilities.max(axis=1).tolist(), is_legible(corpus), strict=True
    )
    return [
        [str(text), names[given], *((names[code], round(chance, 4)) if is_known else ("", ""))]
        for text, given, code, chance, is_known in rows
    ]


def _beside_the_source(corpus: Corpus, predictions: Cells, is_calibrated: bool) -> tuple[Cells, int]:
    """The table, and the index of its header."""
    rows, header_row, stored = source_table(corpus)
    assert corpus.row_numbers is not None
    confidence = "confidence (calibrated)" if is_calibrated else NOT_CALIBRATED
    names = ["source row", "given label", "predicted class", confidence]
    added = {number: [number, *row[1:]] for number, row in zip(corpus.row_numbers.tolist(), predictions, strict=True)}
    added[header_row] = names
    table = []
    for number, row in enumerate(rows, start=1):
        if number in stored:
            values = list(map(_as_stored, row, stored[number] + row[len(stored[number]) :]))
        else:
            values = list(map(_as_value, row))
        table.append([*values, *added.get(number, [""] * len(names))])
    return (table, header_row - 1) if header_row else ([["text", *names], *table], 0)


def _as_stored(cell: str, value: Any) -> Any:
    """A workbook's cell keeps its kind. Its whole numbers are read as floats."""
    if isinstance(value, str):
        return cell
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _as_value(cell: str) -> str | float | date:
    """A text file's id, rating or date becomes a value, which sorts and sums. A code such as 007 stays text."""
    if PLAIN_NUMBER.fullmatch(cell) and cell != "-0" and sum(map(str.isdigit, cell)) <= MOST_DIGITS:
        return float(cell) if "." in cell else int(cell)
    if ISO_DATE.fullmatch(cell):
        with suppress(ValueError):
            return datetime.fromisoformat(cell) if " " in cell else date.fromisoformat(cell)
    return cell
