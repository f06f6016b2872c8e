"""The corpora that the course knows by name. `data/README.md` has a card for each."""

import csv
import os
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from ssplsa_core.corpora.corpus import Corpus

COUNTED = ("newsgroups", "reuters", "sentiment")
READABLE_MIN_DF = {"snippets": 2, "survey": 2, "tiny": 1}
NAMES = (*COUNTED, *READABLE_MIN_DF, "webkb")
STOP_LIST = sorted(ENGLISH_STOP_WORDS)  # negations too, which say nothing of a topic
WEBKB_FILES = ("webkb-train-stemmed.txt", "webkb-test-stemmed.txt")
WEBKB_HELP = (
    f"WebKB does not ship with the course. Download {' and '.join(WEBKB_FILES)} from "
    "https://ana.cachopo.org/datasets-for-single-label-text-categorization into one folder, "
    'then call load_corpus("webkb", path=FOLDER) or set the variable SSPLSA_WEBKB to it.'
)


def load_corpus(name: str, path: str | os.PathLike[str] | None = None) -> Corpus:
    """Load one of the course's corpora, offline.

    Parameters
    ----------
    name : {"newsgroups", "reuters", "sentiment", "snippets", "survey", "tiny", "webkb"}
        Only `snippets`, `survey` and `tiny`, which are model-written and model-labelled, and `webkb` have texts.
    path : path, optional
        For `webkb` alone: the folder of your download. By default, the variable `SSPLSA_WEBKB`.

    Examples
    --------
    >>> load_corpus("reuters")
    Corpus(7,674 documents, 7,674 labeled, 8 classes, 6,043 words)
    """
    key = str(name).strip().lower()
    if key == "webkb":
        return _load_webkb(path or os.environ.get("SSPLSA_WEBKB"))
    if key not in NAMES:
        known = ", ".join(NAMES)
        raise ValueError(f"No corpus is called {name!r}. Choose from {known}; read_corpus reads your own files.")
    if path is not None:
        raise ValueError(f"{key} ships with the course, so leave out path. read_corpus reads your own files.")
    return _load_counts(key) if key in COUNTED else _load_readable(key)


def load_ratings() -> list[NDArray[np.intp]]:
    """For each tweet of `sentiment`, the ratings that people gave it, from -4 to 4. The raters are not identified.

    >>> ratings = load_ratings()
    >>> len(ratings), ratings[-1][:5].tolist()
    (4200, [0, 0, 0, 2, -1])
    """
    with (files("ssplsa_core.data") / "ratings.npz").open("rb") as file, np.load(file) as stored:
        return np.split(stored["ratings"].astype(np.intp), np.cumsum(stored["n_ratings"][:-1], dtype=np.intp))


def topic_corpus(lines: Iterable[str]) -> Corpus:
    """Lines of `label<TAB>text`, preprocessed as all three topic corpora are."""
    labels, _, texts = zip(*(line.partition("\t") for line in lines if line.strip()), strict=True)
    return Corpus.from_texts(texts, [label.strip().lower() for label in labels], stop_words=STOP_LIST, min_df=5)


def _load_counts(name: str) -> Corpus:
    with (files("ssplsa_core.data") / f"{name}.npz").open("rb") as file, np.load(file) as stored:
        labels, vocabulary = stored["labels"].astype(np.intp), stored["vocabulary"].astype(object)
        parts = tuple(stored[part].astype(np.int32) for part in ("data", "indices", "indptr"))
        counts = csr_array(parts, shape=(len(labels), len(vocabulary)))
        return Corpus(counts, labels, stored["class_names"].astype(object), vocabulary)


def _load_readable(name: str) -> Corpus:
    with (files("ssplsa_core.data") / f"{name}.csv").open(encoding="utf-8") as file:
        _header, *rows = csv.reader(file)
    texts, labels = zip(*rows, strict=True)
    return Corpus.from_texts(texts, labels, stop_words=STOP_LIST, min_df=READABLE_MIN_DF[name])


def _load_webkb(folder: str | os.PathLike[str] | None) -> Corpus:
    if not folder:
        raise FileNotFoundError(WEBKB_HELP)
    lines: list[str] = []
    for file in (Path(folder).expanduser() / name for name in WEBKB_FILES):
        if not file.is_file():
            raise FileNotFoundError(f"There is no {file}. {WEBKB_HELP}")
        documents = file.read_text(encoding="utf-8-sig").splitlines()
        for number, line in enumerate(documents, start=1):
            # An editor may have trimmed the tab of an empty document, which leaves a lone label.
            if "\t" not in line and len(line.split()) > 1:
                raise ValueError(f"Line {number} of {file} is not 'label<TAB>text'. {WEBKB_HELP}")
        if not any("\t" in line for line in documents):
            raise ValueError(f"{file} holds no documents. {WEBKB_HELP}")
        lines += documents
    return topic_corpus(lines)
