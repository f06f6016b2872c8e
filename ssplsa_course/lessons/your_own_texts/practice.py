"""For the lesson on your own texts: a file to practice on, and what a student's own file still lacks."""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np
from numpy.typing import NDArray

from ssplsa_core.corpora import Corpus, load_corpus
from ssplsa_core.corpora.answers import text_key
from ssplsa_core.labels import UNLABELED
from ssplsa_core.splits import hide_labels
from ssplsa_course.labeling.questions import MAX_CLASSES

PRACTICE_FILE = "practice_texts.csv"
TEST_SIZE, LEFT_TO_LABEL, TRAINING_RATIO = 40, 4, 0.12


def practice_file() -> str:
    """Write the snippets, with most labels removed, to the working folder, unless the file is there. Returns its name.

    Most of the test set that the lesson draws keeps its labels, so that there is a grade before the first click.
    """
    snippets = load_corpus("snippets")
    assert snippets.texts is not None
    labels, train = snippets.labels.copy(), _by_ticket(snippets)[TEST_SIZE:]
    labels[rows_left_to_label(snippets)] = UNLABELED
    labels[train] = hide_labels(labels[train], TRAINING_RATIO, draw="random", random_state=0)
    names = np.where(labels == UNLABELED, "", snippets.class_names[labels])
    table = io.StringIO()
    csv.writer(table).writerows([("text", "label"), *zip(snippets.texts, names, strict=True)])
    with suppress(FileExistsError), open(PRACTICE_FILE, "xb") as file:
        file.write(table.getvalue().encode("utf-8-sig"))
    return PRACTICE_FILE


def rows_left_to_label(snippets: Corpus) -> NDArray:
    return _by_ticket(snippets)[TEST_SIZE - LEFT_TO_LABEL : TEST_SIZE]


def _by_ticket(snippets: Corpus) -> NDArray:
    assert snippets.texts is not None
    return np.argsort([text_key(text) for text in snippets.texts])


class Advice(Exception):
    """An error that Jupyter shows as its message alone."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


@contextmanager
def plain_advice() -> Iterator[None]:
    """Where a file or a setting is refused, stop the notebook with the advice, and no traceback around it."""
    try:
        yield
    except (ValueError, OSError, ImportError) as error:
        raise Advice(str(error)) from None


def enough_labels(y: NDArray, purpose: str, per_class: int = 1, in_all: int = 2) -> bool:
    """Whether two classes have `per_class` labels each, and there are `in_all` in all. If not, says what is missing."""
    sizes = np.bincount(y[y != UNLABELED])
    n_classes = np.count_nonzero(sizes)
    if n_classes > MAX_CLASSES:
        print(f"No {purpose}: {n_classes:,} classes are more than the {MAX_CLASSES} allowed. Check the label column.")
    elif np.count_nonzero(sizes >= per_class) < 2 or sizes.sum() < in_all:
        print(
            f"No {purpose} yet. It takes at least {in_all} training labels, with {per_class} in each of two classes. "
            f"So far, labels: {sizes.sum():,}; classes: {n_classes}. Label more in step 4, then run on from there."
        )
    else:
        return True
    return False
