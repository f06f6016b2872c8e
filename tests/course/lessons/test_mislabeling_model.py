"""What the lesson says that its explorer shows, and how its exercises take a student's answers."""

import numpy as np
import pytest
from scipy.special import xlogy

from ssplsa_core import MislabelingPLSA
from ssplsa_core.experiments.protocol import make_task
from ssplsa_course.kit.figure_data import series
from ssplsa_course.kit.science_posts import science_posts
from ssplsa_course.lessons.mislabeling_model import (
    beta_step_exercise,
    figures,
    likelihood_exercise,
    mislabeling_explorer,
    posterior_exercise,
)
from ssplsa_course.lessons.mislabeling_model.explorers import VARIANTS, fit_history

SEEDS = range(5)


def test_beta_ends_near_the_identity_although_the_pseudo_labels_are_poor():
    fit = fit_history("hard, ỹ fixed", 8, 0.01, 0)
    assert fit.first_correct < 0.5 and fit.mislabeling[-1].diagonal().mean() > 0.95 and not fit.changed.any()


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_what_the_fold_says_of_the_four_variants(seed):
    fits = {variant: fit_history(variant, 8, 0.01, seed) for variant in VARIANTS}
    assert all(fit.mislabeling[-1].diagonal().mean() > 0.95 and fit.first_correct < 2 / 3 for fit in fits.values())
    hard, soft, hard_fixed, soft_fixed = (fit.accuracy[-1] for fit in fits.values())
    assert min(hard - hard_fixed, soft - soft_fixed) > 0.03
    assert max(abs(hard - soft), abs(hard_fixed - soft_fixed)) < 0.02


def test_what_the_fold_says_of_many_labels():
    fits = [fit_history(variant, 8, 0.4, 0) for variant in VARIANTS]
    assert fits[0].first_correct > 0.9 and np.ptp([fit.accuracy[-1] for fit in fits]) < 0.01


def test_the_site_has_the_settings_that_the_text_asks_for():
    offered = mislabeling_explorer.site_settings()
    for variant in VARIANTS:
        for ratio, seed in [(0.4, 0), *((0.01, seed) for seed in SEEDS)]:
            assert dict(variant=variant, n_aspects=8, ratio=ratio, seed=seed, iteration=10) in offered


def test_the_explorer_opens_at_the_start_and_gives_nothing_away():
    drawn = series(mislabeling_explorer.draw(**mislabeling_explorer.settings()))
    assert np.allclose(drawn[0, "AxesImage 1"].reshape(4, 4), np.eye(4) / 2 + 1 / 8)
    assert drawn[2, "test accuracy"][:, 0].tolist() == [0] and not drawn[1, "pseudo-labels changed"][:, 1].any()


@pytest.mark.parametrize(
    ("variant", "clustering", "relabel"), [("mislabeling, soft", "soft", True), ("hard, ỹ fixed", "hard", False)]
)
def test_the_explorer_draws_the_fit_that_its_controls_name(variant, clustering, relabel):
    task = make_task(science_posts(), 0.02, 3)
    model = MislabelingPLSA(12, clustering=clustering, relabel=relabel, max_iter=2, tol=0, random_state=3)
    fits = list(model.iterate(task.X_train, task.y_train))
    drawn = series(mislabeling_explorer.draw(variant=variant, n_aspects=12, ratio=0.02, seed=3, iteration=2))
    assert np.allclose(drawn[0, "AxesImage 1"].reshape(4, 4), model.mislabeling_.T)
    assert np.allclose(drawn[2, "test accuracy"][:, 1], [fit.score(task.X_test, task.y_test) for fit in fits])
    last_bar = drawn[1, "pseudo-labels changed"][-5:, 1].max()
    assert last_bar == np.sum(fits[2].imperfect_labels_ != fits[1].imperfect_labels_)


def test_only_the_document_stands_outside_the_plate_of_words():
    (axes,) = figures.story_figure().axes
    documents, words = (plate.get_bbox() for plate in axes.patches)
    nodes = {text.get_text(): text.get_position() for text in axes.texts if len(text.get_text()) == 1}
    assert {name for name, place in nodes.items() if words.contains(*place)} == set("αwyỹ")
    assert documents.contains(*nodes["x"])


def likelihood_by_loops(counts, pseudo, words, aspects, classes, beta):
    return sum(
        n * np.log(sum(aspects[x, a] * words[a, w] * p * beta[pseudo[x], y] for (a, y), p in np.ndenumerate(classes)))
        for (x, w), n in np.ndenumerate(counts)
        if n
    )


def beta_by_loops(beta, pseudo, class_given_doc, axis=0, keep=True):
    tally = np.zeros_like(beta)
    for k, classes in zip(pseudo, class_given_doc, strict=True):
        tally[k] += beta[k] * classes / (beta[k] @ classes)
    totals = tally.sum(axis=axis, keepdims=True)
    return np.divide(tally, totals, out=beta.copy(), where=totals > 0) if keep else tally / totals


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (posterior_exercise, lambda beta, prior: [row * prior / (row @ prior) for row in beta]),
        (posterior_exercise, lambda beta, prior: np.diag(1 / (beta @ prior)) @ beta @ np.diag(prior)),
        (likelihood_exercise, likelihood_by_loops),
        (
            likelihood_exercise,
            lambda n, k, w, a, c, b: xlogy(n, np.einsum("xa,aw,ay,xy->xw", a, w, c, b[k])).sum(),
        ),
        (beta_step_exercise, beta_by_loops),
    ],
)
def test_a_right_answer_in_another_style_passes(exercise, answer):
    assert exercise.judge(answer).outcome == "correct"


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (posterior_exercise, lambda beta, prior: beta * prior / (beta * prior).sum(axis=1), "keepdims"),
        (posterior_exercise, lambda beta, prior: beta * prior / (beta * prior).sum(axis=0), "columns"),
        (posterior_exercise, lambda beta, prior: beta.T * prior[:, None] / (beta @ prior), "transposed"),
        (likelihood_exercise, lambda n, k, w, a, c, b: xlogy(n, a * (c @ b[:, k]).T @ w).sum(), "wrong way round"),
        (likelihood_exercise, lambda n, k, w, a, c, b: xlogy(n, a * c.T[k] @ w).sum(), "leaves β out"),
        (likelihood_exercise, lambda n, k, w, a, c, b: np.sum(n * np.log(a * (b[k] @ c.T) @ w)), "does not occur"),
        (beta_step_exercise, lambda *case: beta_by_loops(*case, axis=1, keep=False), "columns"),
        (beta_step_exercise, lambda *case: beta_by_loops(*case, keep=False), "old column"),
    ],
)
def test_a_students_mistake_gets_advice_that_fits(exercise, answer, advice):
    outcome, message = exercise.judge(answer)
    assert outcome == "not yet" and advice in message


def test_the_hard_models_likelihood_does_not_pass_for_the_soft_one():
    def hard_only(n, pseudo, words, aspects, classes, beta):
        return xlogy(n, aspects * beta[pseudo][:, classes.argmax(axis=1)] @ words).sum()

    assert likelihood_exercise.judge(hard_only).outcome == "not yet"
