import numpy as np
import pytest
from attempts import attempt_tests
from scipy.optimize import brentq
from scipy.sparse import csr_array

from ssplsa_core import FakeLabelPLSA, PLSAClassifier, em
from ssplsa_core.em import normalize
from ssplsa_core.experiments.protocol import make_task
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.fake_labels import cautious_exercise, em_step_for, lambda_exercise, weights_exercise
from ssplsa_course.lessons.fake_labels.explorers import confidence, fake_label_explorer, fit

SETTINGS = {"corpus": "reuters", "n_aspects": 24, "ratio": 0.02, "seed": 1}


@pytest.fixture(scope="module")
def task():
    return make_task("reuters", 0.02, 1)


@pytest.fixture(scope="module")
def model(task):
    return FakeLabelPLSA(24, random_state=1).fit(task.X_train, task.y_train)


def stair_heights(corners):
    return corners[1:-1:2, 1]


@pytest.mark.parametrize("fake_weight", [0, 0.01, 0.1])
def test_the_histograms_hold_the_right_and_the_wrong_predictions_at_the_chosen_lambda(task, model, fake_weight):
    probabilities = model.set_params(fake_weight=fake_weight).predict_proba(task.X_test)
    is_right = probabilities.argmax(axis=1) == task.y_test
    drawn = series(fake_label_explorer.draw(**SETTINGS, fake_weight=fake_weight))
    for name, chosen in {"right": is_right, "wrong": ~is_right}.items():
        expected, _ = np.histogram(probabilities[chosen].max(axis=1).clip(max=1), bins=20, range=(0, 1))
        assert stair_heights(drawn[1, name]) == pytest.approx(expected, abs=2)  # rounding can cross a bin's edge


def test_the_left_panel_and_the_title_describe_the_chosen_fit(task, model):
    figure = fake_label_explorer.draw(**SETTINGS, fake_weight=1)
    drawn, labeled_share = series(figure), 1 - model.label_given_aspect_[:, -1]
    assert np.allclose(stair_heights(drawn[0, "StepPatch 2"]), sorted(labeled_share, reverse=True))
    assert np.all(drawn[0, "labeled ratio"][:, 1] == 0.02)
    supervised = PLSAClassifier(24, tol=0, smoothing=0.03, random_state=1).fit(task.X_train, task.y_train)
    ours, alone = (each.score(task.X_test, task.y_test) for each in (model, supervised))
    assert f"{ours:.1%} with the fake label, {alone:.1%} from the labels alone" in figure.get_suptitle()


def test_lambda_takes_the_confidence_from_high_to_an_even_split():
    label_given_doc = fit("reuters", 16, 0.01, 0).label_given_doc
    assert confidence(label_given_doc, 0).mean() > 0.6 and confidence(label_given_doc, 1).max() < 0.15


def test_with_many_labels_the_aspects_split_into_labeled_and_unlabeled():
    shown = fit("reuters", 32, 0.2, 0)
    assert shown.labeled_share.max() > 0.9 and shown.labeled_share.min() < 0.01
    assert shown.is_right.mean() < shown.supervised_accuracy


def test_the_fast_step_is_the_defined_one():
    rng = np.random.default_rng(0)
    counts = csr_array(rng.poisson(1, (6, 5)).astype(float))
    given = rng.dirichlet(np.ones(5), 3), rng.dirichlet(np.ones(3), 6), rng.random((6, 3))
    fast, defined = em_step_for(counts, 3)(*given, smoothing=0.03), em.em_step(counts, *given, smoothing=0.03)
    assert all(map(np.allclose, fast, defined))


def votes(aspect_counts, labels, n_classes):
    return np.transpose([aspect_counts[labels == y].sum(axis=0) for y in range(n_classes)])


def votes_by_index(aspect_counts, labels, n_classes):
    return aspect_counts.T @ np.eye(n_classes)[labels]


def lambda_by_search(p, target):
    def excess(fake_weight):
        return (scores := p[:-1] + fake_weight * p[-1]).max() / scores.sum() - target

    return brentq(excess, 0, 100) if excess(0) > 0 else 0


def surplus(p, target):
    return max(p[:-1]) - target * (1 - p[-1])


RIGHT = [
    (weights_exercise, lambda table, labels: table[:, labels].T),
    (weights_exercise, lambda table, labels: [table[:, -1] if y == -1 else table[:, y] for y in labels]),
    (cautious_exercise, lambda n, y, k, extra: normalize(votes(n, y, k) + extra)),
    (cautious_exercise, lambda n, y, k, extra: normalize(votes_by_index(n[y >= 0], y[y >= 0], k) + extra)),
    (lambda_exercise, lambda_by_search),
    (lambda_exercise, lambda p, target: np.maximum(surplus(p, target) / (target * (len(p) - 1) - 1) / p[-1], 0)),
]
WRONG = [
    (weights_exercise, lambda table, labels: table[:, labels], "rows are aspects"),
    (weights_exercise, lambda table, y: [np.ones(len(table)) if k < 0 else table[:, k] for k in y], "naive model"),
    (weights_exercise, lambda table, y: table.T[[max(y) + 1 if k < 0 else k for k in y]], "class may be missing"),
    (cautious_exercise, lambda n, y, k, extra: normalize(votes_by_index(n, y, k) + extra), "the last class"),
    (cautious_exercise, lambda n, y, k, extra: normalize(votes(n, y, y.max() + 1) + extra), "no labeled document"),
    (cautious_exercise, lambda n, y, k, extra: votes(n, y, k) + extra, "Normalize"),
    (cautious_exercise, lambda n, y, k, e: (votes(n, y, k) + e) / (votes(n, y, k).sum(1)[:, None] + e), "Every class"),
    (lambda_exercise, lambda p, target: surplus(p, target) / (target * (len(p) - 1) - 1) / p[-1], "negative"),
    (lambda_exercise, lambda p, target: max(0, surplus(p, target) / (target * len(p) - 1) / p[-1]), "counted y₀"),
    (lambda_exercise, lambda p, target: max(0, (target - max(p[:-1])) / p[-1]), "normalizing"),
]

test_a_right_answer_passes, test_a_wrong_answer_gets_fitting_advice = attempt_tests(RIGHT, WRONG)
