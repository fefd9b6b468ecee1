"""The script of a name, and the languages under which it may be filed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

from catalogues.names.style import Style
from catalogues.names.words import counted, listed
from catalogues.word_lists import read_word_list
from entities.names.folding import words

LATIN = "LATIN"
EAST_ASIAN = frozenset(("CJK", "KANA", "HANGUL"))

_SAME_SCRIPT = {"HIRAGANA": "KANA", "KATAKANA": "KANA", "IDEOGRAPHIC": "CJK", "FULLWIDTH": LATIN}
_VIETNAMESE = re.compile("[ơưảạằắẳẵặầấẩẫậẻềếểễệỉỏồốổỗộờớởỡợủừứửữựỷỵ]|\\b(?:thị|văn)\\b", re.IGNORECASE)
# On folded words: what romanisations have, and names in Latin script seldom do.
_ROMANISED = re.compile(
    r"\b(?:al|el|ibn|bint?|abu|abd\w*|(?:kh|zh|shch|dzh|xi[aou]|q[^u ])\w*)\b|(?:zh|shch|dzh|yts)"
    r"|\w\w(?:ov|ova|ev|eva|sky|skiy|skii|skaya|enko|vich|vna|chuk|zadeh|pour|ullah|uddin|poulos|akis|shvili|dze|yan)\b"
)


@lru_cache(maxsize=1 << 14)
def _script_of_letter(letter: str) -> str:
    """Empty for marks, signs and modifier letters, which belong to no one script."""
    if unicodedata.category(letter) not in ("Lu", "Ll", "Lt", "Lo") or letter in "ªº":
        return ""
    script = unicodedata.name(letter, "").partition(" ")[0]
    return _SAME_SCRIPT.get(script, script)


def scripts_of(text: str) -> set[str]:
    if text.isascii():
        return {LATIN} if any(map(str.isalpha, text)) else set()
    return set(map(_script_of_letter, text)) - {""}


@cache
def _scripts_by_language() -> dict[str, set[str]]:
    found = defaultdict(set)
    for language, script in read_word_list("name_scripts.txt", " "):
        found[language].add(script)
    return dict(found)


def is_written_in(language: str, scripts: set[str]) -> bool:
    """Whether the language is written in all of these scripts."""
    known = _scripts_by_language()
    if language.endswith(("-latn", "-el")):
        return scripts == {LATIN}
    return scripts <= (known.get(language) or known.get(language.partition("-")[0]) or {LATIN})


def is_vietnamese(text: str) -> bool:
    return not text.isascii() and bool(_VIETNAMESE.search(text))


def label_languages(label: str, style: Style, other_names: Iterable[str] = ()) -> tuple[str, ...]:
    """Empty if its script is neither Latin nor that of the catalogue's language."""
    scripts = scripts_of(label)
    own = (style.language,) if scripts and is_written_in(style.language, scripts) else ()
    if scripts != {LATIN} or style.base_language == "hu":  # other languages turn a Hungarian name round
        return own
    # The English label repeats `mul`, but only a label beside a description lets the wiki refuse a duplicate.
    shared = ("mul", "en") if own and not _is_romanised(label, style, other_names) else ("en",)
    return tuple(dict.fromkeys((*shared, *own)))


def _is_romanised(label: str, style: Style, other_names: Iterable[str]) -> bool:
    """Any sign is enough: an item loses little by lacking `mul`."""
    if any(code.lower() in listed("other script country") for code in style.countries):
        return True
    if style.base_language == "vi" or "VN" in style.countries or is_vietnamese(label):
        return False
    if any(scripts_of(name) - {LATIN} for name in other_names):
        return True
    folded = words(label)
    return (
        not counted("romanised").isdisjoint(folded)
        or bool(_ROMANISED.search(" ".join(folded)))
        or any(word in listed("family first") for word in folded[:1])
    )
