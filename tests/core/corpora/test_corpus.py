import numpy as np
import pandas as pd
import pytest

from ssplsa_core import Corpus

TEXTS = ["profit rose", "wheat harvest", "profit fell", "oil price"]


@pytest.mark.parametrize("missing", [-1, None, np.nan, pd.NA, "", " "])
@pytest.mark.parametrize("column", [list, pd.Series])
def test_a_missing_label_is_no_class(missing, column):
    corpus = Corpus.from_texts(TEXTS, column(["earn", "grain", missing, "earn"]))
    assert corpus.class_names.tolist() == ["earn", "grain"] and corpus.labels.tolist() == [0, 1, -1, 0]


def test_numbers_with_gaps_keep_their_classes():
    for labels in [3, -1, 5, 3], pd.Series([3, None, 5, 3]), pd.Series([3, None, 5, 3], dtype="Int64"):
        corpus = Corpus.from_texts(TEXTS, labels)
        assert corpus.class_names.tolist() == [3, 5] and corpus.labels.tolist() == [0, -1, 1, 0]


def test_case_and_spacing_make_no_further_class():
    corpus = Corpus.from_texts(TEXTS, ["earn", "grain", "Earn ", "earn"])
    assert corpus.class_names.tolist() == ["earn", "grain"] and corpus.labels.tolist() == [0, 1, 0, 0]


def test_a_missing_text_is_empty():
    corpus = Corpus.from_texts(pd.Series(["profit rose", None, "oil"]), ["a", "b", "a"])
    assert corpus.counts.sum(axis=1).tolist() == [2, 0, 1]


def test_copies_share_an_id_and_texts_with_no_known_word_do_not():
    corpus = Corpus.from_texts(["Oil, price!", "price oil", "oil price oil", "?", "!", "?"], [0] * 6)
    assert corpus.text_ids.tolist() == [0, 0, 1, 2, 3, 2]


@pytest.mark.parametrize(
    "negated", ["not good", "never good", "no good", "can't be good", "isn't good", "nothing good"]
)
def test_the_english_stop_words_keep_negations(negated):
    counts = Corpus.from_texts(["it is good", negated], [None, None], stop_words="english").counts
    assert counts.sum(axis=1).tolist() == [1, 2]
