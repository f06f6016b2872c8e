"""Trial answers to homework 4: right ones in another style, and the usual mistakes."""

from homework.sets import Answer

PARTS_BY_LOOP = """
words = labels = 0
for document, mixture, g in zip(counts, aspect_given_doc, weights):
    Z = mixture @ g
    for w in np.flatnonzero(document):
        words += document[w] * np.log(mixture * g / Z @ word_given_aspect[:, w])
        labels += document[w] * np.log(Z)
return np.float32([words, labels]) / counts.sum()
"""
PARTS_TESTS = {"parts_visible", "parts_usual", "parts_zeros"}
TIED_BY_LOOP = """
rho = aspect_counts[labels >= 0].sum() / aspect_counts.sum()
rows = []
for column in aspect_counts.T:
    votes = np.array([column[labels == y].sum() for y in range(n_classes)])
    classes = votes / votes.sum() if votes.sum() > 0 else np.ones(n_classes) / n_classes
    rows.append(np.float32([*(rho * classes), 1 - rho]))
return rows
"""
TIED_TESTS = {"tied_visible", "tied_usual", "tied_zeros"}
RESULTS_AS_LISTS = """
def measured(task, label_step, seed):
    words, mixtures, table = (part.astype(np.float32) for part in train(task, label_step, seed))
    parts = likelihood_parts(task.X_train.toarray(), words, mixtures, table[:, task.y_train].T)
    predicted = np.argmax(fold_in(task.X_test, words) @ table[:, :8], axis=1)
    return [*parts, np.mean(predicted == task.y_test)]
results = [[measured(small_task(seed), step, seed) for step in (free_labels, tied_labels)] for seed in SEEDS]
"""
COPIES_BY_LOOP = """
mixtures, tally = [], np.zeros(beta.shape, np.float32)
for document, k, mixture in zip(counts, pseudo_labels, aspect_given_doc):
    from_words = document @ normalize(mixture * word_given_aspect.T)
    pairs = mixture[:, None] * class_given_aspect * beta[k]
    pairs = pairs / pairs.sum()
    tally[k] += pairs.sum(axis=0)
    both = from_words + copies * pairs.sum(axis=1)
    mixtures.append((both / both.sum()).tolist())
return [mixtures, tally / tally.sum(axis=0)]
"""
COPIES_TESTS = {"copies_visible", "copies_mixtures", "copies_hard", "copies_soft"}
ESTIMATES_AS_LISTS = """
def measured(counts, pseudo_labels, words, copies):
    tables = np.ones((300, 2)) / 2, np.eye(2) / 2 + 0.25
    for _ in range(20):
        tables = [np.float32(table) for table in copies_step(counts, pseudo_labels, words, np.eye(2), *tables, copies)]
    return np.trace(tables[1]) / 2, np.mean(tables[0].argmax(axis=1) == pseudo_labels)
estimates = [[measured(*data, copies) for copies in COPIES] for data in map(with_flipped_labels, SEEDS)]
"""

