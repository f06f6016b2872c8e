import random
import shutil
from pathlib import Path

import pytest

from ssplsa_core import Corpus
from ssplsa_core.corpora.answers import Answers

TEXTS = [f"text number {n}" for n in range(40)]


def opened(folder, labels=()):
    return Answers(folder / "texts.csv", Corpus.from_texts(TEXTS, [*labels, *[None] * (len(TEXTS) - len(labels))]))


def labels(answers):
    corpus = answers.labeled()
    return [corpus.class_names[y] for y in corpus.labels if y != -1]


def test_a_class_may_take_the_name_that_another_gave_up(tmp_path):
    answers = opened(tmp_path, ["staff", "app"])
    answers.save(2, "staff"), answers.save(3, "app")
    answers.rename("staff", "people"), answers.rename("app", "staff")
    answers.save(4, "staff"), answers.save(5, "people")
    assert labels(opened(tmp_path, ["staff", "app"])) == ["people", "staff", "people", "staff", "staff", "people"]


def test_a_file_of_format_3_opens(tmp_path):
    """Never regenerate the fixture."""
    shutil.copy(Path(__file__).with_name("format_3.answers.jsonl"), tmp_path / "texts.csv.answers.jsonl")
    assert labels(opened(tmp_path)) == ["people", "staff", "staff"]


@pytest.mark.parametrize("seed", range(30))
def test_a_renaming_changes_that_class_and_no_other(tmp_path, seed):
    rng, expected = random.Random(seed), ["a", "b", "c", "d"]
    answers = opened(tmp_path, expected)
    for _ in range(12):
        old, new = rng.choice(expected), rng.choice("abcdefg")
        if old != new:
            answers.rename(old, new)
            expected = [new if name == old else name for name in expected]
        answers.save(len(expected), name := rng.choice(expected))
        expected.append(name)
        assert labels(answers) == expected
