"""CSV, TSV and xlsx files as people save them. The texts are model-written."""

import csv
import io
import re
import unicodedata
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.chart import BarChart

from ssplsa_core import read_corpus
from ssplsa_core.corpora.reading import table as limits

HEADER = ["text", "label"]
ROWS = [
    ["A late goal, and the cup is won", "sport"],
    ['The bank calls rates "too high"; shares fall', "money"],
    ["Árvíztűrő tükörfúrógép nyerte a kupát", "sport"],
    ["Οι τιμές ανεβαίνουν ξανά φέτος", "money"],
    ["Nobody has labeled this one yet", ""],
]


def as_csv(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return file.getvalue()


def pairs(corpus):
    names = [*corpus.class_names, ""]
    return [[text, names[label]] for text, label in zip(corpus.texts, corpus.labels, strict=True)]


@pytest.fixture
def read(tmp_path):
    def read(content, name="data.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return pairs(read_corpus(tmp_path / name, **options))

    return read


def as_xlsx(**sheets):
    book, file = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def edited(workbook, old, new):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(workbook)) as before, ZipFile(file, "w", ZIP_DEFLATED) as after:
        assert any(old in before.read(name) for name in before.namelist())
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new))
    return file.getvalue()


CLEAN = as_csv([HEADER, *ROWS])
LAYOUTS = {
    "clean": [HEADER, *ROWS],
    "letter case": [[" TEXT", "Label "], *ROWS],
    "empty rows": [[], HEADER, ["", ""], *ROWS[:2], [], [" "], *ROWS[2:], [], []],
    "titles": [["My survey, spring; 2nd try"], ["Saved", "Monday"], [], HEADER, *ROWS],
    "a title called Text": [["Text"], HEADER, *ROWS],
    "extra columns": [["", "label", "note", "text"], *([n, b, "seen", a] for n, (a, b) in enumerate(ROWS))],
    "a repeated header": [HEADER, *ROWS[:2], HEADER, *ROWS[2:]],
    "no cell for a missing label": [HEADER, *ROWS[:-1], ROWS[-1][:1]],
    "trailing separators": [HEADER, *([*row, ""] for row in ROWS)],
    "other names": [["review", "topic"], *ROWS],
    "other names under a title": [["My survey"], [], ["review", "topic"], *ROWS],
    "other names and an id": [["id", "topic", "review"], *([n, b, a] for n, (a, b) in enumerate(ROWS))],
    "class spellings": [HEADER, *ROWS[:2], [ROWS[2][0], "Sport\u00a0"], [ROWS[3][0], " MONEY"], [ROWS[4][0], " "]],
}


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_of_a_text_file(read, layout, separator):
    assert read(as_csv(LAYOUTS[layout], delimiter=separator)) == ROWS


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_of_a_sheet(read, layout):
    assert read(as_xlsx(data=LAYOUTS[layout]), "DATA.XLSX") == ROWS


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + as_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        "sep=;\n" + as_csv([HEADER, *ROWS], delimiter=";"),
        unicodedata.normalize("NFD", CLEAN),
        as_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL).replace('","', '", "'),
        '"Quoted" title\n' + CLEAN,
    ],
)
def test_ways_to_save_a_text_file(read, content):
    assert read(content, "DATA.CSV") == ROWS


@pytest.mark.parametrize("separator", ",\t")
def test_line_breaks_and_long_texts(read, capsys, separator):
    rows = [["Dear Anna,\n\nthe goal came late", "sport"], [("goal " * 50_000).strip(), "sport"]]
    limit = csv.field_size_limit()
    assert read(as_csv([HEADER, *rows], delimiter=separator).replace("\n", "\r\n")) == rows
    assert "line 2 (3 lines)" in capsys.readouterr().out
    assert csv.field_size_limit() == limit


def test_quotes_in_a_tsv_are_text(read, capsys):
    rows = [['"Opens a quote', "a"], ['closes one"', "b"], ['"Great" film', "a"], ['a 5" nail', ""]]
    for some in (rows, rows[:2]):
        assert read("".join(f"{text}\t{label}\n" for text, label in [HEADER, *some]), "data.tsv") == some
        assert "unclosed quote, read as part of the text: line 2." in capsys.readouterr().out


