"""The export of predictions. The texts are model-written."""

import csv
import os
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.utils.escape import unescape
from sklearn.naive_bayes import MultinomialNB

from ssplsa_core import Corpus, NaiveBayesEM, calibrate, read_corpus
from ssplsa_core.corpora.export import export_predictions

TEXTS = ["old painting", "árvíztűrő gól", 'τιμές, "ξανά"\nφέτος', "gól"]
CORPUS = Corpus.from_texts(TEXTS, ["art", "sport", "χρήμα", None])
both_formats = pytest.mark.parametrize("name", ["out.csv", "OUT.XLSX"])


def export(path, corpus=CORPUS):
    export_predictions(path, corpus, NaiveBayesEM().fit(corpus.counts, corpus.labels))
    return path


def cells(path):
    if path.suffix == ".csv":
        assert path.read_bytes().startswith(b"\xef\xbb\xbf")
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))
    return [[unescape(str(cell or "")) for cell in row] for row in load_workbook(path).active.values]


@both_formats
def test_a_model_that_saw_only_some_classes(tmp_path, name):
    model = MultinomialNB().fit(CORPUS.counts[1:3], CORPUS.labels[1:3])
    export_predictions(tmp_path / name, CORPUS, model)
    header, *rows = cells(tmp_path / name)
    assert header == ["text", "given label", "predicted class", "confidence (not calibrated)"]
    texts, given, predicted, confidence = map(list, zip(*rows, strict=True))
    assert (texts, given, predicted[1:]) == (TEXTS, ["art", "sport", "χρήμα", ""], ["sport", "χρήμα", "sport"])
    assert np.allclose(np.array(confidence, float), model.predict_proba(CORPUS.counts).max(axis=1), atol=1e-4)


def test_formulas_stay_text(tmp_path):
    texts = ["=SUM(A1:A2)", "+36 goals", "-so good", "@anna", "\t=late"]
    corpus = Corpus.from_texts(texts, ["-2", "=b", "-2", "=b", "-2"])
    rows = cells(export(tmp_path / "out.csv", corpus))[1:]
    assert [row[0] for row in rows] == [f"'{text}" for text in texts]
    assert {cell for row in rows for cell in row[1:3]} == {"'-2", "'=b"}
    sheet = load_workbook(export(tmp_path / "out.xlsx", corpus)).active
    assert [cell.value for cell in sheet["A"][1:]] == texts
    assert {cell.data_type for column in sheet["A:C"] for cell in column} == {"s"}


