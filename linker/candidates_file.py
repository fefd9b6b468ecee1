"""Links as the lines of the candidates file."""

from collections.abc import Iterable, Iterator

from entities.properties import OCCUPATION
from linker.results import Candidate, Link, Ranking

COLUMNS = ("row", "kind", "mention", "suggestion", "rank", "qid", "label", "description", "probability", "evidence")

CandidateLine = tuple[int, str, str, str, int | None, str, str, str, float | None, str]


def candidate_rows(links: Iterable[Link]) -> Iterator[CandidateLine]:
    for link in links:
        if link.person:
            yield from _lines(link.record.row, link.person)
        for term in link.terms:
            if term.kind == OCCUPATION.kind:
                yield from _lines(link.record.row, term)


def evidence_text(candidate: Candidate) -> str:
    twin = [f"possible duplicate of {candidate.duplicate_of}"] if candidate.duplicate_of else []
    return "; ".join([*map(str, candidate.evidence), *twin])


def _lines(row: int, ranking: Ranking) -> Iterator[CandidateLine]:
    mention = (row, ranking.kind, ranking.mention, ranking.suggestion.value)
    if not ranking.candidates:
        yield (*mention, None, "", "", "", None, ranking.note)
    for rank, one in enumerate(ranking.candidates, 1):
        note = f". {ranking.note}" if ranking.note and rank == 1 else ""
        yield (*mention, rank, one.qid, one.label, one.description, one.probability, evidence_text(one) + note)
