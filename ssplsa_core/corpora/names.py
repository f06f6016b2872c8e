"""When two spellings are one class, and which of them to show."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")  # they come along with pasted text
WHOLE_NUMBER = re.compile(r"([+-]?\d+)[.,]00?")  # not three zeros: 1,000 may be a thousand


def tidy(name: str) -> str:
    """`name` with single spaces and composed accents, and a whole number without its decimals.

    >>> tidy(" Winter   Sport "), tidy("1.0")
    ('Winter Sport', '1')
    """
    name = " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", name)).split())
    return whole[1] if (whole := WHOLE_NUMBER.fullmatch(name)) else name


def class_key(name: str) -> str:
    """What all spellings of one class have in common. It is empty for a blank name.

    Other numbers are left as typed, since they may be codes: section 1.10 is not section 1.1.

    >>> class_key("Sport ") == class_key("sport"), class_key("1.0") == class_key("1")
    (True, True)
    >>> class_key("1.10") == class_key("1.1"), class_key("01") == class_key("1")
    (False, False)
    """
    return unicodedata.normalize("NFC", tidy(name).casefold())


def shown_names(names: Iterable[str]) -> dict[str, str]:
    """Each class's commonest spelling, by key and in the keys' order. Lower case wins a tie.

    >>> shown_names(["Sport", "art", "", "SPORT", "Art", "Sport "])
    {'art': 'art', 'sport': 'Sport'}
    """
    uses = Counter(map(tidy, names))
    commonest_last = sorted(filter(None, uses), key=lambda name: (uses[name], name))
    return dict(sorted({class_key(name): name for name in commonest_last}.items()))
