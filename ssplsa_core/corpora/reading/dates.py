"""Columns of dates and times, which are neither texts nor classes."""

import re
from collections.abc import Iterable
from itertools import islice

SAMPLE = 200
MONTH = r"[^\W\d_]{3,10}\.?"  # its name in any language
DAY = "|".join(
    [
        r"\d{4} ?[-/.年] ?\d\d?(?: ?[-/.月] ?\d\d?[.日]?)?",  # 2024-05-01, 2024. 05. 01., 2024-05
        r"\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?",  # 5/1/24
        r"\d\d?\. ?\d\d?\. ?\d{4}\.?|\d\d\.\d\d\.\d\d",  # 1.5.2024, but not the section 1.5.2
        rf"\d\d?\.?[- ]{MONTH}[- ,]+\d\d(?:\d\d)?",  # 1-May-24
        rf"{MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}}",  # May 1, 2024
        rf"\d{{4}}\. {MONTH} \d\d?\.",  # 2024. május 1.
    ]
)
TIME = r"(?:\w\w\.? )?\d+:\d\d.{0,30}"  # with whatever follows it: seconds, PM, a zone
DATE = re.compile(rf"(?:{MONTH},? )?(?:{DAY})(?:[ ,T]+{TIME})?|\d+:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?")


def are_dates(cells: Iterable[str]) -> bool:
    """Whether most of the filled cells are dates or times.

    >>> are_dates(["2024/05/01 9:15:02 AM GMT+2", "", "1 May 2024"]), are_dates(["1.1", "1.2", "2024"])
    (True, False)
    """
    filled = list(islice(filter(None, map(str.strip, cells)), SAMPLE))
    return sum(bool(DATE.fullmatch(cell)) for cell in filled) > len(filled) / 2
