"""Several labelers: on one file, and on copies that are merged."""

import random
import shutil
import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pytest
from sklearn.metrics import cohen_kappa_score

from ssplsa_core import Corpus
from ssplsa_core.corpora.answers import Answers

TEXTS = [f"text number {n}" for n in range(30)]
TEAM = ["Anna", "Ben", "Cleo"]
FIXTURES = Path(__file__).parent


@pytest.fixture
def member(tmp_path):
    def member(name, file="texts.csv", texts=TEXTS, labels=None):
        corpus = Corpus.from_texts(texts, labels or [None] * len(texts))
        return Answers(tmp_path / file, corpus, labeler=name, team=TEAM)

    return member


def labels(answers):
    corpus = answers.labeled()
    return {row: corpus.class_names[y] for row, y in enumerate(corpus.labels) if y != -1}


def state(answers):
    table = sorted(answers.table().to_numpy().tolist())
    return labels(answers), answers.disagreements(), answers.split()[1].tolist(), table, list(answers.warnings())


def test_a_file_of_format_2_opens(member, tmp_path):
    """Never regenerate the fixture."""
    shutil.copy(FIXTURES / "format_2.answers.jsonl", tmp_path / "texts.csv.answers.jsonl")
    anna = member("Anna")
    assert labels(anna) == {0: "travel", 1: "music", 3: "gép"}
    assert (anna.disagreements(), anna.skipped(), len(anna.split()[1])) == ([2], [4], 5)


def test_a_disagreement_is_listed_until_settled_and_a_later_one_reopens_it(member):
    anna, ben, cleo = map(member, TEAM)
    anna.save(0, "food"), ben.save(0, "Music"), anna.save(1, "food"), ben.save(1, "FOOD ")
    assert labels(cleo) == {1: "food"} and cleo.disagreements() == [0] and "to settle: 1" in cleo.summary()
    anna.settle(0, "music")
    assert labels(ben)[0] == "music" and ben.disagreements() == [] and len(ben.table()) == 4
    cleo.save(0, "sport")
    assert anna.disagreements() == [0] and 0 not in labels(anna)


def test_withdrawing_touches_only_ones_own_answer(member):
    member("Anna").save(0, "food")
    member("Ben").save(0, None)
    assert labels(member("Ben")) == {0: "food"}
    member(" ANNA").save(0, None)
    assert labels(member("Ben")) == {}


def test_a_class_may_be_named_like_a_missing_label(member):
    for name in ("Anna", "Ben"):
        for row, label in enumerate(["None", "-1", "nan"]):
            member(name).save(row, label)
    assert member("Anna").agreement()["kappa"].tolist() == [1] and labels(member("Anna"))[1] == "-1"


def test_kappa_is_of_the_texts_that_both_answered(member):
    anna, ben, said = member("Anna"), member("Ben"), ("aabbabab", "aabbbbaa")
    for row, (first, second) in enumerate(zip(*said, strict=True)):
        anna.save(row, first), ben.save(row, second)
    anna.save(20, "a"), anna.settle(4, "a")
    kappa = pytest.approx(cohen_kappa_score(*map(list, said)))
    assert anna.agreement().to_numpy().tolist() == [["Anna", "Ben", 8, 0.75, kappa]]
    assert member("Cleo", "other.csv").agreement().empty


@pytest.mark.parametrize("seed", range(4))
def test_copies_merge_to_one_result_in_any_order_and_any_number_of_times(member, seed):
    rng, laptops = random.Random(seed), [member(name, f"{name}.csv") for name in TEAM]
    for laptop in laptops:
        laptop.draw_test_set(8)
    test_set = laptops[0].split()[1].tolist()
    for _ in range(60):
        laptop, row, label = rng.choice(laptops), rng.randrange(8), rng.choice("abcd")
        match rng.randrange(9):
            case 0:
                laptop.save(row, None)
            case 1:
                laptop.settle(row, label, overrule=True)
            case 2:
                laptop.merge(rng.choice(laptops).path)
            case 3 if len(names := laptop.labeled().class_names) and seed % 2:
                laptop.rename(rng.choice(names.tolist()), label)
            case _:
                laptop.save(row, label)
    results = []
    for number, order in enumerate(permutations(laptop.path for laptop in laptops)):
        (merged := member("Anna", f"merged{number}.csv")).merge(*order)
        size = merged.path.stat().st_size
        merged.merge(*order, merged.path)
        results.append(state(merged))
        assert merged.path.stat().st_size == size
    (joined := member("Anna", "joined.csv")).path.write_bytes(b"".join(path.read_bytes() for path in order))
    assert all(result == state(joined) for result in results) and results[0][2] == test_set
    for name, laptop in zip(TEAM, laptops, strict=True):
        own = [[line for line in state(answers)[3] if line[2] == name] for answers in (laptop, joined)]
        assert [line[0] for line in own[0]] == [line[0] for line in own[1]]


def test_copies_of_format_1_merge_and_their_differences_show(tmp_path):
    corpus = Corpus.from_texts(["red wine", "Καλημέρα κόσμε"], [None, None])
    common = (FIXTURES / "format_1.answers.jsonl").read_bytes()
    for name in ("drink", "color"):
        line = f'{{"format": 1, "key": "c0e5eb15b27d7370", "label": "{name}"}}\n'
        (tmp_path / f"{name}.answers.jsonl").write_bytes(common + line.encode())
    (answers := Answers(tmp_path / "drink", corpus)).merge(tmp_path / "color.answers.jsonl")
    assert sorted(answers.table()["label"]) == ["color", "drink", "χαιρετισμός"] and answers.disagreements() == [0]
    answers.save(0, "food")
    assert labels(answers) == {0: "food", 1: "χαιρετισμός"}


