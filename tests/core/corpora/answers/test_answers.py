import errno
import json
import os
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import numpy as np
import pytest

from ssplsa_core import Corpus, load_corpus
from ssplsa_core.corpora.answers import Answers, json_lines

TEXTS = [f"text number {n}" for n in range(300)]


@pytest.fixture
def reopen(tmp_path):
    def reopen(texts=TEXTS, labels=None):
        return Answers(tmp_path / "texts.csv", Corpus.from_texts(texts, labels or [None] * len(texts)))

    return reopen


def labels_of(answers):
    corpus = answers.labeled()
    return {text: corpus.class_names[y] for text, y in zip(corpus.texts, corpus.labels, strict=True) if y != -1}


def sides(answers):
    return [answers.corpus.texts[rows].tolist() for rows in answers.split()]


def test_a_file_of_format_1_opens(reopen, tmp_path):
    """The fixture is what the first release wrote. Never regenerate it."""
    shutil.copy(Path(__file__).with_name("format_1.answers.jsonl"), tmp_path / "texts.csv.answers.jsonl")
    answers = reopen(
        ["red wine", "blue notes", "Árvíztűrő tükörfúrógép", "Καλημέρα κόσμε", "two\r\nlines", "late goal"]
    )
    assert labels_of(answers) == {
        "red wine": "food",
        "Árvíztűrő tükörfúrógép": "gép",
        "Καλημέρα κόσμε": "χαιρετισμός",
        "two\r\nlines": "-1",
    }
    assert answers.skipped() == [1]
    assert answers.split()[1].tolist() == [1, 5]
    assert "ignored: 1, from line 7" in answers.summary()


def test_a_newer_format_is_refused_and_left_alone(reopen):
    answers = reopen()
    answers.path.write_text(newer := '{"format": 4, "something": "else"}\n')
    for attempt in (reopen, lambda: answers.save(0, "food"), lambda: answers.draw_test_set(5)):
        with pytest.raises(ValueError, match="has format 4.*Upgrade"):
            attempt()
    assert answers.path.read_text() == newer


def test_an_answer_follows_its_text_through_sorting_growing_and_resaving(reopen):
    answers = reopen(["szép idő\nma", "red wine"])
    answers.save(0, "weather")
    resaved = unicodedata.normalize("NFD", "szép idő\r\nma ")
    assert labels_of(reopen(["new text", "red wine", resaved])) == {resaved: "weather"}


def test_an_answer_to_a_removed_text_is_reported_and_kept(reopen):
    reopen().save(0, "food")
    without = reopen(TEXTS[1:])
    assert "edited or removed: 1" in without.summary() and len(without.labeled().class_names) == 0
    assert labels_of(reopen()) == {TEXTS[0]: "food"}


def test_the_data_overrules_an_answer_and_spellings_are_one_class(reopen):
    answers = reopen()
    for row, label in enumerate(["food", "sport ", "SPORT"]):
        answers.save(row, label)
    edited = reopen(TEXTS[:3], ["Music", "Sport", None])
    assert list(labels_of(edited).values()) == ["Music", "Sport", "Sport"]
    assert "overruled by your data: 1. For example, 'text number 0' is 'Music', not 'food'" in edited.summary()


def test_copies_share_an_answer_and_have_one_row_in_the_split(reopen):
    answers = reopen(["red wine", "", "red  wine", "goal", "goal"], [None, None, None, None, "sport"])
    answers.save(2, "food")
    assert answers.labeled().labels.tolist() == [1, -1, 1, -1, 0]
    assert sorted(np.concatenate(answers.split())) == [0, 4]


def test_the_test_set_survives_reopening_sorting_and_growing(reopen):
    (answers := reopen()).draw_test_set(60)
    train, test = sides(answers)
    assert len(test) == 60 and sorted(train + test) == sorted(TEXTS)
    assert sides(reopen(TEXTS[::-1])) == [train, test]

    (grown := reopen([f"later text {n}" for n in range(3000)] + TEXTS)).draw_test_set(60)
    grown_test = sides(grown)[1]
    assert [text for text in grown_test if text in TEXTS] == test
    assert (len(grown_test) - 60) / 3000 == pytest.approx(60 / 300, abs=0.05)


def test_the_test_set_is_at_most_a_third_and_changes_only_for_a_larger_size(reopen):
    (small := reopen(TEXTS[:20])).draw_test_set(40)
    assert len(small.split()[1]) == 6
    before = sides(answers := reopen())
    for size in (40, 2):
        answers.draw_test_set(size)
        assert sides(answers) == before
    answers.draw_test_set(100)
    assert set(sides(answers)[1]) >= set(before[1]) and len(sides(answers)[1]) >= 100


def test_a_line_torn_at_any_byte_costs_no_other_answer(reopen):
    answers = reopen(TEXTS[:3])
    answers.save(0, "étel")
    first = answers.path.stat().st_size
    answers.save(1, "φαγητό")
    whole = answers.path.read_bytes()
    for end in range(first, len(whole) - 1):
        answers.path.write_bytes(whole[:end])
        answers.save(2, "zene")
        assert labels_of(answers) == {TEXTS[0]: "étel", TEXTS[2]: "zene"}


def test_a_file_saved_by_notepad_or_holding_nonsense_still_opens(reopen):
    (answers := reopen()).save(0, "food")
    nonsense = b'\n[]\n{"format": 1, "key": 3}\n{"format": 1, "test_size": 1, "test_up_to": "z"}\n\0\0\xff'
    answers.path.write_bytes(b"\xef\xbb\xbf" + answers.path.read_bytes().replace(b"\n", b"\r\n") + nonsense)
    assert labels_of(answers) == {TEXTS[0]: "food"} and "ignored: 4" in answers.summary()


