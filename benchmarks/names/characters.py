"""Lists how Chinese characters are read in names: from Unicode's Unihan database, and from people who have both."""

import bz2
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.names.variation import Line
from entities.entity import Entity
from entities.names.characters import HAN_NAME, without_long_vowels
from entities.names.folding import fold, words

_MOST_READINGS = 3
_JAPANESE_WORD = re.compile(r"(?:(?:[kgnhbpmr]y?|sh|ch|ts|[szjtdfwy])?[aiueo]n?)+")
# Applied in order. Apostrophes and tones are left out, as passports leave them out.
_WADE_GILES = (
    ("^([zcs]h|r)i$", r"\1ih"), ("^[zc]i$", "Tzu"), ("^si$", "szu"), ("^([gkh])e$", r"\1o"), ("^([gk])ui$", r"\1uei"),
    ("^([^gkhs]|[zc]h|s)uo$", r"\1o"), ("([iy])an$", r"\1en"), ("([iuy])e$", r"\1eh"), ("ong$", "ung"), ("^you$", "yu"),
    ("^er$", "erh"), ("^b", "p"), ("^d", "t"), ("^g", "k"), ("^(zh|ch|j|q)", "Ch"), ("^x", "hs"), ("^[zc]", "ts"),
    ("^r", "j"),
)  # fmt: skip
_HONG_KONG = (
    ("aa", "a"), ("eo", "u"), ("oe", "eu"), ("^jyu$", "Yu"), ("yu(?=[nt])", "ue"), ("yu", "u"),
    ("(?<=[Ynlszcdtgkh])u(?=[nt]$)", "u"),
    ("ou$", "o"), ("(?<=[gk])ei$", "i"), ("^b", "p"), ("^d", "t"), ("^g", "k"), ("^[zc]", "ch"), ("^j", "y"),
)  # fmt: skip


def characters(people: Sequence[Entity], unihan: Path) -> Iterator[Line]:
    fields = _unihan(unihan)
    named = [(name.replace(" ", ""), one) for one in people for name in one.names if HAN_NAME.fullmatch(name)]
    both = [(name, latin.split()) for name, one in named for latin in one.names if fold(latin[0]) and latin[0] < "ɐ"]
    known = {
        sign: [without_long_vowels(word.lower()) for word in f"{own['kJapaneseKun']} {own['kJapaneseOn']}".split()]
        for sign, own in fields.items()
    }
    surnames, japanese = _surnames(both), _japanese(both, known)
    used = {sign for name, _ in named for sign in name} | {sign for sign, own in fields.items() if own["kIICore"]}
    for sign in sorted(used & fields.keys()):
        own = fields[sign]
        if pinyin := fold(own["kMandarin"].partition(" ")[0]):
            jyutping = own["kCantonese"].partition(" ")[0].rstrip("123456")
            short = [word for field in ("kJapaneseKun", "kJapaneseOn") for word in own[field].lower().split()[:1]]
            readings = [word for word, _ in japanese[sign].most_common()] + list(map(without_long_vowels, short))
            yield (
                sign,
                pinyin,
                _respelled(pinyin, _WADE_GILES),
                _respelled(jyutping, _HONG_KONG),
                own["kHangul"][:1],
                " ".join(list(dict.fromkeys(readings))[:_MOST_READINGS]),
                " ".join([word for word, count in surnames[sign].most_common(_MOST_READINGS + 1) if count > 1]),
            )


def _unihan(folder: Path) -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = defaultdict(lambda: defaultdict(str))
    for part in ("Readings", "IRGSources"):
        with bz2.open(folder / f"Unihan_{part}.txt.bz2", "rt", encoding="utf-8") as file:
            for line in file:
                if line.startswith("U+"):
                    code, field, value = line.rstrip("\n").split("\t")
                    found[chr(int(code[2:], 16))][field] = value
    return found


def _respelled(syllable: str, rules: Sequence[tuple[str, str]]) -> str:
    for pattern, replacement in rules:
        syllable = re.sub(pattern, replacement, syllable)
    return syllable.lower()  # a capital kept the later rules off


def _surnames(both: Sequence[tuple[str, list[str]]]) -> dict[str, Counter[str]]:
    """How the first character is spelled by those whose Latin name starts with one syllable."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for name, surname in sorted({(name, fold(latin[0])) for name, latin in both if len(name) < 4 and len(latin) > 1}):
        if re.fullmatch("[^aeiou]{0,3}[aeiouy]{1,3}(ng|[nmkwh])?", surname):
            found[name[0]][surname] += 1
    return found


def _japanese(both: Sequence[tuple[str, list[str]]], known: dict[str, list[str]]) -> dict[str, Counter[str]]:
    """Where a known reading of one character starts or ends a word, the rest is a reading of its neighbour."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for name, latin in both:
        spelled = [without_long_vowels(word) for word in words(" ".join(latin))]
        if len(name) < 3 or len(spelled) != 2 or not all(map(_JAPANESE_WORD.fullmatch, spelled)):
            continue
        fits = [
            _readings_in(name[:2], one, known) + _readings_in(name[2:], other, known)
            for one, other in (spelled, spelled[::-1])
        ]
        if len(best := max(fits, key=len)) == len(name):
            for sign, reading in best:
                found[sign][reading] += 1
    return found


def _readings_in(signs: str, word: str, known: dict[str, list[str]]) -> list[tuple[str, str]]:
    if len(signs) == 1:
        return [(signs, word)]
    for at in range(len(word) - 1, 0, -1) if len(signs) == 2 else ():
        head, tail = word[:at], word[at:]
        if head[-1] in "aiueon" and (head in known.get(signs[0], ()) or tail in known.get(signs[1], ())):
            return [(signs[0], head), (signs[1], tail)]
    return []
