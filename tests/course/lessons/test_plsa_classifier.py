import io

import numpy as np
import pytest
from attempts import attempt_tests
from matplotlib.image import imread
from scipy.special import xlogy
from sklearn.metrics import f1_score
from sklearn.naive_bayes import MultinomialNB

from ssplsa_core import PLSAClassifier, load_corpus
from ssplsa_core.em import normalize
from ssplsa_core.experiments.protocol import make_task
from ssplsa_course.kit.figure_data import series
from ssplsa_course.kit.plotting import to_png
from ssplsa_course.lessons.plsa_classifier import assignment_exercise, class_words_exercise, likelihood_exercise
from ssplsa_course.lessons.plsa_classifier.explorers import TOPICS, aspects_explorer, compare, top_words


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 10))])
def test_with_few_labels_more_aspects_help_only_at_light_smoothing(seed):
    sizes = aspects_explorer.controls["n_aspects"].values
    light, heavier = (
        np.array([compare(size, 0.01, smoothing, seed)[2]["supervised PLSA"][0] for size in sizes])
        for smoothing in (0.01, 0.1)
    )
    assert np.all(light[1:] > light[0] + 0.03) and np.all(heavier[1:] < heavier[0] + 0.01)
    assert heavier[0] > light[0] + 0.03


def test_three_articles_leave_half_of_six_aspects_empty_and_120_fill_them():
    def oil_aspects(ratio):
        panel = aspects_explorer.draw(n_aspects=48, ratio=ratio, smoothing=0.01, topic="crude", seed=0).axes[1]
        return panel.get_title("left"), [text.get_text() for text in panel.texts]

    title, lines = oil_aspects(0.01)
    assert "(3 labeled)" in title and sum("empty" in line for line in lines) == 3
    _, lines = oil_aspects(0.4)
    assert all("oil" in line for line in lines) and sum("opec" in line for line in lines) > 1


def test_an_aspect_that_holds_no_words_is_called_empty():
    vocabulary = np.array(["bread", "jam"])
    assert "empty" in top_words(np.array([0.5, 0.5]), vocabulary)
    assert top_words(np.array([0.1, 0.9]), vocabulary) == "jam bread"


def test_the_explorer_draws_each_models_scores_and_the_chosen_classs_words():
    task, reuters = make_task("reuters", 0.02, 3), load_corpus("reuters")
    labeled = task.y_train != -1
    plsa = PLSAClassifier(24, smoothing=0.1, random_state=3)
    figure = aspects_explorer.draw(n_aspects=24, ratio=0.02, smoothing=0.1, topic="trade", seed=3)
    for name, model in {"naive Bayes": MultinomialNB(alpha=0.1), "supervised PLSA": plsa}.items():
        predicted = model.fit(task.X_train[labeled], task.y_train[labeled]).predict(task.X_test)
        heights = series(figure)[0, name][:, 1].reshape(2, -1).max(axis=1)
        assert heights == pytest.approx([f1_score(task.y_test, predicted, average=a) for a in ("micro", "macro")], 2e-3)
    own = np.flatnonzero(plsa.class_given_aspect_[:, list(reuters.class_names).index("trade")])
    expected = [[f"{aspect}:", reuters.vocabulary[plsa.word_given_aspect_[aspect].argmax()]] for aspect in own]
    assert [text.get_text().split()[:2] for text in figure.axes[1].texts] == expected


def assert_the_words_fit(**settings):
    figure = aspects_explorer.draw(**aspects_explorer.settings() | settings)
    right_edge = imread(io.BytesIO(to_png(figure)))[:, -3:]
    assert np.all(right_edge == 1), "there is ink at the picture's edge"
    assert [len(text.get_text().split()) > 3 for text in figure.axes[1].texts] == [True] * (settings["n_aspects"] // 8)


@pytest.mark.parametrize("n_aspects", [16, 48])
def test_the_word_lists_of_trade_stay_in_the_picture(n_aspects):
    assert_the_words_fit(topic="trade", seed=9, n_aspects=n_aspects)


@pytest.mark.slow
@pytest.mark.parametrize("topic", TOPICS)
def test_the_word_lists_of_every_class_stay_in_the_picture(topic):
    assert_the_words_fit(topic=topic, seed=9, n_aspects=48, ratio=0.4)


def likelihood_by_loop(counts, aspects, mixtures, g):
    return sum(n * np.log(sum(mixtures[x] * aspects[:, w] * g[x])) for (x, w), n in np.ndenumerate(counts) if n)


RIGHT = [
    (assignment_exercise, lambda n, k: [[int(aspect % k == y) for y in range(k)] for aspect in range(n)]),
    (assignment_exercise, lambda n, k: np.arange(n)[:, None] % k == np.arange(k)),
    (assignment_exercise, lambda n, k: np.tile(np.eye(k), (n, 1))[:n]),
    (likelihood_exercise, likelihood_by_loop),
    (likelihood_exercise, lambda n, aspects, mixtures, g: xlogy(n, (mixtures * g) @ aspects).sum()),
    (likelihood_exercise, lambda n, aspects, mixtures, g: np.sum(n * np.log((mixtures * g) @ aspects + 1e-12))),
    (class_words_exercise, lambda aspects, n, classes: normalize(np.einsum("xa,ay,aw->yw", n, classes, aspects))),
    (class_words_exercise, lambda aspects, n, classes: [np.average(aspects, 0, n.sum(0) * own) for own in classes.T]),
]
WRONG = [
    (assignment_exercise, lambda n, k: np.tile(np.eye(k), (n // k, 1)), "left over"),
    (assignment_exercise, lambda n, k: np.eye(k)[np.arange(n) * k // n], "in turn"),
    (assignment_exercise, lambda n, k: [aspect % k for aspect in range(n)], "class of each aspect"),
    (likelihood_exercise, lambda n, aspects, mixtures, g: np.sum(n * np.log((mixtures * g) @ aspects)), "0 · log 0"),
    (likelihood_exercise, lambda n, aspects, mixtures, g: xlogy(n, mixtures @ aspects).sum(), "weights are missing"),
    (likelihood_exercise, lambda n, aspects, mixtures, g: np.log(((mixtures * g) @ aspects)[n > 0]).sum(), "three"),
    (class_words_exercise, lambda aspects, n, classes: normalize(classes.T) @ aspects, "equal weight"),
    (class_words_exercise, lambda aspects, n, classes: classes.T @ aspects, "P(α|y)"),
    (class_words_exercise, lambda aspects, n, classes: classes.T @ (n.sum(0)[:, None] * aspects), "counts of words"),
]

test_a_right_answer_passes, test_a_wrong_answer_gets_fitting_advice = attempt_tests(RIGHT, WRONG)
