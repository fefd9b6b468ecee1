"""Compares everything but names and dates. Ethnic group is never evidence."""

from functools import cache, lru_cache

from entities.countries import Relation, relation
from entities.entity import Entity
from entities.genders import gender_group
from entities.names.folding import words
from entities.properties import CITIZENSHIP, GENDER, OCCUPATION, comparable, property_of
from linker.model import Features, read_weights
from linker.people import WEIGHTS_FILE
from linker.people.glossary import Glossary
from linker.people.subject import Linked, Subject
from linker.results import Evidence, Verdict

_STEM = 6


def compare_facts(subject: Subject, person: Entity, glossary: Glossary, features: Features) -> list[Evidence]:
    evidence = []
    for kind, fact in subject.facts.items():
        counts_as = property_of(kind).evidence
        if not counts_as:
            continue
        if kind == CITIZENSHIP.kind:
            values, verdict = person.citizenships, _citizenship(fact.qids, person.citizenships)
        elif kind == GENDER.kind:
            values, verdict = person.genders, _gender(fact.qids, person.genders)
        elif kind == OCCUPATION.kind:
            values, verdict = person.occupations, _occupation(fact, person, glossary)
        else:
            # People have many fields and institutions and an item lists few, so another one is no conflict.
            shared = fact.qids.intersection(person.of(*comparable(kind)))
            values = tuple(dict.fromkeys([label for qid, label in fact.labels if qid in shared]))
            verdict = Verdict.AGREES if shared else Verdict.UNKNOWN
        if (feature := f"{counts_as}_{verdict}") in _weighed():
            features[feature] = 1
        ours = f"{fact.text} (hint)" if fact.is_hint else fact.text
        evidence.append(Evidence(kind, verdict, ours, ", ".join(glossary.labels(values))))
    if subject.record.identifiers:
        evidence += _identifiers(subject.record.identifiers, person, features)
    if subject.record.notes:
        evidence += _notes(subject.record.notes, person, glossary, features)
    return evidence


@cache
def _weighed() -> frozenset[str]:
    """Evidence that has no weight yet is only shown."""
    return frozenset(read_weights(WEIGHTS_FILE))


@lru_cache(maxsize=1 << 12)
def _citizenship(ours: frozenset[str], theirs: tuple[str, ...]) -> Verdict:
    relations = {relation(one, other) for one in ours for other in theirs}
    if Relation.SAME in relations:
        return Verdict.AGREES
    if Relation.RELATED in relations:
        return Verdict.CLOSE
    return Verdict.CONFLICTS if relations == {Relation.DIFFERENT} else Verdict.UNKNOWN


@lru_cache(maxsize=1 << 8)
def _gender(ours: frozenset[str], theirs: tuple[str, ...]) -> Verdict:
    if len(ours) != 1 or not theirs:
        return Verdict.UNKNOWN
    return Verdict.AGREES if gender_group(*ours) in map(gender_group, theirs) else Verdict.CONFLICTS


def _occupation(fact: Linked, person: Entity, glossary: Glossary) -> Verdict:
    held = person.occupations
    if not fact.qids.isdisjoint(held) or not fact.qids.isdisjoint(glossary.broader(held)):
        return Verdict.AGREES
    if not glossary.broader(fact.qids).isdisjoint(held) or _stems(fact.text) & _stems_of(person, glossary):
        return Verdict.CLOSE
    return Verdict.CONFLICTS if held and fact.qids else Verdict.UNKNOWN


def _identifiers(ours: dict[str, str], person: Entity, features: Features) -> list[Evidence]:
    evidence = []
    for prop, value in ours.items():
        theirs = [other for other_prop, other in person.identifiers if other_prop == prop]
        if value.replace(" ", "") in [other.replace(" ", "") for other in theirs]:
            verdict, theirs = Verdict.AGREES, [value]
        else:
            verdict = Verdict.CONFLICTS if theirs else Verdict.UNKNOWN
        if theirs:
            features[f"identifier_{verdict}"] = 1
        evidence.append(Evidence("identifier", verdict, f"{prop} {value}", f"{prop} {theirs[0]}" if theirs else ""))
    return evidence


def _notes(notes: str, person: Entity, glossary: Glossary, features: Features) -> list[Evidence]:
    noted = _stems(notes)
    shared = [label for label in glossary.labels(person.occupations) if _stems(label) & noted]
    if not shared:
        return []
    features["notes_agree"] = 1
    return [Evidence("notes", Verdict.AGREES, shared[0], shared[0])]


def _stems_of(person: Entity, glossary: Glossary) -> frozenset[str]:
    return _stems(" ".join([person.description, *glossary.labels(person.occupations)]))


@lru_cache(maxsize=1 << 12)
def _stems(text: str) -> frozenset[str]:
    """Enough of each long word for 'physics' to meet 'physicist'."""
    return frozenset([word[:_STEM] for word in words(text) if len(word) >= _STEM - 1])
