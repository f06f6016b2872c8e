"""Trial answers to homework 7: right ones in another style, and typical slips."""

from homework.sets import Answer

PATTERNS = {"patterns_visible", "patterns_counts", "patterns_order", "patterns_empty"}
INTERVAL = {"interval_visible", "interval_estimate", "interval_width", "interval_limits"}
CORRECTED = {"corrected_visible", "corrected_unbiased", "corrected_limits"}
TRIPLET = {"triplet_visible", "triplet_independent", "triplet_abstaining", "triplet_limits"}
P_VALUES = {"pvalues_visible", "pvalues_counts", "pvalues_ties"}


def patterns_by_dictionary(key="tuple(row)", counted="label >= 0", start="1"):
    return f"""
        counts = {{}}
        for row, label in zip(votes.tolist(), gold):
            own = counts.setdefault({key}, np.full(n_classes, {start}, np.float32))
            if {counted}:
                own[label] += 1
        return [counts[{key}] / counts[{key}].sum() for row in votes.tolist()]
    """


def interval_by_lists(f="row[answer]", is_gold="label >= 0", others="label < 0", ddof=0, estimate="estimate"):
    return f"""
        errors, rest = [], []
        for answer, row, label in zip(answers, teacher, gold):
            if {is_gold}:
                errors.append(int(answer == label) - weight * {f})
            if {others}:
                rest.append(weight * {f})
        estimate = np.mean(rest) + np.mean(errors)
        variance = sum(np.var(part, ddof={ddof}) / len(part) for part in (rest, errors))
        return [{estimate}, 1.96 * variance**0.5]
    """


def experiment(target="truth", width="h", trials="samples"):
    return f"""
        results = []
        for w in (0, 0.5, 1):
            pairs = [accuracy_interval(answers, teacher, gold_labels(truth, s), w) for s in {trials}]
            a = np.mean(answers == {target})
            results.append(np.mean([(e, {width}, e - h <= a <= e + h) for e, h in pairs], axis=0).tolist())
    """


def corrected_by_counts(kept="label >= 0", table="beta", result="mean"):
    return f"""
        counts = np.zeros(beta.shape)
        for answer, label in zip(answers, labels):
            if {kept}:
                counts[label, answer] += 1
        if not counts.any():
            return float("nan")
        mean = np.linalg.solve({table}, counts).trace() / counts.sum()
        return {result}
    """


def triplet_by_signs(signs="np.where(votes < 0, 0, 2 * votes - 1)", refused="m.min() <= 0", result="(1 + c) / 2"):
    return f"""
        signs = {signs}
        m = (signs.T @ signs) / (abs(signs).T @ abs(signs))
        if {refused}:
            return [np.nan] * 3
        c = np.sqrt([m[i, j] * m[i, k] / m[j, k] for i, j, k in ((0, 1, 2), (1, 0, 2), (2, 0, 1))])
        return np.minimum({result}, 1).tolist()
    """


def p_values_by_comparing(counted="scores <= p", one=1):
    return f"return [[({one} + sum({counted})) / (len(scores) + {one}) for p in row] for row in probabilities]"


ANSWERS = [
    Answer("a dictionary, in float32", "patterns", patterns_by_dictionary(), set()),
    Answer("ignores the order", "patterns", patterns_by_dictionary(key="tuple(sorted(row))"), {"patterns_order"}),
    Answer(
        "takes an abstention for the last class",
        "patterns",
        patterns_by_dictionary(key="tuple(vote % n_classes for vote in row)"),
        {"patterns_order"},
    ),
    Answer("counts -1 as a class", "patterns", patterns_by_dictionary(counted="True"), PATTERNS - {"patterns_order"}),
    Answer("skips class 0", "patterns", patterns_by_dictionary(counted="label > 0"), PATTERNS - {"patterns_visible"}),
    Answer("does not smooth", "patterns", patterns_by_dictionary(start="0"), PATTERNS),
    Answer("a loop and lists", "interval", interval_by_lists(), set()),
    Answer(
        "the teacher's own confidence", "interval", interval_by_lists(f="row.max()"), INTERVAL - {"interval_visible"}
    ),
    Answer("counts the gold documents twice", "interval", interval_by_lists(others="True"), INTERVAL),
    Answer("divides by n - 1", "interval", interval_by_lists(ddof=1), INTERVAL - {"interval_estimate"}),
    Answer(
        "clips the estimate", "interval", interval_by_lists(estimate="np.clip(estimate, 0, 1)"), {"interval_limits"}
    ),
    Answer("lists", "results", experiment(), set()),
    Answer("covers the agreement", "results", experiment(target="pseudo_labels"), {"results_intervals"}),
    Answer("the full width", "results", experiment(width="2 * h"), {"results_intervals"}),
    Answer("one trial", "results", experiment(trials="samples[:1]"), {"results_estimates", "results_intervals"}),
    Answer("solves for the confusion matrix", "corrected", corrected_by_counts(), set()),
    Answer("β transposed", "corrected", corrected_by_counts(table="beta.T"), CORRECTED - {"corrected_limits"}),
    Answer("counts -1 as a class", "corrected", corrected_by_counts(kept="True"), {"corrected_limits"}),
    Answer("clips the mean", "corrected", corrected_by_counts(result="np.clip(mean, 0, 1)"), {"corrected_limits"}),
    Answer("the plain accuracy", "corrected", "return np.mean(answers == labels)", CORRECTED),
    Answer("products of signs", "triplet", triplet_by_signs(), set()),
    Answer("an abstention is a 0", "triplet", triplet_by_signs("np.where(votes > 0, 1, -1)"), {"triplet_abstaining"}),
    Answer("accepts an m of 0", "triplet", triplet_by_signs(refused="m.min() < 0"), {"triplet_limits"}),
    Answer("accepts a negative m", "triplet", triplet_by_signs(refused="not m.all()"), {"triplet_limits"}),
    Answer("returns c", "triplet", triplet_by_signs(result="c"), TRIPLET - {"triplet_limits"}),
    Answer("compares every pair", "pvalues", p_values_by_comparing(), set()),
    Answer("strictly below", "pvalues", p_values_by_comparing("scores < p"), {"pvalues_ties"}),
    Answer("counts the higher scores", "pvalues", p_values_by_comparing("scores >= p"), P_VALUES),
    Answer("leaves the new document out", "pvalues", p_values_by_comparing(one=0), P_VALUES),
]
