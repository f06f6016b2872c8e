import numpy as np
import pytest

from ssplsa_core import Corpus, NaiveBayesEM, load_corpus
from ssplsa_core.experiments.protocol import make_task


def rows_of(counts):
    return {row.tobytes() for row in counts.toarray().astype(np.uint8)}


def test_copies_with_random_labels_score_no_better_than_chance():
    texts = load_corpus("snippets").texts
    labels = np.random.default_rng(0).integers(4, size=len(texts))
    copied = Corpus.from_texts(np.tile(texts, 5), np.tile(labels, 5))
    tasks = [make_task(copied, 1, seed) for seed in range(5)]
    scores = [NaiveBayesEM().fit(task.X_train, task.y_train).score(task.X_test, task.y_test) for task in tasks]
    assert np.mean(scores) == pytest.approx(0.25, abs=0.1)


def test_no_reuters_test_article_has_a_twin_in_training():
    task = make_task("reuters", 0.01, 0)
    assert not rows_of(task.X_train) & rows_of(task.X_test)


@pytest.mark.parametrize("draw", ["stratified", "random", "equal"])
def test_more_labels_keep_the_test_set_and_the_fewer_labels(draw):
    few, more = (make_task("reuters", seed=1, per_class=size, draw=draw) for size in (2, 30))
    assert (few.X_test != more.X_test).nnz == 0
    assert (more.y_train == few.y_train)[few.y_train != -1].all()
    assert np.count_nonzero(more.y_train != -1) == 30 * 8


@pytest.mark.parametrize("amount", [{}, {"ratio": 0.1, "per_class": 5}])
def test_the_number_of_labels_is_given_once(amount):
    with pytest.raises(ValueError, match="either ratio"):
        make_task("snippets", **amount)
