"""Trial answers to homework 3: right ones in another style, and the usual mistakes."""

from homework.sets import Answer

FOLDING_BY_LOOP = """
rows = []
for document in counts:
    mixture = np.ones(len(pseudo_counts)) / len(pseudo_counts)
    for _ in range(n_steps):
        joint = mixture * word_given_aspect.T
        tally = document @ (joint / joint.sum(axis=1)[:, None]) + pseudo_counts
        if tally.any():
            mixture = tally / tally.sum()
    rows.append(mixture.astype(np.float32).tolist())
return rows
"""
FOLDING_TESTS = {"folding_visible", "folding_steps", "folding_empty"}
PERPLEXITIES_AS_LISTS = """
perplexities = []
for seed in SEEDS:
    model, shown, held_out = short_documents(seed)
    words, usual = model.word_given_aspect_.astype(np.float32), model.aspect_given_doc_.mean(axis=0)
    fitted = [fold_in_with_prior(shown, words, strength * usual, 30) for strength in STRENGTHS]
    perplexities.append([2 ** -np.average(np.log2(t @ words), weights=held_out) for t in fitted])
"""
PERPLEXITIES_TESTS = {"perplexities_bare", "perplexities_prior"}
PROPORTION_BY_ROOT = """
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
PROPORTION_IN_FLOAT32 = """
gap, proportions = (first - second).astype(np.float32), np.full(len(counts), 0.5, np.float32)
for halvings in range(2, 20):
    blends = second.astype(np.float32) + proportions[:, None] * gap
    proportions += np.sign(np.sum(counts.astype(np.float32) * gap / blends, axis=1)) / 2**halvings
return proportions
"""
PROPORTION_BY_LIBRARY = """
from scipy.sparse import csr_array
from ssplsa_core.em import fold_in
return fold_in(csr_array(counts.astype(float)), np.array([first, second]), 500)[:, 0]
"""
ATTACK_BY_LOOP = """
import math
needed = []
for total in counts @ weights:
    if total > 0:
        needed.append(math.ceil(total / -min(weights)) if min(weights) < 0 else math.inf)
    else:
        needed.append(int(-total // max(weights)) + 1 if max(weights) > 0 else math.inf)
return needed
"""
RESULTS_AS_LISTS = """
results = []
for seed in SEEDS:
    p, q, counts, is_first = two_classes(seed)
    rules = np.float32([np.log(p) - np.log(q), (p - q) / (p + q)])
    right = [np.mean((counts @ weights > 0) == is_first) for weights in rules]
    results.append(right + [np.mean(fewest_added_words(counts, weights) < 4) for weights in rules])
"""

ANSWERS = [
    Answer("a loop that returns lists", "folding", FOLDING_BY_LOOP, set()),
    Answer(
        "divides 0 by 0 for an empty document",
        "folding",
        FOLDING_BY_LOOP.replace("tally.any()", "True"),
        {"folding_empty"},
    ),
    Answer(
        "leaves an empty document even, despite the prior",
        "folding",
        FOLDING_BY_LOOP.replace("tally.any()", "document.any()"),
        {"folding_empty"},
    ),
    Answer(
        "forgets the mixture in the E step",
        "folding",
        FOLDING_BY_LOOP.replace("mixture * word", "word"),
        {"folding_visible", "folding_steps"},
    ),
    Answer(
        "the same prior for every aspect",
        "folding",
        FOLDING_BY_LOOP.replace("+ pseudo_counts", "+ pseudo_counts.mean()"),
        FOLDING_TESTS,
    ),
    Answer(
        "the library's folding-in, with no prior",
        "folding",
        """
        from scipy.sparse import csr_array
        from ssplsa_core.em import fold_in
        return fold_in(csr_array(counts), word_given_aspect, n_steps)
        """,
        FOLDING_TESTS,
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
    Answer("SciPy's root finder", "proportion", PROPORTION_BY_ROOT, set()),
    Answer("halving steps in float32", "proportion", PROPORTION_IN_FLOAT32, set()),
    Answer(
        "takes a flat slope for a rising one", "proportion", PROPORTION_BY_ROOT.replace("0.5", "1"), {"proportion_flat"}
    ),
    Answer(
        "swaps the ends",
        "proportion",
        PROPORTION_BY_ROOT.replace("int(slope(1) >= 0)", "int(slope(1) < 0)"),
        {"proportion_ends"},
    ),
    Answer(
        "the best of 101 proportions",
        "proportion",
        """
        grid = np.linspace(0, 1, 101)
        return grid[np.argmax(counts @ np.log(np.outer(first, grid) + np.outer(second, 1 - grid)), axis=1)]
        """,
        {"proportion_inside", "proportion_flat"},
    ),
    Answer(
        "the library's folding-in, for 500 steps",
        "proportion",
        PROPORTION_BY_LIBRARY,
        {"proportion_inside", "proportion_ends", "proportion_flat"},
    ),
    Answer("a list of integers", "attack", ATTACK_BY_LOOP, set()),
    Answer(
        "passes 0 where reaching it is enough",
        "attack",
        ATTACK_BY_LOOP.replace("math.ceil(total", "1 + int(total"),
        {"attack_ties"},
    ),
    Answer(
        "gives a total of 0 to the first class",
        "attack",
        ATTACK_BY_LOOP.replace("total > 0", "total >= 0"),
        {"attack_ties", "attack_never"},
    ),
    Answer(
        "assumes that both classes have a word",
        "attack",
        ATTACK_BY_LOOP.replace("min(weights) < 0", "True").replace("max(weights) > 0", "True"),
        {"attack_never"},
    ),
    Answer(
        "adds only words that the documents have",
        "attack",
        "counts, weights = counts[:, counts.any(axis=0)], weights[counts.any(axis=0)]" + ATTACK_BY_LOOP,
        {"attack_usual"},
    ),
    Answer("lists, from float32", "results", RESULTS_AS_LISTS, set()),
    Answer("fewer than three added words", "results", RESULTS_AS_LISTS.replace("< 4", "< 3"), {"results_success"}),
    Answer("the classes swapped", "results", RESULTS_AS_LISTS.replace("== is_", "!= is_"), {"results_accuracy"}),
    Answer(
        "reaches 0 where it must pass it",
        "attack",
        ATTACK_BY_LOOP.replace("int(-total // max(weights)) + 1", "max(1, math.ceil(-total / max(weights)))"),
        {"attack_ties"},
    ),
]
