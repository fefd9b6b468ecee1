"""Writes one name as a label."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from msgspec import Struct

from catalogues.names import order
from catalogues.names.asides import OtherName, part_asides
from catalogues.names.capitals import recase
from catalogues.names.order import Ordered
from catalogues.names.repair import is_garbled
from catalogues.names.scripts import EAST_ASIAN, scripts_of
from catalogues.names.style import Style
from catalogues.names.titles import (
    is_abbreviation,
    is_degree,
    is_suffix,
    is_sure_degree,
    split_suffix,
    without_gaps,
    without_titles,
)
from catalogues.names.words import bare, counted, first_word, is_given_name, is_initial, is_particle, listed

LONGEST_TERM = 250
MOST_WORDS = 10

_UNWRITABLE = re.compile(r"[|<>{}\[\]=?@\\]|/\*|\*/|://|\ufffd")
_STRAY = re.compile(r"""[\d;/()+*#%_!~^$“”«»]|:(?!\w)|(?<![\u0590-\u05ff])"|\s[-–—]\s|\s['‘]\w+['’]\s""")
_JOINERS = "\u200c\u200d"  # part of the spelling in Persian and in Indic scripts
_COMMA = re.compile("[,،，、]")
_GLUED_TITLE = re.compile(r"(?<![^\s,])((?i:dr|drs|dra|prof|mr|mrs|smt|ir|rev|hon|hj))\.(?=[^\W\d_])")


class Written(Struct, frozen=True):
    text: str  # with doubts, only a proposal
    doubts: tuple[str, ...] = ()
    given: str = ""
    family: str = ""
    is_eastern: bool = False


def plain_text(text: str) -> str:
    """On one line, and without the invisible characters that a wiki would keep."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join("".join(letter for letter in text if letter.isprintable() or letter in _JOINERS).split())
    return unicodedata.normalize("NFC", text)


def why_no_label(text: str) -> str:
    """What keeps a text from being a label or an alias, whoever asks for it. Empty if nothing does."""
    if len(text) > LONGEST_TERM:
        return f"it has more than {LONGEST_TERM} characters"
    if not any(map(str.isalpha, text)) or not without_gaps(text.split())[1]:
        return "it holds no name"
    if found := _UNWRITABLE.search(text):
        return f"a name cannot hold '{found[0]}'"
    return ""


def other_names_in(cell: str) -> tuple[OtherName, ...]:
    """The names that a cell gives in an aside, such as a birth name."""
    return part_asides(plain_text(cell)).others


def may_be_husbands_name(cell: str) -> bool:
    """Mrs. John Tavistock."""
    title, _, rest = cell.partition(" ")
    return bool(rest.strip()) and _may_be_husbands([title], rest.split())


def write_cell(cell: str, style: Style) -> Written:
    """The label for a cell that holds a whole name."""
    if len(cell) > 2 * LONGEST_TERM:
        return Written("", (why_no_label(cell),))
    parted = part_asides(_GLUED_TITLE.sub(r"\1. ", plain_text(cell)))
    name = _Name(style)
    pieces = [piece for text in _COMMA.split(parted.main) if (piece := name.cleaned(text))]
    if len(pieces) > 1:
        pieces[1:] = name.without_degrees(pieces[0], pieces[1:])
    if not pieces:
        return Written("", ("it holds no name",))
    if len(pieces) == 1:
        return name.written(order.from_plain(pieces[0], style))
    head, tail, *extra = pieces
    if _is_prose(tail[0]) and not head[-1].islower():
        return name.written(order.from_plain(head, style), [tail, *extra])
    return name.written(order.from_comma(head, tail, style), extra)


def write_parts(given: str, family: str, suffix: str, style: Style) -> Written:
    """The label for a name that the table gives in separate columns."""
    name = _Name(style)
    first, last = (part_asides(_GLUED_TITLE.sub(r"\1. ", plain_text(text))) for text in (given, family))
    given_words, *extra = [piece for text in _COMMA.split(first.main) if (piece := name.cleaned(text))] or [[]]
    family_words, *more = [piece for text in _COMMA.split(last.main) if (piece := name.cleaned(text))] or [[]]
    extra += more + [piece for text in _COMMA.split(suffix) if (piece := name.cleaned(text))]
    extra = [piece for piece in extra if not is_degree(piece)]
    if given_words and family_words:
        return name.written(order.from_parts(given_words, family_words, style), extra)
    if not (given_words or family_words):
        return Written("", ("it holds no name",))
    lacking = "family" if given_words else "given"
    return name.written(Ordered(given_words or family_words, doubt=f"it has no {lacking} name"), extra)


class _Name:
    """Collects what is taken off the pieces of one name, and puts the label together."""

    def __init__(self, style: Style) -> None:
        self.style = style
        self.titles: list[str] = []
        self.suffix: list[str] = []
        self.doubts: list[str] = []
        self.pieces = 0

    def cleaned(self, piece: str) -> list[str]:
        """The words of a piece between commas, less its titles, gaps, degrees and suffix."""
        gaps, tokens = without_gaps(piece.split())
        if gaps:
            self.doubts.append(f"'{' '.join(gaps)}' seems to stand for a missing name")
        self.pieces += 1
        if self.pieces > 1 and is_suffix(tokens):
            self.suffix += tokens
            return []
        titles, rest = without_titles(tokens)
        # Alone in a piece, a word such as Senator or Shri may be the name.
        if rest or (self.pieces > 1 and titles and (titles[-1].endswith(".") or bare(titles[0]) in listed("wife"))):
            self.titles += titles
            tokens = rest
        while len(tokens) > 1 and is_sure_degree(tokens[-1]):
            tokens.pop()
        tokens, suffix = split_suffix(tokens)
        if self.pieces == 1 and suffix and suffix[0].istitle() and len(suffix[0]) > 3:
            return tokens + suffix  # Neto and Filho stay with the family name
        self.suffix += suffix
        return tokens

    def without_degrees(self, head: Sequence[str], pieces: list[list[str]]) -> list[list[str]]:
        """After a whole name, letters are degrees. After a family name they are initials."""
        first, *later = pieces
        kept = [piece for piece in later if not (is_degree(piece) and all(map(is_abbreviation, piece)))]
        are_letters = all(is_abbreviation(token) for piece in pieces for token in piece)
        if len(head) > 1 and are_letters and len(pieces) > 1 and any(map(is_degree, pieces)):
            return []
        if len(first) == 1 and is_sure_degree(first[0]):
            return kept
        if not all(map(is_abbreviation, first)):
            return [first, *kept]
        is_whole = bool(self.titles) or is_given_name(head[0]) or is_initial(head[0])
        if len(head) > 1 and is_degree(first) and is_whole:
            return kept
        if kept and not all(map(is_abbreviation, kept[0])):
            return [kept[0], first, *kept[1:]]
        if is_degree(first) and not (len(head) == 1 and is_initial(first[0])) and not self.style.is_inverted:
            self.doubts.append(f"'{' '.join(first)}' may be a degree, or part of the name")
            return kept
        return [first, *kept]

    def written(self, ordered: Ordered, extra: Sequence[Sequence[str]] = ()) -> Written:
        tokens, case_doubts = recase([*ordered.tokens, *self.suffix], self.style, ordered.is_eastern)
        text, rest = " ".join(tokens), [" ".join(piece) for piece in (ordered.aside, *extra) if piece]
        doubts = [
            *self.doubts,
            *_title_doubts(self.titles, ordered),
            ordered.doubt,
            *(f"'{piece}' may be no part of the name" for piece in rest),
            *case_doubts,
            *_word_doubts(tokens),
        ]
        if _may_be_husbands(self.titles, ordered.tokens) or (self.titles and len(ordered.tokens) == 1):
            text = f"{' '.join(self.titles).title()} {text}"
        text = unicodedata.normalize("NFC", ", ".join([text, *rest]))
        found = tuple(dict.fromkeys(filter(None, [why_no_label(text), *doubts])))
        cased = dict(zip(ordered.tokens, tokens, strict=False))
        parts = (ordered.given, ordered.family)
        given, family = (" ".join(cased.get(token, token) for token in part) for part in parts)
        return Written(text, found, given, family, ordered.is_eastern)


def _is_prose(token: str) -> bool:
    return token.isalpha() and token.islower() and token != token.title() and not is_particle(token)


def _may_be_husbands(titles: Sequence[str], tokens: Sequence[str]) -> bool:
    is_wife = any(bare(title) in listed("wife") for title in titles)
    return is_wife and (len(tokens) < 2 or first_word(tokens[0]) not in counted("woman"))


def _title_doubts(titles: Sequence[str], ordered: Ordered) -> Iterator[str]:
    tokens = ordered.tokens
    if _may_be_husbands(titles, tokens) or (len(tokens) > 1 and bare(tokens[0]) in listed("wife")):
        yield "it may be her husband's name"
    elif titles and len(tokens) == 1:
        yield f"only one word is left without '{' '.join(titles)}'"
    if len(tokens) > 2 and bare(tokens[0]) in listed("title or name"):
        yield f"'{tokens[0]}' may be a title, or part of the name"
    for token in tokens[1:]:
        if token.endswith(".") and without_titles([token])[0] and not is_suffix([token]):
            yield f"'{token}' may be a title, or part of the name"


def _word_doubts(tokens: Sequence[str]) -> Iterator[str]:
    text = " ".join(tokens)
    if is_garbled(text):
        yield "its letters seem garbled"
    if stray := _STRAY.search(text):
        yield f"names seldom hold {stray[0].strip()}"
    scripts = scripts_of(text)
    if len(scripts) > 1 and not scripts <= EAST_ASIAN:
        yield "it mixes scripts"
    if all(map(is_initial, tokens)):
        yield "it has only initials"
    if len(tokens) > MOST_WORDS:
        yield "it is long for a name"
    for token in split_suffix(tokens)[0]:
        if _is_prose(token) or (bare(token) in listed("not a person") and not is_initial(token)):
            yield f"'{token}' may be no part of a name"
            break
