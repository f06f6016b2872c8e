"""The test set: the texts with the lowest keys.

Only the highest of those keys is saved. So every text stays in its set when the data grows, and new texts join
the test set by the same rule as the old ones.
"""

import numpy as np
from numpy.typing import NDArray

from ssplsa_core.checks import check_number
from ssplsa_core.corpora.answers.records import draw_record
from ssplsa_core.corpora.answers.storage import AnswersFile
from ssplsa_core.corpora.answers.texts import TextIndex


def draw(size: int, texts: TextIndex, file: AnswersFile) -> None:
    check_number("size", size, 1, whole=True)
    n_drawn = min(size, len(texts.sorted_keys) // 3)
    if n_drawn and size > file.read().test_size:
        highest_key = str(texts.sorted_keys[n_drawn - 1])
        file.write_when_possible(draw_record(int(size), highest_key))


def split(texts: TextIndex, file: AnswersFile) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The training rows and the test rows, in the order of their keys.

    The training rows are in reverse order, so that a larger test set would take the first of them last.
    """
    n_test = np.searchsorted(texts.sorted_keys, file.read().test_up_to, side="right")
    return texts.first_rows[n_test:][::-1].copy(), texts.first_rows[:n_test].copy()
