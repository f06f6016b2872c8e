"""What the lesson says that its explorer shows, and how its exercises take a student's answers."""

import numpy as np
import pytest

from ssplsa_core import MislabelingPLSA
from ssplsa_core.experiments.protocol import make_task
from ssplsa_course.kit.figure_data import series
from ssplsa_course.kit.science_posts import science_posts
from ssplsa_course.lessons.mislabeling_model import (
    beta_step_exercise,
    figures,
    guess_exercise,
    likelihood_exercise,
    mislabeling_explorer,
)
from ssplsa_course.lessons.mislabeling_model.explorers import fit_history

SEEDS = range(3)


def final_accuracy(variant, ratio=0.01):
    return np.mean([fit_history(variant, 8, ratio, seed).accuracy[-1] for seed in SEEDS])


def test_beta_nears_the_identity_however_bad_the_guesses():
    for seed in SEEDS:
        fit = fit_history("hard, ỹ fixed", 8, 0.01, seed)
        assert fit.first_right < 0.7 and fit.mislabeling[-1].diagonal().mean() > 0.9
        assert not fit.changed.any()


def test_renewed_guesses_change_early_and_help():
    for seed in SEEDS:
        changed = fit_history("mislabeling, hard", 8, 0.01, seed).changed
        assert changed[:4].sum() > 2 * changed[4:].sum()
    assert final_accuracy("mislabeling, hard") > final_accuracy("hard, ỹ fixed") + 0.03


def test_soft_stays_close_to_hard():
    assert abs(final_accuracy("mislabeling, soft") - final_accuracy("mislabeling, hard")) < 0.03


def test_with_many_labels_there_is_little_to_correct():
    fit = fit_history("mislabeling, hard", 8, 0.4, 0)
    assert fit.changed.sum() < 25 and abs(fit.accuracy[-1] - fit.accuracy[0]) < 0.05


def test_the_explorer_opens_at_the_start_and_gives_nothing_away():
    drawn = series(mislabeling_explorer.draw(**mislabeling_explorer.settings()))
    assert np.allclose(drawn[0, "AxesImage 1"].reshape(4, 4), np.eye(4) / 2 + 1 / 8)
    assert drawn[2, "test accuracy"][:, 0].tolist() == [0] and not drawn[1, "guesses changed"][:, 1].any()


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
    last_bar = drawn[1, "guesses changed"][-5:, 1].max()
    assert last_bar == np.sum(fits[2].imperfect_labels_ != fits[1].imperfect_labels_)


def test_only_the_document_stands_outside_the_plate_of_words():
    (axes,) = figures.story_figure().axes
    documents, words = (plate.get_bbox() for plate in axes.patches)
    nodes = {text.get_text(): text.get_position() for text in axes.texts if len(text.get_text()) == 1}
    assert {name for name, place in nodes.items() if words.contains(*place)} == set("αwyỹ")
    assert documents.contains(*nodes["x"])


def likelihood_by_loops(counts, guesses, words, aspects, classes, beta):
    return sum(
        n * np.log(sum(aspects[x, a] * words[a, w] * p * beta[guesses[x], y] for (a, y), p in np.ndenumerate(classes)))
        for (x, w), n in np.ndenumerate(counts)
    )


def beta_by_loops(beta, guesses, class_given_doc, axis=0):
    tally = np.zeros_like(beta)
    for guess, classes in zip(guesses, class_given_doc, strict=True):
        tally[guess] += beta[guess] * classes / (beta[guess] @ classes)
    return tally / tally.sum(axis=axis, keepdims=True)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (guess_exercise, lambda beta, prior: [row * prior / (row @ prior) for row in beta]),
        (guess_exercise, lambda beta, prior: np.diag(1 / (beta @ prior)) @ beta @ np.diag(prior)),
        (likelihood_exercise, likelihood_by_loops),
        (
            likelihood_exercise,
            lambda n, k, w, a, c, b: (n * np.log(np.einsum("xa,aw,ay,xy->xw", a, w, c, b[k]))).sum(),
        ),
        (beta_step_exercise, beta_by_loops),
    ],
)
def test_a_right_answer_in_another_style_passes(exercise, answer):
    assert exercise.judge(answer).outcome == "correct"


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (guess_exercise, lambda beta, prior: beta * prior / (beta * prior).sum(axis=1), "keepdims"),
        (guess_exercise, lambda beta, prior: beta * prior / (beta * prior).sum(axis=0), "columns"),
        (guess_exercise, lambda beta, prior: beta.T * prior[:, None] / (beta @ prior), "transposed"),
        (likelihood_exercise, lambda n, k, w, a, c, b: np.sum(n * np.log(a * (c @ b[:, k]).T @ w)), "wrong way round"),
        (likelihood_exercise, lambda n, k, w, a, c, b: np.sum(n * np.log(a * c.T[k] @ w)), "leaves β out"),
        (beta_step_exercise, lambda *case: beta_by_loops(*case, axis=1), "columns"),
    ],
)
def test_a_students_mistake_gets_advice_that_fits(exercise, answer, advice):
    outcome, message = exercise.judge(answer)
    assert outcome == "not yet" and advice in message


def test_the_hard_models_likelihood_does_not_pass_for_the_soft_one():
    def hard_only(n, guesses, words, aspects, classes, beta):
        return np.sum(n * np.log(aspects * beta[guesses][:, classes.argmax(axis=1)] @ words))

    assert likelihood_exercise.judge(hard_only).outcome == "not yet"
