"""What counts as a word, in any script."""

import re
import unicodedata

import regex
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

NEGATIONS = re.compile("no|not|nor|none|noone|nobody|nothing|nowhere|never|neither|without|cannot|cant|couldnt|hasnt")
STOP_WORDS = sorted(word for word in ENGLISH_STOP_WORDS if not NEGATIONS.fullmatch(word))  # "not good" is not "good"

# The letters of scripts that put no spaces between words: Chinese, Japanese, and Thai with its neighbors.
UNSPACED = r"[\p{L}&&[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Line_Break=Complex_Context}]--\p{scx=Latin}]"
SPACED = rf"[\p{{L}}\p{{N}}_--{UNSPACED}]"
SIGN = rf"{UNSPACED}\p{{M}}*+"  # a letter with its vowels and tone marks
# Two or more letters; a Korean syllable; each pair of neighboring signs; a sign with no neighbor.
WORD = regex.compile(rf"(?V1)(?|({SPACED}[{SPACED}\p{{M}}]+|\p{{Hangul}})|(?=({SIGN}{SIGN})).|(?<!{SIGN})({SIGN}))")
# In Latin, Greek and Cyrillic letters, with punctuation and emoji, this finds the same words five times as fast.
PLAIN_WORD = re.compile(r"\w\w+")
NOT_PLAIN = re.compile("[^\0-\u02ff\u0370-\u0482\u2000-\u20cf\u2600-\u27bf\U0001f300-\U0001faff]")
UNSPACED_WORD = regex.compile(rf"(?V1)(?:{SIGN}){{1,3}}")  # a rough length, only for telling names from sentences
# Soft hyphens, joiners and the like, and the dot that lowering İ leaves. A zero-width space does separate two words.
UNSEEN = regex.compile(r"(?V1)[\p{Default_Ignorable_Code_Point}--\u200b]|(?<=i)\u0307")


def fold(text: str) -> str:
    """One spelling for a word, whatever its letter case and however its accents were typed."""
    text = text.lower() if text.isascii() else unicodedata.normalize("NFC", UNSEEN.sub("", text.lower()))
    return text.replace("can't", "cannot").replace("can’t", "cannot")  # or only "can" would be left of it


def split_words(text: str) -> list[str]:
    """The words of a folded text. Where a script has no spaces, overlapping pairs of characters serve as words.

    >>> split_words(fold("İstanbul, a 北京大学"))
    ['istanbul', '北京', '京大', '大学']
    """
    is_plain = text.isascii() or not NOT_PLAIN.search(text)
    return PLAIN_WORD.findall(text) if is_plain else [found[1] for found in WORD.finditer(text)]


def n_words(text: str) -> int:
    return len((text if text.isascii() else UNSPACED_WORD.sub(" word ", text)).split())
