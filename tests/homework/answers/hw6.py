"""Trial answers to homework 6."""

from homework.sets import Answer

ABLATIONS = """
ablations = []
for seed in range(SEED, SEED + 4):
    task = make_task("reuters", 0.01, seed, draw="random")
    right = [small_model(task, *on).argmax(axis=1) == task.y_test for on in np.ndindex(2, 2, 2)]
    ablations.append(({unit} * np.mean(right, axis=1, dtype=np.float32)).reshape(2, 2, 2).tolist())
"""
PROTOTYPES = """
sums = weight * descriptions.astype(float)
for embedding, label in zip(embeddings, y):
    if {counts}:
        sums[label] += embedding
return [row / np.linalg.norm(row) if {scaled} else row for row in sums]
"""
SPREADING = """
d, Y = W.sum(axis=1), np.eye(n_classes + 1)[y][:, :-1]
S = np.nan_to_num({weights})
return {factor} * np.linalg.inv(np.eye(len(y)) - alpha * S) @ Y
"""
SYMMETRIC = "W / np.sqrt(np.outer(d, d))"
ACCURACIES = """
accuracies = []
for corpus, per_class, seed in itertools.product(CORPORA, SIZES, SEEDS):
    E, y, truth, W = draw(corpus, per_class, seed)
    about = DESCRIPTIONS[corpus]
    tables = [E @ about.T] + [E @ class_prototypes(E, y, about, w).T for w in (0, {weight})]
    tables.append(spreading_limit(W, y, len(about), {alpha}))
    accuracies.append((np.argmax(tables, axis=2) == truth)[:, {rows}].mean(axis=1))
accuracies = (100 * np.reshape(accuracies, (2, 2, 5, 4)).mean(axis=2)).tolist()
"""
CONTRASTIVE = """
from scipy.special import log_softmax, softmax
scores, itself = {rows} @ {rows}.T / temperature, np.eye(len(classes), dtype=bool)
positives = (classes[:, None] == classes) & ~itself
if not positives.any():
    return 0
scores[itself] -= {penalty}
log_p = {log_p}
by_text = [-row[chosen].mean() for row, chosen in zip(log_p, positives) if chosen.any()]
return {mean}
"""


def prototypes(counts="label != -1", scaled="row.any()"):
    return PROTOTYPES.format(counts=counts, scaled=scaled)


def spreading(weights=SYMMETRIC, factor="(1 - alpha)"):
    return SPREADING.format(weights=weights, factor=factor)


def accuracies(weight=4, alpha=0.5, rows="y == -1"):
    return ACCURACIES.format(weight=weight, alpha=alpha, rows=rows)


def contrastive(
    rows="unit_length(embeddings)", penalty="np.inf", log_p="log_softmax(scores, axis=1)", mean="np.mean(by_text)"
):
    return CONTRASTIVE.format(rows=rows, penalty=penalty, log_p=log_p, mean=mean)


ALL_PROTOTYPES = {"prototypes_visible", "prototypes_labels", "prototypes_absent"}
ALL_SPREADING = {"spreading_visible", "spreading_graphs", "spreading_isolated"}
ALL_CONTRASTIVE = {"contrastive_visible", "contrastive_classes", "contrastive_edges"}

ANSWERS = [
    Answer("a loop", "prototypes", prototypes(), set()),
    Answer("-1 as the last class", "prototypes", prototypes(counts="True"), ALL_PROTOTYPES),
    Answer("divides by a length of 0", "prototypes", prototypes(scaled="True"), {"prototypes_absent"}),
    Answer(
        "the mean of the labeled documents for their sum",
        "prototypes",
        """
        means = [embeddings[y == c].sum(axis=0) / max(np.sum(y == c), 1) for c in range(len(descriptions))]
        return unit_length(weight * descriptions + means)
        """,
        {"prototypes_labels", "prototypes_absent"},
    ),
    Answer(
        "adds into the descriptions",
        "prototypes",
        """
        descriptions *= weight
        np.add.at(descriptions, y[y >= 0], embeddings[y >= 0])
        return unit_length(descriptions)
        """,
        {"prototypes_labels"},
    ),
    Answer("the inverse", "spreading", spreading(), set()),
    Answer("forgets 1 - α", "spreading", spreading(factor=1), ALL_SPREADING),
    Answer(
        "divides by one degree", "spreading", spreading("W / d[:, None]"), {"spreading_visible", "spreading_graphs"}
    ),
    Answer("divides by a degree of 0", "spreading", spreading().replace("np.nan_to_num", ""), {"spreading_isolated"}),
    Answer(
        "counts the links",
        "spreading",
        spreading().replace("W.sum", "(W > 0).sum"),
        {"spreading_graphs", "spreading_isolated"},
    ),
    Answer("one long loop", "accuracies", accuracies(), set()),
    Answer("the wrong weight", "accuracies", accuracies(weight=1), {"accuracies_prototypes"}),
    Answer("the wrong α", "accuracies", accuracies(alpha=0.9), {"accuracies_spreading"}),
    Answer(
        "evaluates on the labeled documents too",
        "accuracies",
        accuracies(rows=":"),
        {"accuracies_prototypes", "accuracies_spreading"},
    ),
    Answer("log_softmax", "contrastive", contrastive(), set()),
    Answer("dot products", "contrastive", contrastive(rows="embeddings"), ALL_CONTRASTIVE),
    Answer("the text itself in the softmax", "contrastive", contrastive(penalty=0), ALL_CONTRASTIVE),
    Answer(
        "the mean over all pairs",
        "contrastive",
        contrastive(mean="-log_p[positives].mean()"),
        {"contrastive_classes"},
    ),
    Answer(
        "texts with no positive count as 0",
        "contrastive",
        contrastive(mean="np.sum(by_text) / len(classes)"),
        {"contrastive_visible", "contrastive_edges"},
    ),
    Answer("underflows", "contrastive", contrastive(log_p="np.log(softmax(scores, axis=1))"), {"contrastive_edges"}),
    Answer(
        "weighs each subset by the number of its orders",
        "shapley",
        """
        from scipy.special import comb
        k = scores.ndim
        n_on = np.indices(scores.shape).sum(axis=0)
        return [np.sum(np.diff(scores, axis=i) / comb(k - 1, n_on.take([0], axis=i))) / k for i in range(k)]
        """,
        set(),
    ),
    Answer(
        "weighs every subset alike",
        "shapley",
        "return [np.diff(scores, axis=i).mean() for i in range(scores.ndim)]",
        {"shapley_visible", "shapley_total", "shapley_orders"},
    ),
    Answer(
        "one order only",
        "shapley",
        "return np.diff([scores[(1,) * n + (0,) * (scores.ndim - n)] for n in range(scores.ndim + 1)])",
        {"shapley_visible", "shapley_orders"},
    ),
    Answer("lists, from float32", "ablations", ABLATIONS.format(unit=100), set()),
    Answer("fractions for points", "ablations", ABLATIONS.format(unit=1), {"ablations_scores"}),
    Answer(
        "the axes reversed", "ablations", ABLATIONS.format(unit=100).replace("*on", "*on[::-1]"), {"ablations_scores"}
    ),
]
