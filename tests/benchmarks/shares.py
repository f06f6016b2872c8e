"""The class shares' intervals, and the export's calibration, on corpora whose every label is known.

python tests/benchmarks/shares.py intervals export [--banking FILE]
pip install --target FOLDER ppi-python && PYTHONPATH=FOLDER python tests/benchmarks/shares.py ppi
"""

import argparse
import sys
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from ssplsa_core import BalancedPLSA, Project, class_shares
from ssplsa_core.experiments.protocol import cached_corpus, corpus_name
from ssplsa_core.metrics import calibration_error
from ssplsa_course.labeling import label_training_set

sys.path.append(str(Path(__file__).parents[1]))
from core.test_shares import biased_model, draws, sample_of  # noqa: E402


def intervals(name):
    """One model, fitted to 100 random labels, and 1,000 draws of 100 others."""
    corpus = cached_corpus(name)
    y = sample_of(corpus.labels, 100, seed=10_000)
    model, unseen = BalancedPLSA(random_state=0).fit(corpus.counts, y), y == -1
    truth, probabilities = corpus.labels[unseen], np.zeros((unseen.sum(), len(corpus.class_names)))
    probabilities[:, model.classes_] = model.predict_proba(corpus.counts[unseen])
    shares = np.bincount(truth) / len(truth)
    largest = np.argsort(-shares)[:2]
    alone = 2 * 1.96 * np.sqrt(shares * (1 - shares) / 100)[largest]
    coverage, width = draws(probabilities, truth, 1000)
    _, useless_width = draws(np.random.default_rng(0).permutation(probabilities), truth, 1000)
    ratios = (" and ".join(f"{ratio:.2f}" for ratio in widths[largest] / alone) for widths in (width, useless_width))
    print(f"| `{corpus_name(name)}` | {coverage.min():.1%} | {' | '.join(ratios)} |")


def export(name):
    """A student labels 100 test texts, and the 100 that the widget asks for. A corpus of counts is spelled out."""
    corpus = cached_corpus(name)
    texts = corpus.texts
    if texts is None:
        texts = np.array([" ".join(np.repeat(corpus.vocabulary[row.indices], row.data)) for row in corpus.counts[:, :]])
    results = [one_export(texts, corpus.class_names[corpus.labels], seed) for seed in range(10)]
    mean, worst = np.mean(results, axis=0), np.max(results, axis=0)
    print(f"| `{corpus_name(name)}` | {mean[0]:.3f} | {worst[0]:.3f} | {mean[1]:.1%} | {mean[2]:.1%} | {mean[3]:.0%} |")


def one_export(texts, truth, seed):
    with TemporaryDirectory() as folder, redirect_stdout(None):
        path = Path(folder, "texts.csv")
        pd.DataFrame({"text": texts + " ." * (seed + 1)}).to_csv(path, index=False)  # the dots redraw the test set
        project = Project(path, classes=sorted(set(truth)), random_state=seed)
        for row in project.answers.split()[1]:
            project.answers.save(row, truth[row])
        questions = label_training_set(project).questions
        for _ in range(100):
            project.answers.save(row := questions.next(project.answers.labeled()), truth[row])
        table, shares = pd.read_csv(project.export(path.with_name("out.csv"))), project.shares()
        graded = project.labels()
        guesses = graded.fit(graded.train, graded.labeled(graded.train)).predict(graded.corpus.counts)
    rest = table["given label"].isna() & table["predicted class"].notna()
    is_right, confidence = (table["predicted class"] == truth)[rest], table["confidence (calibrated)"][rest]
    others = np.tile((1 - confidence.to_numpy()[:, None]) / 20, 20)
    error = calibration_error(np.where(is_right, 0, 1), np.column_stack([confidence, others]))
    true_shares = pd.Series(truth).value_counts(normalize=True)[shares.index]
    graded_accuracy = np.mean((graded.corpus.class_names[guesses] == truth)[rest])
    return error, graded_accuracy, is_right.mean(), true_shares.between(shares["low"], shares["high"]).mean()


def ppi():
    from ppi_py import ppi_mean_ci, ppi_mean_pointestimate

    probabilities, truth = biased_model(100_000)
    y = sample_of(truth, 2000, 0)
    arguments = y[y != -1] * 1.0, probabilities[y != -1, 1], probabilities[:, 1]
    print("ppi-python:", np.ravel([ppi_mean_pointestimate(*arguments), *ppi_mean_ci(*arguments, alpha=0.05)]).round(4))
    print("ours:      ", class_shares(probabilities, None, y).loc[1].to_numpy().round(4))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="+", choices=["intervals", "export", "ppi"])
    parser.add_argument("--banking")
    chosen = parser.parse_args()
    for part in chosen.parts:
        if part == "ppi":
            ppi()
            continue
        for name in filter(None, ("reuters", chosen.banking, "sentiment")):
            {"intervals": intervals, "export": export}[part](name)