def test_one_column_needs_no_quotes(read):
    assert read('text\nRain, wind; snow\n"Sun, at last"\n') == [["Rain, wind; snow", ""], ["Sun, at last", ""]]
    assert read("review\nRain, wind and more rain\nSun, at long last\n")[0] == ["Rain, wind and more rain", ""]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Rain, wind,sport", "line 3.*3 cells"),
        ("Rain, wind,", "line 3.*3 cells"),
        ("1,000 fans,", "line 3.*3 cells"),
        ("Rain, then wind and snow", "line 3.*cut in two"),
        ('"Never closed,sport', "line 3.*quote"),
        ('"Great" film,sport', "line 3.*quote"),
    ],
)
def test_a_broken_row_is_refused_by_its_line(read, row, message):
    with pytest.raises(ValueError, match=message):
        read(f"text,label\nLate goal,sport\n{row}\nHigh prices,money\n")


def test_spellings_of_nothing_are_kept(read):
    rows = [["NA", "null"], ["None", "NA"], ["null", "None"], ["nan", "-1"], ["", "nan"], ["goal", ""]]
    assert read(as_csv([HEADER, *rows]), unlabeled=[]) == rows
    assert read(as_xlsx(data=[HEADER, *rows]), "data.xlsx", unlabeled=[]) == rows


@pytest.mark.parametrize("mark", ["NA", "-1", "n/a", "None"])
def test_a_mark_for_nothing_on_most_rows_must_be_explained(read, mark):
    content = as_csv([HEADER, *ROWS[:2], *([text, mark] for text, _ in ROWS[2:])])
    with pytest.raises(ValueError, match=re.escape(f"say unlabeled=['{mark}']. If it is a class, say unlabeled=[]")):
        read(content)
    assert [label for _, label in read(content, unlabeled=[mark])] == ["sport", "money", "", "", ""]


@pytest.mark.parametrize("day", ["2026-05-{:02}", "5/{}/2026 9:15:02", "{}.5.2026", "2026. 05. {:02}.", "{} May 2026"])
def test_dates_are_never_taken_for_labels(read, day):
    rows = [[day.format(1 + number % 3), f"{ROWS[0][0]} {number}"] for number in range(60)]
    assert read(as_csv([["sent", "text"], *rows])) == [[text, ""] for _, text in rows]


@pytest.mark.parametrize("name", ["form.csv", "form.xlsx"])
def test_a_form_with_a_timestamp_and_one_question(read, name):
    header = ["Timestamp", "What did you think of the course this term, and why?"]
    if name.endswith("csv"):
        content = as_csv([header, *(["2026/05/01 9:15:02 AM GMT+2", text] for text, _ in ROWS)], quoting=csv.QUOTE_ALL)
    else:
        content = as_xlsx(answers=[header, *([datetime(2026, 5, 1, 9, 15), text] for text, _ in ROWS)])
    assert read(content, name) == [[text, ""] for text, _ in ROWS]


def test_naming_the_columns(read):
    content = as_csv([["Text", "Full Story", "Topic", "Mood"], *(["x", *row, "calm"] for row in ROWS)])
    assert read(content, text=" full story", label="TOPIC ") == ROWS
    assert read(content, text="full story", label=False) == [[text, ""] for text, _ in ROWS]


@pytest.mark.parametrize(
    "other", [["id", 1, 2, 3, 4, 5], ["topic", *[""] * 5], ["note", "ask Anna about it", *[""] * 4]]
)
def test_no_label_column_means_unlabeled(read, other):
    content = as_csv([cell, row[0]] for cell, row in zip(other, [HEADER, *ROWS], strict=True))
    assert read(content) == [[text, ""] for text, _ in ROWS]


