"""Trial answers to homework 5."""

from homework.sets import Answer

EXPERIMENT = """
heights = np.zeros((10, 4))
for row in range(10):
    task = reuters_pool(SEED + row)
    for column in range(4):
        y = task.y_train.copy()
        curve = [accuracy_in_points(task, y)]
        for size in (10, 20, 40):
            pool, members = np.flatnonzero(y == -1), ask_committee(task, y)
            mean = members.sum(axis=0) / 3
            scores = -(mean * np.log(mean + 1e-12)).sum(axis=1) if column == 1 else disagreement(members)
            groups = {groups} if column == 3 else np.zeros(len(pool), int)
            asked = {rows}[round_robin(scores, groups, size)] if column else pool[:size]
            y[asked] = task.y_oracle[asked]
            curve.append(accuracy_in_points(task, y))
        heights[row, column] = mean_height(np.array([0, 10, 30, 70]), np.array(curve), 70)
"""
QUEUES = """
queues = [sorted(np.flatnonzero(groups == g), key={key}) for g in set(groups)]
batch = []
for turn in range({turns}(map(len, queues))):
    batch += sorted((queue[turn] for queue in queues if turn < len(queue)), key={key})
return batch[:n]
"""
LOOKS = """
for n in range({start}, len(differences) + 1):
    seen = differences[:n]
    if abs(seen.mean()) > {t} * seen.std(ddof=1) / n**0.5:
        return [n, "behind" if seen.mean() < 0 else "ahead"]
return [n, "unclear"]
"""

ANSWERS = [
    Answer(
        "single precision, with a floor under the logarithm",
        "disagreement",
        """
        p = probabilities.astype(np.float32) + 1e-12
        return list((p * np.log(p / p.mean(axis=0))).sum(axis=2).mean(axis=0))
        """,
        set(),
    ),
    Answer(
        "takes the logarithm of 0",
        "disagreement",
        "return (probabilities * np.log(probabilities / probabilities.mean(axis=0))).sum(axis=2).mean(axis=0)",
        {"disagreement_visible", "disagreement_zeros"},
    ),
    Answer(
        "the library's entropy of the consensus",
        "disagreement",
        """
        from ssplsa_core.active import class_entropy
        return class_entropy(probabilities.mean(axis=0))
        """,
        {"disagreement_visible", "disagreement_soft", "disagreement_zeros"},
    ),
    Answer("one queue per group", "turns", QUEUES.format(key="lambda i: (-scores[i], i)", turns="max"), set()),
    Answer(
        "ties go to the higher position",
        "turns",
        QUEUES.format(key="lambda i: (-scores[i], -i)", turns="max"),
        {"turns_ties"},
    ),
    Answer(
        "stops when a group runs out",
        "turns",
        QUEUES.format(key="lambda i: (-scores[i], i)", turns="min"),
        {"turns_uneven"},
    ),
    Answer(
        "ignores the groups",
        "turns",
        'return np.argsort(-scores, kind="stable")[:n]',
        {"turns_visible", "turns_order", "turns_uneven", "turns_ties"},
    ),
    Answer(
        "a segment at a time",
        "height",
        """
        area = 0
        for left, right, start, end in zip(n_queries, n_queries[1:], scores, scores[1:]):
            width = max(0, min(right, budget) - left)
            area += width * (start + (end - start) * width / (right - left) / 2)
        return area / budget
        """,
        set(),
    ),
    Answer(
        "drops the segment that the budget cuts",
        "height",
        "return np.trapezoid(scores[n_queries <= budget], n_queries[n_queries <= budget]) / budget",
        {"height_visible", "height_cut"},
    ),
    Answer(
        "the mean of the points",
        "height",
        "return scores[n_queries <= budget].mean()",
        {"height_visible", "height_whole", "height_cut"},
    ),
    Answer("returns a list", "peek", LOOKS.format(start="earliest", t="student_t.ppf(0.975, n - 1)"), set()),
    Answer("always starts at two", "peek", LOOKS.format(start=2, t="student_t.ppf(0.975, n - 1)"), {"peek_earliest"}),
    Answer("1.96 for t", "peek", LOOKS.format(start="earliest", t=1.96), {"peek_visible", "peek_stops"}),
    Answer(
        "the library's interval for all the seeds",
        "peek",
        """
        from ssplsa_core.experiments.results import paired_difference
        _, low, high = paired_difference(differences, 0 * differences)
        return len(differences), "ahead" if low > 0 else "behind" if high < 0 else "unclear"
        """,
        {"peek_visible", "peek_stops", "peek_earliest"},
    ),
    Answer("one loop", "heights", EXPERIMENT.format(groups="mean.argmax(axis=1)", rows="pool"), set()),
    Answer(
        "groups by the hidden labels",
        "heights",
        EXPERIMENT.format(groups="task.y_oracle[pool]", rows="pool"),
        {"heights_committee"},
    ),
    Answer(
        "gives the oracle positions in the pool, and is stopped",
        "heights",
        EXPERIMENT.format(groups="mean.argmax(axis=1)", rows="np.arange(len(y))").replace(
            "y[asked] = task.y_oracle[asked]", "ask_oracle(task, y, asked)"
        ),
        {"heights", "heights_baselines", "heights_committee"},
    ),
    Answer(
        "takes positions in the pool for rows",
        "heights",
        EXPERIMENT.format(groups="mean.argmax(axis=1)", rows="np.arange(len(y))"),
        {"heights_baselines", "heights_committee"},
    ),
    Answer(
        "marks the chosen documents in the caller's groups",
        "turns",
        QUEUES.format(key="lambda i: (-scores[i], i)", turns="max").replace("return", "groups[batch[:n]] = -1\nreturn"),
        {"turns_ties"},
    ),
    Answer(
        "writes the cut into copies of integer arrays",
        "height",
        """
        end = np.searchsorted(n_queries, budget)
        x, y = n_queries[: end + 1].copy(), scores[: end + 1].copy()
        x[end], y[end] = budget, np.interp(budget, n_queries, scores)
        return np.trapezoid(y, x) / budget
        """,
        {"height_cut"},
    ),
    Answer(
        "writes the cut into the caller's scores",
        "height",
        """
        end = np.searchsorted(n_queries, budget)
        scores[end] = np.interp(budget, n_queries, scores)
        return np.trapezoid(scores[: end + 1], [*n_queries[:end], budget]) / budget
        """,
        {"height_cut"},
    ),
]
