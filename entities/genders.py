"""Genders, by item and by what tables call them. A pronoun or a title is never one."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec import Struct

from entities.fact_tables import listed, read_facts
from entities.names.folding import words

FEMALE = "Q6581072"
WOMEN, MEN, OTHER_GENDERS = "women", "men", "other genders"


class Gender(Struct, frozen=True):
    qid: str
    label: str
    group: str


def gender(qid: str) -> Gender | None:
    return _genders().get(qid)


def gender_group(qid: str) -> str:
    """Women and men include trans people."""
    known = gender(qid)
    return known.group if known else OTHER_GENDERS


@lru_cache(maxsize=1024)
def gender_options(text: str) -> tuple[Gender, ...]:
    """All that a text may stand for: two for "M", none if it is unknown."""
    return _names().get(_key(text), ())


def find_gender(text: str, column: Iterable[str] = ()) -> Gender | None:
    """None if unknown or ambiguous. The column's other values settle "M": male beside F, female beside H.

    Beside F and "Mujer" it stays open, since whoever typed that word may also have cut it short.
    """
    options = set(gender_options(text))
    if len(options) > 1:
        others = {key: found[0] for key in map(_key, set(column)) if len(found := gender_options(key)) == 1}
        spelt_out = {one for key, one in others.items() if key.startswith(_key(text))}
        options -= {one for key, one in others.items() if len(key) == 1} - spelt_out
    return options.pop() if len(options) == 1 else None


def _key(text: str) -> str:
    return "".join(words(text))


@cache
def _genders() -> dict[str, Gender]:
    return {qid: Gender(qid, label, group) for qid, label, _, group in read_facts("genders.txt")}


@cache
def _names() -> dict[str, tuple[Gender, ...]]:
    known: dict[str, dict[Gender, None]] = defaultdict(dict)
    for qid, label, names, _ in read_facts("genders.txt"):
        for name in (label, *listed(names)):
            known[_key(name)][_genders()[qid]] = None
    return {key: tuple(options) for key, options in known.items()}
