import shlex
import socket
import sys
import tomllib
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from catalog import ROOT
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook
from numpy.testing import assert_allclose, assert_array_equal

from ssplsa_core import load_corpus
from ssplsa_core.corpora import vectors as module
from ssplsa_core.corpora.vectors import ENCODED, encode_texts, load_class_vectors, load_descriptions, load_vectors


@pytest.mark.parametrize("name", ENCODED)
def test_the_shipped_vectors_line_up_with_their_documents_and_classes(name):
    corpus, vectors, class_vectors = load_corpus(name), load_vectors(name), load_class_vectors(name)
    assert vectors.shape == (len(corpus), 384) and list(load_descriptions(name)) == corpus.class_names.tolist()
    assert_allclose(np.linalg.norm(vectors, axis=1), 1, rtol=1e-5)
    means = np.array([vectors[corpus.labels == label].mean(axis=0) for label in range(len(class_vectors))])
    cosines = (means - means.mean(axis=0)) @ (class_vectors - class_vectors.mean(axis=0)).T
    assert np.mean(cosines.argmax(axis=1) == np.arange(len(means))) > 0.8


def test_they_fit_in_twelve_megabytes():
    assert (ROOT / "data/vectors.npz").stat().st_size < 12e6


@pytest.mark.parametrize("load", [load_vectors, load_descriptions, load_class_vectors])
def test_a_corpus_without_vectors_names_those_that_have_them(load):
    with pytest.raises(ValueError, match="newsgroups, reuters"):
        load("tiny")


@pytest.fixture
def encoded(monkeypatch):
    """The texts that reached a stand-in for sentence-transformers. It is interrupted the first time it sees "stop"."""
    log = []

    class Encoder:
        max_seq_length = 3

        def __init__(self, name, local_files_only=False):
            if name == "nowhere" or local_files_only == (name == "not downloaded"):
                raise OSError("404")
            self.name = name

        def tokenizer(self, texts, **_):
            return {"input_ids": [text.split() for text in texts]}

        def encode(self, texts, **_):
            log.extend(texts)
            if "stop" in texts and log.count("stop") == 1:
                raise KeyboardInterrupt
            return np.array([[len(text), len(self.name)] for text in texts], float)

    monkeypatch.setitem(sys.modules, "sentence_transformers", SimpleNamespace(SentenceTransformer=Encoder))
    return log


@pytest.mark.parametrize("container", [list, iter, np.array, pd.Series])
def test_each_text_is_encoded_once_and_keeps_its_place(container, encoded, tmp_path, capsys):
    assert encode_texts(["a", "ccc", "a"], "m", cache=tmp_path).tolist() == [[1, 1], [3, 1], [1, 1]]
    assert "2/2" in capsys.readouterr().err
    assert encode_texts(container(["", "ccc", "éé"]), "m", cache=tmp_path)[:, 0].tolist() == [0, 3, 2]
    assert sorted(encoded) == ["", "a", "ccc", "éé"]


def test_another_model_or_a_changed_folder_never_reuses_a_vector(encoded, tmp_path):
    (folder := tmp_path / "model").mkdir()
    (folder / "weights").write_text("old")
    for model in ("one", "other", folder, folder):
        encode_texts(["a"], model, cache=tmp_path)
    (folder / "weights").write_text("retrained")
    encode_texts(["a"], folder, cache=tmp_path)
    assert len(encoded) == 4


def test_an_interrupted_call_resumes(encoded, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "TEXTS_PER_SAVE", 1)
    with pytest.raises(KeyboardInterrupt):
        encode_texts(["stop", "a longer text"], cache=tmp_path)
    assert encode_texts(["stop", "a longer text"], cache=tmp_path)[:, 0].tolist() == [4, 13]
    assert encoded == ["a longer text", "stop", "stop"]


def test_the_cache_holds_no_text_and_serves_without_the_extra(encoded, tmp_path, monkeypatch):
    first = encode_texts(["confidential"], cache=tmp_path)
    assert b"confidential" not in (tmp_path / "vectors.sqlite").read_bytes()
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    assert_array_equal(encode_texts(["confidential"], cache=tmp_path), first)
    with pytest.raises(ImportError, match="%pip install .*sentence-transformers"):
        encode_texts(["confidential"], cache=None)


