"""Trial answers to homework 6."""

from homework.sets import Answer

ABLATIONS = """
ablations = []
for seed in range(SEED, SEED + 4):
    task = make_task("reuters", 0.01, seed, draw="random")
    right = [pocket_model(task, *on).argmax(axis=1) == task.y_test for on in np.ndindex(2, 2, 2)]
    ablations.append(({unit} * np.mean(right, axis=1, dtype=np.float32)).reshape(2, 2, 2).tolist())
"""
GRADERS = """
grades = []
for power in {powers}:
    p, found = lottery_chances(doubt**power, 100), []
    for row in tickets:
        drawn = row < p
        estimate, error = weighted_error(predictions, np.where(drawn, true_classes, -1), p)
        holds = estimate - {width} * error <= true_error <= estimate + {width} * error
        found.append([np.mean(predictions[drawn] != true_classes[drawn]), estimate, holds])
    plain, estimates, holds = 100 * np.transpose(found)
    grades.append([plain.mean(), estimates.mean(), estimates.std(ddof=1), holds.mean()])
"""

ANSWERS = [
    Answer(
        "weighs each company by its share of the orders",
        "credit",
        """
        from scipy.special import comb
        k = scores.ndim
        company = np.indices(scores.shape).sum(axis=0)
        return [np.sum(np.diff(scores, axis=i) / comb(k - 1, company.take([0], axis=i))) / k for i in range(k)]
        """,
        set(),
    ),
    Answer(
        "weighs every company alike",
        "credit",
        "return [np.diff(scores, axis=i).mean() for i in range(scores.ndim)]",
        {"credit_visible", "credit_total", "credit_orders"},
    ),
    Answer(
        "one order only",
        "credit",
        "return np.diff([scores[(1,) * n + (0,) * (scores.ndim - n)] for n in range(scores.ndim + 1)])",
        {"credit_visible", "credit_orders"},
    ),
    Answer("lists, from float32", "ablations", ABLATIONS.format(unit=100), set()),
    Answer("shares for points", "ablations", ABLATIONS.format(unit=1), {"ablations_scores"}),
    Answer(
        "the axes reversed", "ablations", ABLATIONS.format(unit=100).replace("*on", "*on[::-1]"), {"ablations_scores"}
    ),
    Answer(
        "bisection",
        "chances",
        """
        low, high = 0, 1 / weights.min()
        for _ in range(60):
            middle = (low + high) / 2
            low, high = (middle, high) if np.minimum(1, middle * weights).sum() < budget else (low, middle)
        return np.minimum(1, high * weights).tolist()
        """,
        set(),
    ),
    Answer(
        "caps, and loses the excess",
        "chances",
        "return np.minimum(1, budget * weights / weights.sum())",
        {"chances_visible", "chances_capped", "chances_cascade"},
    ),
    Answer(
        "shares the excess out only once",
        "chances",
        """
        over = budget * weights / weights.sum() > 1
        return np.where(over, 1, (budget - over.sum()) * weights / weights[~over].sum())
        """,
        {"chances_visible", "chances_cascade"},
    ),
    Answer(
        "a loop",
        "weighted",
        """
        total = variance = 0
        for guess, label, p in zip(predicted, y, chances):
            if label not in (-1, guess):
                total, variance = total + 1 / p, variance + 1 / p**2 - 1 / p
        return [total / len(y), variance**0.5 / len(y)]
        """,
        set(),
    ),
    Answer(
        "forgets the square root",
        "weighted",
        """
        p = chances[(y != -1) & (y != predicted)]
        return np.sum(1 / p) / len(y), np.sum((1 - p) / p**2) / len(y)
        """,
        {"weighted_visible", "weighted_spread"},
    ),
    Answer(
        "counts unlabeled documents as mistakes",
        "weighted",
        """
        p = chances[y != predicted]
        return np.sum(1 / p) / len(y), np.sqrt(np.sum((1 - p) / p**2)) / len(y)
        """,
        {"weighted_visible", "weighted_estimate", "weighted_spread"},
    ),
    Answer(
        "the library's accuracy on the drawn documents",
        "weighted",
        """
        from ssplsa_core.metrics import accuracy
        error = 1 - accuracy(y[y != -1], predicted[y != -1])
        return error, np.sqrt(error * (1 - error) / np.sum(y != -1))
        """,
        {"weighted_visible", "weighted_estimate", "weighted_spread"},
    ),
    Answer("a grader at a time", "grades", GRADERS.format(powers=(0, 0.5, 2), width=2), set()),
    Answer("the wrong powers", "grades", GRADERS.format(powers=(0, 1, 2), width=2), {"grades_uneven"}),
    Answer(
        "one standard error", "grades", GRADERS.format(powers=(0, 0.5, 2), width=1), {"grades_even", "grades_uneven"}
    ),
]
