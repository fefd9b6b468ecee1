"""How the search engine cuts text into words: CirrusSearch's English analysis, without ICU and without stemming.

It uses nothing that the product folds names with, so that the two cannot share a mistake.
"""

import re
import unicodedata
from functools import cache

STOP_WORDS = {
    "a", "an", "and", "are", "as", "at", "be", "but", "by", "for", "if", "in", "into", "is", "it", "no", "not", "of",
    "on", "or", "such", "that", "the", "their", "then", "there", "these", "they", "this", "to", "was", "will", "with",
}  # fmt: skip
_APOSTROPHES = re.compile("[`´ʹʻʼʽʾʿˋ՚׳‘’‛′‵ꞌ＇｀]")
_LATIN = re.compile(r"LATIN SMALL LETTER (?:DOTLESS |OPEN |TURNED |REVERSED |BARRED )?([A-Z])(?: WITH .*| BAR)?")
# Those whose Unicode names do not give the letter.
_OTHER_LETTERS = {"ə": "a", "ŋ": "n", "ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ĳ": "ij"}
_IDEOGRAPH = "\u3400-\u9fff"
_LETTER = rf"[^\s!-/:-@\[-`{{-~\u00a1-\u00bf\u060c\u05be\u2010-\u2027\u3000-\u303f\u30fb{_IDEOGRAPH}]"
# An apostrophe belongs to a word between letters, and after a Hebrew letter.
_WORD = re.compile(rf"[{_IDEOGRAPH}]|{_LETTER}+(?:'{_LETTER}+)*(?:(?<=[א-ת])')?")
_CAMEL_CASE = re.compile(r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])")


@cache
def _fold_letter(letter):
    if plain := _LATIN.fullmatch(unicodedata.name(letter, "")):
        return plain[1].lower()
    return _OTHER_LETTERS.get(letter, letter)


def fold(text):
    """Lower case, and Latin letters as ASCII."""
    if text.isascii():
        return text.lower().replace("`", "'")
    return "".join(map(_fold_letter, _APOSTROPHES.sub("'", text).replace("İ", "i").lower()))


def words_of(text):
    return _WORD.findall(fold(text))


def indexed_words(text):
    """McGill is filed whole, and under Mc and Gill."""
    return set(words_of(text + " " + _CAMEL_CASE.sub(" ", text)))
