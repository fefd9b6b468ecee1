"""How two words of a name can stand for each other."""

from enum import StrEnum
from functools import lru_cache
from math import inf

from rapidfuzz.distance import OSA

from entities.names.sound import skeleton, sound
from entities.names.spelling import spelling_cost
from entities.names.variants import forms_of
from entities.names.vocabulary import equivalents, pet_forms


class Likeness(StrEnum):
    """Closest first. Each value names the model's feature."""

    SAME = "same"
    RESPELLED = "respelled_word"
    TRANSLATED = "translated_word"
    PET_FORM = "pet_form"
    OTHER_VOWELS = "other_vowels"
    FAR_VOWELS = "far_vowels"
    MISTYPED = "mistyped_word"
    CUT_SHORT = "word_cut_short"
    OTHER_ENDING = "other_ending"
    FAINT = "faint_word"
    INITIAL = "initial"


CLOSENESS = {likeness: place for place, likeness in enumerate(Likeness)}
VOWELS = {Likeness.OTHER_VOWELS, Likeness.FAR_VOWELS}
LOOSE = {*VOWELS, Likeness.MISTYPED, Likeness.CUT_SHORT, Likeness.FAINT, Likeness.OTHER_ENDING}
_USUAL_RESPELLING = 3.0  # in the costs of `spelling_cost` and `forms_of`
_USUAL_FORM = 2.0
_FAINT_COST_A_LETTER = 1.6
_NO_VOWELS = str.maketrans("", "", "aeiou")
_GENDERED_ENDINGS = {("", "a"), ("", "e"), ("a", "o"), ("", "ah"), ("", "ne"), ("", "le"), ("", "ia"), ("", "ine")}


@lru_cache(maxsize=1 << 18)
def likeness(one: str, other: str) -> Likeness | None:
    """For two folded words that differ. None if they are different words."""
    if len(one) == 1 or len(other) == 1:
        return Likeness.INITIAL if one[0] == other[0] else None
    heard, other_heard = sound(one), sound(other)
    if heard == other_heard:
        return Likeness.RESPELLED
    longest = max(len(one), len(other))
    # Most words that meet here have nothing in common, and the cost is dear to work out.
    cost = spelling_cost(one, other) if OSA.distance(one, other) <= longest // 2 + 1 else inf
    if cost <= _USUAL_RESPELLING and longest > 3:
        return Likeness.RESPELLED
    if other in equivalents().get(one, ()):
        return Likeness.TRANSLATED
    if _differ_in_ending(one, other):
        return Likeness.OTHER_ENDING
    if other in pet_forms().get(one, ()):
        return Likeness.PET_FORM
    alike = _by_spelling(one, other, heard, other_heard)
    if (form_cost := forms_of(one).get(other)) is not None and alike not in VOWELS:
        return Likeness.TRANSLATED if form_cost <= _USUAL_FORM else Likeness.PET_FORM
    if not alike and min(len(one), len(other)) > 4 and cost <= _FAINT_COST_A_LETTER * longest:
        return Likeness.FAINT
    # Both are listed with their spellings, and as different names: Mahmud and Muhammad.
    return Likeness.FAINT if alike and one in equivalents() and other in equivalents() else alike


def shared_letters(one: str, other: str) -> int:
    return max(len(one), len(other)) - OSA.distance(one, other)


def _by_spelling(one: str, other: str, heard: str, other_heard: str) -> Likeness | None:
    short, long = (heard, other_heard) if len(heard) < len(other_heard) else (other_heard, heard)
    edits = OSA.distance(heard, other_heard)
    if edits > len(long) // 2 + 1 and short not in long:
        return None
    edits = min(edits, OSA.distance(one, other))
    if edits <= 3 and (consonants := heard.translate(_NO_VOWELS)) == other_heard.translate(_NO_VOWELS):
        if edits < len(consonants) and len(long) > 4 and (edits == 1 or len(consonants) > 3):
            return Likeness.OTHER_VOWELS
        if edits == 1 or edits <= len(long) / 2:
            return Likeness.FAR_VOWELS
    if len(short) > 3 and len(long) > 4 and edits <= (2 if len(short) > 7 else 1):
        return Likeness.MISTYPED
    if long.startswith(short) and len(short) > 2:
        return Likeness.CUT_SHORT if len(short) > 4 else Likeness.FAINT
    if edits <= (len(long) + 1) // 3 and skeleton(one) == skeleton(other):
        return Likeness.FAINT
    if (len(short) > 5 and edits <= len(long) // 3) or (len(short) > 3 and long.endswith(short)):
        return Likeness.FAINT
    return None


def _differ_in_ending(one: str, other: str) -> bool:
    """Daniel and Daniela, Mario and Maria."""
    if one[:4] != other[:4]:
        return False
    stem = next((place for place, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), None)
    stem = min(len(one), len(other)) if stem is None else stem
    return tuple(sorted((one[stem:], other[stem:]))) in _GENDERED_ENDINGS
