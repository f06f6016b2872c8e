"""A short summary of what was read, with anything unusual."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ssplsa_core.corpora.corpus import Corpus
from ssplsa_core.corpora.names import class_key
from ssplsa_core.corpora.odd_classes import odd_classes
from ssplsa_core.corpora.wording import quoted, some
from ssplsa_core.corpora.words import fold, split_words
from ssplsa_core.labels import UNLABELED

PLACEHOLDERS = {"na", "n/a", "#n/a", "<na>", "nan", "null", "none", "-1", "-", "?", "unlabeled", "unlabelled"}
ONLY_ENGLISH = {"the", "and", "that", "this", "with", "you"}  # about one word in nine of English prose


def summarize(name: str, corpus: Corpus, places: Sequence[str], notes: list[str], min_df: int) -> str:
    sizes = Counter(corpus.class_names[corpus.labels[corpus.labels != UNLABELED]].tolist())
    largest_first = sorted(sizes.items(), key=lambda item: (-item[1], item[0]))
    by_class = some([f"{quoted(name)} {size:,}" for name, size in largest_first], 20)
    if len(sizes) == 1:
        notes = [*notes, "There is only one class, and a classifier needs two."]
    if blank := [name for name in sorted(sizes) if class_key(name) in PLACEHOLDERS]:
        notes = [
            *notes,
            f"Read as a class: {some([*map(repr, blank)])}. If that means no label, say unlabeled={blank}.",
        ]
    return (
        f"Documents in {name}: {len(corpus):,}\n"
        f"Labeled: {f'{sizes.total():,} ({by_class})' if sizes else 'none'}\n"
        f"Vocabulary: {len(corpus.vocabulary):,} words (min_df={min_df})"
    ) + "".join(f"\n- {note}" for note in [*notes, *_odd_texts(corpus, places), *odd_classes(sizes)])


def check_placeholders(name: str, labels: Sequence[str]) -> None:
    """If a label such as NA is on most rows, the user must say whether it is a class or means no label."""
    sizes = {label: size for label, size in Counter(map(str.strip, labels)).items() if class_key(label) in PLACEHOLDERS}
    if (n_rows := sum(sizes.values())) > len(labels) / 2:
        raise ValueError(
            f"{name}: {n_rows:,} of the {len(labels):,} rows have the label {' or '.join(map(repr, sizes))}. If that "
            f"means no label, say unlabeled={list(sizes)}. If it is a class, say unlabeled=[]."
        )


def not_english(texts: Sequence[str]) -> Iterator[str]:
    """A note if English stop words clearly do not fit. In very little text, only another script shows that."""
    words = Counter(word for text in texts[:: 1 + len(texts) // 500] for word in split_words(fold(text[:2000])))
    is_enough = words.total() >= 100 or sum(not word.isascii() for word in words) > len(words) / 3
    if is_enough and sum(words[word] for word in ONLY_ENGLISH) < words.total() / 200:
        yield (
            "English stop words do not seem to fit these texts. Give your own, as in stop_words=[...], or None. "
            f"The commonest words are {', '.join(quoted(word) for word, _ in words.most_common(8))}."
        )


def _odd_texts(corpus: Corpus, places: Sequence[str]) -> Iterator[str]:
    odd: dict[str, list[str]] = defaultdict(list)
    seen: dict[str, set[int]] = {}
    rows = zip(places, np.asarray(corpus.texts), corpus.labels.tolist(), np.diff(corpus.counts.indptr), strict=True)
    for place, text, label, n_words in rows:
        if not n_words:
            odd["Texts with no word in the vocabulary" if text else "Empty texts"].append(place)
        if text and text in seen:
            disagrees = label != UNLABELED and seen[text] - {label, UNLABELED}
            odd["Duplicate texts with another label" if disagrees else "Duplicate texts"].append(place)
        seen.setdefault(text, set()).add(label)
    return (f"{what}, kept: {some(places)}." for what, places in odd.items())
