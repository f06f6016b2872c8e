"""Lesson 13: the functions that it defines, what its explorer draws and shows, and its exercises."""

import ast
import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
from catalog import cells
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import softmax
from scipy.stats import binom
from sklearn.metrics import confusion_matrix

from ssplsa_core.corpora.shipped import load_ratings
from ssplsa_core.em import normalize
from ssplsa_core.splits import hold_out
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons import cheap_labels as lesson
from ssplsa_course.lessons.cheap_labels.gold import accuracies, fit_weights, scored_corpus


def from_notebook(name, **variables):
    """One of the notebook's functions, without running its cells."""
    nodes = [node for cell in cells("13_cheap_labels", "code") for node in ast.parse(cell.source).body]
    namespace = {"np": np, "normalize": normalize, **variables}
    exec("\n".join(ast.unparse(node) for node in nodes if isinstance(node, ast.FunctionDef)), namespace)
    return namespace[name]


def test_the_weights_give_the_smoothed_proportions_even_if_a_class_has_no_gold_label():
    probabilities = softmax(np.random.default_rng(0).normal(size=(7, 3)) + [0, -6, 2], axis=1)
    gold = np.array([0, 0, 1, 1, 1, 1, 1])
    weights = fit_weights(probabilities, gold)
    assert_allclose(normalize(probabilities * weights).mean(axis=0), [0.3, 0.6, 0.1])
    assert_allclose(from_notebook("fit_weights")(probabilities, gold), weights)


def test_the_vote_ignores_abstentions_and_breaks_only_ties_at_random():
    vote = from_notebook("majority_vote", ABSTAIN=-1)
    labels = np.array([[-1, -1, -1], [-1, -1, 1], [2, 0, 0], [0, 2, -1]])
    winners = np.array([vote(labels, seed) for seed in range(20)])
    assert [set(column) for column in winners.T] == [{-1}, {1}, {0}, {0, 2}]


def test_no_rating_is_drawn_twice():
    ratings = [own for own in load_ratings() if len(own) == 20]
    drawn = from_notebook("draw_crowd", ratings=ratings)(20, seed=0)
    assert_array_equal(np.sort(drawn), np.sort(np.digitize(ratings, [-0.5, 0.5])))


def test_dawid_skene_follows_its_formulas_loop_by_loop():
    labels = np.random.default_rng(0).integers(3, size=(12, 4))
    q = np.array([[np.mean(row == y) for y in range(3)] for row in labels])
    for _ in range(3):
        joint = np.tile(q.mean(axis=0), (12, 1))
        for x, j, y in product(range(12), range(4), range(3)):
            joint[x, y] *= q[labels[:, j] == labels[x, j], y].sum() / q[:, y].sum()
        q = joint / joint.sum(axis=1, keepdims=True)
    found, log_likelihoods = from_notebook("dawid_skene")(labels, n_iterations=3)
    assert_allclose(found, q)
    assert_allclose(log_likelihoods[-1], np.log(joint.sum(axis=1)).sum())


def test_the_control_keeps_each_confusion_matrix_and_makes_copies_independent():
    rng, truth = np.random.default_rng(0), np.arange(9000) % 3
    noisy = np.where(rng.random(9000) < 0.3, (truth + 1) % 3, truth)
    shuffled = from_notebook("shuffle_within_classes", truth=truth)(np.column_stack([noisy, noisy]), seed=1)
    for column in shuffled.T:
        assert_array_equal(confusion_matrix(truth, column), confusion_matrix(truth, noisy))
    assert (shuffled != truth[:, None]).all(axis=1).mean() == pytest.approx(0.3**2, abs=0.01)


def test_the_explorer_draws_each_methods_accuracies_and_names_the_best():
    scores = accuracies("snippets", "open", 10)
    figure = lesson.gold_labels_explorer.draw(corpus="snippets", prompt="open", n_gold=10)
    (points,) = series(figure).values()
    for row, own in enumerate(scores.values()):
        assert_allclose(points[points[:, 1] == row, 0], [*own, own.mean()])
    assert figure.get_suptitle().endswith(f"10 gold labels: {pd.DataFrame(scores).mean().idxmax()}")


def explorer_means(corpus):
    """Each method's mean accuracy, with one row per number of gold labels and one column per prompt."""
    prompts, sizes = (lesson.gold_labels_explorer.controls[name].values for name in ("prompt", "n_gold"))
    means = pd.DataFrame({(p, n): pd.DataFrame(accuracies(corpus, p, n)).mean() for p, n in product(prompts, sizes)})
    return [row.unstack(0) for _, row in means.iterrows()]


