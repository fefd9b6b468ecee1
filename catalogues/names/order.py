"""Puts the words of a name in the order in which it is said."""

from collections.abc import Sequence

from msgspec import Struct

from catalogues.names.capitals import is_shouted
from catalogues.names.column import is_patronymic
from catalogues.names.scripts import EAST_ASIAN, is_vietnamese, scripts_of
from catalogues.names.style import Style
from catalogues.names.words import counted, first_word, is_eastern_family_name, is_given_name, is_initial, is_particle
from entities.countries import polity_options

_OPEN_ORDER = "it is not clear which part is the family name"
_STARTS_COMPOUND = ("abd", "abdul", "abdel", "abdal", "abu", "abou")  # these start family names as well

type Words = Sequence[str]


class Ordered(Struct, frozen=True):
    """`given` and `family` are both filled only where the table says which is which."""

    tokens: Words
    given: Words = ()
    family: Words = ()
    is_eastern: bool = False  # the family name comes first
    doubt: str = ""
    aside: Words = ()  # what followed a comma, and seems no part of the name


def from_parts(given: Words, family: Words, style: Style) -> Ordered:
    """A name whose family name is known."""
    scripts = scripts_of("".join((*given, *family)))
    if scripts and scripts <= EAST_ASIAN:
        is_foreign = "KANA" in scripts and "CJK" not in scripts_of("".join(family))
        whole = "".join((*family, *given))
        return Ordered([whole], given, family, True, _OPEN_ORDER if is_foreign or len(whole) > 6 else "")
    if _is_eastern([*family, *given], style):
        return Ordered([*family, *given], given, family, True, _OPEN_ORDER if _is_western(given[0], style) else "")
    # Some who bear such a name say it in the Western order, and nothing here tells who does.
    may_be_eastern = len(family) == 1 and is_eastern_family_name(family[0]) and _may_be_eastern(given)
    doubt = "the family name may come first" if may_be_eastern and style.order != "given-first" else ""
    given, family = _with_particles_moved(given, family)
    return Ordered([*given, *family], given, family, doubt=doubt)


def from_comma(head: Words, tail: Words, style: Style) -> Ordered:
    """A name with a comma in it."""
    is_family, follows_comma = is_eastern_family_name(head[0]), is_eastern_family_name(tail[0])
    if follows_comma and _is_eastern([*tail, *head], style):
        if style.before_comma == "last word" or (not is_family and len(tail) > 1):
            doubt = "" if style.before_comma == "last word" else _OPEN_ORDER
            return Ordered([*tail, *head], is_eastern=True, doubt=doubt)
        if style.before_comma is None or not is_family:
            return Ordered([*head, *tail], is_eastern=True, doubt=_OPEN_ORDER)
    ordered = from_parts(tail, head, style)
    after = " ".join(tail)
    if polity_options(after.title()) and not (is_given_name(after) and (style.is_inverted or len(head) == 1)):
        if len(head) > 1:
            return Ordered(head, doubt=f"'{after}' may be a country, or part of the name")
        if not style.is_inverted:
            return Ordered(ordered.tokens, doubt=f"'{after}' may be a country, or part of the name")
    if _is_inverted(head, tail, style):
        return ordered
    if is_given_name(head[0]) and not is_given_name(tail[0]):
        return Ordered(head, aside=tail)
    return Ordered(ordered.tokens, doubt=f"'{after}' may not be a given name")


def from_plain(tokens: Words, style: Style) -> Ordered:
    """A name without a comma. It stands as it is, unless something marks its first word as the family name."""
    if _is_eastern(tokens, style):
        is_marked = len(tokens) > 1 and is_shouted(tokens[0]) and not tokens[1].isupper()
        return Ordered(
            tokens, is_eastern=True, doubt=_OPEN_ORDER if is_marked and _is_western(tokens[1], style) else ""
        )
    if len(tokens) < 2 or style.order == "given-first":
        return Ordered(tokens, is_eastern=is_eastern_family_name(tokens[0]))
    if is_eastern_family_name(tokens[0]) and _may_be_eastern(tokens[1:]):
        return Ordered(tokens, is_eastern=True)
    shouted = next((place for place, token in enumerate(tokens) if not token.isupper()), 0)
    if shouted and is_shouted(tokens[shouted - 1]) and len(tokens[shouted - 1]) > 2:
        # As in "DUPONT Marie".
        is_sure = style.order == "family-first" or (style.seems_family_first and is_given_name(tokens[shouted]))
        return _turned(tokens, shouted, is_sure)
    has_patronymic = len(tokens) == 3 and is_patronymic(tokens[2]) and not is_patronymic(tokens[1])
    if style.order or style.seems_family_first:
        if len(tokens) == 2 or has_patronymic:
            return _turned(tokens, 1, is_sure=bool(style.order))
        start = next((place for place in range(1, len(tokens)) if is_given_name(tokens[place])), len(tokens) - 1)
        return _turned(tokens, start, is_sure=False)
    return Ordered(tokens)


def _turned(tokens: Words, start: int, is_sure: bool) -> Ordered:
    given, family = tokens[start:], tokens[:start]
    return Ordered([*given, *family], given, family) if is_sure else Ordered([*given, *family], doubt=_OPEN_ORDER)


def _is_inverted(head: Words, tail: Words, style: Style) -> bool:
    if len(head) == 1 or is_particle(tail[-1]) or tail[-1].endswith(("'", "’")):
        return True
    head_is_name = is_given_name(head[0]) and first_word(head[0]) not in _STARTS_COMPOUND and not is_particle(head[0])
    tail_is_name = is_given_name(tail[0]) or is_initial(tail[0])
    if style.is_inverted:
        return tail_is_name or not head_is_name
    return is_given_name(tail[0]) and not head_is_name


def _is_eastern(tokens: Words, style: Style) -> bool:
    return style.puts_family_first or is_vietnamese(" ".join(tokens))


def _is_western(given: str, style: Style) -> bool:
    """Whether this given name is foreign to a place that puts the family name first. Short ones are alike anywhere."""
    word = first_word(given)
    is_foreign = len(word) > 4 and given.isascii() and word in counted("given") and word not in counted("romanised")
    return is_foreign and style.base_language != "hu" and "VN" not in style.countries and style.base_language != "vi"


def _may_be_eastern(given: Words) -> bool:
    word = first_word(given[0])
    return not any(map(is_initial, given)) and (word not in counted("given") or word in counted("romanised"))


def _with_particles_moved(given: Words, family: Words) -> tuple[Words, Words]:
    """Catalogues file Jeanne d'Arvieux as "Arvieux, Jeanne d'"."""
    given, family = list(given), list(family)
    if len(given) > 1 and given[-1].lower() in ("d'", "d’", "l'", "l’", "dell'", "dall'", "degl'", "al-", "el-", "o'"):
        family[0] = given.pop() + family[0]
    while len(given) > 1 and is_particle(given[-1]) and (given[-1].islower() or given[-1] in ("DE", "DEL", "VON")):
        family.insert(0, given.pop())
    return given, family
