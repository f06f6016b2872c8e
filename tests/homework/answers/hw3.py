"""Trial answers to homework 3: right ones in another style, and the usual slips."""

from homework.sets import Answer

CAUTIOUS_BY_LOOP = """
rows = []
for document in counts:
    mixture = np.ones(len(extra)) / len(extra)
    for _ in range(n_steps):
        joint = mixture * word_given_aspect.T
        tally = document @ (joint / joint.sum(axis=1)[:, None]) + extra
        if tally.any():
            mixture = tally / tally.sum()
    rows.append(mixture.astype(np.float32).tolist())
return rows
"""
CAUTIOUS_TESTS = {"cautious_visible", "cautious_steps", "cautious_empty"}
PERPLEXITIES_AS_LISTS = """
perplexities = []
for seed in SEEDS:
    model, shown, held_out = short_documents(seed)
    words, usual = model.word_given_aspect_.astype(np.float32), model.aspect_given_doc_.mean(axis=0)
    fitted = [cautious_fold_in(shown, words, strength * usual, 30) for strength in STRENGTHS]
    perplexities.append([2 ** -np.average(np.log2(t @ words), weights=held_out) for t in fitted])
"""
PERPLEXITIES_TESTS = {"perplexities_bare", "perplexities_prior"}
SHARE_BY_ROOT = """
from scipy.optimize import brentq
def best(document):
    def slope(m):
        return np.sum(document * (first - second) / (m * first + (1 - m) * second))
    if slope(0) == slope(1) == 0:
        return 0.5
    if slope(0) <= 0 or slope(1) >= 0:
        return int(slope(1) >= 0)
    return brentq(slope, 0, 1)
return [best(document) for document in counts]
"""
SHARE_IN_FLOAT32 = """
gap, shares = (first - second).astype(np.float32), np.full(len(counts), 0.5, np.float32)
for halvings in range(2, 20):
    blends = second.astype(np.float32) + shares[:, None] * gap
    shares += np.sign(np.sum(counts.astype(np.float32) * gap / blends, axis=1)) / 2**halvings
return shares
"""
SHARE_BY_LIBRARY = """
from scipy.sparse import csr_array
from ssplsa_core.em import fold_in
return fold_in(csr_array(counts.astype(float)), np.array([first, second]), 500)[:, 0]
"""
INTRUDERS_BY_LOOP = """
import math
needed = []
for total in counts @ votes:
    if total > 0:
        needed.append(math.ceil(total / -min(votes)) if min(votes) < 0 else math.inf)
    else:
        needed.append(int(-total // max(votes)) + 1 if max(votes) > 0 else math.inf)
return needed
"""
VERDICTS_AS_LISTS = """
verdicts = []
for seed in SEEDS:
    p, q, counts, is_first = two_classes(seed)
    rules = np.float32([np.log(p) - np.log(q), (p - q) / (p + q)])
    right = [np.mean((counts @ votes > 0) == is_first) for votes in rules]
    verdicts.append(right + [np.mean(fewest_intruders(counts, votes) < 4) for votes in rules])
"""

ANSWERS = [
    Answer("a loop that returns lists", "cautious", CAUTIOUS_BY_LOOP, set()),
    Answer(
        "divides 0 by 0 for an empty document",
        "cautious",
        CAUTIOUS_BY_LOOP.replace("tally.any()", "True"),
        {"cautious_empty"},
    ),
    Answer(
        "leaves an empty document even, despite the prior",
        "cautious",
        CAUTIOUS_BY_LOOP.replace("tally.any()", "document.any()"),
        {"cautious_empty"},
    ),
    Answer(
        "forgets the mixture in the E step",
        "cautious",
        CAUTIOUS_BY_LOOP.replace("mixture * word", "word"),
        {"cautious_visible", "cautious_steps"},
    ),
    Answer(
        "the same prior for every aspect",
        "cautious",
        CAUTIOUS_BY_LOOP.replace("+ extra", "+ extra.mean()"),
        CAUTIOUS_TESTS,
    ),
    Answer(
        "the library's folding-in, with no prior",
        "cautious",
        """
        from scipy.sparse import csr_array
        from ssplsa_core.em import fold_in
        return fold_in(csr_array(counts), word_given_aspect, n_steps)
        """,
        CAUTIOUS_TESTS,
    ),
    Answer("lists, in bits", "perplexities", PERPLEXITIES_AS_LISTS, set()),
    Answer(
        "an even prior",
        "perplexities",
        PERPLEXITIES_AS_LISTS.replace("strength * usual", "np.full(16, strength / 16)"),
        {"perplexities_prior"},
    ),
    Answer(
        "scores the words that were shown",
        "perplexities",
        PERPLEXITIES_AS_LISTS.replace("weights=held_out", "weights=shown"),
        PERPLEXITIES_TESTS,
    ),
    Answer("SciPy's root finder", "share", SHARE_BY_ROOT, set()),
    Answer("halving steps in float32", "share", SHARE_IN_FLOAT32, set()),
    Answer("takes a flat slope for a rising one", "share", SHARE_BY_ROOT.replace("0.5", "1"), {"share_flat"}),
    Answer("swaps the ends", "share", SHARE_BY_ROOT.replace("int(slope(1) >= 0)", "int(slope(1) < 0)"), {"share_ends"}),
    Answer(
        "the best of 101 shares",
        "share",
        """
        grid = np.linspace(0, 1, 101)
        return grid[np.argmax(counts @ np.log(np.outer(first, grid) + np.outer(second, 1 - grid)), axis=1)]
        """,
        {"share_inside", "share_flat"},
    ),
    Answer(
        "the library's folding-in, for 500 steps",
        "share",
        SHARE_BY_LIBRARY,
        {"share_inside", "share_ends", "share_flat"},
    ),
    Answer("a list of integers", "intruders", INTRUDERS_BY_LOOP, set()),
    Answer(
        "passes 0 where reaching it is enough",
        "intruders",
        INTRUDERS_BY_LOOP.replace("math.ceil(total", "1 + int(total"),
        {"intruders_ties"},
    ),
    Answer(
        "gives a total of 0 to the first class",
        "intruders",
        INTRUDERS_BY_LOOP.replace("total > 0", "total >= 0"),
        {"intruders_ties", "intruders_never"},
    ),
    Answer(
        "assumes that both classes have a word",
        "intruders",
        INTRUDERS_BY_LOOP.replace("min(votes) < 0", "True").replace("max(votes) > 0", "True"),
        {"intruders_never"},
    ),
    Answer(
        "adds only words that the documents have",
        "intruders",
        "counts, votes = counts[:, counts.any(axis=0)], votes[counts.any(axis=0)]" + INTRUDERS_BY_LOOP,
        {"intruders_usual"},
    ),
    Answer("PLSA's verdicts from its votes", "verdicts", VERDICTS_AS_LISTS, set()),
    Answer("fewer than three intruders", "verdicts", VERDICTS_AS_LISTS.replace("< 4", "< 3"), {"verdicts_fragile"}),
    Answer("the classes swapped", "verdicts", VERDICTS_AS_LISTS.replace("== is_", "!= is_"), {"verdicts_accuracy"}),
]
