"""One name, as words that can be compared."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache

from anyascii import anyascii
from msgspec import Struct

from entities.names.folding import fold, spelled_words, words
from entities.names.vocabulary import vocabulary

MOST_WORDS = 12

_SYLLABIC = "\u3400-\u9fff\uf900-\ufaff\uac00-\ud7af"
_SYLLABIC_NAME = re.compile(rf"[{_SYLLABIC}](?: ?[{_SYLLABIC}]){{1,4}}")
_GREEK = re.compile("[\u0370-\u03ff]")
_ABJAD = re.compile("[\u0590-\u08ff]")
_OTHER_ALPHABET = re.compile("[\u0370-\u1dff\u1f00-\u1fff\u2e80-\ud7ff]")
_UNSPELLED = re.compile("[\u0590-\u08ff\u0e00-\u109f\u1780-\u17ff\u2e80-\u9fff]")
# Words with one capital at most, initials, and small words that may be particles; an initial does not end it.
_WORD = r"[^\W\d_a-z][^\W\d_A-Z]+(?:-[^\W\d_][^\W\d_A-Z]+)?"
_BARE = re.compile(rf"(?:(?:{_WORD}|[A-HJ-UWYZ]\.?|d[aeio]s?|del|v[ao]n) ){{0,6}}{_WORD}")
_NONE: frozenset[int] = frozenset()
_AFTER_STOP = re.compile(r"\.(?=[^\W\d_])")
_ROMAN = re.compile(r"(X{0,3})(IX|IV|V?I{0,3})(?:er|re|e|º|°)?\.?")
_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_NUMBERED = re.compile(r"(\d{1,2})(?:st|nd|rd|th|er|e|º|°|\.)")
_RUN_OF_INITIALS = re.compile(r"[B-DF-HJ-NP-TV-XZ]{2,4}")
SYLLABLE = r"(?:ch|sh|zh|hs|ts|tz|sz|ph|th|kh|ng|[b-df-hj-np-tv-z])?[wy]?[aeiouy]{1,3}(?:ng|nt|ch|rh|[hklmnprtw])?"
_HYPHENATED_SYLLABLES = re.compile(
    rf"(?:\w+ )?{SYLLABLE} {SYLLABLE}-{SYLLABLE}|(?:\w+ )?{SYLLABLE}-{SYLLABLE}(?: {SYLLABLE}){{1,2}}", re.IGNORECASE
)
_ELIDED = re.compile(r"(?<![\w'’])([dl])['’] ?(?=\w\w\w)", re.IGNORECASE)


class Script(Enum):
    LATIN = "Latin"
    ALPHABET = "another alphabet"
    UNSPELLED = "a script whose letters do not give its romanisation"


class Name(Struct, frozen=True, gc=False):
    text: str  # as written, in natural order and without titles
    words: tuple[str, ...]
    spelled: tuple[str, ...]  # the same words, with their accents and in their own script
    optional: frozenset[int] = frozenset()  # the places of particles, words that may be titles, and a byname
    ordinal: int = 0  # Sr. is 1, Jr. 2, and a numeral its value
    doubtful: bool = False  # a guess at which part of a cell is the name
    byname: int = MOST_WORDS  # where "of Place" or "the Bold" starts

    @property
    def core(self) -> list[str]:
        """The words that another form of the name is expected to have in full."""
        return [word for place, word in enumerate(self.words) if len(word) > 1 and place not in self.optional]

    @property
    def search_words(self) -> list[str]:
        """The core, unless too little would be left: Earl Warren is not searched as Warren."""
        core = self.core
        if len(core) > 1 or len(core) == len(self.words):
            return core
        whole = [word for place, word in enumerate(self.words) if len(word) > 1 and not self.is_particle(place)]
        return whole or list(self.words)

    def is_particle(self, place: int) -> bool:
        """Before a lone surname it may be a given name: Ben, Al, Van."""
        size = len(self.words)
        return place in self.optional and size > 2 and place < size - 1 and self.words[place] in vocabulary().particles


def without_qualifier(title: str) -> str:
    """'Ada Voss (chemist)' is Ada Voss."""
    return title.rpartition(" (")[0] or title if title[-1:] == ")" else title


def numeral(ordinal: int) -> str:
    return "X" * (ordinal // 10) + _UNITS[ordinal % 10]


def script_of(text: str) -> Script:
    if text.isascii() or not _OTHER_ALPHABET.search(text):
        return Script.LATIN
    return Script.UNSPELLED if _UNSPELLED.search(text) else Script.ALPHABET


def script_name(text: str) -> str:
    """The script of the first letter that is not Latin, as Unicode calls it: Cyrillic, Han."""
    if text.isascii() or not (letter := _OTHER_ALPHABET.search(text)):
        return "Latin"
    script = unicodedata.name(letter[0], "Han").split()[0].title()
    return "Han" if script == "Cjk" else script


def is_syllabic(text: str) -> bool:
    """Whether this is a name in Chinese or Korean characters, where a similar sound means nothing."""
    return not text.isascii() and bool(_SYLLABIC_NAME.fullmatch(text))


def has_hyphenated_syllables(text: str) -> bool:
    """Whether this looks like a Chinese or Korean name in Latin letters: Ri Su-yong."""
    return "-" in text and bool(_HYPHENATED_SYLLABLES.fullmatch(anyascii(text).replace("'", "")))


def name_words(text: str) -> list[str]:
    """Every word of a name, folded. Chinese and Korean names are split into surname and given name."""
    return words(text) if text.isascii() and "'" not in text else list(_split(text)[0])


@lru_cache(maxsize=1 << 16)
def read_name(text: str, doubtful: bool = False) -> Name:
    """Read a text that holds one name in natural order, perhaps with titles and a numeral."""
    if bare := read_bare_name(text, doubtful):
        return bare
    tokens, shown, ordinal = _without_titles(text)
    folded, spelled = _split(" ".join(tokens))
    byname = _start_of_byname(folded, ordinal)
    return Name(
        shown,
        folded,
        spelled,
        _optional(folded[:byname], spelled).union(range(byname, len(folded))),
        ordinal,
        doubtful,
        byname,
    )


def read_bare_name(text: str, doubtful: bool = False) -> Name | None:
    """Most texts are a name and nothing else. None for the others."""
    if not _BARE.fullmatch(text):
        return None
    folded, spelled = _split(text)
    lists = vocabulary()
    if not lists.not_bare.isdisjoint(folded):
        return None
    optional = _NONE if lists.may_be_optional.isdisjoint(folded) else _optional(folded, spelled)
    return Name(text, folded, spelled, optional, 0, doubtful)


def ordinal_of(text: str) -> int:
    """The generation or numeral that the text stands for, or 0."""
    if roman := _ROMAN.fullmatch(text):
        return 10 * len(roman[1]) + _UNITS.index(roman[2])
    if numbered := _NUMBERED.fullmatch(text):
        return int(numbered[1])
    return vocabulary().ordinals.get(" ".join(words(text)), 0)


def is_degree(text: str) -> bool:
    return "".join(words(text)) in vocabulary().degrees


def _split(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words folded, and as spelled."""
    if has_hyphenated_syllables(text):
        text = text.replace("-", "")  # Su-yong is one given name, and neither Su nor Yong-su
    if "'" in text or "’" in text:
        text = _ELIDED.sub(r"\1e ", text)  # d'Arc is de Arc
    if text.isascii():
        folded = tuple(words(text)[:MOST_WORDS])
        return folded, folded
    if is_syllabic(text):
        surname, given = text[0], text[1:].replace(" ", "")
        return (vocabulary().surnames.get(surname) or fold(surname), fold(given)), (surname, given)
    spelled = tuple(filter(fold, spelled_words(text)))[:MOST_WORDS]
    folded = tuple(map(fold, spelled))
    if _GREEK.search(text):
        # After a vowel, upsilon is u or v, and not y.
        folded = tuple([word.replace("oy", "ou").replace("ey", "ev").replace("ay", "av") for word in folded])
    elif _ABJAD.search(text):
        # Inside a word, waw is nearly always a long vowel.
        folded = tuple([word[:1] + word[1:].replace("w", "u").replace("v", "u") for word in folded])
    return folded, spelled