def test_xlsx_loses_no_character(tmp_path, capsys):
    texts = ["bell\x07 nul\x00 return\r _x0041_ _x0041\x07 end", "goal 😀" * 5000, "odd\x01" * 5000, "#N/A"]
    header, *rows = cells(export(tmp_path / "out.xlsx", Corpus.from_texts(texts, ["a", "b", None, None])))
    assert [row[0] + "".join(row[4:]) for row in rows] == texts
    assert header[4:] == ["text, part 2"]
    assert max(len(cell.encode("utf-16-le")) // 2 for row in rows for cell in row) <= 32_767
    assert "too long for a spreadsheet's cell: 2" in capsys.readouterr().out


@both_formats
def test_an_earlier_export_is_replaced(tmp_path, name):
    export(tmp_path / name)
    assert len(cells(export(tmp_path / name, CORPUS.take([0, 1])))) == 3
    assert sorted(path.name for path in tmp_path.iterdir()) == [f".{name}.sha256", name]


def assert_refused(path, message, corpus=CORPUS, error=FileExistsError):
    before = path.read_bytes()
    with pytest.raises(error, match=message):
        export(path, corpus)
    assert path.read_bytes() == before


@both_formats
def test_other_files_are_not_replaced(tmp_path, name):
    path = tmp_path / name
    path.write_text("text,label\ngoal,sport\n")
    assert_refused(path, "not an earlier export")
    Workbook().save(path)
    assert_refused(path, "not an earlier export")


def test_an_export_edited_by_any_program_is_not_replaced(tmp_path):
    path = export(tmp_path / "out.csv")
    path.write_bytes(path.read_bytes().replace(b'"art"', b'"fun"'))
    assert_refused(path, "saved since")
    book = load_workbook(path := export(tmp_path / "out.xlsx"))
    book.active["C2"] = "sport"
    book.save(path)
    assert_refused(path, "saved since")


@both_formats
def test_the_sources_rows_and_columns_can_be_pasted_back(tmp_path, name):
    lines = [
        "Survey,,,",
        "id,text,label,score",
        "007,old painting,art,-2",
        ",,,",
        "8,,,1.5",
        "9,late goal,sport,=1",
        "10,goal,,3",
    ]
    (tmp_path / "data.csv").write_text("\n".join(lines))
    corpus = read_corpus(tmp_path / "data.csv")
    raw = NaiveBayesEM().fit(corpus.counts, corpus.labels)
    for model, heading in ((raw, "not calibrated"), (calibrate(raw, corpus.counts, corpus.labels), "calibrated")):
        export_predictions(tmp_path / name, corpus, model, source_columns=True)
        rows = cells(tmp_path / name)
        assert [",".join(row[:4]).replace("'=", "=") for row in rows] == lines
        assert rows[1][4:] == ["source row", "given label", "predicted class", f"confidence ({heading})"]
        assert [row[6] for row in rows[2:]] == ["art", "", "", "sport", "sport"] and rows[6][4] == "7"


@pytest.mark.parametrize("text", [" ", "???", "it is the"])
def test_a_text_with_no_known_word_gets_no_prediction(tmp_path, text):
    corpus = Corpus.from_texts(["red wine", text, "late goal"], ["food", "food", "sport"], stop_words="english")
    assert cells(export(tmp_path / "out.csv", corpus))[2] == [text, "food", "", ""]


@pytest.mark.parametrize("source", ["data.xlsx", "data.csv"])
def test_dates_and_long_ids_keep_their_kind(tmp_path, source):
    sent, code = datetime(2026, 5, 1, 9, 15), "00123456789012345678"
    rows = [["id", "sent", "code", "text", "label"]]
    rows += [[36301234567, sent, code, "red wine", "food"], [7, sent, code, "late goal", "sport"]]
    table = pd.DataFrame(rows[1:], columns=rows[0])
    (table.to_excel if source.endswith("xlsx") else table.to_csv)(tmp_path / source, index=False)
    corpus = read_corpus(tmp_path / source)
    model = NaiveBayesEM().fit(corpus.counts, corpus.labels)
    export_predictions(tmp_path / "out.xlsx", corpus, model, source_columns=True)
    assert [list(row[:5]) for row in load_workbook(tmp_path / "out.xlsx").active.values] == rows


@both_formats
@pytest.mark.parametrize("swapped", [False, True])
def test_an_export_that_is_killed_at_the_swap_can_be_repeated(tmp_path, monkeypatch, name, swapped):
    def killed(draft, target):
        if swapped:
            os.replace(draft, target)
        raise KeyboardInterrupt

    path = export(tmp_path / name)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", killed)
        export(path, CORPUS.take([0, 1]))
    assert len(cells(export(path, CORPUS.take([0, 1, 2])))) == 4


@both_formats
def test_an_export_used_as_data_is_not_replaced(tmp_path, name):
    corpus = read_corpus(export(tmp_path / name), label="given label")
    assert corpus.texts.tolist() == TEXTS
    assert_refused(tmp_path / name, "came from", corpus.take([0, 1]))


@both_formats
def test_a_locked_file(tmp_path, monkeypatch, name):
    def locked(*_):
        raise PermissionError(13, "Permission denied")

    path = export(tmp_path / name)
    monkeypatch.setattr(Path, "replace", locked)
    assert_refused(path, "Cannot write.*close it", error=PermissionError)
    assert len(list(tmp_path.iterdir())) == 2


def test_mistakes_name_their_fix(tmp_path):
    with pytest.raises(FileNotFoundError, match="Create its folder"):
        export(tmp_path / "missing" / "out.xlsx")
    with pytest.raises(ValueError, match=".xlsx or .csv"):
        export(tmp_path / "out.pdf")
    with pytest.raises(ValueError, match="no texts"):
        export(tmp_path / "out.csv", replace(CORPUS, texts=None))
    for labels in (CORPUS.labels, list("abab")):
        with pytest.raises(ValueError, match="Fit it on corpus.labels"):
            export_predictions(tmp_path / "out.csv", CORPUS, MultinomialNB().fit(CORPUS.counts, labels))
