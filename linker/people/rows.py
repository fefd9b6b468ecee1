"""Whether two rows are one person, by the model that links a row to an item. It asks no source."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache, cached_property
from typing import NamedTuple

from rapidfuzz.fuzz import token_sort_ratio

from catalogues.record import Record
from entities.entity import Entity
from entities.identifiers import KNOWN
from entities.names.folding import words
from entities.properties import CITIZENSHIP, GENDER
from entities.source import Found
from linker.model import read_weights
from linker.people import WEIGHTS_FILE
from linker.people.comparison import Comparer, Comparison
from linker.people.decision import blocks_new, probabilities
from linker.people.glossary import Glossary
from linker.people.name_evidence import compare_names
from linker.people.rarity import Rarity, Tabled
from linker.people.subject import Subject, make_subject
from linker.results import Verdict
from linker.terms.built_in import rank_citizenship, rank_gender

_RANKERS = ((CITIZENSHIP, cache(rank_citizenship)), (GENDER, cache(rank_gender)))
_SIMILAR_NAME = 60  # in points of rough similarity, out of 100


class Tie(StrEnum):
    """Workspaces store these."""

    JOINED = "joined"  # one person, on an identifier, an article or a Q-id
    ALIKE = "alike"  # only a reviewer can tell
    CORRECTED = "corrected"  # one row left its table as the other arrived


class Resemblance(NamedTuple):
    tie: Tie
    reason: str


class Row:
    """A record, made ready for comparison only as far as is needed."""

    def __init__(self, record: Record) -> None:
        self.record = record.with_likely_dates()

    @cached_property
    def subject(self) -> Subject:
        record = self.record
        terms = [ranking for fact, rank in _RANKERS for text in record.texts(fact.id) if (ranking := rank(text))]
        return make_subject(record, terms, {})

    @cached_property
    def as_item(self) -> Entity:
        record, facts, names = self.record, self.subject.facts, self.subject.names
        label, *aliases = [name.text for name in names if not name.doubtful] or [record.name]
        return Entity(
            "Q0",
            label,
            aliases=tuple(aliases),
            births=(record.birth,) if record.birth else (),
            deaths=(record.death,) if record.death else (),
            values={fact.id: tuple(sorted(facts[fact.kind].qids)) for fact, _ in _RANKERS if fact.kind in facts},
            identifiers=tuple(record.identifiers.items()),
        )


def resemblance(one: Row, other: Row) -> Resemblance | None:
    """None if the linker, offered one as an item, would call the other new."""
    ours, theirs = one.record, other.record
    if ours.qid and theirs.qid:
        return Resemblance(Tie.JOINED, "the same Q-id") if ours.qid == theirs.qid else None
    if not (one.subject.names and other.subject.names):
        return None
    comparer = _comparer()
    comparison = comparer.compare(one.subject, other.as_item, Found())
    if link := _shared_link(ours, theirs):
        # A column may have slipped, and a couple may share an article.
        fits = not any(piece.verdict is Verdict.CONFLICTS for piece in comparison.evidence)
        if fits or ours.wikipedia != theirs.wikipedia or not ours.wikipedia:
            return Resemblance(Tie.JOINED if fits else Tie.ALIKE, f"the same {link}")
    (chance,) = probabilities([comparison], set(), 0, comparer.weights)
    return Resemblance(Tie.ALIKE, _in_words(comparison)) if blocks_new(comparison, chance) else None


def may_be_corrected(gone: Record, arrived: Record, shares_a_cell: bool) -> bool:
    """Whether a row that has arrived may be one that has left its table, with another name or date."""
    old, new = words(gone.name), words(arrived.name)
    same_life = bool(gone.birth or gone.death) and (gone.birth, gone.death) == (arrived.birth, arrived.death)
    signs = (same_life, gone.row == arrived.row, not set(old).isdisjoint(new))
    return shares_a_cell or sum(signs) > 1 or token_sort_ratio(" ".join(old), " ".join(new)) >= _SIMILAR_NAME


def bears_a_name(record: Record, names: Iterable[str]) -> bool:
    """Whether one of these names is one of the row's, give or take what the linker allows."""
    subject, names = make_subject(record, (), {}), tuple(filter(None, names))
    if not (subject.names and names):
        return False
    comparer = _comparer()
    fit = compare_names(subject, Entity("Q0", aliases=names), comparer.rarity, comparer.weights)
    is_one_word = "one_word_only" in fit.features and fit.evidence.verdict is not Verdict.AGREES
    return fit.evidence.verdict in (Verdict.AGREES, Verdict.CLOSE) and not is_one_word


def _shared_link(one: Record, other: Record) -> str:
    for prop, value in one.identifiers.items():
        if other.identifiers.get(prop) == value:
            return f"{KNOWN[prop].name if prop in KNOWN else prop} identifier"
    return "Wikipedia article" if one.wikipedia and one.wikipedia == other.wikipedia else ""


def _in_words(comparison: Comparison) -> str:
    name = "the same name" if comparison.name_verdict is Verdict.AGREES else "a like name"
    dates = {one.verdict for one in comparison.evidence if one.field in ("birth", "death")} - {Verdict.UNKNOWN}
    if dates == {Verdict.AGREES}:
        return f"{name} and the same dates"
    return f"{name} and nearly the same dates" if dates and Verdict.CONFLICTS not in dates else name


@cache
def _comparer() -> Comparer:
    return Comparer(Rarity(Tabled()), Glossary(lambda qids: {}), read_weights(WEIGHTS_FILE))
