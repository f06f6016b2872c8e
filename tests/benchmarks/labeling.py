"""How saving grows with the answers file, and what a click costs at 100,000 rows. Run it on an idle machine.

python tests/benchmarks/labeling.py
"""

from tempfile import TemporaryDirectory

import numpy as np
from peer import nmf_iteration_seconds, seconds

from ssplsa_core import BalancedPLSA, Corpus, load_corpus
from ssplsa_core.corpora.answers import Answers
from ssplsa_course.labeling import widget
from ssplsa_course.lessons.your_own_texts import label_test_set, label_training_set

CLASSES = ["food", "music", "sport", "travel"]


def unlabeled(n_docs):
    words = np.random.default_rng(0).zipf(1.3, (n_docs, 30)) % 20_000
    return Corpus.from_texts([" ".join(f"w{word}" for word in row) for row in words.tolist()], [None] * n_docs)


def save(answers, rows):
    return seconds(lambda: [answers.save(row, CLASSES[row % 4]) for row in rows])


def main(folder):
    small = unlabeled(1000)
    few, many = (save(Answers(f"{folder}/{n}.csv", small), range(n)) for n in (100, 1000))
    print(f"1,000 saves take {many / few:.1f} times as long as 100")

    widget.GLANCE = 0
    answers = Answers(f"{folder}/large.csv", unlabeled(100_000), labeler="A", team=["A", "B", "C"], classes=CLASSES)
    answers.draw_test_set(300)
    save(answers, range(300))
    peer = nmf_iteration_seconds(load_corpus("reuters").counts, 16)
    for name, labeler in ("test", label_test_set(answers)), ("training", label_training_set(answers, BalancedPLSA())):
        times = [seconds(labeler.class_buttons[CLASSES[click % 4]].click) for click in range(40)]
        assert labeler.status.value.startswith("Saved")
        for which, time in ("median", np.median(times)), ("slowest", max(times)):
            print(f"{name} set, {which} click: {time / peer:.1f} NMF iterations, {time:.2f} s")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(scratch)
