"""For the lesson on your own texts: a file to practice on, and plain advice where a student's own file fails."""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np
from numpy.typing import NDArray

from ssplsa_core.corpora import Corpus, load_corpus
from ssplsa_core.corpora.answers import text_key
from ssplsa_core.project import TooFewLabels

PRACTICE_FILE = "practice_survey.csv"
TEST_SIZE = 100
LEFT_TO_LABEL = 4
N_TRAINING_LABELS = 50


def practice_file() -> str:
    """Write the survey, with most labels removed, to the working folder, unless the file is there. Returns its name.

    Most of the test set that the lesson draws keeps its labels, so that there are results before the first click.
    """
    survey = load_corpus("survey")
    assert survey.texts is not None
    names = survey.class_names[survey.labels]
    names[_in_drawing_order(survey)[TEST_SIZE - LEFT_TO_LABEL : -N_TRAINING_LABELS]] = ""
    table = io.StringIO()
    csv.writer(table).writerows([("text", "label"), *zip(survey.texts, names, strict=True)])
    with suppress(FileExistsError), open(PRACTICE_FILE, "xb") as file:
        file.write(table.getvalue().encode("utf-8-sig"))
    return PRACTICE_FILE


def rows_left_to_label(survey: Corpus) -> NDArray:
    return _in_drawing_order(survey)[TEST_SIZE - LEFT_TO_LABEL : TEST_SIZE]


def _in_drawing_order(survey: Corpus) -> NDArray:
    assert survey.texts is not None
    return np.argsort([text_key(text) for text in survey.texts])


class Advice(Exception):
    """An error that Jupyter shows as its message alone."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


@contextmanager
def plain_advice() -> Iterator[None]:
    """Where a file or a setting is refused, stop the notebook with the advice, and no traceback around it.

    Too few labels are no reason to stop: the cell says what to label, and the notebook runs on.
    """
    try:
        yield
    except TooFewLabels as error:
        print(error)
    except (ValueError, OSError, ImportError) as error:
        raise Advice(str(error)) from None
