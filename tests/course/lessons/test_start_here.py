"""What the opening notebook tells the student to look for in its explorer."""

from ssplsa_core.experiments.results import load_results


def test_many_labels_close_the_gap_and_make_the_fake_label_harmful():
    means = load_results("ratio").groupby(["corpus", "ratio", "method"])["micro_f1"].mean().unstack()
    for corpus in ("reuters", "newsgroups"):
        gains = means.loc[corpus].sub(means.loc[corpus, "supervised PLSA"], axis=0)
        assert abs(gains.loc[0.4, "mislabeling, hard"]) < gains.loc[0.01, "mislabeling, hard"] / 2
        assert gains.loc[0.4, "fake label"] < -0.02


def test_more_aspects_help_on_reuters_and_hurt_on_the_newsgroups():
    sweep = load_results("aspects").query("method == 'mislabeling, hard'")
    means = sweep.groupby(["corpus", "n_aspects"])["micro_f1"].mean()
    assert means["reuters"].is_monotonic_increasing and means["newsgroups"].is_monotonic_decreasing
