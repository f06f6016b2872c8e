"""Sentence vectors: those that ship with the course, and those of your own texts."""

import csv
import hashlib
import math
import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import normalize as unit_length
from tqdm import tqdm

ENCODED = ("newsgroups", "reuters", "sentiment", "snippets")
ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
CACHE = "~/.cache/ssplsa"
TEXTS_PER_SAVE = 128
INSTALL = '%pip install "sentence-transformers>=5,<7"'  # in a notebook, this installs into the kernel's own Python


def load_vectors(name: str) -> NDArray[np.float32]:
    """The all-MiniLM-L6-v2 vectors of a shipped corpus, offline: one row of length 1 per document.

    >>> load_vectors("snippets").shape
    (240, 384)
    """
    return _stored(_known(name))


def load_descriptions(name: str) -> dict[str, str]:
    """A model-written line about each class of a shipped corpus, in the order of its `class_names`.

    >>> load_descriptions("snippets")["food"]
    'Food: cooking, recipes, meals and restaurants'
    """
    with (files("ssplsa_core.data") / "descriptions.csv").open(encoding="utf-8") as file:
        return {row["class"]: row["description"] for row in csv.DictReader(file) if row["corpus"] == _known(name)}


def load_class_vectors(name: str) -> NDArray[np.float32]:
    """The vectors of `load_descriptions(name)`: a row for each class."""
    return _stored(f"{_known(name)}_classes")


def encode_texts(
    texts: Iterable[str],
    model: str | os.PathLike[str] = ENGLISH_MODEL,
    *,
    cache: str | os.PathLike[str] | None = CACHE,
    progress: bool = True,
) -> NDArray[np.float32]:
    """A sentence vector of length 1 for each text. Needs sentence-transformers. The texts stay on your computer.

    Parameters
    ----------
    texts : list of str
        A model reads only the start of a long text: the default one 256 tokens, or about 200 words.
        A printed line says how many texts were cut.
    model : str or path
        A sentence-transformers model: its name on Hugging Face, from where it is downloaded once, or its folder.
        The default knows English. For other languages, try "paraphrase-multilingual-MiniLM-L12-v2".
    cache : path or None
        The folder that keeps each vector under a hash of its model and text, so that an interrupted call resumes.
        None keeps nothing.
    progress : bool
        Whether to show a progress bar while there are texts to encode.
    """
    texts = _checked(texts)
    model = os.path.expanduser(model)
    identity = _identity(model)
    keys = {text: hashlib.sha256(repr((identity, text)).encode()).digest() for text in texts}
    with closing(_open_cache(cache)) as store:

        def saved(text: str) -> tuple[bytes] | None:
            return store.execute("SELECT vector FROM vectors WHERE key = ?", [keys[text]]).fetchone()

        # Texts of similar length need little padding.
        if waiting := sorted((text for text in keys if not saved(text)), key=len, reverse=True):
            encoder = _load_encoder(model)
            with tqdm(total=len(waiting), unit="text", disable=not progress) as bar:
                for start in range(0, len(waiting), TEXTS_PER_SAVE):
                    batch = waiting[start : start + TEXTS_PER_SAVE]
                    vectors = encoder.encode(batch, normalize_embeddings=True, show_progress_bar=False)
                    rows = zip(map(keys.get, batch), map(np.ndarray.tobytes, vectors.astype("<f4")), strict=True)
                    store.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
                    cut = [(keys[text], encoder.max_seq_length) for text in _too_long(batch, encoder)]
                    store.executemany("INSERT OR REPLACE INTO cut VALUES (?, ?)", cut)
                    store.commit()
                    bar.update(len(batch))
        _tell_of_cuts(store, [keys[text] for text in texts])
        return np.array([np.frombuffer(vector, "<f4") for text in texts for vector in saved(text) or ()])


def _too_long(texts: list[str], encoder: Any) -> list[str]:
    if (limit := encoder.max_seq_length) in (None, math.inf):
        return []
    tokens = encoder.tokenizer(texts, truncation=True, max_length=limit + 1)["input_ids"]
    return [text for text, ids in zip(texts, tokens, strict=True) if len(ids) > limit]


def _tell_of_cuts(store: sqlite3.Connection, keys: list[bytes]) -> None:
    limit_of = dict(store.execute("SELECT key, n_tokens FROM cut"))
    if limits := [limit_of[key] for key in keys if key in limit_of]:
        print(
            f"Texts that the encoder cut: {len(limits):,} of {len(keys):,}. "
            f"It reads only the first {limits[0]:,} tokens (words and pieces of words) of each."
        )


def _known(name: str) -> str:
    if (key := str(name).strip().lower()) not in ENCODED:
        raise ValueError(f"No vectors ship for {name!r}. Choose from {', '.join(ENCODED)}, or use encode_texts.")
    return key


def _stored(key: str) -> NDArray[np.float32]:
    with (files("ssplsa_core.data") / "vectors.npz").open("rb") as file, np.load(file) as stored:
        return unit_length(stored[key].astype(np.float32), copy=False)


def _checked(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | dict | None) or getattr(texts, "ndim", 1) != 1:
        raise TypeError("Give a list of texts, such as corpus.texts, table[column], a dict's values() or [text].")
    if not (texts := list(texts)):
        raise ValueError("There are no texts to encode.")
    for position, text in enumerate(texts):
        if not isinstance(text, str):
            raise TypeError(f'Text {position} is {text!r}, not a string. Give "" for a missing text.')
    return list(map(str, texts))  # NumPy's strings have another repr


def _identity(model: str) -> object:
    """A model is identified by its name, or by the files in its folder, since training may replace them."""
    if not os.path.isdir(model):
        return model.removeprefix("sentence-transformers/")
    found = sorted(file for file in Path(model).resolve().rglob("*") if file.is_file())
    return [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in found]


def _open_cache(folder: str | os.PathLike[str] | None) -> sqlite3.Connection:
    file = ":memory:" if folder is None else Path(folder).expanduser() / "vectors.sqlite"
    try:
        if isinstance(file, Path):
            file.parent.mkdir(parents=True, exist_ok=True)
        store = sqlite3.connect(file)
        store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
        store.execute("CREATE TABLE IF NOT EXISTS cut (key BLOB PRIMARY KEY, n_tokens INTEGER)")
    except (OSError, sqlite3.Error) as error:
        raise OSError(
            f"Cannot use the cache {file} ({error}). Delete it, or pass another folder or cache=None."
        ) from None
    return store


def _load_encoder(model: str) -> Any:
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise ImportError(f"Encoding texts needs one more library. Run this in a notebook cell: {INSTALL}") from error
    with suppress(OSError, ValueError):  # offline, asking whether there is a newer version would take minutes
        return SentenceTransformer(model, local_files_only=True)
    try:
        return SentenceTransformer(model)
    except (OSError, ValueError) as error:
        raise OSError(
            f"Cannot load the model {model!r}. Check the name, and go online for its first use; "
            "or pass the folder of a sentence-transformers model as model=."
        ) from error
