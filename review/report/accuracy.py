"""How often the linker was right: the table of Shaik et al., and how far its suggestions can be trusted."""

from collections.abc import Sequence

from msgspec import Struct

from entities.properties import OCCUPATION, PERSON, Kind, in_order
from linker.results import Suggestion
from review.report.judgement import Judgement, Outcome
from review.report.rates import Bin, Rate, calibration, calibration_error, rate

ALWAYS_SHOWN = (PERSON, OCCUPATION.kind)
CALIBRATION_BINS = 10
EVEN_ODDS = 0.5


class Accuracy(Struct, frozen=True):
    """The first three rates are among those that have an item; `absent` is among all."""

    kind: Kind
    decisions: int
    correct: Rate
    ranking_error: Rate
    generation_error: Rate
    absent: Rate


class Reliability(Struct, frozen=True):
    """For persons."""

    decided_right: Rate
    settled: Rate
    wrong_links: Rate
    duplicates: Rate
    calibration_error: float | None
    calibration: list[Bin]


class Mistake(Struct, frozen=True):
    catalogue: str
    row: int
    kind: Kind
    mention: str
    errors: list[str]
    suggestion: Suggestion
    first_qid: str
    first_label: str
    probability: float
    right_qid: str  # empty: there is no item
    right_rank: int | None
    reviewer: str


def accuracy(judgements: Sequence[Judgement]) -> list[Accuracy]:
    by_kind: dict[Kind, list[Judgement]] = {
        kind: [] for kind in in_order({*ALWAYS_SHOWN, *(one.kind for one in judgements)})
    }
    for judgement in judgements:
        by_kind[judgement.kind].append(judgement)
    return [_accuracy(kind, among) for kind, among in by_kind.items()]


def _accuracy(kind: Kind, among: Sequence[Judgement]) -> Accuracy:
    linked = [judgement for judgement in among if judgement.qid]
    return Accuracy(
        kind,
        len(among),
        correct=rate(linked, lambda judgement: judgement.is_hit),
        ranking_error=rate(linked, lambda judgement: judgement.outcome == Outcome.RANKING_ERROR),
        generation_error=rate(linked, lambda judgement: judgement.outcome == Outcome.GENERATION_ERROR),
        absent=rate(among, lambda judgement: not judgement.qid),
    )


def reliability(people: Sequence[Judgement]) -> Reliability:
    bins = calibration(people, CALIBRATION_BINS)
    return Reliability(
        decided_right=rate(people, lambda person: person.is_hit if person.score >= EVEN_ODDS else not person.qid),
        settled=rate(people, lambda person: person.ranking.suggestion in (Suggestion.MATCH, Suggestion.NEW)),
        wrong_links=wrong_links(people),
        duplicates=rate(_suggested(people, Suggestion.NEW), lambda person: bool(person.qid)),
        calibration_error=calibration_error(bins),
        calibration=bins,
    )


def wrong_links(people: Sequence[Judgement]) -> Rate:
    return rate(_suggested(people, Suggestion.MATCH), lambda person: not person.is_hit)


def _suggested(people: Sequence[Judgement], suggestion: Suggestion) -> list[Judgement]:
    return [person for person in people if person.ranking.suggestion == suggestion]


def mistakes(judgements: Sequence[Judgement]) -> list[Mistake]:
    """People before terms, and first those that would have done harm without review."""
    found = [_mistake(judgement, errors) for judgement in judgements if (errors := _errors(judgement))]
    harmful = (Suggestion.MATCH, Suggestion.NEW)
    return sorted(found, key=lambda m: (m.kind != PERSON, m.suggestion not in harmful, m.catalogue, m.row))


def _errors(judgement: Judgement) -> list[str]:
    if judgement.is_hit and judgement.ranking.suggestion != Suggestion.NEW:
        return []
    suggestion, outcome = judgement.ranking.suggestion, judgement.outcome
    errors = {
        "wrong link": suggestion == Suggestion.MATCH,
        "missed link": suggestion == Suggestion.NEW and outcome != Outcome.ABSENT,
        outcome.value: outcome in (Outcome.RANKING_ERROR, Outcome.GENERATION_ERROR),
    }
    return [name for name, made in errors.items() if made]


def _mistake(judgement: Judgement, errors: list[str]) -> Mistake:
    first = next(iter(judgement.ranking.candidates), None)
    return Mistake(
        catalogue=judgement.catalogue,
        row=judgement.row,
        kind=judgement.kind,
        mention=judgement.ranking.mention,
        errors=errors,
        suggestion=judgement.ranking.suggestion,
        first_qid=first.qid if first else "",
        first_label=first.label if first else "",
        probability=judgement.score,
        right_qid=judgement.qid,
        right_rank=judgement.rank,
        reviewer=judgement.reviewer,
    )
