"""Finds the names in a text as people write it: inverted, with asides, other names and prose around it."""

import re
import unicodedata
from functools import cache, lru_cache

from entities.names.folding import fold, words
from entities.names.frequency import given_names
from entities.names.name import Name, Script, is_degree, ordinal_of, read_bare_name, read_name, script_of
from entities.names.vocabulary import pet_forms, vocabulary

LONGEST_CELL = 300

_FOOTNOTE = re.compile(r"\[[^\]]*\]?|[*†‡]")
_ASIDE = re.compile(r"""\(([^()]*)(?:\)|$)|["“„«]([^"“”«»]+)["”“»]|(?<!\S)['‘]([^'‘’]{2,})['’](?!\w)""")
_ABBREVIATION = re.compile(r"(?:[A-Za-z]{1,4}\. ?)+[A-Za-z]{0,4}\.?|[A-Z]{1,5}")
_CLAUSE_END = re.compile(r" [-–—] |:|(?<=[^\W\d_]{5})\. (?=\S+ [a-z])")


@lru_cache(maxsize=1 << 16)
def read_cell(text: str) -> tuple[Name, ...]:
    """The names that the text gives, the main one first."""
    if bare := read_bare_name(text):
        return (bare,) if bare.words else ()
    text = text[:LONGEST_CELL].replace("´", "'")  # normalising would make this apostrophe a space
    tidied = " ".join(_FOOTNOTE.sub(" ", unicodedata.normalize("NFKC", text)).split())
    return tuple([name for name in _read_untidy(tidied) if name.words])


def _read_untidy(text: str) -> list[Name]:
    asides = [(found[found.lastindex or 0].strip(), _is_nickname(found, text)) for found in _ASIDE.finditer(text)]
    ordinals = [aside for aside, _ in asides if ordinal_of(aside)]
    main, *others = _markers().split(_ASIDE.sub(" ", text).replace(" ,", ","))
    names = _read_commas(", ".join([main, *ordinals[:1]]))
    if not names or not names[0].words:
        return [read_name(text)]
    for marker, other in zip(others[::2], others[1::2], strict=True):
        names += _other_names(names[0], other, marker)
    for aside, is_nickname in asides:
        if aside not in ordinals:
            lead, *marked = _markers().split(f" {aside}")
            names += _other_names(names[0], lead, "nickname" if is_nickname else "")
            for marker, other in zip(marked[::2], marked[1::2], strict=True):
                names += _other_names(names[0], other, marker)
    return names


def _is_nickname(aside: re.Match[str], text: str) -> bool:
    return aside.lastindex != 1 or text[aside.end() : aside.end() + 2].strip().isalpha()


@cache
def _markers() -> re.Pattern[str]:
    lists = vocabulary()
    phrases = sorted({*lists.other_name, *lists.birth_name, "ALIAS", "Alias", "AKA", "Née", "@"}, key=len, reverse=True)
    return re.compile(rf"(?:,? )({'|'.join(map(re.escape, phrases))}|/)(?: )")


def _other_names(main: Name, text: str, marker: str) -> list[Name]:
    """The names that an aside gives. Without a marker it may just as well be a place or a work."""
    text = _before_prose(text.split(",")[0].strip())
    if not _looks_like_name(text):
        return []
    tokens = main.text.split()
    surname = " ".join(tokens[-2:] if main.ordinal else tokens[-1:])
    if marker.lower() in vocabulary().birth_name and " " not in text:
        return [read_name(f"{' '.join(tokens[:-1])} {text}")]
    if marker == "nickname":
        alone = read_name(text, doubtful=True)
        return [alone] if words(surname)[:1] == words(text)[-1:] else [read_name(f"{text} {surname}"), alone]
    if len(read_name(text).core) > 1 or script_of(text) is not Script.LATIN:
        return [read_name(text, doubtful=not marker)]
    guesses = (f"{text} {surname}", f"{tokens[0]} {text}")
    return [read_name(text, doubtful=not marker), *(read_name(guess, doubtful=True) for guess in guesses)]