def test_a_class_called_text_is_not_the_header(read):
    rows = [["A photo of the old bridge", "image"], ["A letter from the old mayor", "text"], ["A map of it", "image"]]
    assert read(as_csv([["caption", "kind"], *rows])) == rows


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([HEADER, *ROWS], {"label": "topic"}, "no column is called 'topic'.*'text', 'label'"),
        ([HEADER, *ROWS], {"text": "text", "label": "Text"}, "same column"),
        ([[*HEADER, "Label"], *([*row, "x"] for row in ROWS)], {}, "2 columns are called 'label'"),
        ([["text", "topic", "mood"], *([*row, "calm"] for row in ROWS)], {}, "holds the labels.*'topic', 'mood'"),
        ([["title", "body", "label"], *([row[0], *row] for row in ROWS)], {}, "holds the texts.*'title', 'body'"),
        (ROWS, {}, "which row is the header"),
        ([["Goal", "sport"], *ROWS], {}, "which row is the header"),
        ([["Survey", "spring"], ["review", "topic"], *ROWS], {}, "which row is the header"),
        ([["id", "label"], [10, "a"], [11, "a"]], {}, "holds the texts"),
        ([HEADER, ["", "sport"]], {}, "'text' is empty"),
        ([HEADER], {}, "no documents"),
        ([[]], {}, "is empty"),
    ],
)
def test_an_unclear_table_is_refused(read, rows, options, message):
    for content, name in [(as_csv(rows), "data.csv"), (as_xlsx(data=rows), "data.xlsx")]:
        with pytest.raises(ValueError, match=message):
            read(content, name, **options)


@pytest.mark.parametrize(("encoding", "text"), [("cp1250", "tűrő"), ("cp1253", "τιμές"), ("cp852", "tűrő")])
def test_another_encoding(read, encoding, text):
    content = f"text,label\n{text},a\n".encode(encoding)
    with pytest.raises(ValueError, match="not UTF-8.*save it again.*encoding="):
        read(content)
    assert read(content, encoding=encoding) == [[text, "a"]]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250", "utf-16"])