KILLED_MERGE = """
import os, sys
from ssplsa_core import Corpus
from ssplsa_core.corpora.answers import Answers

def die_halfway(descriptor):
    os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
    os.kill(os.getpid(), 9)

os.fsync = die_halfway
Answers(sys.argv[1], Corpus.from_texts(["text number 1"], [None])).merge(sys.argv[2])
"""


def test_a_merge_that_is_killed_halfway_loses_nothing_and_can_be_repeated(member, tmp_path):
    anna, ben = member("Anna"), member("Ben", "ben.csv")
    anna.save(0, "food")
    for row in range(1, 30):
        ben.save(row, "music")
    assert subprocess.run([sys.executable, "-c", KILLED_MERGE, tmp_path / "texts.csv", ben.path]).returncode != 0
    assert labels(anna)[0] == "food" and 1 < len(labels(anna)) < 30
    anna.merge(ben.path)
    assert labels(member("Anna")) == {0: "food"} | dict.fromkeys(range(1, 30), "music")


def test_a_wrong_file_is_refused_before_anything_is_merged(member, tmp_path):
    anna, ben, stranger = member("Anna"), member("Ben", "ben.csv"), member("Cleo", "other.csv", ["something else"])
    ben.save(0, "food"), stranger.save(0, "food"), (tmp_path / "texts.csv").write_text("text\nred wine\n")
    for path in (stranger.path, tmp_path / "texts.csv", tmp_path / "missing"):
        with pytest.raises((ValueError, FileNotFoundError), match="no answers about these|no file"):
            anna.merge(ben.path, path)
    assert not anna.path.exists()


def test_after_save_as_the_summary_points_to_the_answers(member):
    member("Anna", "shared.csv").save(0, "food"), member("Anna", "other.csv", ["something else"]).save(0, "food")
    answers = member("Anna", "shared.xlsx")
    assert "other.csv" not in answers.summary()
    exec(answers.summary().split("To add them: ")[1], {"answers": answers})
    assert labels(answers) == {0: "food"} and "To add them" not in answers.summary()


def test_a_rename_covers_the_data_and_later_answers_and_can_be_undone(member):
    anna = member("Anna", labels=["travle", "travel", *[None] * 28])
    anna.save(2, "Travle"), anna.rename("TRAVLE", "travel"), anna.save(3, "travle")
    assert labels(anna) == dict.fromkeys(range(4), "travel") and len(anna.labeled().class_names) == 1
    anna.rename("travle", "travle")
    assert list(labels(anna).values()) == ["travle", "travel", "travle", "travle"]
    with pytest.raises(ValueError, match="No class is called"):
        anna.rename("trvl", "travel")


def test_a_correction_reaches_every_copy_of_a_text(member):
    texts = ["red wine", "red wine", "late goal", "late goal"]
    member("Anna", texts=texts).save(0, "music")
    anna = member("Anna", texts=texts, labels=[None, "food", "sport", "food"])
    assert labels(anna) == {0: "food", 1: "food", 2: "sport", 3: "food"} and anna.disagreements() == [1, 2]
    anna.settle(3, "sport")
    assert labels(anna)[3] == "sport" and anna.disagreements() == [1]


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"team": TEAM}, "one of the team"), ({"team": "Anna, Ben"}, "list of names"), ({"shared": 20}, "0.2 is 20%")],
)
def test_a_wrong_team_names_the_fix(tmp_path, settings, message):
    with pytest.raises(ValueError, match=message):
        Answers(tmp_path / "texts.csv", Corpus.from_texts(TEXTS, [None] * 30), **settings)


def test_a_file_from_other_data_cannot_enlarge_the_test_set(member):
    anna, stranger = member("Anna"), member("Cleo", "other.csv", [TEXTS[0], *(f"other {n}" for n in range(29))])
    anna.draw_test_set(3), stranger.draw_test_set(10)
    for n_answers in (0, 5):
        for row in range(n_answers):
            stranger.save(row, "food")
        with pytest.raises(ValueError, match="would enlarge your test set"):
            anna.merge(stranger.path)
    assert len(anna.split()[1]) == 3 and labels(anna) == {}


def test_a_merge_says_when_the_test_set_takes_a_training_label(member, capsys):
    anna, ben = member("Anna"), member("Ben", "ben.csv")
    anna.draw_test_set(3), ben.draw_test_set(10)
    anna.save(ben.split()[1][5], "food")
    anna.merge(ben.path)
    said = capsys.readouterr().out
    assert "grew from 3 to 10" in said and "to the test set: 1." in said


def test_a_teammates_settlement_is_replaced_only_on_purpose_and_they_are_told(member):
    anna, ben = member("Anna"), member("Ben")
    anna.save(0, "food"), ben.save(0, "music"), ben.settle(0, "music")
    with pytest.raises(ValueError, match="Ben has settled this text as 'music'"):
        anna.settle(0, "food")
    assert labels(anna) == {0: "music"}
    anna.settle(0, "food", overrule=True)
    assert labels(ben) == {0: "food"} and "teammate overruled: 1" in ben.summary()
