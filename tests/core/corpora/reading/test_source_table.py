"""The source as a spreadsheet shows it. The texts are model-written."""

import csv

import pytest
from openpyxl import Workbook

from ssplsa_core import Corpus, read_corpus
from ssplsa_core.corpora.reading.read import source_table

SHEET = [
    ["", "", "", ""],
    ["", "My survey", "", ""],
    ["", "id", "text", "label"],
    ["", "007", "Late goal,\nand the cup", "sport"],
    ["", "", "", ""],
    ["", "008", "", ""],
    ["", "id", "text", "label"],
    ["", "009", " High prices ", ""],
]


def save(path, rows):
    if path.suffix == ".xlsx":
        book = Workbook()
        for row in rows:
            book.active.append([cell or None for cell in row])
        book.save(path)
    else:
        with path.open("w", newline="") as file:
            csv.writer(file, delimiter="," if path.suffix == ".csv" else "\t").writerows(rows)
    return path


@pytest.mark.parametrize("name", ["data.csv", "data.tsv", "data.xlsx"])
def test_every_cell_keeps_its_place(tmp_path, name):
    corpus = read_corpus(save(tmp_path / name, SHEET))
    assert source_table(corpus)[:2] == source_table(corpus.take([2, 0]))[:2] == (SHEET, 3)
    assert (corpus.row_numbers.tolist(), corpus.take([2, 0]).row_numbers.tolist()) == ([4, 6, 8], [8, 4])


def test_a_line_that_names_the_separator_is_no_row(tmp_path):
    (tmp_path / "data.csv").write_text("sep=;\ntext;label\n\nLate goal\n")
    corpus = read_corpus(tmp_path / "data.csv")
    assert source_table(corpus)[:2] == ([["text", "label"], ["", ""], ["Late goal", ""]], 1)
    assert corpus.row_numbers.tolist() == [3]


def test_a_list_of_texts_has_no_header(tmp_path):
    (tmp_path / "data.txt").write_text("Late goal, at last\n\nHigh prices\n")
    corpus = read_corpus(tmp_path / "data.txt")
    assert source_table(corpus)[:2] == ([["Late goal, at last"], [""], ["High prices"]], 0)
    assert corpus.row_numbers.tolist() == [1, 3]


def test_a_folder_is_a_table_of_its_files(tmp_path):
    (tmp_path / "sport").mkdir()
    (tmp_path / "sport" / "a.txt").write_text("Late goal")
    corpus = read_corpus(tmp_path)
    assert source_table(corpus)[:2] == ([["file", "text", "label"], ["sport/a.txt", "Late goal", "sport"]], 1)
    assert corpus.row_numbers.tolist() == [2]


def test_rows_that_have_moved_are_refused(tmp_path):
    corpus = read_corpus(save(tmp_path / "data.csv", SHEET))
    save(tmp_path / "data.csv", [*SHEET[:-1], ["", "009", "High prices", "money"]])
    assert source_table(corpus).rows[-1][-1] == "money"
    save(tmp_path / "data.csv", SHEET[1:])
    with pytest.raises(ValueError, match="Row 4 of data.csv has changed"):
        source_table(corpus)


def test_a_corpus_without_a_source():
    with pytest.raises(ValueError, match="not read from a file"):
        source_table(Corpus.from_texts(["late goal"], [None]))
