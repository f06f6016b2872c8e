"""Folders, class names, options and the summary. The texts are model-written."""

from itertools import permutations

import pytest

from ssplsa_core import read_corpus
from ssplsa_core.corpora.names import class_key, shown_names
from ssplsa_core.corpora.reading import table as limits


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode())
    return folder


def test_a_folder(tmp_path, capsys):
    files = {
        "sport/b.TXT": "\ufeffLate\r\ngoal\n",
        "sport/2024/a.txt": "Cup final",
        "Money/a.txt": "High prices",
        "top.txt": "No label",
        "sport/photo.jpg": "",
        "sport/._b.txt": "litter",
        ".old/a.txt": "hidden",
        ".ipynb_checkpoints/top-checkpoint.txt": "litter",
    }
    corpus = read_corpus(write(tmp_path, files))
    assert corpus.texts.tolist() == ["High prices", "Cup final", "Late\ngoal", "No label"]
    assert (corpus.class_names.tolist(), corpus.labels.tolist()) == (["Money", "sport"], [0, 1, 1, -1])
    summary = capsys.readouterr().out
    assert ".old, sport/photo.jpg." in summary and "outer folder names the class in sport/2024" in summary
    assert read_corpus(tmp_path, label=False).labels.tolist() == [-1] * 4


def test_folders_that_are_refused(tmp_path, monkeypatch):
    with pytest.raises(FileNotFoundError, match="no file or folder"):
        read_corpus(tmp_path / "missing")
    with pytest.raises(ValueError, match="no .txt files"):
        read_corpus(tmp_path)
    (tmp_path / "old.txt").write_bytes("tűrő".encode("cp1250"))
    with pytest.raises(ValueError, match="old.txt is not UTF-8"):
        read_corpus(tmp_path)
    with pytest.raises(ValueError, match="has no columns"):
        read_corpus(tmp_path, text="review")
    monkeypatch.setattr(limits, "MAX_ROWS", 1)
    with pytest.raises(ValueError, match="limit of 1 rows or files"):
        read_corpus(write(tmp_path, {"new.txt": "goal"}))


@pytest.mark.parametrize(
    "spellings",
    [("Sport", " sport\u00a0", "SPORT\u200b"), ("ké p", "ke\u0301  p"), ("ΟΔΌΣ", "οδός"), ("-1", "-1.0", "-1,00")],
)
def test_spellings_of_one_class(spellings):
    assert len(set(map(class_key, spellings))) == 1
    assert len({tuple(shown_names(order).items()) for order in permutations(spellings)}) == 1


@pytest.mark.parametrize("names", [("1.1", "1.10"), ("1", "01"), ("1", "1.000"), ("kor", "kór"), ("C", "C++")])
def test_classes_that_only_look_alike(tmp_path, capsys, names):
    write(tmp_path, {"data.csv": "text,label\ngoal,{}\ncup,{}\n".format(*names)})
    assert set(read_corpus(tmp_path / "data.csv").class_names) == set(names)
    assert "look alike" in capsys.readouterr().out


def test_the_summary(tmp_path, capsys):
    rows = ["Survey", "text,label", "goal,sport", "goal,sport", "goal,money", ",sport", "the,", "prices"]
    read_corpus(write(tmp_path, {"data.csv": "\n".join(rows)}) / "data.csv")
    assert capsys.readouterr().out.splitlines() == [
        "Documents in data.csv: 6",
        "Labeled: 4 ('sport' 3, 'money' 1)",
        "Vocabulary: 2 words (min_df=1)",
        "- Skipped above the header on line 2: 'Survey'.",
        "- Fewer cells than the header, so the last ones count as empty: line 8.",
        "- Duplicate texts, kept: line 4.",
        "- Duplicate texts with another label, kept: line 5.",
        "- Empty texts, kept: line 6.",
        "- Texts with no word in the vocabulary, kept: line 7.",
        "- Classes with one example: 'money'.",
    ]


def test_a_single_class_is_mentioned(tmp_path, capsys):
    read_corpus(write(tmp_path, {"data.csv": "text,label\ngoal,sport\ncup,sport\n"}) / "data.csv")
    assert capsys.readouterr().out.count("only one class") == 1


@pytest.mark.parametrize(
    ("n_docs", "options", "vocabulary"),
    [
        (20, {}, ["kupa", "rare", "és"]),
        (200, {}, ["kupa", "és"]),
        (200, {"min_df": 1, "stop_words": None}, ["kupa", "rare", "the", "és"]),
        (20, {"min_df": 2, "stop_words": {"E\u0301S"}}, ["kupa", "the"]),
    ],
)
def test_the_vocabulary(tmp_path, n_docs, options, vocabulary):
    write(tmp_path, {"data.csv": "text\nrare " + "the kupa és\n" * n_docs})
    assert read_corpus(tmp_path / "data.csv", **options).vocabulary.tolist() == vocabulary


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_df": 9}, "No word.*min_df=9"),
        ({"min_df": 0.5}, "whole number"),
        ({"stop_words": "greek"}, "list of your own"),
        ({"header_rows": 0}, "header_rows"),
        ({"header_rows": 2}, "no documents"),
        ({"text": 0}, "name in quotes"),
        ({"sheet": "one"}, "not a workbook"),
    ],
)
def test_options_that_are_refused(tmp_path, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        read_corpus(write(tmp_path, {"data.csv": "text\ngoal\n"}) / "data.csv", **options)
