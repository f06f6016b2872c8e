"""The formulas, transcribed loop by loop. Slow, and independent of the package."""

from itertools import product
from math import log

import numpy as np


def rows_to_one(table):
    return np.array([[value / sum(row) if sum(row) else 1 / len(row) for value in row] for row in table])


def em_step(n, word_given_aspect, aspect_given_doc, g, smoothing):
    """The new P(w|α) and P(α|x), N(x,α), and the log-likelihood of the old parameters."""
    (n_docs, n_words), aspects = n.shape, range(len(word_given_aspect))
    word_sums, doc_sums, log_likelihood = np.zeros(word_given_aspect.shape), np.zeros(aspect_given_doc.shape), 0
    for x, w in product(range(n_docs), range(n_words)):
        if n[x, w]:
            joint = [aspect_given_doc[x, a] * word_given_aspect[a, w] * g(x, a) for a in aspects]
            log_likelihood += n[x, w] * log(sum(joint))
            for a in aspects:
                word_sums[a, w] += n[x, w] * joint[a] / sum(joint)
                doc_sums[x, a] += n[x, w] * joint[a] / sum(joint)
    return rows_to_one(word_sums + smoothing), rows_to_one(doc_sums), doc_sums, log_likelihood


def fold_in(n, word_given_aspect, n_steps):
    aspect_given_doc = rows_to_one(np.ones((len(n), len(word_given_aspect))))
    for _ in range(n_steps):
        aspect_given_doc = em_step(n, word_given_aspect, aspect_given_doc, lambda x, a: 1, 0)[1]
    return aspect_given_doc


def unit(rows):
    return np.array([row / sum(row**2) ** 0.5 for row in rows])


def tf_idf_cosines(n, examples, y):
    """Between each row of n and the sum of each class's examples."""
    idf = [1 + log((1 + len(n)) / (1 + np.count_nonzero(column))) for column in n.T]
    class_sums = [unit(examples[y == label] * idf).sum(axis=0) for label in range(max(y) + 1)]
    return unit(n * idf) @ unit(np.array(class_sums)).T


def check_balanced_steps(snapshots, n, y, similarities, from_head):
    """Follow the balanced model from its start, with one aspect per class, and compare each snapshot."""
    q, words = rows_to_one(np.exp(similarities)), snapshots[0].word_given_aspect_
    mixtures = rows_to_one(np.ones(q.shape))
    for snapshot in snapshots[1:]:
        q[y != -1] = np.eye(q.shape[1])[y[y != -1]]
        words = em_step(n, words, mixtures, q.item, snapshot.smoothing)[0]
        mixtures, prior = fold_in(n, words, 1), q.mean(axis=0)
        np.testing.assert_allclose(snapshot.word_given_aspect_, words, rtol=1e-3)
        np.testing.assert_allclose(snapshot.class_prior_, prior, rtol=1e-3)
        q = rows_to_one(mixtures**8 * from_head * prior)


def mislabeling_updates(doc_sums, guess_of, beta, class_given_aspect):
    """The new β and P̃(y|α), from J(k,α,y)."""
    aspects, classes = map(range, class_given_aspect.shape)
    j = np.zeros((len(classes), len(aspects), len(classes)))
    for (x, k), a, y in product(guess_of.items(), aspects, classes):
        total = sum(beta[k, h] * class_given_aspect[a, h] for h in classes)
        j[k, a, y] += doc_sums[x, a] * beta[k, y] * class_given_aspect[a, y] / total
    return rows_to_one(j.sum(axis=1).T).T, rows_to_one(j.sum(axis=0))


def naive_bayes_step(n, y, word_given_class, prior, smoothing):
    classes, words = map(range, word_given_class.shape)
    word_sums, class_sums, log_likelihood = np.zeros(word_given_class.shape), np.zeros(len(prior)), 0
    for x in range(len(n)):
        joint = [(y[x] in (-1, c)) * prior[c] * np.prod(word_given_class[c] ** n[x]) for c in classes]
        log_likelihood += log(sum(joint))
        for c in classes:
            class_sums[c] += joint[c] / sum(joint)
            for w in words:
                word_sums[c, w] += n[x, w] * joint[c] / sum(joint)
    return rows_to_one(word_sums + smoothing), class_sums / len(n), log_likelihood
