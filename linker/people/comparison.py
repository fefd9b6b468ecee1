"""One row against one item: the model's features, and the same findings in words."""

from msgspec import Struct

from entities.entity import Entity
from entities.names.name import Name
from entities.properties import CITIZENSHIP
from entities.source import Found
from linker.model import Features, Weights, score
from linker.people.date_evidence import compare_dates
from linker.people.fact_evidence import compare_facts
from linker.people.glossary import Glossary
from linker.people.name_evidence import compare_names
from linker.people.name_features import note_rarity
from linker.people.rarity import Rarity, Shared
from linker.people.subject import Subject
from linker.results import Evidence, Verdict

_USUAL_GAIN = 0.5  # where the source cannot count by country
_MOST_GAIN = 4.0


class Comparison(Struct, gc=False):
    person: Entity
    features: Features
    evidence: list[Evidence]  # the name's comes first
    score: float
    name: Name | None  # the item's name that fits best

    @property
    def name_verdict(self) -> Verdict:
        return self.evidence[0].verdict

    @property
    def agrees_in_all(self) -> bool:
        """In the name, and in every other fact that the row has, of which there is at least one."""
        asked = [one.verdict for one in self.evidence if one.ours]
        return len(asked) > 1 and set(asked) == {Verdict.AGREES}


class Comparer(Struct, frozen=True):
    rarity: Rarity
    glossary: Glossary
    weights: Weights

    def compare(self, subject: Subject, person: Entity, found: Found) -> Comparison:
        name = compare_names(subject, person, self.rarity, self.weights)
        features: Features = {"any_candidate": 1.0, **name.features}
        evidence = [name.evidence, *compare_dates(subject.record, person, features)]
        evidence += compare_facts(subject, person, self.glossary, features)
        if name.shared and CITIZENSHIP.kind in subject.facts:
            self._note_rarity_at_home(subject, person, name.shared, features)
        if person.qid in (found.by_article, found.by_qid):
            evidence.append(_verify_supplied(subject, person.qid == found.by_qid, evidence, features))
        if "row_has_more" in features and "item_has_more" not in features and is_colleague(features):
            features["short_form_borne_out"] = 1
        if "replaced_word" in features and "both_early_years" in features:
            features["renamed_early"] = features["both_early_years"]
        return Comparison(person, features, evidence, score(features, self.weights), name.theirs)

    def _note_rarity_at_home(self, subject: Subject, person: Entity, shared: Shared, features: Features) -> None:
        ours, is_at_home = subject.facts[CITIZENSHIP.kind].qids, "citizenship_agrees" in features
        if not ours:
            return
        everywhere = self.rarity.of([surprise for _, surprise in shared])
        at_home = self.rarity.among_citizens(min(ours.intersection(person.citizenships) or ours), shared)
        gain = _USUAL_GAIN if at_home is None else max(-_MOST_GAIN, min(at_home - everywhere, _MOST_GAIN))
        if gain < 0:
            # Words that go together in the row's country are no rare name, whoever bears them.
            note_rarity(features, everywhere + gain)
        elif is_at_home:
            features["rarer_at_home"] = gain


def is_colleague(features: Features) -> bool:
    """Whether the item has the row's country and occupation."""
    return "occupation_agrees" in features and ("citizenship_agrees" in features or "citizenship_close" in features)


def _verify_supplied(subject: Subject, is_qid: bool, evidence: list[Evidence], features: Features) -> Evidence:
    """A supplied link counts only where something else bears it out: columns slip, and links lead to relatives."""
    record = subject.record
    field, text = ("qid", record.qid) if is_qid or not record.wikipedia else ("wikipedia", record.wikipedia.title)
    dates = {one.verdict for one in evidence if one.field in {"birth", "death"}}
    if evidence[0].verdict is not Verdict.CONFLICTS:
        features["supplied_link"] = 1
        return Evidence(field, Verdict.AGREES, text, text)
    if Verdict.AGREES in dates and dates.isdisjoint({Verdict.CONFLICTS, Verdict.CLOSE}):
        features["supplied_link_to_other_name"] = 1
        return Evidence(field, Verdict.CLOSE, text, evidence[0].theirs)
    return Evidence(field, Verdict.UNKNOWN, text, evidence[0].theirs)
