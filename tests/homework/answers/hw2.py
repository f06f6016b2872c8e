"""Trial answers to homework 2: right ones in another style, and the usual mistakes."""

from homework.sets import Answer

GAINS_BY_LOOP = """
def score(table):
    scores = []
    for c in range(len(table)):
        total = table[c].sum() + table[:, c].sum()
        scores.append(2 * table[c, c] / total if total else 0)
    return sum(scores) / len(scores)

def gain(y, k):
    corrected = matrix.astype(np.float32)
    corrected[y, y], corrected[y, k] = corrected[y, y] + corrected[y, k], 0
    return score(corrected) - score(matrix)

return [[gain(y, k) if y != k else 0 for k in range(len(matrix))] for y in range(len(matrix))]
"""
GAINS_TESTS = {"gains_visible", "gains_values", "gains_empty", "gains_floats"}
E_STEP_BY_LOOP = """
rows = []
for row, label in zip(log_joint.astype(np.float32), labels):
    possible = [s for s, y in enumerate(class_of_component) if label in (-1, y)]
    odds = np.zeros(len(row))
    odds[possible] = np.exp(row[possible] - row[possible].max())
    rows.append(list(odds / odds.sum()))
return rows
"""
M_STEP_IN_TWO_PARTS = """
known = responsibilities * (labels != -1)[:, None]
mixed = known + weight * (responsibilities - known)
sizes = mixed.sum(axis=0)
bags = (counts.T @ mixed).T.astype(np.float32) + smoothing
return [list(sizes / sizes.sum()), [row / row.sum() for row in bags]]
"""
PREDICT_BY_LOOP = """
classes = range(max(class_of_component) + 1)
return [max(classes, key=lambda y: np.logaddexp.reduce(row[class_of_component == y])) for row in log_joint]
"""
MATRICES_BY_LOOP = """
matrices = []
for components, amount in SETTINGS.values():
    matrices.append([])
    for X, y, X_test, y_test, oracle in trials:
        q = initial_responsibilities(y, components)
        for step in range(11):
            p, table = weighted_m_step(X, y, q, amount, 0.1)
            logs, log_p = np.log(table.T).astype(np.float32), np.log(p).astype(np.float32)
            q = e_step(X.astype(np.float32) @ logs + log_p, y, components)
        matrices[-1].append(confusion_matrix(y_test, predict_classes(X_test @ logs + log_p, components)).tolist())
"""

ANSWERS = [
    Answer("loops that return lists", "gains", GAINS_BY_LOOP, set()),
    Answer("divides 0 by 0", "gains", GAINS_BY_LOOP.replace(" if total else 0", ""), {"gains_empty"}),
    Answer(
        "takes the counts for whole numbers",
        "gains",
        GAINS_BY_LOOP.replace("total if total else 0", "max(total, 1)"),
        {"gains_floats"},
    ),
    Answer("corrects along the column", "gains", GAINS_BY_LOOP.replace("[y, y]", "[k, k]"), GAINS_TESTS),
    Answer(
        "the library's macro-F1, which drops an empty class",
        "gains",
        """
        from ssplsa_core.metrics import f1
        truth, guess = np.divmod(np.repeat(np.arange(matrix.size), matrix.ravel()), len(matrix))
        classes, now = range(len(matrix)), f1(truth, guess, "macro")
        corrected = [[np.where((truth == y) & (guess == k), y, guess) for k in classes] for y in classes]
        return [[f1(truth, answers, "macro") - now for answers in row] for row in corrected]
        """,
        {"gains_empty", "gains_floats"},
    ),
    Answer("a loop in float32", "estep", E_STEP_BY_LOOP, set()),
    Answer(
        "exponentiates at once",
        "estep",
        E_STEP_BY_LOOP.replace(" - row[possible].max()", ""),
        {"estep_unlabeled", "estep_stubborn"},
    ),
    Answer(
        "rules components out after the softmax",
        "estep",
        E_STEP_BY_LOOP.replace("row[possible].max()", "row.max()"),
        {"estep_stubborn"},
    ),
    Answer(
        "splits a labeled document evenly",
        "estep",
        E_STEP_BY_LOOP.replace(".max())", ".max()) if label == -1 else 1"),
        {"estep_visible", "estep_labeled", "estep_stubborn"},
    ),
    Answer("lists, from float32", "weighted", M_STEP_IN_TWO_PARTS, set()),
    Answer(
        "weights the words but not the prior",
        "weighted",
        M_STEP_IN_TWO_PARTS.replace("mixed.sum", "responsibilities.sum"),
        {"weighted_visible", "weighted_prior"},
    ),
    Answer(
        "divides by the documents' weights, with or without responsibilities",
        "weighted",
        M_STEP_IN_TWO_PARTS.replace("sizes.sum()", "np.where(labels == -1, weight, 1).sum()"),
        {"weighted_prior"},
    ),
    Answer(
        "weights the caller's responsibilities",
        "weighted",
        "responsibilities[labels == -1] *= weight\nweight = 1" + M_STEP_IN_TWO_PARTS,
        {"weighted_unchanged"},
    ),
    Answer(
        "needs dense counts",
        "weighted",
        M_STEP_IN_TWO_PARTS.replace("(counts.T @ mixed).T", "np.einsum('xs,xw->sw', mixed, counts)"),
        {"weighted_visible"},
    ),
    Answer(
        "the library's naive Bayes with EM",
        "weighted",
        """
        from ssplsa_core import NaiveBayesEM
        model = NaiveBayesEM(max_iter=1, smoothing=smoothing).fit(counts, labels)
        return model.class_prior_, model.word_given_class_
        """,
        {"weighted_visible", "weighted_prior", "weighted_words", "weighted_unchanged"},
    ),
    Answer("a list, by log-sum-exp", "predict", PREDICT_BY_LOOP, set()),
    Answer(
        "the class of the best component",
        "predict",
        "return class_of_component[log_joint.argmax(axis=1)]",
        {"predict_visible", "predict_close"},
    ),
    Answer(
        "exponentiates at once",
        "predict",
        PREDICT_BY_LOOP.replace("np.logaddexp.reduce(row", "sum(np.exp(row)"),
        {"predict_long"},
    ),
    Answer("lists, from float32", "matrices", MATRICES_BY_LOOP, set()),
    Answer(
        "the library's naive Bayes with EM, for every setting",
        "matrices",
        """
        from ssplsa_core import NaiveBayesEM
        models = [NaiveBayesEM(max_iter=10 * (amount > 0), tol=0, smoothing=0.1) for _, amount in SETTINGS.values()]
        matrices = [
            [confusion_matrix(d.y_test, model.fit(d.X_train, d.y_train).predict(d.X_test)) for d in trials]
            for model in models
        ]
        """,
        {"matrices_plain", "matrices_components"},
    ),
    Answer(
        "starts two components as identical copies",
        "matrices",
        MATRICES_BY_LOOP.replace(
            "initial_responsibilities(y, components)",
            "(y[:, None] == components) / np.bincount(components)[components]",
        ),
        {"matrices_components"},
    ),
    Answer(
        "overwrites the impossible entries of the caller's table",
        "estep",
        """
        log_joint[(labels[:, None] != class_of_component) & (labels[:, None] != -1)] = -np.inf
        return softmax(log_joint, axis=1)
        """,
        {"estep_labeled"},
    ),
]
