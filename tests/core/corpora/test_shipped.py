import os

import numpy as np
import pytest

from ssplsa_core import load_corpus, sample_corpus
from ssplsa_core.corpora.shipped import WEBKB_FILES, load_ratings


@pytest.mark.parametrize(
    ("name", "shape", "n_counts", "n_classes"),
    [("newsgroups", (18_821, 29_122), 1_612_033, 20), ("reuters", (7_674, 6_043), 287_914, 8)],
)
def test_the_topic_corpora_have_their_published_sizes(name, shape, n_counts, n_classes):
    corpus = load_corpus(name)
    assert (corpus.counts.format, corpus.counts.shape, corpus.counts.nnz) == ("csr", shape, n_counts)
    assert set(corpus.labels) == set(range(n_classes)) and corpus.texts is None


def test_sentiment_keeps_its_stop_words():
    corpus = load_corpus("Sentiment")
    assert np.bincount(corpus.labels).tolist() == [1062, 793, 2345]
    row = corpus.count(["NOT good, not qwertyuiop"])
    assert dict(zip(corpus.vocabulary[row.indices], row.data, strict=True)) == {"good": 1, "not": 2}


def test_the_mean_of_a_tweets_ratings_gives_its_class():
    ratings = load_ratings()
    assert (
        np.digitize([row.mean() for row in ratings], [-0.5, 0.5]).tolist() == load_corpus("sentiment").labels.tolist()
    )
    assert set(np.concatenate(ratings)) == set(range(-4, 5)) and min(map(len, ratings)) == 20


@pytest.mark.parametrize(("name", "sizes"), [("snippets", [60] * 4), ("tiny", [4, 3])])
def test_a_readable_corpus_counts_its_own_texts(name, sizes):
    corpus = load_corpus(name)
    assert np.bincount(corpus.labels).tolist() == sizes and len(set(corpus.texts)) == sum(sizes)
    assert (corpus.count(corpus.texts) != corpus.counts).nnz == 0


def test_webkb_says_where_to_get_it(monkeypatch, tmp_path):
    monkeypatch.delenv("SSPLSA_WEBKB", raising=False)
    for path in (None, tmp_path):
        with pytest.raises(FileNotFoundError, match="ana.cachopo.org"):
            load_corpus("webkb", path)


def test_webkb_reads_a_download_however_it_was_saved(monkeypatch, tmp_path):
    for name in WEBKB_FILES:
        (tmp_path / name).write_bytes(b"\xef\xbb\xbf" + b"course\texam\r\n\r\nStudent\thobbi exam\r\nstudent\r\n" * 3)
    monkeypatch.setenv("SSPLSA_WEBKB", str(tmp_path))
    corpus = load_corpus("webkb")
    assert corpus.class_names.tolist() == ["course", "student"]
    assert corpus.counts.toarray().tolist() == [[1, 0], [1, 1], [0, 0]] * 6
    (tmp_path / WEBKB_FILES[0]).write_text("course, exam exam")
    with pytest.raises(ValueError, match="Line 1 of"):
        load_corpus("webkb")


@pytest.mark.skipif("SSPLSA_WEBKB" not in os.environ, reason="SSPLSA_WEBKB names no download")
def test_the_real_webkb_has_its_published_size():
    counts = load_corpus("webkb").counts
    assert (counts.shape, counts.nnz) == ((4_199, 5_339), 308_383)


def test_mistakes_name_the_fix():
    with pytest.raises(ValueError, match="newsgroups, reuters"):
        load_corpus("20ng")
    with pytest.raises(TypeError, match=r"count\(\[text\]\)"):
        load_corpus("tiny").count("jam")


def test_sampled_counts_follow_the_planted_parameters():
    planted = sample_corpus(20, 30, doc_length=20_000, random_state=0)
    expected = planted.aspect_given_doc @ planted.word_given_aspect
    assert np.abs(planted.corpus.counts.toarray() / 20_000 - expected).max() < 0.015
    assert np.all((planted.aspect_given_doc @ planted.class_given_aspect).argmax(axis=1) == planted.corpus.labels)