def test_the_hub_is_asked_only_for_a_model_that_is_not_downloaded(encoded):
    """The stand-in refuses to go online for any other."""
    assert [encode_texts(["a"], name, cache=None)[0, 1] for name in ("here", "not downloaded")] == [4, 14]


def test_cut_texts_are_counted_also_when_their_vectors_are_cached(encoded, tmp_path, capsys):
    for _ in range(2):
        encode_texts(["one two three", "one two three four"], cache=tmp_path)
        assert "cut: 1 of 2. It reads only the first 3 tokens" in capsys.readouterr().out


def test_the_install_advice_names_the_extras_own_requirement():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert shlex.split(module.INSTALL)[2:] == project["optional-dependencies"]["vectors"]


@pytest.mark.slow
def test_the_install_advice_runs_in_a_cell_in_any_folder(the_extra, tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    notebook = NotebookClient(new_notebook(cells=[new_code_cell(module.INSTALL)])).execute(cwd=tmp_path)
    said = "".join(output.get("text", "") for output in notebook.cells[0].outputs)
    assert "already satisfied: sentence-transformers" in said and "ERROR" not in said


@pytest.mark.slow
def test_the_real_model_loads_with_no_connection_and_tells_of_a_cut(the_extra, monkeypatch, capsys):
    encode_texts(["This downloads it."], cache=None)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It went online."))
    encode_texts(["word " * 254, "word " * 255], cache=None)
    assert "cut: 1 of 2. It reads only the first 256 tokens" in capsys.readouterr().out


def test_a_missing_model_or_a_broken_cache_names_the_fix(encoded, tmp_path):
    with pytest.raises(OSError, match="Cannot load the model 'nowhere'.*folder"):
        encode_texts(["a"], "nowhere", cache=None)
    (tmp_path / "vectors.sqlite").write_text("This is no database. " * 10)
    with pytest.raises(OSError, match="Delete it"):
        encode_texts(["a"], cache=tmp_path)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("one text", r"\[text\]"),
        ({"food": "Cooking"}, "values"),
        (pd.DataFrame({"text": ["a"]}), "column"),
        (None, "list of texts"),
        ([], "no texts"),
        (["a", np.nan], "Text 1 is nan"),
    ],
)
def test_what_is_no_list_of_texts_is_refused(texts, message):
    with pytest.raises((TypeError, ValueError), match=message):
        encode_texts(texts, cache=None)


@pytest.fixture
def the_extra():
    pytest.importorskip("sentence_transformers", reason="the extra `vectors` is not installed")


@pytest.mark.slow
def test_the_real_model_agrees_with_the_shipped_vectors_by_name_and_by_folder(the_extra, tmp_path):
    texts = [*load_corpus("snippets").texts[:40], *load_descriptions("reuters").values()]
    fresh = encode_texts(texts, cache=tmp_path)
    shipped = np.vstack([load_vectors("snippets")[:40], load_class_vectors("reuters")])
    assert np.sum(fresh * shipped, axis=1).min() > 0.97
    module._load_encoder(module.ENGLISH_MODEL).save(str(tmp_path / "model"))
    assert_allclose(encode_texts(texts[:3], tmp_path / "model", cache=None), fresh[:3], atol=1e-4)
    with pytest.raises(OSError, match="Cannot load the model"):
        encode_texts(texts, tmp_path / "no such folder", cache=None)


@pytest.mark.slow
def test_the_multilingual_model_matches_texts_across_languages(the_extra):
    english = ["The soup needs more salt.", "Our team won the match."]
    others = ["A levesbe több só kell.", "Η ομάδα μας κέρδισε τον αγώνα."]
    vectors = encode_texts(english + others, "paraphrase-multilingual-MiniLM-L12-v2", cache=None)
    assert_allclose(np.linalg.norm(vectors, axis=1), 1, rtol=1e-5)
    assert ((vectors[:2] @ vectors[2:].T > 0.6) == np.eye(2)).all()
