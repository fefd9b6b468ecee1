"""A row as the person linker sees it: its names, and its facts as items."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from catalogues.names.label import may_be_husbands_name
from catalogues.record import Record
from entities.countries import polity
from entities.genders import FEMALE
from entities.names.cell import read_cell
from entities.names.characters import likeliest_readings
from entities.names.frequency import given_names
from entities.names.name import Name, read_name
from entities.names.variants import likely_forms, respelling_in
from entities.names.vocabulary import vocabulary
from entities.properties import CITIZENSHIP, GENDER, OCCUPATION, Kind
from entities.source import PersonQuery
from linker.results import Ranking

MOST_NAMES = 8
ROMANISED = 0.4  # from this `respelling` on, a name comes from a script that leaves the Latin vowels open
_PLAUSIBLE = 0.2


class Linked(NamedTuple):
    """What a row says of one property, and the items that this may mean."""

    text: str
    qids: frozenset[str]
    is_hint: bool
    labels: tuple[tuple[str, str], ...] = ()  # of those items


class Subject(Struct, frozen=True, gc=False):
    record: Record
    names: tuple[Name, ...]
    facts: dict[Kind, Linked]
    respelling: float  # the logarithm of how much more often than usual such a name is spelled another way


def make_subject(record: Record, terms: Sequence[Ranking], hints: dict[Kind, Linked]) -> Subject:
    names, facts = names_of(record), hints | facts_of(terms, is_hint=False) if terms else hints
    if GENDER.kind not in facts and names and names[0].text != record.name and may_be_husbands_name(record.name):
        facts = facts | {GENDER.kind: Linked(record.name.split()[0], frozenset([FEMALE]), is_hint=True)}
    countries = facts[CITIZENSHIP.kind].qids if CITIZENSHIP.kind in facts else ()
    is_marked = any(not vocabulary().romanised_with.isdisjoint(name.words) for name in names)
    respelling = max([_respelling_in(qid) for qid in countries], default=0.0)
    return Subject(record.with_likely_dates(), names, facts, max(respelling, ROMANISED) if is_marked else respelling)


@cache
def _respelling_in(qid: str) -> float:
    place = polity(qid)
    is_listed = place is not None and any(country.iso2 in vocabulary().romanised_in for country in place.countries)
    return max(respelling_in(qid), ROMANISED) if is_listed else respelling_in(qid)


def facts_of(terms: Iterable[Ranking], is_hint: bool) -> dict[Kind, Linked]:
    facts: dict[Kind, Linked] = {}
    for term in terms:
        labels = tuple([(one.qid, one.label) for one in term.candidates if one.probability >= _PLAUSIBLE])
        qids = frozenset([qid for qid, _ in labels])
        if known := facts.get(term.kind):
            facts[term.kind] = Linked(
                f"{known.text}, {term.mention}", known.qids | qids, is_hint, known.labels + labels
            )
        else:
            facts[term.kind] = Linked(term.mention, qids, is_hint, labels)
    return facts


def names_of(record: Record) -> tuple[Name, ...]:
    """Every distinct name that the row gives, the main one first."""
    texts = [record.name, *record.other_names]
    if record.family_name and record.given_name:
        texts.append(f"{record.given_name} {record.middle_name} {record.family_name} {record.suffix}".strip())
    names = [name for text in texts for name in read_cell(text)]
    if record.nickname and names:
        names.append(read_name(f"{record.nickname} {record.family_name or names[0].spelled[-1].title()}"))
    if len(names) == 1:
        return (names[0],)
    distinct: dict[tuple[str, ...], Name] = {}
    for name in names:
        distinct.setdefault(name.spelled, name)
    return tuple(distinct.values())[:MOST_NAMES]


def query_for(subject: Subject, with_variants: bool) -> PersonQuery:
    record, citizenship = subject.record, subject.facts.get(CITIZENSHIP.kind)
    occupation = subject.facts.get(OCCUPATION.kind)
    names = [name.text for name in subject.names]
    if with_variants:
        names += [reading for name in subject.names for reading in likeliest_readings(name.text)]
    return PersonQuery(
        names=tuple(names),
        occupations=tuple(sorted(occupation.qids)) if occupation else (),
        variants=_variants(subject.names) if with_variants else (),
        birth=record.birth,
        death=record.death,
        countries=tuple(sorted(citizenship.qids)) if citizenship else (),
        identifiers=tuple(record.identifiers.items()),
        article=record.wikipedia,
        qid=record.qid,
        respelling=subject.respelling,
    )


def _variants(names: Sequence[Name]) -> tuple[str, ...]:
    guesses = []
    for name in names:
        first, *rest = core = name.search_words
        if len(core) > 2:
            guesses += [f"{first} {core[-1]}", f"{first} {core[-2]}", f"{core[-2]} {core[-1]}"]
            guesses += [" ".join([first + rest[0], *rest[1:]]), " ".join([*core[:-2], core[-2] + core[-1]])]
        if rest:
            # The family name may stand at either end.
            for given, family in ((first, rest[-1]), (rest[-1], first)):
                guesses += [f"{other} {family}" for other in likely_forms(given)[: 4 if given in given_names() else 1]]
    return tuple(dict.fromkeys(guesses))
