"""Words in any script. The texts are model-written."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from ssplsa_core import Corpus, load_corpus, read_corpus
from ssplsa_core.corpora.words import fold, split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("मुझे पानी और रोटी चाहिए।", "मुझे पानी और रोटी चाहिए"),
        ("எனக்கு தண்ணீர் வேண்டும்", "எனக்கு தண்ணீர் வேண்டும்"),
        ("كَتَبَ الولد", "كَتَبَ الولد"),
        ("İstanbul, I\u0307ZMİR", "istanbul izmir"),
        ("ΟΔΌΣ cafe\u0301 l’été", "οδός café été"),
        ("donʼt", "donʼt"),
        ("Wasser\u00adhahn two\u200bwords می\u200cروم", "wasserhahn two words میروم"),
        ("love❤\ufe0fyou 👩\u200d👩\u200d👧", "love you"),
        ("我喜欢喝茶，好", "我喜 喜欢 欢喝 喝茶 好"),
        ("新iPhone很贵", "新 iphone 很贵"),
        ("コーヒーを飲む", "コー ーヒ ヒー ーを を飲 飲む"),
        ("น้ำดื่ม", "น้ำ ำดื่ ดื่ม"),
        ("물 주세요", "물 주세요"),
    ],
)
def test_the_words_of_a_text(text, words):
    assert split_words(fold(text)) == words.split()
    corpus = Corpus.from_texts([text], [None])
    assert corpus.vocabulary.tolist() == sorted(words.split())
    assert corpus.count([text]).toarray().tolist() == corpus.counts.toarray().tolist()


def test_latin_greek_and_cyrillic_words_are_those_of_scikit_learn():
    rng, usual = np.random.default_rng(0), CountVectorizer().build_analyzer()
    for characters in ("abZ09_ '-.\n", "abZ09_ '-.\néŐßΣςЖ²½’…€", "abZ09_ '-.\néŐßΣςЖ²½’…€ạ"):
        for _ in range(200):
            text = "".join(rng.choice(list(characters), 30))
            assert split_words(fold(text)) == usual(text)


def read(tmp_path, texts, **options):
    (tmp_path / "data.txt").write_text("\n".join(["text", *texts]), encoding="utf-8")
    return read_corpus(tmp_path / "data.txt", **options)


def test_stop_words_are_split_as_the_texts_are(tmp_path):
    corpus = read(tmp_path, ["Don't go için", "为什么 喝茶"], stop_words=["don't", "İÇİN", "为什么"])
    assert corpus.vocabulary.tolist() == ["go", "喝茶"]


@pytest.mark.parametrize("texts", [["मुझे पानी और रोटी चाहिए"], ["No me gusta el precio de un billete"] * 20])
def test_english_stop_words_that_do_not_fit(tmp_path, capsys, texts):
    read(tmp_path, texts)
    assert "English stop words do not seem to fit" in capsys.readouterr().out
    read(tmp_path, texts, stop_words=None)
    assert "English" not in capsys.readouterr().out


def test_english_texts_get_no_such_note(tmp_path, capsys):
    read(tmp_path, load_corpus("snippets").texts)
    read(tmp_path, ["Late goal", "High café prices"])
    assert "English" not in capsys.readouterr().out