@pytest.mark.parametrize("saved_as", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_names_the_encoding(read, saved_as, encoding):
    content = "\ufeff" + as_csv([HEADER, *ROWS], delimiter="\t", lineterminator="\r\n")
    assert read(content.encode(saved_as), "data.txt", encoding=encoding) == ROWS


def test_an_unknown_encoding_gets_the_advice(read):
    with pytest.raises(ValueError, match="not HUNGARIAN text.*cp1250"):
        read(CLEAN, encoding="Hungarian")


@pytest.mark.parametrize("quoting", [csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
def test_a_remark_may_start_with_a_space(read, quoting):
    rows = [["late goal here", " check this one later", "sport"], ["high prices", " and this one too", ""]]
    content = "text,note,label\n" + as_csv(rows, quoting=quoting)
    assert read(content) == [["late goal here", "sport"], ["high prices", ""]]


def test_a_text_may_start_with_a_space(read):
    expected = [["Rain and more rain", ""], ["Sun at long last", ""]]
    assert read("review\n Rain and more rain\nSun at long last\n") == expected
    assert read("id,review\n1, Rain and more rain\n2,Sun at long last\n") == expected


def test_a_quoted_row_is_never_cut(read):
    assert read('text,label\n"Rain"," wind and snow"\n') == [["Rain", "wind and snow"]]
    with pytest.raises(ValueError, match="cut in two"):
        read('text,label,note\nRain, then "wind" and snow,weather\n')


@pytest.mark.parametrize(
    "lines",
    [
        ["Late goal, and the cup is won", "Prices rise", "Rain, wind, and snow; then sun"],
        ["Great, thanks", "Too slow, sorry", "Fine, I suppose"],
        ['"Great" film', '"Never closed, this one', "1,000 fans came"],
        ["Good", "Bad", "Could be a little better"],
        ["今天的比赛非常精彩好看", "银行提高了利率，股票下跌了"],
        ["Only one text, alone"],
    ],
)
def test_a_txt_file_with_a_text_a_line(read, capsys, lines):
    assert read("\n\n".join(lines), "data.txt") == [[line, ""] for line in lines]
    assert "each line is a text" in capsys.readouterr().out


def test_a_txt_file_with_a_header_is_a_table(read):
    assert read(CLEAN, "data.txt") == read(as_csv(LAYOUTS["other names"], delimiter=";"), "data.txt") == ROWS
    for name in ("text", "review", '"review"'):
        assert read(f"{name}\nRain, wind and more rain\n", "data.txt") == [["Rain, wind and more rain", ""]]


def test_a_csv_file_with_no_header_is_not_blamed_for_its_commas(read):
    with pytest.raises(ValueError, match="which row is the header"):
        read("Late goal, and the cup is won\nRain, wind, and snow\nPrices rise, and then they fall\n")


@pytest.mark.parametrize(
    "further",
    [
        [["What did you read today?", "Topic"], ['{"ImportId":"QID1_TEXT"}', '{"ImportId":"QID2"}']],
        [["Open-Ended Response", "Response"]],
    ],
)
def test_a_survey_s_further_headers_are_skipped(read, capsys, further):
    rows = [["Q1", "Q2"], *further, *ROWS]
    assert read(as_csv(rows)) == read(as_xlsx(data=rows), "data.xlsx", text="Q1", label="Q2") == ROWS
    assert "Skipped as further rows of the header: line 2" in capsys.readouterr().out
    assert read(as_csv(rows), text="Q1", label="Q2", header_rows=1) == [*further, *ROWS]


@pytest.mark.parametrize("further", [["", "What did you read today?", "Topic"], ["Number", "Your story", "Topic"]])
def test_a_row_that_looks_like_a_header_is_pointed_out(read, capsys, further):
    rows = [["id", *HEADER], further, *([n, *row] for n, row in enumerate(ROWS))]
    assert read(as_csv(rows)) == [further[1:], *ROWS]
    assert "line 2, though it looks like a further header; header_rows=2" in capsys.readouterr().out
    assert read(as_csv(rows), header_rows=2) == read(as_csv(rows[:1] + rows[2:])) == ROWS
    assert "looks like" not in capsys.readouterr().out


def test_a_long_column_name_can_be_pasted_back(read):
    question = "In your own words,\nwhat's the one story from this week's news that you remember best, and why?"
    content = as_csv([[*(f"Q{n}" for n in range(40)), question], *([""] * 40 + row[:1] for row in ROWS)])
    with pytest.raises(ValueError) as refusal:
        read(content)
    pasted = re.search('"(In your.*)"', str(refusal.value))[1]
    assert read(content, text=pasted) == [[text, ""] for text, _ in ROWS]


def test_columns_are_told_apart_without_spaces(read):
    rows = [
        ["今天的比赛非常精彩好看", "体育"],
        ["银行提高了利率，股票下跌了", "财经"],
        ["球队在最后一分钟进球了", "体育"],
    ]
    assert read(as_csv([["评论内容", "类别"], *rows])) == rows


@pytest.mark.parametrize("blank", ["NA", -1, "#N/A"])
def test_a_placeholder_for_no_label(read, capsys, blank):
    rows = [HEADER, *ROWS[:-1], [ROWS[-1][0], blank]]
    for content, name in [(as_csv(rows), "data.csv"), (as_xlsx(data=rows), "data.xlsx")]:
        assert read(content, name)[-1][1] == str(blank)
        assert f"say unlabeled=['{blank}']" in capsys.readouterr().out
        assert read(content, name, unlabeled=blank) == read(content, name, unlabeled=["?", str(blank).lower()]) == ROWS
        assert "unlabeled=" not in capsys.readouterr().out


def test_labels_that_label_false_ignores_are_mentioned(read, capsys):
    assert read(CLEAN, label=False) == [[text, ""] for text, _ in ROWS]
    assert "Ignored the column 'label' because of label=False" in capsys.readouterr().out
    read("text,label\ngoal,\n", label=False)
    assert "Ignored" not in capsys.readouterr().out


def test_choosing_a_sheet(read, capsys):
    assert read(as_xlsx(notes=[["Read me"]], data=[HEADER, *ROWS]), "data.xlsx") == ROWS
    assert "not 'notes'" in capsys.readouterr().out
    two = as_xlsx(spring=[HEADER, *ROWS[:2]], autumn=[HEADER, *ROWS[2:]])
    assert read(two, "data.xlsx", sheet="Autumn") == ROWS[2:]
    for sheet in (None, "winter"):
        with pytest.raises(ValueError, match="'spring', 'autumn'"):
            read(two, "data.xlsx", sheet=sheet)


def test_kinds_of_cell(read, capsys):
    rows = [["goal", 1], ["cup", "1.0"], [2024, -1], ["=> so good", datetime(2024, 5, 1)], ["a_x000D_\nb", 0]]
    expected = [["goal", "1"], ["cup", "1"], ["2024", "-1"], ["=> so good", "2024-05-01"], ["a\nb", "0"]]
    assert read(as_xlsx(data=[HEADER, *rows]), "data.xlsx") == expected
    assert "read as typed: A5" in capsys.readouterr().out


def test_a_formula_gives_its_saved_result(read):
    workbook = edited(as_xlsx(data=[HEADER, ["goal", "=1+1"]]), b"</f><v />", b"</f><v>2</v>")
    assert read(workbook, "data.xlsx") == [["goal", "2"]]


def test_a_label_merged_over_several_rows(read):
    workbook = as_xlsx(data=[HEADER, ["goal", "sport"], ["cup"], ["prices"]])
    merged = edited(workbook, b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="B2:B3"/></mergeCells>')
    assert read(merged, "data.xlsx") == [["goal", "sport"], ["cup", "sport"], ["prices", ""]]


def test_xml_with_a_namespace_prefix(read):
    book, plain, prefixed = Workbook(), io.BytesIO(), io.BytesIO()
    for row in [HEADER, ["goal", "sport"], ["=> so good"]]:
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.create_chartsheet().add_chart(BarChart())
    book.save(plain)
    with ZipFile(plain) as before, ZipFile(prefixed, "w") as after:
        for name in before.namelist():
            part = before.read(name)
            if name.startswith("xl/worksheets/"):
                part = re.sub(rb"<(/?)(?=\w)", rb"<\1x:", part).replace(b"xmlns=", b"xmlns:x=")
            after.writestr(name, part)
    assert read(prefixed.getvalue(), "data.xlsx") == [["goal", "sport"], ["=> so good", "sport"]]


def test_styles_do_not_matter(read):
    workbook = edited(as_xlsx(data=[HEADER, *ROWS, ["=> so good"]]), b"</fills>", b"<fill/></fills>")
    assert read(workbook, "data.xlsx") == [*ROWS, ["=> so good", ""]]


@pytest.mark.parametrize(("error", "expected"), [("#N/A", "#N/A"), ("#NAME?", "=-good")])
def test_a_formula_that_failed(read, error, expected):
    cell = f'<c r="B2" t="e"><f>-good</f><v>{error}</v>'.encode()
    workbook = edited(as_xlsx(data=[HEADER, ["goal", "=1"]]), b'<c r="B2"><f>1</f><v />', cell)
    assert read(workbook, "data.xlsx", unlabeled=[]) == [["goal", expected]]


def test_a_stray_cell_far_from_the_table(read):
    stray = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    with pytest.raises(ValueError, match="filled cell far"):
        read(edited(as_xlsx(data=[HEADER, *ROWS]), b"</sheetData>", stray), "data.xlsx")


def test_an_open_document_spreadsheet(read):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in [HEADER, *ROWS])
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="data">{rows}</table:table>')
    assert read(file.getvalue(), "data.ods") == ROWS


def test_a_sheet_that_understates_its_size(read):
    assert read(edited(as_xlsx(data=[HEADER, *ROWS]), b'ref="A1:B6"', b'ref="A1:A2"'), "data.xlsx") == ROWS


def test_files_of_another_kind(read):
    with pytest.raises(ValueError, match="not an xlsx workbook"):
        read(CLEAN, "data.xlsx")
    with pytest.raises(ValueError, match="Save it as .xlsx"):
        read(CLEAN, "data.numbers")


def test_the_limit_on_rows(read, monkeypatch):
    for content, name in [(CLEAN, "data.csv"), (as_xlsx(data=[HEADER, *ROWS]), "data.xlsx")]:
        monkeypatch.setattr(limits, "MAX_ROWS", 5)
        assert read(content, name) == ROWS
        monkeypatch.setattr(limits, "MAX_ROWS", 4)
        with pytest.raises(ValueError, match="limit of 4 rows"):
            read(content, name)


def test_the_limit_on_size(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 100_000)
    rows = [HEADER, *[["goal " * 1000, "sport"]] * 30]
    with pytest.raises(ValueError, match="limit of 0.1 MB"):
        read(as_csv(rows))
    with pytest.raises(ValueError, match="unpacked.*limit of 0.1 MB"):
        read(as_xlsx(data=rows), "data.xlsx")
