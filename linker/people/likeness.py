"""How two words of a name can stand for each other."""

from enum import StrEnum
from functools import lru_cache

from rapidfuzz.distance import OSA

from entities.names.sound import readings, skeleton, sound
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
    if max(len(heard), len(other_heard)) > 3 and _differ_in_reading(one, other):
        return Likeness.RESPELLED
    if other in equivalents().get(one, ()):
        return Likeness.TRANSLATED
    if _differ_in_ending(one, other):
        return Likeness.OTHER_ENDING
    if other in pet_forms().get(one, ()):
        return Likeness.PET_FORM
    alike = _by_spelling(one, other, heard, other_heard)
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


def _differ_in_reading(one: str, other: str) -> bool:
    if OSA.distance(sound(one), sound(other)) > 2:
        return False
    return sound(other) in map(sound, readings(one)) or sound(one) in map(sound, readings(other))


def _differ_in_ending(one: str, other: str) -> bool:
    """Daniel and Daniela, Mario and Maria."""
    if one[:4] != other[:4]:
        return False
    stem = next((place for place, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), None)
    stem = min(len(one), len(other)) if stem is None else stem
    return tuple(sorted((one[stem:], other[stem:]))) in _GENDERED_ENDINGS
