"""What was read, in a few lines, with anything odd."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from ssplsa_core.corpora.corpus import Corpus
from ssplsa_core.corpora.names import class_key
from ssplsa_core.corpora.source import Documents, quoted, some
from ssplsa_core.labels import UNLABELED


def summarize(name: str, corpus: Corpus, documents: Documents, min_df: int) -> str:
    sizes = Counter(corpus.class_names[corpus.labels[corpus.labels != UNLABELED]].tolist())
    largest_first = sorted(sizes.items(), key=lambda item: (-item[1], item[0]))
    by_class = some([f"{quoted(name)} {size:,}" for name, size in largest_first], 20)
    notes = [*documents.notes, *_odd_texts(corpus, documents), *_odd_classes(sizes)]
    return "\n".join(
        [
            f"Documents in {name}: {len(corpus):,}",
            f"Labeled: {sizes.total():,} ({by_class})" if sizes else "Labeled: none",
            f"Vocabulary: {len(corpus.vocabulary):,} words (min_df={min_df})",
            *(f"- {note}" for note in notes),
        ]
    )


def _odd_texts(corpus: Corpus, documents: Documents) -> Iterator[str]:
    odd: dict[str, list[str]] = defaultdict(list)
    seen: dict[str, set[int]] = {}
    has_words = np.diff(corpus.counts.indptr) > 0
    for row, (text, label) in enumerate(zip(documents.texts, corpus.labels.tolist(), strict=True)):
        place = documents.places[row]
        if not text:
            odd["Empty texts"].append(place)
            continue
        if not has_words[row]:
            odd["Texts with no word in the vocabulary"].append(place)
        if text in seen:
            disagrees = label != UNLABELED and seen[text] - {label, UNLABELED}
            odd["Duplicate texts with another label" if disagrees else "Duplicate texts"].append(place)
        seen.setdefault(text, set()).add(label)
    return (f"{what}, kept: {some(places)}." for what, places in odd.items())


def _odd_classes(sizes: Counter[str]) -> Iterator[str]:
    if len(sizes) == 1:
        yield "There is only one class, and a classifier needs two."
    if single := [quoted(name) for name in sorted(sizes) if sizes[name] == 1]:
        yield f"Classes with one example: {some(single)}."
    alike = defaultdict(list)
    for name in sorted(sizes):
        alike[_rough_key(name)].append(quoted(name))
    if groups := [" / ".join(names) for names in alike.values() if len(names) > 1]:
        yield f"Classes that look alike, kept apart: {some(groups)}."


def _rough_key(name: str) -> float | str:
    """A number's value, or a name without its accents and punctuation."""
    try:
        return float(name.replace(",", "."))
    except ValueError:
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", class_key(name)))) or name
