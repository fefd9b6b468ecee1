"""From a row's comparisons to probabilities and a suggestion."""

from collections.abc import Sequence
from math import exp, log1p

from entities.entity import Entity
from entities.names.findable import chance_to_find
from entities.names.name import Script, script_of
from linker.model import Features, Weights
from linker.people.alignment import align
from linker.people.comparison import Comparison, is_colleague
from linker.people.likeness import LOOSE, Likeness
from linker.people.subject import Subject
from linker.results import Evidence, Suggestion, Verdict, rounded

SURE_OF_MATCH = 0.94
SURE_OF_NONE = 0.96
# The chance that two items which fit a row well, and each other, are nevertheless two people.
_TWINS_ARE_TWO = 0.08
_FAINT_CHANCE = 0.001
_SMALL_CHANCE = 0.01
_RARE_NAME = 2.0  # as the feature rare_name counts: one chance in seven that anyone else bears it
_FEW_BEARERS = 1.0  # as the feature common_name counts them: up to three
_COMMON_NAME = 3.0  # likewise: twenty
_LEAST_FINDABLE = 0.7
_FITS_WELL = 1.5
_GUESSED_WORDS = {Likeness.PET_FORM, Likeness.OTHER_ENDING, Likeness.FAINT, "other_accents", "doubtful_reading"}
_PROOFS = {"birth_day", "birth_day_near", "death_day", "both_years", "identifier_agrees", "supplied_link"}
_IDENTIFYING_FIELDS = {"birth", "death", "identifier", "qid", "wikipedia"}
_FIRM_FIELDS = {"name", "birth", "death", "active", "lifetime", "gender", "identifier"}


def namesake_doubt(comparisons: Sequence[Comparison], namesakes: int) -> float:
    """Where many bear the name, so may many who have no item: the value of the feature `namesakes`."""
    return log1p(max(namesakes, sum([one.name_verdict is Verdict.AGREES for one in comparisons]), 1) - 1)


def twins_of_first(ranked: Sequence[Comparison]) -> set[str]:
    """The candidates that look like a second item for the first one's person."""
    if len(ranked) < 2 or ranked[1].score < _FITS_WELL or _has_firm_conflict(ranked[0]):
        return set()
    return {
        other.person.qid
        for other in ranked[1:]
        if other.score >= _FITS_WELL
        and not _has_firm_conflict(other)
        and _may_be_one(ranked[0].person, other.person)
        and _have_one_name(ranked[0], other)
    }


def probabilities(ranked: Sequence[Comparison], twins: set[str], namesakes: int, weights: Weights) -> list[float]:
    """Normalised together with "none of these", whose score is 0. A twin takes little from the first."""
    shift = weights["namesakes"] * namesake_doubt(ranked, namesakes)
    odds = [exp(one.score + shift) * (_TWINS_ARE_TWO if one.person.qid in twins else 1) for one in ranked]
    total = 1 + sum(odds)
    return [rounded(one / total) for one in odds]


def suggest(
    subject: Subject, ranked: Sequence[Comparison], chances: Sequence[float], twins: set[str], saw_all: bool
) -> Suggestion:
    """`saw_all` is false where the source holds people of this name whom it did not return."""
    if ranked and chances[0] >= SURE_OF_MATCH and not _leaves_doubt(ranked[0]):
        # A match must hold even if the twins turn out to be two people.
        doubt = sum([chance for one, chance in zip(ranked, chances, strict=True) if one.person.qid in twins])
        return Suggestion.MATCH if chances[0] / (1 + doubt / _TWINS_ARE_TWO) >= SURE_OF_MATCH else Suggestion.UNSURE
    if 1 - sum(chances) < SURE_OF_NONE or not saw_all or not is_findable(subject):
        return Suggestion.UNSURE
    return Suggestion.UNSURE if any(map(blocks_new, ranked, chances, strict=False)) else Suggestion.NEW


def blocks_new(comparison: Comparison, chance: float) -> bool:
    """Whether someone must look at this candidate before an item is created, however low it scores."""
    return (
        chance > 1 - SURE_OF_NONE
        or _may_be_the_person(comparison.evidence)
        or (_may_be_renamed(comparison.features, chance) and not _has_other_conflict(comparison.evidence))
        or (chance >= _SMALL_CHANCE and comparison.name_verdict is Verdict.AGREES)  # the conflicting fact may be wrong
        or _is_rare_namesake(comparison)
    )


def _is_rare_namesake(comparison: Comparison) -> bool:
    """The very name, which few bear. The dates may be a catalogue's placeholders, so they rule nothing out."""
    features = comparison.features
    is_rare = features.get("rare_name", 0) > _RARE_NAME and "one_word_only" not in features
    return is_rare and comparison.name_verdict is Verdict.AGREES and "doubtful_reading" not in features


def _may_be_the_person(evidence: Sequence[Evidence]) -> bool:
    verdicts = {one.field: one.verdict for one in evidence}
    if any(one.field == "identifier" and one.verdict is Verdict.AGREES for one in evidence):
        return True
    fits = verdicts.get("name") in (Verdict.AGREES, Verdict.CLOSE) or "qid" in verdicts
    return fits and not _has_other_conflict(evidence)