def _without_titles(text: str) -> tuple[list[str], str, int]:
    """The tokens to compare, the name to show, and its ordinal."""
    tokens = text.split()
    while len(tokens) > 2 and not tokens[-1].istitle() and is_degree(tokens[-1]):
        tokens.pop()
    if "." in text:
        tokens = _AFTER_STOP.sub(". ", " ".join(tokens)).split()
    titles = vocabulary().titles
    tokens = [token for token in tokens[:-1] if not _is_title(token, titles)] + tokens[-1:]
    shown = " ".join(tokens)
    tokens, ordinal = _without_ordinal(tokens, shouted=shown.isupper())
    if not shown.isupper():
        tokens = [" ".join(token) if _RUN_OF_INITIALS.fullmatch(token) else token for token in tokens]
    return [token for token in tokens if token not in {"y", "e"}], shown, ordinal


def _is_title(token: str, titles: frozenset[str]) -> bool:
    # Without its full stop, a short title may be a name: Hon, Gen, Ing.
    word = fold(token.lower())
    return word in titles and (
        len(word) > 3 or token[-1] == "." or word in {"sir", "rev"} or not set(word) & set("aeiou")
    )


def _without_ordinal(tokens: list[str], shouted: bool) -> tuple[list[str], int]:
    for place in range(1, len(tokens)):
        size, ordinal = _ordinal_at(tokens, place, shouted)
        if ordinal:
            return tokens[:place] + tokens[place + size :], ordinal
    return tokens, 0