@pytest.mark.slow
def test_what_the_explorer_shows_on_the_snippets():
    raw, corrected, _, _ = explorer_means("snippets")
    assert (corrected - raw).loc[10, "options"] < -0.03 and (corrected > raw).loc[160].all()


@pytest.mark.slow
def test_what_the_explorer_shows_on_the_tweets():
    raw, corrected, alone, _ = explorer_means("sentiment")
    assert (np.minimum(raw, corrected) > alone).all(axis=None) and (corrected > raw).loc[20:].all(axis=None)
    assert set(raw.idxmin(axis=1)) == set(corrected.loc[20:].idxmax(axis=1)) == {"options"}


@pytest.mark.slow
def test_what_the_explorer_shows_on_reuters():
    raw, corrected, alone, _ = explorer_means("reuters")
    gain = corrected - raw
    assert gain.loc[10, "options"] < -0.15 and gain.loc[20, "options"] < -0.05
    assert abs(gain.loc[40, "options"]) < 0.01 and (gain.loc[80:, "options"] > 0.03).all()
    assert (gain[["question", "open"]] > 0.1).all(axis=None)
    assert (alone > np.maximum(raw, corrected)).loc[80:].all(axis=None)


@pytest.mark.parametrize("seed", range(5))
def test_ten_gold_labels_miss_classes_of_reuters_and_the_weights_make_those_too_common(seed):
    corpus, _, by_prompt = scored_corpus("reuters")
    train, _ = hold_out(corpus.labels, 0.3, groups=corpus.text_ids, random_state=seed)
    gold = np.random.default_rng(seed).permutation(train)[:10]
    missed = np.setdiff1d(corpus.labels, corpus.labels[gold])
    assert len(missed) >= 3
    for probabilities in by_prompt.values():
        corrected = normalize(probabilities[gold] * fit_weights(probabilities[gold], corpus.labels[gold]))
        assert_allclose(corrected.mean(axis=0)[missed], 1 / 18, atol=1e-3)
    assert len(missed) / 18 > np.isin(corpus.labels, missed).mean()


def class_by_pattern(reply, names, pattern=r"\b{}\b", none=-1):
    named = [k for k, name in enumerate(names) if re.search(pattern.format(name), reply, re.IGNORECASE)]
    return named[0] if len(named) == 1 else none


def conflicts_by_loops(votes, no_vote=(-1,), empty=0, combine=any):
    def is_contradicted(row, j):
        return combine([other not in (row[j], *no_vote) for other in row])

    by_rule = [[is_contradicted(row, j) for row in votes if row[j] != -1] for j in range(votes.shape[1])]
    return [sum(own) / len(own) if own else empty for own in by_rule]


def majority_by_listing(p, n):
    wins = {votes: np.sign(2 * sum(votes) - n) / 2 + 0.5 for votes in product([0, 1], repeat=n)}
    return sum(win * p ** sum(votes) * (1 - p) ** (n - sum(votes)) for votes, win in wins.items())


@pytest.mark.parametrize(
    ("exercise", "attempt", "reply"),
    [
        ("reply", class_by_pattern, "right answer"),
        ("reply", lambda reply, names: class_by_pattern(reply, names, "{}"), "whole words"),
        ("reply", lambda reply, names: class_by_pattern(reply, names, none=0), "expected"),
        ("reply", lambda reply, names: names.index(reply) if reply in names else -1, "expected"),
        ("conflict", conflicts_by_loops, "right answer"),
        ("conflict", lambda votes: conflicts_by_loops(votes, no_vote=()), "abstention"),
        ("conflict", lambda votes: conflicts_by_loops(votes, no_vote=(-1, 0)), "expected"),
        ("conflict", lambda votes: conflicts_by_loops(votes, empty=np.nan), "never votes"),
        ("conflict", lambda votes: conflicts_by_loops(votes, combine=sum), "expected"),
        ("majority", majority_by_listing, "right answer"),
        ("majority", lambda p, n: (binom.sf(n // 2, n, p) + binom.sf((n - 1) // 2, n, p)) / 2, "right answer"),
        ("majority", lambda p, n: binom.sf(n / 2, n, p), "tie counts as wrong"),
        ("majority", lambda p, n: 1 - binom.cdf((n - 1) // 2, n, p), "tie counts as right"),
        ("majority", lambda p, n: binom.pmf(n // 2 + 1, n, p), "expected"),
    ],
)
def test_a_students_answer_gets_the_fitting_reply(exercise, attempt, reply):
    verdict = getattr(lesson, f"{exercise}_exercise").judge(attempt)
    assert reply in verdict.message and (verdict.outcome == "correct") == (reply == "right answer")
