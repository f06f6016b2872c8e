"""NoisyLabelPLSA beside cleanlab, and under every shift of the labels. Run it on an idle machine.

pip install --no-deps --target FOLDER cleanlab termcolor tqdm
PYTHONPATH=FOLDER python tests/benchmarks/noisy_label.py [peer] [shifts]
"""

import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import ComplementNB, MultinomialNB

from ssplsa_core import NoisyLabelPLSA, load_corpus
from ssplsa_core.logistic import Logistic

sys.path.append(str(Path(__file__).parents[1]))
from label_noise import beta_error, draw_ratings, move_labels, redraw_labels  # noqa: E402

SEEDS, TUNING_SEED = range(10), 100
NOISES = {
    "30% to the next class": lambda truth, seed: move_labels(truth, 0.3, seed),
    "40% redrawn": lambda truth, seed: redraw_labels(truth, 0.4, seed),
    "one rating": lambda truth, seed: draw_ratings(1, seed)[:, 0],
}
PROBLEMS = [(name, noise) for name in ("reuters", "newsgroups") for noise in list(NOISES)[:2]]
PROBLEMS += [("sentiment", "30% to the next class"), ("sentiment", "one rating")]
CLASSIFIERS = [
    *(Logistic(C=c) for c in (0.1, 0.3, 1, 3)),
    *(bayes(alpha=alpha) for bayes in (MultinomialNB, ComplementNB) for alpha in (0.03, 0.1, 0.3, 1, 3)),
]


def ours(counts, given, seed):
    model = NoisyLabelPLSA(random_state=seed).fit(counts, given)
    return model.transduction_, model.mislabeling_


def cleanlab(classifier, counts, given, seed):
    """Three folds, like ours. A flagged label is replaced by the classifier's."""
    from cleanlab.count import estimate_py_and_noise_matrices_from_probabilities as estimate
    from cleanlab.filter import find_label_issues

    features = TfidfTransformer(sublinear_tf=True).fit_transform(counts.astype(np.float32))
    folds = StratifiedKFold(3, shuffle=True, random_state=seed)
    probabilities = cross_val_predict(classifier, features, given, cv=folds, method="predict_proba")
    flagged = find_label_issues(given, probabilities, n_jobs=1)
    return np.where(flagged, probabilities.argmax(axis=1), given), estimate(given, probabilities)[1]


def measure(method, corpus, given, seed):
    """The share right after mending, β's error, and the seconds."""
    started = time.perf_counter()
    mended, beta = method(corpus.counts, given, seed)
    elapsed = time.perf_counter() - started
    return np.mean(mended == corpus.labels), beta_error(beta, corpus.labels, given), elapsed


def tuned_classifier(corpus, given):
    def loss(classifier):
        right, error, _ = measure(partial(cleanlab, classifier), corpus, given, TUNING_SEED)
        return 1 - right + error

    return min(CLASSIFIERS, key=loss)


def spread(values, digits):
    return f"{np.mean(values):.{digits}f} ±{np.std(values, ddof=1):.{digits}f}"


def beside_the_peer():
    for name, noise in PROBLEMS:
        corpus = load_corpus(name)
        classifier = tuned_classifier(corpus, NOISES[noise](corpus.labels, TUNING_SEED))
        givens, methods = [NOISES[noise](corpus.labels, seed) for seed in SEEDS], (ours, partial(cleanlab, classifier))
        runs = [[measure(method, corpus, givens[seed], seed) for method in methods] for seed in SEEDS]
        right, error, times = np.transpose(runs)
        cells = [f"`{name}`, {noise}", spread(100 * np.mean(givens == corpus.labels, axis=1), 1)]
        cells += [*(spread(100 * row, 1) for row in right), *(spread(row, 3) for row in error)]
        print("|", " | ".join([*cells, f"{np.median(times[0] / times[1]):.2f}", f"{classifier}"]), "|", flush=True)


def every_shift():
    """All the seeds on Reuters. Each of the newsgroups' 19 shifts gets one, in turn."""
    for name in ("reuters", "newsgroups"):
        corpus = load_corpus(name)
        for shift in range(1, len(corpus.class_names)):
            seeds = SEEDS if name == "reuters" else [shift % len(SEEDS)]
            runs = np.array([measure(ours, corpus, move_labels(corpus.labels, 0.3, s, shift), s) for s in seeds])
            right, error, _ = runs.mean(axis=0)
            print(f"{name}, shift {shift}: {right:.1%} right, at worst {runs[:, 0].min():.1%}; β off by {error:.3f}")


if __name__ == "__main__":
    parts = {"peer": beside_the_peer, "shifts": every_shift}
    for part in sys.argv[1:] or parts:
        parts[part]()
