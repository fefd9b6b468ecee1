"""Turns the comparisons of one text into a ranking for a row."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from entities.properties import Kind, may_match_unseen
from linker.model import Features, Weights, score
from linker.results import CANDIDATES_SHOWN, Candidate, Evidence, Ranking, Suggestion, Verdict, rounded
from linker.terms.named.comparison import Comparison
from linker.terms.named.row import Row

MATCH_FROM = 0.94  # as for people
_RIVAL_FROM = 0.15  # the share of a namesake from which the text itself does not decide
# People emigrate and study abroad. Their country may choose among equals, but an American's "Vienna" needs a reviewer.
_MOST_OVERTURNED = 4.0  # times the odds


class Weighed(NamedTuple):
    comparison: Comparison
    probability: float
    odds_by_text: float  # without the row


class Judged(NamedTuple):
    """A ranking, and what says for which rows one decision may hold."""

    ranking: Ranking
    has_namesakes: bool = False  # several items bear the name, and the rest of the text fits them
    is_torn: bool = False  # between two of those

    @property
    def first(self) -> str:
        return self.ranking.candidates[0].qid if self.ranking.candidates else ""


def row_features(comparison: Comparison, row: Row) -> Features:
    """The row's country counts only where the text names none itself."""
    features: Features = {"not in the person's lifetime": 1} if row.misses(comparison.item) else {}
    if row.countries and comparison.countries and comparison.place not in (Verdict.AGREES, Verdict.CONFLICTS):
        is_inside = not row.countries.isdisjoint(comparison.countries)
        features["in the row's country" if is_inside else "outside the row's country"] = 1
    return features


def judge(kind: Kind, text: str, comparisons: Sequence[Comparison], row: Row, weights: Weights) -> Judged:
    by_text = [math.exp(one.score) for one in comparisons]
    odds = [
        own * math.exp(score(row_features(one, row), weights)) for one, own in zip(comparisons, by_text, strict=True)
    ]
    total = 1 + sum(odds)
    weighed = [Weighed(one, odds[place] / total, by_text[place]) for place, one in enumerate(comparisons)]
    weighed.sort(key=lambda one: (-one.probability, int(one.comparison.item.qid[1:])))
    candidates = tuple(_candidate(text, one, row) for one in weighed[:CANDIDATES_SHOWN])
    namesakes = [one for one in weighed if one.comparison.is_same_name and one.comparison.place != Verdict.CONFLICTS]
    is_torn = len(namesakes) > 1 and namesakes[1].probability >= _RIVAL_FROM * sum(one.probability for one in weighed)
    if weighed and weighed[0].probability >= MATCH_FROM:
        note = _doubt(kind, weighed, row)
        suggestion = Suggestion.UNSURE if note else Suggestion.MATCH
    else:
        note, suggestion = "Several items have this name." if is_torn else "", Suggestion.UNSURE
    return Judged(Ranking(kind, text, suggestion, candidates, note), len(namesakes) > 1, is_torn)


def _doubt(kind: Kind, weighed: Sequence[Weighed], row: Row) -> str:
    """Why a likely first candidate is still no match; empty if it is one."""
    first = weighed[0]
    if not may_match_unseen(kind):
        return "A fact of this kind is always reviewed."
    if first.comparison.doubt:
        return first.comparison.doubt
    if row.misses(first.comparison.item):
        return "The item did not exist in the person's lifetime."
    if max(one.odds_by_text for one in weighed) > _MOST_OVERTURNED * first.odds_by_text:
        return "The row speaks for this item, but the text usually means another."
    return ""


def _candidate(text: str, weighed: Weighed, row: Row) -> Candidate:
    comparison = weighed.comparison
    item = comparison.item
    evidence = [Evidence("name", Verdict.AGREES if comparison.is_same_name else Verdict.CLOSE, text, comparison.name)]
    if comparison.place:
        evidence.append(Evidence("place", comparison.place, text, comparison.lies_in))
    for feature in row_features(comparison, row):
        if feature == "not in the person's lifetime":
            years = f"{item.began or ''}–{item.ended or ''}"
            evidence.append(Evidence("years", Verdict.CONFLICTS, f"{row.first_year}–{row.last_year}", years))
        else:
            verdict = Verdict.AGREES if feature == "in the row's country" else Verdict.UNKNOWN
            evidence.append(Evidence("country", verdict, ", ".join(row.states), comparison.lies_in))
    description = item.description or (comparison.lies_in and f"in {comparison.lies_in}")
    return Candidate(item.qid, item.label, rounded(weighed.probability), description, tuple(evidence))
