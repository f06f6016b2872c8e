"""Classes that may be typing errors."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher

from ssplsa_core.corpora.names import class_key
from ssplsa_core.corpora.wording import quoted, some

MOST_COMPARED = 100  # beyond that many classes, only those with one rough key look alike


def odd_classes(sizes: Mapping[str, int]) -> Iterator[str]:
    """Notes on classes, from each one's number of examples.

    >>> print(*odd_classes({"travel": 9, "travle": 1, "relevant": 5, "irrelevant": 5}), sep="\\n")
    Classes with one example: 'travle'.
    Classes that look alike, kept apart: 'travel' / 'travle'.
    """
    if single := [quoted(name) for name in sorted(sizes) if sizes[name] == 1]:
        yield f"Classes with one example: {some(single)}."
    alike: dict[float | str, list[str]] = defaultdict(list)
    for name in sorted(sizes):
        key = _rough_key(name)
        near = (other for other in alike if _is_a_slip(key, other)) if len(sizes) <= MOST_COMPARED else iter(())
        alike[next(near, key)].append(quoted(name))
    if groups := [" / ".join(names) for names in alike.values() if len(names) > 1]:
        yield f"Classes that look alike, kept apart: {some(groups)}."


def _rough_key(name: str) -> float | str:
    """A number's value, or a name without its accents and punctuation."""
    try:
        return float(name.replace(",", "."))
    except ValueError:
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", class_key(name)))) or name


def _is_a_slip(one: float | str, other: float | str) -> bool:
    """Whether two words differ by about a letter, or by the order of their letters."""
    if not (isinstance(one, str) and isinstance(other, str) and (one + other).isalpha() and len(one + other) > 6):
        return False
    is_close = abs(len(one) - len(other)) <= 1 and SequenceMatcher(None, one, other).ratio() >= 0.8
    return is_close or sorted(one) == sorted(other)
