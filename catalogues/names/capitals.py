"""Gives words that were typed in capitals their small letters back."""

import re
from collections.abc import Sequence

from catalogues.names.style import Style
from catalogues.names.titles import is_numeral
from catalogues.names.words import bare, is_eastern_family_name, is_initial, is_particle, listed
from entities.names.folding import fold

_PARTS = re.compile(r"([-‐.'’`])")
_ELIDED = re.compile(r"[a-z]|d[ae]ll|degl|sant")  # O'Neill, N'Diaye and Dell'Acqua; but Ng'ang'a and Sa'duddin
_MAC = re.compile(r"MAC(?:[B-DFGJL-NP-TV-Z]|K[AEIN]|A[DLRU]|IN|E[AWL])\w\w")
_JOINED_PARTICLE = re.compile(r"[AE]L-|D['’]")
_OPEN_NUMERAL = re.compile(r"VI|IX|X[IVX]+")
_GREEK = re.compile("[Α-Ω]+")
_TURKIC = {"tr", "az", "crh", "TR", "AZ"}
_TURKIC_LETTERS = re.compile("[İĞŞƏ]")
_SMALL_IN = {
    "pt": ("do", "das", "e"),
    "nl": ("van", "ten", "ter", "te"),
    "fr": ("du", "des"),
    "es": ("la", "las", "los"),
}
_CAPITAL_PARTICLES = {"it", "IT", "BE"}  # De Luca and De Croo, beside de Medici


def is_shouted(token: str) -> bool:
    """Whether it is a word in capitals. Initials, numerals and runs such as JK are not."""
    if not token.isupper() or is_initial(token) or is_numeral(token):
        return False
    is_spoken = not token.isascii() or not set("aeiouy").isdisjoint(fold(token))
    return is_spoken or is_eastern_family_name(token) or bare(token) in ("jr", "sr", "st")


def recase(tokens: Sequence[str], style: Style, is_eastern: bool) -> tuple[list[str], list[str]]:
    """The words in their usual case, and the doubts. `is_eastern`: Chinese, Korean or Vietnamese, without particles."""
    text = " ".join(tokens)
    if text.islower() and text.title() != text:
        cased, _ = recase([token.upper() for token in tokens], style, is_eastern)
        # Upper case loses letters such as ß, so only the first is taken from it.
        kept = [new if new.lower() == old else old[0].title() + old[1:] for old, new in zip(tokens, cased, strict=True)]
        return kept, ["it is typed without capitals"]
    all_capitals = text.isupper()
    places = {style.base_language, *style.countries}
    is_turkic = bool(_TURKIC & places or _TURKIC_LETTERS.search(text))
    cased, doubts = [], []
    for place, token in enumerate(tokens):
        is_inside = 0 < place < len(tokens) - 1 and not is_eastern
        if is_inside and (all_capitals or is_shouted(token)) and _is_small(token, tokens[place - 1], style):
            cased.append(token.lower())
            if _CAPITAL_PARTICLES & places:
                doubts.append(f"'{token}' may keep its capital")
        elif is_shouted(token) and (all_capitals or _is_word(token, place)):
            cased.append(_capitalised(token, is_turkic, is_eastern))
            if _is_open(token, is_inside, is_eastern) or (is_turkic and "I" in token and "İ" not in text):
                doubts.append(f"the small letters of '{token}' are a guess")
        else:
            cased.append(re.sub(r"(?<=^Mc)[A-Z]{3,}$", lambda rest: rest[0].title(), token))
    if all_capitals and style.rarely_capitals and cased != list(tokens):
        doubts.append("few other names are in capitals, so these may be meant")
    return cased, doubts


def _is_word(token: str, place: int) -> bool:
    """Beside small letters, AJ is initials and the VI of Paul VI a numeral."""
    if place and _OPEN_NUMERAL.fullmatch(token):
        return False
    return len(token) > 2 or not token.isascii() or is_eastern_family_name(token) or bare(token) in listed("particle")


def _is_small(token: str, before: str, style: Style) -> bool:
    word = token.lower()
    follows_de = word in ("la", "las", "los") and before.lower() == "de"
    return follows_de or word in listed("particle") or word in _SMALL_IN.get(style.base_language, ())


def _is_open(token: str, is_inside: bool, is_eastern: bool) -> bool:
    """Whether people write it in more than one way. Greek capitals have lost their accent."""
    if is_eastern:
        return False
    if is_inside and is_particle(token):
        return True
    return bool(
        _JOINED_PARTICLE.match(token) or _MAC.match(token) or _OPEN_NUMERAL.fullmatch(token) or _GREEK.fullmatch(token)
    )


def _capitalised(token: str, is_turkic: bool, is_eastern: bool) -> str:
    dotted = token.replace("I", "ı") if is_turkic else token
    parts = _PARTS.split(dotted.replace("İ", "i").lower())
    originals = _PARTS.split(token)
    for place in range(0, len(parts), 2):
        joint, before = (parts[place - 1], parts[place - 2]) if place else ("", "")
        starts_word = (
            not before or joint == "." or (not is_eastern if joint in "-‐" else _ELIDED.fullmatch(bare(before)))
        )
        if parts[place] and starts_word:
            parts[place] = _with_capital(parts[place], originals[place])
    return "".join(parts)


def _with_capital(small: str, original: str) -> str:
    if small.startswith("mc") and len(small) > 3:
        return f"Mc{original[2]}{small[3:]}"
    first = next((place for place, letter in enumerate(original) if letter.isupper()), 0)
    capital = original[first] if original[first] in "Iİ" else small[first].title()
    return small[:first] + capital + small[first + 1 :]