WRITER = """
import sys
from ssplsa_core import Corpus
from ssplsa_core.corpora.answers import Answers

texts = [f"text number {n}" for n in range(300)]
answers = Answers(sys.argv[1], Corpus.from_texts(texts, [None] * 300))
print("ready", flush=True)
input()
for row in range(int(sys.argv[2]), 300, 2):
    answers.save(row, f"class {row}")
    print(row, flush=True)
input()
"""


def start_writers(folder, first_rows):
    commands = [[sys.executable, "-c", WRITER, folder / "texts.csv", str(row)] for row in first_rows]
    writers = [subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) for line in commands]
    assert all(writer.stdout.readline() == "ready\n" for writer in writers)
    for writer in writers:
        print(file=writer.stdin, flush=True)
    return writers


def test_a_killed_process_loses_no_answer_and_leaves_no_lock(reopen, tmp_path):
    [writer] = start_writers(tmp_path, [0])
    saved = [writer.stdout.readline() for _ in range(20)]
    writer.kill()
    saved += writer.stdout.readlines()
    writer.communicate()
    (answers := reopen()).save(1, "after")
    assert labels_of(answers).items() >= {(TEXTS[int(row)], f"class {int(row)}") for row in saved}
    assert writer.returncode != 0 and labels_of(answers)[TEXTS[1]] == "after"


@pytest.mark.slow
def test_two_processes_at_once_lose_nothing(reopen, tmp_path):
    for writer in start_writers(tmp_path, [0, 1]):
        writer.communicate("\n")
    assert labels_of(answers := reopen()) == {text: f"class {row}" for row, text in enumerate(TEXTS)}
    assert len([json.loads(line) for line in answers.path.read_text().splitlines()]) == 300


def test_a_writer_gives_up_on_a_lock_that_is_never_released(reopen, monkeypatch):
    monkeypatch.setattr(json_lines, "PATIENCE", 0.02)
    answers = reopen()
    with json_lines.lock_of(answers.path), pytest.raises(OSError, match="locked"):
        answers.save(0, "food")
    assert labels_of(answers) == {}


def test_a_save_reads_only_the_lines_that_are_new(reopen, monkeypatch):
    parsed, parse, answers = [], json_lines._parse, reopen()
    monkeypatch.setattr(json_lines, "_parse", lambda line: parsed.append(line) or parse(line))
    for row in range(30):
        answers.save(row, "food")
    assert len(labels_of(answers)) == len(parsed) == 30


def test_a_file_that_was_replaced_or_deleted_is_read_afresh(reopen):
    (answers := reopen()).save(0, "food")
    assert labels_of(answers)
    answers.path.unlink()
    for row in (1, 2):
        reopen().save(row, "music")
    assert list(labels_of(answers)) == TEXTS[1:3]
    answers.path.unlink()
    assert labels_of(answers) == {}


def test_an_answer_that_does_not_reach_the_disk_is_an_error_and_is_not_kept(reopen, monkeypatch):
    def disk_full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (answers := reopen()).save(0, "food")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="Cannot write .*texts.csv.answers.jsonl: No space"):
        answers.save(1, "music")
    assert labels_of(reopen()) == {TEXTS[0]: "food"}


def test_a_draw_that_cannot_be_written_is_reported_and_saved_with_the_next_answer(tmp_path):
    # A missing folder stops root too, which a permission would not.
    path, corpus = tmp_path / "unplugged" / "texts.csv", Corpus.from_texts(TEXTS, [None] * 300)
    (answers := Answers(path, corpus)).draw_test_set(10)
    assert "cannot be written" in answers.summary() and len(answers.split()[1]) == 10
    path.parent.mkdir()
    answers.save(0, "food")
    assert "cannot be written" not in answers.summary() and sides(Answers(path, corpus)) == sides(answers)


def test_a_folder_gets_its_answers_beside_it(tmp_path, monkeypatch):
    (folder := tmp_path.resolve() / "my.texts").mkdir()
    monkeypatch.chdir(folder)
    assert Answers(".", load_corpus("tiny")).path == folder.with_name("my.texts.answers.jsonl")


@pytest.mark.parametrize(
    ("row", "label", "message"),
    [(0, " ", "name of a class"), (0, 1, "name of a class"), (-1, "a", "row must"), (1, "a", "no text")],
)
def test_a_wrong_answer_is_refused(reopen, row, label, message):
    answers = reopen(["red wine", " "])
    with pytest.raises(ValueError, match=message):
        answers.save(row, label)
    assert not answers.path.exists()


def test_a_corpus_without_texts_is_refused(tmp_path):
    with pytest.raises(ValueError, match="no texts"):
        Answers(tmp_path, load_corpus("reuters"))


def test_a_larger_test_set_spares_the_training_texts_that_were_drawn_by_lot(reopen):
    (answers := reopen()).draw_test_set(40)
    by_lot = answers.split()[0][:45]
    answers.draw_test_set(80)
    assert answers.split()[0][:45].tolist() == by_lot.tolist()


def test_the_test_sample_ends_at_the_first_text_that_nobody_has_seen(reopen):
    (answers := reopen()).draw_test_set(10)
    test = answers.split()[1]
    answers.save(test[0], "a"), answers.skip(test[1]), answers.save(test[2], "b"), answers.save(test[7], "a")
    assert answers.test_sample().tolist() == [test[0], test[2]]


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOTSUP])
def test_a_drive_without_locks_takes_answers(reopen, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    (answers := reopen()).save(0, "food"), answers.save(1, "music")
    assert list(labels_of(reopen()).values()) == ["food", "music"]
