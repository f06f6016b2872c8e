import numpy as np
import pytest
from attempts import attempt_tests
from scipy.optimize import brentq
from scipy.sparse import csr_array

from ssplsa_core import FakeLabelPLSA, PLSAClassifier, em
from ssplsa_core.em import normalize
from ssplsa_core.experiments.protocol import make_task
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.fake_labels import em_step_for, lambda_exercise, smoothing_exercise, weights_exercise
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
def test_the_histograms_hold_the_correct_and_the_wrong_predictions_at_the_chosen_lambda(task, model, fake_weight):
    probabilities = model.set_params(fake_weight=fake_weight).predict_proba(task.X_test)
    is_correct = probabilities.argmax(axis=1) == task.y_test
    drawn = series(fake_label_explorer.draw(**SETTINGS, fake_weight=fake_weight))
    for name, chosen in {"correct": is_correct, "wrong": ~is_correct}.items():
        expected, _ = np.histogram(probabilities[chosen].max(axis=1).clip(max=1), bins=20, range=(0, 1))
        assert stair_heights(drawn[1, name]) == pytest.approx(expected, abs=2)  # rounding can cross a bin's edge


def test_the_aspects_panel_and_the_title_describe_the_chosen_fit(task, model):
    figure = fake_label_explorer.draw(**SETTINGS, fake_weight=1)
    drawn, labeled_fraction = series(figure), 1 - model.label_given_aspect_[:, -1]
    assert np.allclose(stair_heights(drawn[0, "StepPatch 2"]), sorted(labeled_fraction, reverse=True))
    assert np.all(drawn[0, "labeled ratio"][:, 1] == 0.02)
    supervised = PLSAClassifier(24, tol=0, smoothing=0.03, random_state=1).fit(task.X_train, task.y_train)
    ours, alone = (each.score(task.X_test, task.y_test) for each in (model, supervised))
    assert f"{ours:.1%} with the fake label, {alone:.1%} from the labels alone" in figure.get_suptitle()


def test_what_the_fold_says_of_the_confidence_at_the_starting_settings():
    shown = fit("reuters", 16, 0.01, 0)
    assert confidence(shown.label_given_doc, 0).mean() > 0.6 and confidence(shown.label_given_doc, 1).max() < 0.15
    assert np.mean(confidence(shown.label_given_doc, 0.01) < 0.5) > 0.8 and shown.is_correct.mean() > 0.8


def test_what_the_fold_says_of_many_labels():
    few, many = fit("reuters", 16, 0.01, 0), fit("reuters", 16, 0.2, 0)
    assert confidence(many.label_given_doc, 0.01).mean() > confidence(few.label_given_doc, 0.01).mean() + 0.2
    assert many.is_correct.mean() < few.is_correct.mean()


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
    (smoothing_exercise, lambda n, y, k, extra: normalize(votes(n, y, k) + extra)),
    (smoothing_exercise, lambda n, y, k, extra: normalize(votes_by_index(n[y >= 0], y[y >= 0], k) + extra)),
    (lambda_exercise, lambda_by_search),
    (lambda_exercise, lambda p, target: np.maximum(surplus(p, target) / (target * (len(p) - 1) - 1) / p[-1], 0)),
]
WRONG = [
    (weights_exercise, lambda table, labels: table[:, labels], "rows are aspects"),
    (weights_exercise, lambda table, y: [np.ones(len(table)) if k < 0 else table[:, k] for k in y], "naive model"),
    (weights_exercise, lambda table, y: table.T[[max(y) + 1 if k < 0 else k for k in y]], "class may be missing"),
    (smoothing_exercise, lambda n, y, k, extra: normalize(votes_by_index(n, y, k) + extra), "the last class"),
    (smoothing_exercise, lambda n, y, k, extra: normalize(votes(n, y, y.max() + 1) + extra), "no labeled document"),
    (smoothing_exercise, lambda n, y, k, extra: votes(n, y, k) + extra, "Normalize"),
    (smoothing_exercise, lambda n, y, k, e: (votes(n, y, k) + e) / (votes(n, y, k).sum(1)[:, None] + e), "Every class"),
    (lambda_exercise, lambda p, target: surplus(p, target) / (target * (len(p) - 1) - 1) / p[-1], "negative"),
    (lambda_exercise, lambda p, target: max(0, surplus(p, target) / (target * len(p) - 1) / p[-1]), "counted y₀"),
    (smoothing_exercise, lambda n, y, k, e: normalize(votes(n, y, k) + e) if y.max() >= 0 else 0 * n.T, "expected"),
    (lambda_exercise, lambda p, target: lambda_by_search(np.r_[np.unique(p[:-1]), p[-1]], target), "expected"),
    (lambda_exercise, lambda p, target: max(0, (target - max(p[:-1])) / p[-1]), "normalizing"),
]

test_a_right_answer_passes, test_a_wrong_answer_gets_fitting_advice = attempt_tests(RIGHT, WRONG)