def _ordinal_at(tokens: list[str], place: int, shouted: bool) -> tuple[int, int]:
    token, is_last = tokens[place], place == len(tokens) - 1
    lists = vocabulary()
    if not is_last and (pair := lists.ordinals.get(f"{fold(token.lower())} {fold(tokens[place + 1].lower())}")):
        return 2, pair
    if token.istitle() and len(token) > 3:
        return 1, lists.ordinals.get(fold(token.lower()), 0) if is_last else 0
    bare = token.rstrip(".")
    before_place = not is_last and tokens[place + 1].islower()
    if len(bare) == 1 and not (before_place or (is_last and bare == token)):
        return 1, 0  # an initial
    if (shouted and bare in {"XI", "VI"}) or token.lower() == "jun":
        return 1, 0
    return 1, ordinal_of(token)


def _start_of_byname(folded: tuple[str, ...], ordinal: int) -> int:
    """After a numeral or a rank, any particle starts a byname. Elsewhere 'de' and 'von' start a surname."""
    lists = vocabulary()
    for place in range(1, len(folded) - 1):
        word, is_ruler = folded[place], ordinal and place == 1
        is_ranked = word in lists.honorifics and folded[place + 1] in lists.particles and place + 2 < len(folded)
        if word in ("of", "the") or is_ranked or (is_ruler and (word in lists.particles or word in lists.honorifics)):
            return place if folded[place - 1] not in lists.honorifics or place > 1 else MOST_WORDS
    return MOST_WORDS


def _optional(folded: tuple[str, ...], spelled: tuple[str, ...]) -> frozenset[int]:
    if not folded:
        return _NONE
    lists, last = vocabulary(), len(folded) - 1
    lead = 0
    while lead < last:
        if lead + 1 < last and f"{folded[lead]} {folded[lead + 1]}" in lists.honorifics:
            lead += 2
        elif folded[lead] in lists.honorifics or folded[lead] in lists.titles:
            lead += 1
        else:
            break
    # As spelled, since the Vietnamese Văn and Đỗ are not the particles van and do.
    places = [place for place in range(last) if place < lead or spelled[place] in lists.particles]
    if last - len(places) > 0 and folded[last] in lists.endings:
        places.append(last)
    return frozenset(places)