def _may_be_renamed(features: Features, chance: float) -> bool:
    """A byname, a married name or a pet name unknown to us: something rare is shared."""
    shares_a_word = "other_name" not in features
    if shares_a_word and "both_years" in features and LOOSE.isdisjoint(features):
        return True
    shares_rare_word = "replaced_word" in features and features.get("common_name", 0) < _FEW_BEARERS
    is_borne_out = "citizenship_agrees" in features or "birth_year" in features
    return chance >= _FAINT_CHANCE and (
        (shares_rare_word and is_borne_out)
        or (shares_a_word and is_colleague(features) and _is_rare_at_home(features))
        or features.get("both_early_years", 0) > 0
        or (shares_a_word and (features.get("early_date", 0) > 0 or "birth_day" in features))
    )


def _is_rare_at_home(features: Features) -> bool:
    return features.get("common_name", 0) - features.get("rarer_at_home", 0) < _FEW_BEARERS


def _has_other_conflict(evidence: Sequence[Evidence]) -> bool:
    return any(one.verdict is Verdict.CONFLICTS and one.field not in {"name", "occupation"} for one in evidence)


def _leaves_doubt(comparison: Comparison) -> bool:
    """However high it scores."""
    if not comparison.person.is_person:
        return True  # its item does not say what it is
    return _has_firm_conflict(comparison) or _is_guess(comparison) or _may_be_a_namesake(comparison.evidence)


def _has_firm_conflict(comparison: Comparison) -> bool:
    """Wikidata's citizenships and occupations are often partial, and a birthday outweighs one changed word."""
    features = comparison.features
    is_renamed = "birth_day" in features and features.get("rare_name", 0) > 0 and "other_ordinal" not in features
    is_identified = "identifier_agrees" in features and "other_name" not in features
    firm_fields = _FIRM_FIELDS - {"name"} if is_renamed or is_identified else _FIRM_FIELDS
    return any(one.verdict is Verdict.CONFLICTS and one.field in firm_fields for one in comparison.evidence)


def _may_be_a_namesake(evidence: Sequence[Evidence]) -> bool:
    """Something conflicts, and no date, identifier or link bears the name out."""
    fitting = {one.field for one in evidence if one.verdict in (Verdict.AGREES, Verdict.CLOSE)}
    return fitting.isdisjoint(_IDENTIFYING_FIELDS) and any(one.verdict is Verdict.CONFLICTS for one in evidence)


def _is_guess(comparison: Comparison) -> bool:
    """A word that may as well be another name, such as a pet form, needs more than one year to bear it out."""
    features = comparison.features
    # In many traditions a child's name is a given name before the father's whole name.
    may_be_kin = "spare_first_word" in features and not {"surname_moved", "words_shuffled"} & features.keys()
    return (may_be_kin or not _GUESSED_WORDS.isdisjoint(features)) and _PROOFS.isdisjoint(features)


def chance_to_be_found(subject: Subject) -> float:
    """That a search finds the person's item if it has their name in another form only."""
    record = subject.record
    is_dated = bool(record.birth and (record.birth.day or record.death))
    return max([chance_to_find(name.text, is_dated) for name in subject.names], default=0.0)


def is_findable(subject: Subject) -> bool:
    return chance_to_be_found(subject) >= _LEAST_FINDABLE


def is_worth_a_look(comparison: Comparison, chance: float) -> bool:
    """False for a candidate whom nobody could take for the person."""
    if chance >= _FAINT_CHANCE or blocks_new(comparison, chance):
        return True
    features = comparison.features
    if comparison.name_verdict is Verdict.AGREES:
        return True  # a reviewer who searches would find this namesake, and should see why it was set aside
    if any(one.field in ("qid", "wikipedia") for one in comparison.evidence):
        return True  # the row points here, and the reviewer should see that it is wrong
    if script_of(comparison.evidence[0].ours) is Script.UNSPELLED:
        return not _has_other_conflict(comparison.evidence)  # a reader of that script sees more than the linker
    shares_little = "other_name" in features or features.get("common_name", 0) > _COMMON_NAME
    return not (shares_little or _has_other_conflict(comparison.evidence))


def _have_one_name(one: Comparison, other: Comparison) -> bool:
    if one.name_verdict is other.name_verdict is Verdict.AGREES:
        return True
    if not (one.name and other.name):
        return False
    pairs, left, other_left = align(one.name, other.name)
    return not (left and other_left) and all(pair.likeness not in LOOSE for pair in pairs)


def _may_be_one(one: Entity, other: Entity) -> bool:
    if other.qid in one.of("P1889") or one.qid in other.of("P1889"):  # different from
        return False
    for ours, theirs in ((one.births, other.births), (one.deaths, other.deaths)):
        if ours and theirs and not any(date.agrees_with(rival) for date in ours for rival in theirs):
            return False
    if {site for site, _ in one.articles} & {site for site, _ in other.articles}:
        return False  # one Wikipedia has an article on each
    return all(
        not (ours and theirs) or bool(set(ours) & set(theirs))
        for ours, theirs in ((one.genders, other.genders), (one.citizenships, other.citizenships))
    )
