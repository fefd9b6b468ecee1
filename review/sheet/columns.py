"""An entry in words, as one line of a review file. Pure."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from catalogues.record import Record
from entities.properties import BIRTH, DEATH, FLORUIT, OCCUPATION
from linker.results import CANDIDATES_SHOWN, Candidate
from review.model.entry import Entry
from review.model.log import How
from review.model.names import name_doubts
from review.model.unsourced import needs_source_for
from review.model.wording import reviews_in_words
from review.sheet.marks import Check, Marks, marks_of, one_line
from review.sheet.names import Names, names_of
from review.sheet.shown import shown_of
from review.store.counts import State
from workspace.output.plurals import counted

CANDIDATE_COLUMNS = tuple(f"candidate_{rank}" for rank in range(1, CANDIDATES_SHOWN + 1))
HEADER = (
    *("id", "catalogue", "row", "kind", "mention", "birth", "death", "occupation", "facts", "status", "suggestion"),
    *CANDIDATE_COLUMNS,
    *("sensitive_facts", "needs_source_for", "reviews"),
    *Marks._fields,
    *Names._fields,
    "check",
)
PART = " | "
LONGEST_CELL = 2000

Cells = list[str | int]


def cells_of(entry: Entry, item_url: Callable[[str], str]) -> Cells:
    record, shown = entry.record, shown_of(entry)
    if entry.is_person:
        facts = PART.join(_other_facts(record))
        sensitive = PART.join(f"{name}: {value}" for name, value in entry.to_approve.items())
    else:
        rows = counted(entry.uses, "row")
        facts, sensitive = f"Decided once, for {rows}{record.name and f', such as {record.name}'}", ""
    candidates = [_candidate(one, item_url(one.qid), one.qid in entry.found_by_bot) for one in entry.ranking.candidates]
    candidates += [""] * (CANDIDATES_SHOWN - len(candidates))
    words = [entry.mention, *shown, facts, _status(entry), entry.ranking.suggestion, *candidates, sensitive]
    marks, names = marks_of(entry), names_of(entry)
    return [
        *(entry.id, one_line(entry.catalogue), entry.row, str(entry.kind)),
        *(one_line(text[:LONGEST_CELL]) for text in words),
        needs_source_for(entry),
        one_line(PART.join(reviews_in_words(entry))[:LONGEST_CELL]),
        *(cell or "" for cell in (*marks, *names)),
        str(Check(entry.stamp, len(entry.log), marks.digest, names.digest, entry.sources_stamp, shown.digest)),
    ]


def _status(entry: Entry) -> str:
    state = str(entry.state)
    if entry.state == State.NEW and not entry.is_person:
        state = "left out"
    if entry.state == State.LINKED and entry.decision:
        bulk = " in bulk" if entry.decision.how == How.BULK else ""
        state = f"linked{bulk} to {entry.decision.label or entry.decision.qid}"
    doubts = name_doubts(entry.naming) if entry.is_person and entry.state not in (State.LINKED, State.ASKED) else []
    return PART.join(filter(None, (state, entry.reason, *doubts)))


def _other_facts(record: Record) -> Iterator[str]:
    article, described = record.wikipedia, defaultdict(list)
    for one in record.statements:
        # Some have columns of their own, and what is always sensitive is shown where it is approved.
        if one.definition not in (BIRTH, DEATH, FLORUIT, OCCUPATION) and one.definition.sensitive != "always":
            described[one.name].append(str(one))
    facts = {
        "also called": ", ".join(record.also_called),
        "at work": record.flourished or record.active,
        **{name: ", ".join(texts) for name, texts in described.items()},
        "Wikipedia": article and f"{article.language}:{article.title}",
        "Q-id": record.qid,
        "source": record.source_url,
        "notes": record.notes,
    }
    return (f"{name}: {value}" for name, value in facts.items() if value)


def _candidate(candidate: Candidate, address: str, is_from_bot: bool) -> str:
    """The address comes last, where the workbook looks for it."""
    parts = (
        f"{candidate.label or candidate.qid}{candidate.dates and f' ({candidate.dates})'}",
        candidate.description,
        ", ".join(candidate.occupations),
        "found by the bot: see status" if is_from_bot else f"{_chance(candidate.probability)} likely",
        ", ".join(map(str, candidate.evidence)),
        candidate.duplicate_of and f"may be a duplicate of {candidate.duplicate_of}",
    )
    return PART.join(filter(None, parts))[: LONGEST_CELL - len(address) - len(PART)] + PART + address


def _chance(probability: float) -> str:
    return "under 1%" if probability < 0.01 else "over 99%" if probability > 0.99 else f"{probability:.0%}"
