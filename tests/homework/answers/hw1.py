"""Trial answers to homework 1: right ones in another style, and the usual mistakes."""

from homework.sets import Answer

SINGLE_BY_LOOP = """
fractions = []
for i in np.flatnonzero(labels != -1):
    others = sum((counts[j] for j in range(len(labels)) if j != i and labels[j] == labels[i]), 0 * counts[i])
    fractions.append(counts[i][others == 0].sum() / counts[i].sum() if counts[i].any() else 0)
return fractions
"""
LEFT_OUT_BY_LOOP = """
rows = []
for document, label in zip(counts, labels):
    words, documents = bags + smoothing, sizes.copy()
    words[label] -= document
    documents[label] -= 1
    rows.append(np.log(documents / documents.sum()) + np.log(words / words.sum(axis=1)[:, None]) @ document)
return np.array(rows, dtype=np.float32)
"""
LEFT_OUT_TESTS = {"leftout_visible", "leftout_words", "leftout_prior", "leftout_alone"}
GAP_BY_DIFFERENCES = """
differences = a_is_right.astype(int) - b_is_right
return [differences.mean(), differences.std() / len(differences) ** 0.5]
"""
CLOSE_BY_LOOP = """
leader = max(is_right, key=sum)
return [bool(gap <= 2 * error) for gap, error in (compare(leader, row) for row in is_right)]
"""
HITS_BY_LOOP = """
hits = np.zeros((10, 4, 62), dtype=int)
for d, trial in enumerate(trials):
    for s, amount in enumerate(SMOOTHINGS):
        hits[d, s] = left_out_scores(*trial, amount).astype(np.float32).argmax(axis=1) == trial[1]
"""

ANSWERS = [
    Answer("a loop that returns a list", "single", SINGLE_BY_LOOP, set()),
    Answer(
        "counts each word once",
        "single",
        "counts = np.minimum(counts, 1)" + SINGLE_BY_LOOP,
        {"single_visible", "single_counts"},
    ),
    Answer("takes -1 for a class", "single", SINGLE_BY_LOOP.replace("!= -1", "> -2"), {"single_unlabeled"}),
    Answer(
        "divides by an empty document's length",
        "single",
        SINGLE_BY_LOOP.replace(" if counts[i].any() else 0", ""),
        {"single_unlabeled"},
    ),
    Answer("a loop in float32", "leftout", LEFT_OUT_BY_LOOP, set()),
    Answer(
        "keeps the document in the prior",
        "leftout",
        LEFT_OUT_BY_LOOP.replace("-= 1", "-= 0"),
        LEFT_OUT_TESTS - {"leftout_words"},
    ),
    Answer(
        "keeps the document in the denominator",
        "leftout",
        LEFT_OUT_BY_LOOP.replace("words.sum(", "(bags + smoothing).sum("),
        LEFT_OUT_TESTS - {"leftout_prior"},
    ),
    Answer(
        "always a smoothing of 1", "leftout", "smoothing = 1" + LEFT_OUT_BY_LOOP, LEFT_OUT_TESTS - {"leftout_prior"}
    ),
    Answer(
        "smooths the caller's bags",
        "leftout",
        "bags += smoothing" + LEFT_OUT_BY_LOOP.replace("bags + smoothing", "bags.copy()"),
        {"leftout_alone"},
    ),
    Answer(
        "the library's naive Bayes, with nothing left out",
        "leftout",
        """
        from ssplsa_core import NaiveBayesEM
        model = NaiveBayesEM(max_iter=0, smoothing=smoothing).fit(bags, np.arange(len(bags)))
        return np.log(sizes / sizes.sum()) + counts @ np.log(model.word_given_class_).T
        """,
        LEFT_OUT_TESTS,
    ),
    Answer("the sd of the differences", "gap", GAP_BY_DIFFERENCES, set()),
    Answer(
        "a - b in place of a + b",
        "gap",
        """
        gap = a_is_right.mean() - b_is_right.mean()
        return gap, np.sqrt((gap - gap**2) / len(a_is_right))
        """,
        {"gap_visible", "gap_values", "gap_edges"},
    ),
    Answer(
        "drops the sign",
        "gap",
        GAP_BY_DIFFERENCES.replace("differences.mean()", "abs(differences.mean())"),
        {"gap_edges"},
    ),
    Answer(
        "the library's interval over splits",
        "gap",
        """
        from ssplsa_core.experiments.results import paired_difference
        gain = paired_difference(a_is_right.astype(float), b_is_right.astype(float))
        return gain.mean, (gain.high - gain.mean) / 2
        """,
        {"gap_visible", "gap_values", "gap_edges"},
    ),
    Answer("a list of Booleans", "close", CLOSE_BY_LOOP, set()),
    Answer("a strict inequality", "close", CLOSE_BY_LOOP.replace("<=", "<"), {"close_ties"}),
    Answer(
        "the last of two best candidates",
        "close",
        CLOSE_BY_LOOP.replace("max(is_right", "max(is_right[::-1]"),
        {"close_ties"},
    ),
    Answer("three standard errors", "close", CLOSE_BY_LOOP.replace("2 *", "3 *"), {"close_field", "close_ties"}),
    Answer("zeros and ones, from float32", "hits", HITS_BY_LOOP, set()),
    Answer("always a smoothing of 1", "hits", HITS_BY_LOOP.replace("*trial, amount", "*trial, 1"), {"hits_others"}),
    Answer(
        "the predictions in place of the hits",
        "hits",
        HITS_BY_LOOP.replace(" == trial[1]", ""),
        {"hits_laplace", "hits_others"},
    ),
    Answer(
        "a strict inequality, except for a difference of 0",
        "close",
        CLOSE_BY_LOOP.replace("gap <= 2 * error", "gap < 2 * error or gap == 0"),
        {"close_ties"},
    ),
]