ANSWERS = [
    Answer("a loop in float32", "parts", PARTS_BY_LOOP, set()),
    Answer(
        "takes the logarithm for absent words too",
        "parts",
        PARTS_BY_LOOP.replace("np.flatnonzero(document)", "range(len(document))"),
        {"parts_zeros"},
    ),
    Answer("leaves Z in the word part", "parts", PARTS_BY_LOOP.replace(" / Z @", " @"), PARTS_TESTS),
    Answer(
        "gives every document's Z the same weight",
        "parts",
        PARTS_BY_LOOP.replace("document[w] * np.log(Z)", "document[w] / document.sum() * np.log(Z)").replace(
            "/ counts.sum()", "/ [counts.sum(), counts.any(axis=1).sum()]"
        ),
        {"parts_usual"},
    ),
    Answer(
        "the library's log-likelihood, with and without the weights",
        "parts",
        """
        from scipy.sparse import csr_array
        from ssplsa_core.em import em_step
        tables = csr_array(counts), word_given_aspect, aspect_given_doc
        whole, words = (em_step(*tables, g, 0).log_likelihood / counts.sum() for g in (weights, 1))
        return words, whole - words
        """,
        PARTS_TESTS,
    ),
    Answer("a list of rows in float32", "tied", TIED_BY_LOOP, set()),
    Answer(
        "the fraction of labeled documents, not of words",
        "tied",
        TIED_BY_LOOP.replace("aspect_counts[labels >= 0].sum() / aspect_counts.sum()", "np.mean(labels >= 0)"),
        {"tied_visible", "tied_usual"},
    ),
    Answer("divides 0 by 0", "tied", TIED_BY_LOOP.replace("votes.sum() > 0", "True"), {"tied_zeros"}),
    Answer(
        "makes C uniform for any count below 1", "tied", TIED_BY_LOOP.replace("sum() > 0", "sum() >= 1"), {"tied_zeros"}
    ),
    Answer("lesson 7's step", "tied", "return normalize(aspect_counts.T @ np.eye(n_classes + 1)[labels])", TIED_TESTS),
    Answer("lists, from float32", "results", RESULTS_AS_LISTS, set()),
    Answer(
        "the free model twice",
        "results",
        RESULTS_AS_LISTS.replace("tied_labels", "free_labels"),
        {"results_tied"},
    ),
    Answer(
        "predicts the fake label too",
        "results",
        RESULTS_AS_LISTS.replace("table[:, :8]", "table"),
        {"results_free", "results_tied"},
    ),
    Answer("a loop that returns lists", "copies", COPIES_BY_LOOP, set()),
    Answer("always one copy", "copies", COPIES_BY_LOOP.replace("copies * ", ""), {"copies_visible", "copies_mixtures"}),
    Answer(
        "counts a pseudo-label once per word for β",
        "copies",
        COPIES_BY_LOOP.replace("+= pairs", "+= document.sum() * pairs"),
        COPIES_TESTS - {"copies_mixtures"},
    ),
    Answer(
        "the hard model's update of β",
        "copies",
        COPIES_BY_LOOP.replace("+= pairs.sum(axis=0)", "+= pairs.sum(axis=1) @ class_given_aspect"),
        {"copies_visible", "copies_soft"},
    ),
    Answer(
        "leaves β as it was",
        "copies",
        COPIES_BY_LOOP.replace("tally / tally.sum(axis=0)", "beta"),
        COPIES_TESTS - {"copies_mixtures"},
    ),
    Answer(
        "reads β transposed",
        "copies",
        COPIES_BY_LOOP.replace("beta[k]", "beta[:, k]"),
        COPIES_TESTS,
    ),
    Answer(
        "the library's step, with a pseudo-label beside every word",
        "copies",
        """
        from scipy.sparse import csr_array
        from ssplsa_core.em import em_step
        weights = beta[pseudo_labels] @ class_given_aspect.T
        step = em_step(csr_array(counts), word_given_aspect, aspect_given_doc, weights, 0)
        tally = np.eye(len(beta))[pseudo_labels].T @ step.aspect_counts @ class_given_aspect
        return step.aspect_given_doc, tally / tally.sum(axis=0)
        """,
        COPIES_TESTS,
    ),
    Answer("lists, from float32", "estimates", ESTIMATES_AS_LISTS, set()),
    Answer(
        "the mean proportion of the pseudo-label for the agreement",
        "estimates",
        ESTIMATES_AS_LISTS.replace("tables[0].argmax(axis=1) == pseudo_labels", "tables[0][range(300), pseudo_labels]"),
        {"estimates_agreement"},
    ),
    Answer(
        "one entry of the diagonal",
        "estimates",
        ESTIMATES_AS_LISTS.replace("np.trace(tables[1]) / 2", "tables[1][0, 0]"),
        {"estimates_diagonal"},
    ),
    Answer(
        "writes the new mixtures into the caller's table",
        "copies",
        COPIES_BY_LOOP.replace("return [mixtures,", "aspect_given_doc[:] = mixtures\nreturn [aspect_given_doc,"),
        {"copies_soft"},
    ),
]
