"""Turns entities into what an index stores of them. Pure, so that any process can do it."""

import unicodedata
from collections.abc import Collection, Iterable
from functools import partial
from itertools import filterfalse

from msgspec import Struct, field
from msgspec.msgpack import Decoder, Encoder
from msgspec.structs import replace

from entities.dates import Precision
from entities.entity import Entity
from entities.index import layout
from entities.index.lookups import hashes_of
from entities.names.folding import words
from entities.names.keys import person_keys
from entities.properties import BIRTHPLACE, ETHNIC_GROUP, KEPT, TERM_ROLES, Kind
from entities.roles import may_be_role, role_keys
from entities.things.name_items import spelling_keys
from entities.wiki_property import WikiProperty

# A property that another one covers, as an employer does an affiliation, has values of both kinds.
_KINDS_OF = {prop: [kind for kind, one in TERM_ROLES.items() if prop in (one.id, *one.covered_by)] for prop in KEPT}

encode = Encoder().encode
decode = Decoder(Entity).decode
decode_property = Decoder(WikiProperty).decode


def _inside_a_word(character: str) -> str | None:
    """What `words` makes of a character: letters, a space or nothing."""
    return " ".join(words(f"0{character}0"))[1:-1] or None


# Characters beyond ASCII are added as they are met.
_LETTERS = {code: _inside_a_word(chr(code)) for code in range(128)} | {ord("\n"): "\n"}
_composed = partial(unicodedata.normalize, "NFKC")


class Filed(Struct, array_like=True, gc=False):
    number: int  # of the Q-id
    body: bytes
    keys: list[str]
    hashes: list[int]


class Batch(Struct, array_like=True):
    """A stretch of a dump, ready to be stored. No item is in it twice."""

    people: list[Filed] = []
    things: list[Filed] = []
    properties: list[WikiProperty] = []
    dropped: list[int] = []
    countries: dict[int, tuple[str, ...]] = {}  # of dropped items, which may turn out to be someone's birthplace
    birthplaces: set[str] = set()
    roles: dict[Kind, set[str]] = field(default_factory=lambda: {kind: set() for kind in TERM_ROLES})
    modified: str = ""

    def add_person(self, person: Entity) -> None:
        hashes = hashes_of(person_lookups(person))
        keys = [*person_keys(person), *_census_keys(person)]
        self.people.append(Filed(int(person.qid[1:]), encode(person), keys, hashes))
        self.birthplaces.update(person.of(BIRTHPLACE.id))
        for prop, qids in person.values.items():
            for kind in _KINDS_OF[prop]:
                self.roles[kind].update(qids)

    def add_name(self, name: Entity) -> None:
        """A name is found only by its spelling, so that the family name Baker is no candidate for a trade."""
        bare = replace(name, labels=(), aliases=())
        self.things.append(Filed(int(name.qid[1:]), encode(bare), [], hashes_of(map(unspaced, spelling_keys(name)))))

    def add_thing(self, thing: Entity, kinds: Collection[Kind] = ()) -> None:
        names = thing.names
        plain = _folded([*names[:1], *filter(str.isascii, names[1:])])
        every = f"{plain}\n{_folded(filterfalse(str.isascii, names[1:]))}"
        is_role = may_be_role(thing)
        # Millions of classes are of no kind that we know. They answer to any whole name, but to fewer single words.
        keys = list(set((every if kinds or is_role else plain).split()))
        if length := len(plain.partition("\n")[0].split()):
            keys.append(f"{layout.LABEL_LENGTH}{min(length, layout.LONGEST_LABEL)}")
        if is_role:
            keys += keys_of_role(thing)
        keys += [layout.SUBCLASS_OF + qid for qid in thing.subclass_of]
        keys += [layout.KIND + kind for kind in kinds]
        keys += [layout.TYPE + qid for qid in thing.instance_of] or [layout.UNTYPED]
        hashes = hashes_of(set(unspaced(every).split()))
        self.things.append(Filed(int(thing.qid[1:]), encode(thing), keys, hashes))


def _folded(names: Iterable[str]) -> str:
    """Folds as `words` does, a name a line, but hundreds of names in one call, which is far quicker."""
    lines = "\n".join(map(_composed, names))
    folded = lines.translate(_LETTERS)
    if folded.isascii():
        return folded
    _LETTERS.update({ord(new): _inside_a_word(new) for new in set(folded) if not new.isascii()})
    return lines.translate(_LETTERS)


def unspaced(text: str) -> str:
    return text.replace(" ", "")


def name_words(text: str) -> list[str]:
    return _folded([text]).split()


def whole_names(thing: Entity) -> list[str]:
    return [" ".join(name.split()) for name in _folded(thing.names).split("\n")]


def keys_of_role(role: Entity) -> list[str]:
    return [layout.ROLE, *role_keys(role)]


def lookup_text(property_or_site: str, value: str) -> str:
    return f"{property_or_site}:{value}"


def person_lookups(person: Entity) -> list[str]:
    return [lookup_text(*pair) for pair in person.identifiers + person.articles]


def _census_keys(person: Entity) -> list[str]:
    keys = [layout.OCCUPATION + qid for qid in person.occupations]
    for prefix, qids in (
        (layout.CITIZENSHIPS, person.citizenships),
        (layout.GENDERS, person.genders),
        (layout.ETHNIC_GROUPS, person.of(ETHNIC_GROUP.id)),
        (layout.BIRTHPLACES, person.of(BIRTHPLACE.id)),
    ):
        if qids:
            keys.append(prefix + " ".join(sorted(qids)))
    if person.births:
        years = [date.year for date in person.births if date.precision >= Precision.YEAR]
        keys.append(f"{layout.BORN}{min(years)}" if years else layout.BORN_VAGUELY)
    if person.is_dead:
        keys.append(layout.DEAD)
    if person.articles:
        keys += [layout.HAS_ARTICLE, f"{layout.ARTICLE_COUNT}{len(person.articles)}"]
        keys += [layout.ARTICLE_IN + site for site, _ in person.articles]
    return keys
