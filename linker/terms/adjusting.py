"""Changes a ranking by what is known beside the text: a reviewer's decision, or the linked person."""

import math

from msgspec.structs import replace

from entities.entity import Entity
from entities.properties import comparable, may_match_unseen
from linker.results import CANDIDATES_SHOWN, Candidate, Evidence, Ranking, Suggestion, Verdict, rounded
from linker.terms.vocabulary import weights

_CHOSEN = 0.99


def with_choice(ranking: Ranking, item: Entity, reason: str) -> Ranking:
    """Puts first the item that someone named. The others stay, in case the choice is taken back."""
    evidence = (Evidence(reason, Verdict.AGREES, ranking.mention, item.label),)
    first = Candidate(item.qid, item.label, _CHOSEN, item.description, evidence)
    others = (replace(one, probability=rounded(one.probability * (1 - _CHOSEN))) for one in ranking.candidates)
    candidates = (first, *(one for one in others if one.qid != item.qid))
    return replace(ranking, suggestion=Suggestion.MATCH, candidates=candidates[:CANDIDATES_SHOWN], note="")


def with_person(ranking: Ranking, person: Entity) -> Ranking:
    """Favours what the person's item already says. It never makes a match, since one decision serves every row."""
    qids = person.of(*comparable(ranking.kind)) if may_match_unseen(ranking.kind) else ()
    if ranking.suggestion != Suggestion.UNSURE or not any(one.qid in qids for one in ranking.candidates):
        return ranking
    factor = math.exp(weights()["held by the person"])
    total = 1 + (factor - 1) * sum(one.probability for one in ranking.candidates if one.qid in qids)
    candidates = [
        replace(
            one,
            probability=rounded(one.probability * factor / total),
            evidence=(*one.evidence, Evidence("person's item", Verdict.AGREES, one.label, one.label)),
        )
        if one.qid in qids
        else replace(one, probability=rounded(one.probability / total))
        for one in ranking.candidates
    ]
    return replace(ranking, candidates=tuple(sorted(candidates, key=lambda one: -one.probability)))
