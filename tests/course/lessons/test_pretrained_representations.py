import ast
import re
from functools import cache
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
from catalog import cells
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize
from sklearn.semi_supervised import LabelSpreading

from ssplsa_core import load_corpus
from ssplsa_course.lessons.pretrained_representations import (
    CORPORA,
    few_shot_task,
    pooling_exercise,
    propagation_exercise,
    spreading_explorer,
    zero_shot_exercise,
)
from ssplsa_course.lessons.pretrained_representations.explorers import few_labels, snippet_graph, spread_classes
from ssplsa_course.lessons.pretrained_representations.tasks import rows_of


@cache
def lesson():
    """The notebook's imports and functions, without its experiments."""
    code = ast.parse("\n".join(cell.source for cell in cells("12_pretrained_representations", "code")))
    code.body = [node for node in code.body if isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef)]
    names = {}
    exec(compile(code, "lesson", "exec"), names)
    return SimpleNamespace(**names)


@pytest.mark.parametrize("name", CORPORA)
def test_no_test_text_is_trained_or_tuned_on(name):
    text_ids, test = load_corpus(name).text_ids, rows_of(name, 0, validation=False)[1]
    for seed in (3, 100):
        pool, validation = rows_of(name, seed, validation=True)
        assert_array_equal(rows_of(name, seed, validation=False)[1], test)
        assert len(validation) == 1000 and not set(pool) & set(validation)
        assert not set(text_ids[test]) & set(text_ids[np.r_[pool, validation]])


@pytest.mark.parametrize("per_class", [0, 5])
def test_a_task_has_the_labels_that_were_asked_for(per_class):
    task = few_shot_task("sentiment", per_class, 1)
    labeled = task.y != -1
    assert labeled.sum() == 3 * per_class
    assert_array_equal(task.y[labeled], task.pool.classes[labeled])


def test_a_contrastive_step_follows_the_gradient_of_the_stated_loss():
    E, classes = normalize(np.random.default_rng(0).normal(size=(5, 3))), np.array([0, 0, 1, 1, 2])

    def loss(flat):
        return np.mean((cosine_similarity(E @ flat.reshape(3, 3)) - (classes[:, None] == classes)) ** 2)

    before, after = (lesson().contrastive_map(E, classes, n_steps, 0.5).ravel() for n_steps in (2, 3))
    assert_allclose(before - after, 0.5 * approx_fprime(before, loss), atol=1e-6)


@pytest.mark.slow
@pytest.mark.long
@pytest.mark.parametrize(
    ("method", "grid"),
    [
        ("on_embeddings", {"C": (0.01, 0.1, 1, 10, 100)}),
        ("on_tf_idf", {"C": (0.01, 0.1, 1, 10, 100)}),
        ("by_spreading", {"k": (10, 20, 40), "alpha": (0.2, 0.5, 0.8)}),
        ("after_contrastive_map", {"n_steps": (3, 10, 30), "step_size": (1, 4)}),
    ],
)
def test_each_methods_settings_are_as_good_as_any_of_its_grid_on_validation_documents(method, grid):
    tasks = [few_shot_task(*run, validation=True) for run in product(CORPORA, (5, 20), (100, 101, 102))]

    def accuracy(**settings):
        return np.mean([np.mean(getattr(lesson(), method)(task, **settings) == task.test.classes) for task in tasks])

    best = max(accuracy(**dict(zip(grid, values, strict=True))) for values in product(*grid.values()))
    assert accuracy() > best - 0.002


def test_the_explorer_draws_scikit_learns_label_spreading():
    (links, points), y, snippets = snippet_graph(), few_labels(4), load_corpus("snippets")
    classes = LabelSpreading(lambda *_: links, alpha=0.8, max_iter=300, tol=1e-9).fit(points, y).transduction_
    figure = spreading_explorer.draw(iteration=300, alpha=0.8, seed=4)
    drawn = {marks.get_label(): marks.get_offsets() for marks in figure.axes[0].collections}
    for label, name in enumerate(snippets.class_names):
        assert_allclose(drawn[name], points[classes == label])
    right = np.sum((classes == snippets.labels)[y == -1])
    assert re.findall(r"\d+", figure.get_suptitle()) == ["232", "232", str(right)]


def test_what_the_explorer_is_said_to_show():
    truth, taken_over = load_corpus("snippets").labels, []
    for y in map(few_labels, range(10)):
        assert all(spread_classes(y, alpha, 5).min() >= 0 for alpha in (0.2, 0.8, 0.999))
        for alpha, iterations in product((0.2, 0.8), (30, 300)):
            assert np.mean(spread_classes(y, alpha, 10) != spread_classes(y, alpha, iterations)) < 0.02
        early, late = (spread_classes(y, 0.999, iterations) for iterations in (10, 300))
        assert np.mean(late == truth) < np.mean(early == truth) - 0.1
        taken_over.append(np.bincount(late).max() > 0.75 * len(y))
    assert sum(taken_over) > 5


def propagated(W, Y, n, *, copy=np.copy, is_fixed=lambda row: row.any()):
    F = copy(Y)
    for _ in range(n):
        F[:] = [Y[i] if is_fixed(Y[i]) or not W[i].any() else F[W[i] == 1].mean(axis=0) for i in range(len(Y))]
    return F


def class_means(descriptions, classes):
    return np.array([descriptions[classes == label].mean(axis=0) for label in np.unique(classes)])


@pytest.mark.parametrize(
    ("exercise", "attempt"),
    [
        (pooling_exercise, lambda tokens, n: normalize([t[:m].mean(axis=0) for t, m in zip(tokens, n, strict=True)])),
        (pooling_exercise, lambda tokens, n: normalize(tokens.cumsum(axis=1)[np.arange(len(n)), n - 1])),
        (propagation_exercise, propagated),
        (zero_shot_exercise, lambda e, d, c: cosine_similarity(e, class_means(d, c)).argmax(axis=1)),
    ],
)
def test_right_answers_in_other_styles_pass(exercise, attempt):
    assert exercise.judge(attempt).outcome == "correct"


@pytest.mark.parametrize(
    ("exercise", "attempt", "advice"),
    [
        (pooling_exercise, lambda tokens, n: normalize(tokens.mean(axis=1)), "padding"),
        (pooling_exercise, lambda tokens, n: normalize(tokens.sum(axis=1) / n[:, None]), "padding"),
        (pooling_exercise, lambda tokens, n: [t[:m].mean(axis=0) for t, m in zip(tokens, n, strict=True)], "length 1"),
        (propagation_exercise, lambda W, Y, n: propagated(W, Y, n, copy=np.asarray), "expected"),
        (propagation_exercise, lambda W, Y, n: propagated(W, Y, n, is_fixed=lambda row: False), "have changed"),
        (propagation_exercise, lambda W, Y, n: propagated(W, Y, max(n, 1)), "expected"),
        (propagation_exercise, lambda W, Y, n: normalize(propagated(W, Y, n), "l1"), "expected"),
        (zero_shot_exercise, lambda e, d, c: c[cosine_similarity(e, d).argmax(axis=1)], "single description"),
        (zero_shot_exercise, lambda e, d, c: (e @ class_means(d, c).T).argmax(axis=1), "Scale each mean"),
        (zero_shot_exercise, lambda e, d, c: np.argsort(cosine_similarity(e, class_means(d, c)))[:, -1], "tie"),
    ],
)
def test_wrong_answers_fail_with_fitting_advice(exercise, attempt, advice):
    outcome, message = exercise.judge(attempt)
    assert outcome == "not yet" and advice in message
