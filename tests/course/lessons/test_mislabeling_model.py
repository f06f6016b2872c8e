"""What the lesson says that its explorer shows."""

import numpy as np

from ssplsa_course.lessons.mislabeling_model.explorers import run

SEEDS = range(3)


def final_accuracy(variant, ratio=0.01):
    return np.mean([run(variant, 8, ratio, seed).accuracy[-1] for seed in SEEDS])


def test_beta_nears_the_identity_however_bad_the_guesses():
    for seed in SEEDS:
        fit = run("hard, ỹ fixed", 8, 0.01, seed)
        assert fit.first_right < 0.7 and fit.mislabeling[-1].diagonal().mean() > 0.9
        assert not fit.changed.any()


def test_renewed_guesses_change_early_and_help():
    for seed in SEEDS:
        changed = run("mislabeling, hard", 8, 0.01, seed).changed
        assert changed[:4].sum() > 2 * changed[4:].sum()
    assert final_accuracy("mislabeling, hard") > final_accuracy("hard, ỹ fixed") + 0.03


def test_soft_stays_close_to_hard():
    assert abs(final_accuracy("mislabeling, soft") - final_accuracy("mislabeling, hard")) < 0.03


def test_with_many_labels_there_is_little_to_correct():
    fit = run("mislabeling, hard", 8, 0.4, 0)
    assert fit.changed.sum() < 25 and abs(fit.accuracy[-1] - fit.accuracy[0]) < 0.05
