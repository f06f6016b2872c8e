"""Sheets, merged cells, formats, and small files that stand for huge tables. The texts are model-written."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from ssplsa_core import read_corpus
from ssplsa_core.corpora.reading import workbook

ROWS = [["A late goal wins the cup", "sport"], ["The team lost once again", "sport"], ["Shares fell today", "money"]]


def pairs(path):
    corpus = read_corpus(path)
    return [list(pair) for pair in zip(corpus.texts, corpus.class_names[corpus.labels], strict=True)]


def book_of(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def ods_cell(text, attributes=""):
    return f'<table:table-cell office:value-type="string" {attributes}><text:p>{text}</text:p></table:table-cell>'


def ods_row(*cells, attributes=""):
    return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"


def save_ods(path, *rows):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="data">{"".join(rows)}</table:table>')
    return path


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_list_of_classes_does_not_win_over_the_data(tmp_path, state):
    book = book_of([["Comment", "Topic"], *ROWS])
    choices = book.create_sheet("choices", 0)
    for name in ("Label", "sport", "money"):
        choices.append([name])
    choices.sheet_state, book.active = state, 1
    book.save(tmp_path / "data.xlsx")
    assert pairs(tmp_path / "data.xlsx") == ROWS

    choices.sheet_state = "visible"
    book.save(tmp_path / "data.xlsx")
    with pytest.raises(ValueError, match="several sheets"):
        read_corpus(tmp_path / "data.xlsx")


def test_a_merged_cell_of_an_ods_file_labels_each_of_its_rows(tmp_path):
    header = ods_row(ods_cell("text"), ods_cell("label"))
    first = ods_row(ods_cell(ROWS[0][0]), ods_cell("sport", 'table:number-rows-spanned="2"'))
    second = ods_row(ods_cell(ROWS[1][0]), "<table:covered-table-cell/>")
    assert pairs(save_ods(tmp_path / "data.ods", header, first, second, ods_row(*map(ods_cell, ROWS[2])))) == ROWS


@pytest.mark.parametrize("number_format", ["[h]:mm:ss", "yyyy-mm-dd", "h:mm"])
def test_a_phone_number_formatted_as_a_time(tmp_path, number_format):
    book = book_of([["text", "label", "phone"], *([*row, 36301234567] for row in ROWS)])
    for place in ("C2", "C4"):
        book.active[place].number_format = number_format
    book.save(tmp_path / "data.xlsx")
    assert pairs(tmp_path / "data.xlsx") == ROWS


@pytest.fixture
def no_sheet_is_loaded(monkeypatch):
    """Loading is what would take the gigabytes."""
    monkeypatch.setattr(workbook, "_Sheet", lambda *_: pytest.fail("A sheet was loaded."))


@pytest.mark.usefixtures("no_sheet_is_loaded")
def test_a_stray_cell_is_refused_by_its_place(tmp_path):
    book = book_of([["text", "label"], *ROWS])
    book.active["CV1000000"] = 1
    book.save(tmp_path / "data.xlsx")
    with pytest.raises(ValueError, match="row 1,000,000 and column 100"):
        read_corpus(tmp_path / "data.xlsx")


@pytest.mark.usefixtures("no_sheet_is_loaded")
@pytest.mark.parametrize(
    ("text", "n_columns"), [("a", 1000), ("a" * 30_000, 1), ('<text:s text:c="30000"/>', 1)], ids=range(3)
)
def test_repeats_in_an_ods_file_are_counted(tmp_path, text, n_columns):
    cell = ods_cell(text, f'table:number-columns-repeated="{n_columns}"')
    path = save_ods(tmp_path / "data.ods", ods_row(cell, attributes='table:number-rows-repeated="100000"'))
    with pytest.raises(ValueError, match="limit"):
        read_corpus(path)


@pytest.mark.usefixtures("no_sheet_is_loaded")
def test_a_long_text_that_many_cells_share_is_counted_for_each(tmp_path):
    Workbook().save(empty := io.BytesIO())
    rows = '<row><c t="s"><v>0</v></c></row>' * 10_000
    parts = {name: ZipFile(empty).read(name) for name in ZipFile(empty).namelist()} | {
        "xl/sharedStrings.xml": f"<sst><si><t>{'a' * 30_000}</t></si></sst>",
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
    }
    with ZipFile(tmp_path / "data.xlsx", "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    with pytest.raises(ValueError, match="unpacked.*limit"):
        read_corpus(tmp_path / "data.xlsx")
