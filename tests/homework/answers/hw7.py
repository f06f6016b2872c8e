"""Trial answers to homework 7: right ones in another style, and typical slips."""

from homework.sets import Answer

COSINES = {"cosines_visible", "cosines_others", "cosines_own", "cosines_empty"}
LOSS = {"loss_visible", "loss_temperature", "loss_beta", "loss_extreme"}
CORRECTED = {"corrected_visible", "corrected_credits", "corrected_threshold", "corrected_limits"}


def cosines_by_loop(others="(labels == k) & (np.arange(len(labels)) != x)", length="np.linalg.norm(v)", empty="0"):
    return f"""
        def cosine(x, v, k):
            members = vectors[{others}]
            if len(members) == 0:
                return {empty}
            mean = members.mean(axis=0)
            return np.float32(v @ mean / np.linalg.norm(mean) / {length})

        return [[cosine(x, v, k) for k in range(n_classes)] for x, v in enumerate(vectors)]
    """


def loss_by_logarithms(scaled="scores / temperature", table="beta"):
    return f"""
        from scipy.special import log_softmax

        with np.errstate(divide="ignore"):
            terms = log_softmax({scaled}, axis=1) + np.log({table})[given]
        return -float(np.logaddexp.reduce(terms, axis=1).mean())
    """


def credits_by_counts(kept="max(row) >= threshold", table="beta", result="mean"):
    return f"""
        counts = np.zeros(beta.shape)
        for row, label in zip(probabilities.tolist(), given):
            if {kept}:
                counts[label, row.index(max(row))] += 1
        if not counts.any():
            return float("nan")
        mean = np.linalg.solve({table}, counts).trace() / counts.sum()
        return {result}
    """


def experiment(variable, entry, table="beta", trained_on="noisy"):
    return f"""
        {variable} = []
        for noisy in (labelers["shuffled"], labelers["machine"]):
            s = left_out_cosines(vectors, {trained_on}, 5).astype(np.float32)
            judges = zip([truth, noisy, noisy], [np.identity(5), np.identity(5), {table}])
            {variable}.append([{entry} for y, b in judges])
    """


CONFIDENCE = "softmax(s / min(temperatures, key=lambda t: noisy_log_loss(s, y, b, t)), axis=1).max(axis=1).mean()"
ACCURACIES = "[corrected_accuracy(softmax(10 * s, axis=1), y, b, t) for t in (0, 0.8)]"

ANSWERS = [
    Answer("a loop, in float32 and lists", "cosines", cosines_by_loop(), set()),
    Answer("keeps the document in", "cosines", cosines_by_loop(others="labels == k"), COSINES - {"cosines_others"}),
    Answer("assumes length 1", "cosines", cosines_by_loop(length="1"), {"cosines_visible", "cosines_others"}),
    Answer(
        "scales the vectors before the mean",
        "cosines",
        cosines_by_loop().replace(
            "members.mean(axis=0)", "(members / np.linalg.norm(members, axis=1)[:, None]).mean(axis=0)"
        ),
        {"cosines_visible", "cosines_others"},
    ),
    Answer("NaN for an empty class", "cosines", cosines_by_loop(empty="np.nan"), {"cosines_visible", "cosines_empty"}),
    Answer("adds the logarithm of β", "loss", loss_by_logarithms(), set()),
    Answer("β transposed", "loss", loss_by_logarithms(table="beta.T"), {"loss_visible", "loss_beta"}),
    Answer(
        "multiplies by the temperature",
        "loss",
        loss_by_logarithms(scaled="scores * temperature"),
        {"loss_visible", "loss_temperature"},
    ),
    Answer(
        "leaves the logarithms",
        "loss",
        "return -np.log(np.sum(softmax(scores / temperature, axis=1) * beta[given], axis=1)).mean()",
        {"loss_visible", "loss_extreme"},
    ),
    Answer(
        "the library's log loss",
        "loss",
        """
        from ssplsa_core import metrics

        return metrics.log_loss(given, softmax(scores / temperature, axis=1))
        """,
        LOSS,
    ),
    Answer("solves for the confusion matrix", "corrected", credits_by_counts(), set()),
    Answer("β transposed", "corrected", credits_by_counts(table="beta.T"), {"corrected_visible", "corrected_credits"}),
    Answer("strictly above", "corrected", credits_by_counts(kept="max(row) > threshold"), {"corrected_threshold"}),
    Answer("clips the mean", "corrected", credits_by_counts(result="np.clip(mean, 0, 1)"), {"corrected_limits"}),
    Answer(
        "the library's accuracy",
        "corrected",
        """
        from ssplsa_core import metrics

        kept = probabilities.max(axis=1) >= threshold
        return metrics.accuracy(given[kept], probabilities[kept].argmax(axis=1)) if kept.any() else np.nan
        """,
        CORRECTED,
    ),
    Answer("lists, from float32 scores", "claimed", experiment("claimed", CONFIDENCE), set()),
    Answer("forgets β", "claimed", experiment("claimed", CONFIDENCE, table="np.identity(5)"), {"claimed_beta"}),
    Answer(
        "trains on the true classes",
        "claimed",
        experiment("claimed", CONFIDENCE, trained_on="truth"),
        {"claimed_plain", "claimed_beta"},
    ),
    Answer("lists, from float32 scores", "measured", experiment("measured", ACCURACIES), set()),
    Answer("β transposed", "measured", experiment("measured", ACCURACIES, table="beta.T"), {"measured_beta"}),
    Answer(
        "takes the cosines for probabilities",
        "measured",
        experiment("measured", "[corrected_accuracy(s, y, b, t) for t in (0, 0.8)]"),
        {"measured_plain", "measured_beta"},
    ),
]