def _read_commas(text: str) -> list[Name]:
    pieces = [piece.strip() for piece in _CLAUSE_END.split(text)[0].split(";")[0].split(",") if piece.strip()]
    if not pieces:
        return []
    head = _before_prose(pieces[0])
    suffix = next((piece for piece in pieces[1:] if len(piece) > 2 or piece[1:] != "." if ordinal_of(piece)), "")
    if len(pieces) == 1:
        return _with_and_without_lead(head)
    surname_only = len(read_name(head).core) < 2
    rest = [piece for piece in pieces[1:] if piece != suffix]
    # One run of capitals after a lone surname is its initials. Several runs are degrees.
    may_be_initials = surname_only and not (len(rest) > 1 and all(map(_ABBREVIATION.fullmatch, rest)))
    rest = [piece for piece in rest if not _is_credential(piece, may_be_initials)]
    alone = f"{head} {suffix}".strip()
    if not rest or head != pieces[0]:
        return _with_and_without_lead(alone)
    given = _before_prose(rest[0])
    if _is_peerage(rest[0]):
        return [read_name(f"{head} {rest[0]}"), read_name(f"{alone} {_numeral_of_peerage(rest[0])}".strip())]
    if not _looks_like_name(given) and not (surname_only and text.islower()):
        return _with_and_without_lead(alone)
    inverted = f"{given} {alone}"
    if surname_only or (len(rest) == 1 and _starts_given_name(given) and not _starts_given_name(head)):
        return [read_name(inverted)]
    if len(rest) > 1:
        return [read_name(alone)]
    if _starts_given_name(head):
        return [read_name(alone), read_name(inverted, doubtful=True)]
    return [read_name(inverted), read_name(alone, doubtful=True)]


def _is_credential(piece: str, may_be_initials: bool) -> bool:
    if all(word in vocabulary().titles for word in words(piece)):
        return True
    if may_be_initials:
        return is_degree(piece) and (max(map(len, words(piece))) > 1 and not piece.istitle())
    has_title = words(piece)[0] in vocabulary().titles
    return is_degree(piece) or (
        not has_title and bool(_ABBREVIATION.fullmatch(piece)) and ("." in piece or len(piece) < 4)
    )


def _is_peerage(piece: str) -> bool:
    """'3rd Earl of Bute', 'comte de Buffon', 'King of Spain'."""
    lists, found = vocabulary(), words(piece)
    if found and found[0][0].isdigit():
        return len(found) > 1 and found[1] in lists.honorifics
    is_placed = len(found) > 2 and found[0] in lists.honorifics and found[1] in lists.particles
    return is_placed or (len(found) > 1 and found[-1] in {"emperor", "empress", "king", "queen"})


def _numeral_of_peerage(piece: str) -> str:
    return piece.split()[0] if piece[0].isdigit() else ""


def _starts_given_name(text: str) -> bool:
    first = words(text)[0]
    return len(first) == 1 or first in vocabulary().titles or first in pet_forms() or first in given_names()


def _with_and_without_lead(text: str) -> list[Name]:
    """In 'Ohio Gov. Ada Voss', the name is what follows the title."""
    tokens, titles = text.split(), vocabulary().titles
    titled = [place for place, token in enumerate(tokens[1:-2], 1) if fold(token.lower()) in titles]
    whole = read_name(text)
    after = read_name(" ".join(tokens[titled[-1] + 1 :])) if titled else whole
    return [whole] if after.words == whole.words else [after, whole]


def _before_prose(text: str) -> str:
    """Cuts at the first plain lower-case word after a name."""
    tokens = text.split()
    capitals = 0
    for place, token in enumerate(tokens):
        if not token.islower() or not token.isalpha():
            capitals += token[0].isupper()
        elif capitals > 1 and (token in {"and", "at"} or not _belongs_in_name(token, tokens[place + 1 : place + 2])):
            return " ".join(tokens[:place])
        elif capitals == 0 and place + 2 < len(tokens) and tokens[place + 1].istitle() and _is_epithet(token):
            return _before_prose(" ".join(tokens[place + 1 :]))
    return text


def _is_epithet(token: str) -> bool:
    """As in 'the chemist Ada Voss'."""
    return len(token) > 4 and token not in vocabulary().honorifics


def _belongs_in_name(token: str, following: list[str]) -> bool:
    lists, word = vocabulary(), "".join(words(token))
    if word in lists.particles or word in lists.honorifics or word in lists.ordinals or len(word) == 1:
        return True
    return not following  # a last word typed without its capital


def _looks_like_name(text: str) -> bool:
    lists, found = vocabulary(), words(text)
    return (
        0 < len(found) <= 6
        and not any(word in lists.not_names or word[0].isdigit() for word in found)
        and all(not token.islower() or "".join(words(token)) in lists.particles for token in text.split())
    )
